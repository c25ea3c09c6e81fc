package githubtest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// These are the fields and routes that gh reads, and those by which the recorder finds what a global ID stands for.

// named is a label, a milestone, an issue type or a category of discussions.
type named struct {
	typeName, id, name string
	number             int
}

func (n named) nodeID() string { return n.id }

func (r *Repo) labelNode(name string) named {
	return named{typeName: "Label", id: fmt.Sprintf("LA_%d", r.labelID(name)), name: name}
}

func (r *Repo) milestoneNode(title string) named {
	number := slices.Index(r.Milestones, title) + 1
	return named{typeName: "Milestone", id: fmt.Sprintf("MI_%d_%d", r.ID, number), name: title, number: number}
}

func (r *Repo) typeNode(name string) named {
	return named{typeName: "IssueType", id: fmt.Sprintf("IT_%d_%d", r.ID, r.issueTypeID(name)), name: name}
}

func (r *Repo) categoryNode(name string) named {
	return named{typeName: "DiscussionCategory", id: r.categoryID(name), name: name}
}

func allNamed(names []string, convert func(string) named) []named {
	all := make([]named, len(names))
	for i, name := range names {
		all[i] = convert(name)
	}
	return all
}

func (r *Review) nodeID() string { return fmt.Sprintf("PRR_%d", r.ID) }

func init() {
	nodes(func(s *State) []node {
		var all []node
		for _, r := range s.Repos {
			for _, n := range slices.Concat(
				allNamed(r.Labels, r.labelNode), allNamed(r.Milestones, r.milestoneNode),
				allNamed(r.IssueTypes, r.typeNode), allNamed(r.categories(), r.categoryNode),
			) {
				all = append(all, n)
			}
		}
		for _, issue := range s.allPulls() {
			for _, review := range issue.Pull.Reviews {
				all = append(all, review)
			}
		}
		return all
	})
	fields(func(_ *request, n named) object {
		return object{
			"__typename": n.typeName, "id": n.id, "name": n.name, "title": n.name, "number": n.number,
			"description": "", "color": "ededed", "dueOn": nil,
		}
	})
	fields(repoForCLI)
	fields(issueForCLI)
	fields(pullForCLI)
	fields(func(q *request, c *Comment) object { return q.postFields(c.Author) })
	fields(func(q *request, r *Review) object {
		review := q.postFields(r.Author)
		review["__typename"], review["id"], review["url"] = "PullRequestReview", r.nodeID(), q.reviewJSON(r)["html_url"]
		review["body"], review["state"], review["submittedAt"] = r.Body, r.State, timeJSON(r.SubmittedAt)
		review["commit"] = object{"oid": r.Commit}
		return review
	})
	fields(func(*request, storedCommit) object { return object{"statusCheckRollup": nil} })
	route("GET R/actions/workflows/{workflow}", "actions=read", func(q *request) reply {
		file := q.workflowFile()
		if _, exists := q.repo.Files[workflowFolder+file]; !exists {
			return notFound()
		}
		return ok(object{"id": userID(file), "name": file, "path": workflowFolder + file, "state": "active"})
	})
}

const workflowFolder = ".github/workflows/"

// workflowFile is the file that the path names, by its name or by the workflow's ID.
func (q *request) workflowFile() string {
	for path := range q.repo.Files {
		if file, isWorkflow := strings.CutPrefix(path, workflowFolder); isWorkflow && userID(file) == q.number("workflow") {
			return file
		}
	}
	return q.http.PathValue("workflow")
}

func (q *request) postFields(author string) object {
	return object{
		"author": actor(author), "authorAssociation": "NONE", "viewerDidAuthor": author == q.token.Login,
		"includesCreatedEdit": false, "reactionGroups": []object{},
	}
}

func ownerOf(repo *Repo) object {
	owner, _, _ := strings.Cut(repo.name, "/")
	return object{"__typename": "Organization", "id": "O_" + owner, "login": owner}
}

func repoForCLI(q *request, r *Repo) object {
	find := func(fits func(*Issue) bool) resolver {
		return func(a arguments) (any, error) {
			if issue := r.Issues[a.integer("number")]; issue != nil && fits(issue) {
				return issue, nil
			}
			return nil, graphQLError{"NOT_FOUND", "Could not resolve to an issue or pull request with that number."}
		}
	}
	list := func(pulls bool) resolver {
		return func(a arguments) (any, error) {
			return connection(slices.DeleteFunc(newestFirst(sorted(r.Issues)), func(issue *Issue) bool {
				states, head := a.texts("states"), a.text("headRefName")
				return pulls != (issue.Pull != nil) || len(states) > 0 && !hasName(states, issue.stateName()) ||
					head != "" && head != issue.Pull.Head
			}))(a)
		}
	}
	_, name, _ := strings.Cut(r.name, "/")
	return object{
		"databaseId": r.ID, "name": name, "owner": ownerOf(r), "sshUrl": "", "description": "", "parent": nil, "viewerPermission": nil,
		"hasIssuesEnabled": true, "hasWikiEnabled": false,
		"mergeCommitAllowed": true, "rebaseMergeAllowed": true, "squashMergeAllowed": true,
		"issue": find(func(issue *Issue) bool { return issue.Pull == nil }), "issueOrPullRequest": find(func(*Issue) bool { return true }),
		"issues": q.needing("issues=read", list(false)), "pullRequests": q.needing("pull_requests=read", list(true)),
		"labels": connection(allNamed(r.Labels, r.labelNode)), "milestones": connection(allNamed(r.Milestones, r.milestoneNode)),
		"issueTypes": connection(allNamed(r.IssueTypes, r.typeNode)), "release": resolver(func(arguments) (any, error) { return nil, nil }),
	}
}

func issueForCLI(q *request, issue *Issue) object {
	r, nothing := issue.repo, connection([]object{})
	fields := q.postFields(issue.Author)
	maps.Copy(fields, object{
		"state": strings.ToUpper(issue.stateName()), "stateReason": nil, "createdAt": timeJSON(issue.CreatedAt),
		"updatedAt": timeJSON(issue.CreatedAt), "comments": connection(issue.Comments), "milestone": nil, "issueType": nil,
		"labels": connection(allNamed(issue.Labels, r.labelNode)), "parent": r.Issues[issue.Parent],
		"assignees": connection(each(issue.Assignees, actor)), "assignedActors": connection(each(issue.Assignees, actor)),
		"projectItems": nothing, "subIssues": nothing, "blockedBy": nothing, "blocking": nothing,
		"subIssuesSummary": object{"total": 0, "completed": 0, "percentCompleted": 0},
	})
	if issue.Pull != nil && !issue.Pull.MergedAt.IsZero() {
		fields["state"] = "MERGED"
	}
	if issue.Milestone != 0 {
		fields["milestone"] = r.milestoneNode(r.Milestones[issue.Milestone-1])
	}
	if issue.Type != "" {
		fields["issueType"] = r.typeNode(issue.Type)
	}
	return fields
}

func pullForCLI(q *request, issue *Issue) object {
	pull := issue.Pull
	if pull == nil {
		return nil
	}
	return object{
		"headRefName": pull.Head, "headRefOid": q.headSHA(issue), "baseRefName": cmp.Or(pull.Base, issue.repo.DefaultBranch),
		"headRepository": q.headRepo(issue), "headRepositoryOwner": ownerOf(q.headRepo(issue)), "isCrossRepository": pull.HeadRepo != "",
		"maintainerCanModify": false, "mergeable": "MERGEABLE", "additions": 0, "deletions": 0, "autoMergeRequest": nil,
		"reviews":        connection(pull.Reviews),
		"reviewRequests": connection(each(pull.Reviewers, func(login string) object { return object{"requestedReviewer": actor(login)} })),
	}
}
