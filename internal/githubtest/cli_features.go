package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
)

// These are what gh needs to merge, to update or link a branch, to search, and to work with projects.

// probed has the members of GitHub's schema by which gh tells what a server can do.
var probed = map[string][]string{
	"PullRequest": {"isInMergeQueue", "isMergeQueueEnabled"}, "WorkflowRun": {"event"}, "LinkedBranch": {"id", "ref"},
	"StatusCheckRollupContextConnection": {"checkRunCount"}, "SearchType": {"ISSUE", "ISSUE_ADVANCED"},
}

func init() {
	fields(func(q *request, _ query) object {
		return object{
			"__type": resolver(func(a arguments) (any, error) {
				members := each(probed[a.text("name")], func(name string) object { return object{"name": name} })
				return object{"fields": members, "enumValues": members}, nil
			}),
			"organization": resolver(func(a arguments) (any, error) {
				return nodeAs[projectOwner](q, projectOwner(strings.ToLower(a.text("login"))).nodeID())
			}),
		}
	})
	fields(func(q *request, repo *Repo) object {
		return object{"projectsV2": q.noProjects(), "ref": q.needing("contents=read", func(a arguments) (any, error) {
			if tip := repo.tip(strings.TrimPrefix(a.text("qualifiedName"), "refs/heads/")); tip != "" {
				return object{"target": object{"oid": tip}}, nil
			}
			return nil, nil
		})}
	})
	fields(func(_ *request, p *Project) object {
		return object{"number": p.Number, "closed": false, "resourcePath": fmt.Sprintf("/orgs/%s/projects/%d", p.Owner, p.Number)}
	})
	fields(func(_ *request, item *ProjectItem) object {
		return object{"fieldValueByName": resolver(func(a arguments) (any, error) {
			field := item.project.field(a.text("name"))
			if field == nil || item.Values[field.Name] == "" {
				return nil, nil
			}
			shown, kind := item.Values[field.Name], projectValueKinds[field.Type]
			return object{"__typename": "ProjectV2ItemField" + kind[0] + "Value", kind[1]: shown, "optionId": field.optionID(shown)}, nil
		})}
	})
	fields(func(_ *request, issue *Issue) object {
		if issue.Pull == nil {
			return object{"linkedBranches": connection([]object{})}
		}
		state := strings.ToUpper(cmp.Or(issue.Pull.MergeState, "clean"))
		return object{"isInMergeQueue": false, "isMergeQueueEnabled": false, "mergeStateStatus": state}
	})
	onItem("mergePullRequest", "pullRequestId", http.MethodPut, "/pulls/%d/merge",
		func(_ *request, _ *Issue, in arguments) (object, error) {
			return object{
				"sha": in["expectedHeadOid"], "merge_method": strings.ToLower(in.text("mergeMethod")),
				"commit_title": in["commitHeadline"], "commit_message": in["commitBody"],
			}, nil
		})
	onItem("updatePullRequestBranch", "pullRequestId", http.MethodPut, "/pulls/%d/update-branch",
		func(_ *request, _ *Issue, in arguments) (object, error) {
			return object{"expected_head_sha": in["expectedHeadOid"]}, nil
		})
}

// noProjects is the list of a person or a repository, since every project here is an organization's and is linked to none.
func (q *request) noProjects() resolver { return q.inProjects("read", connection([]*Project{})) }
