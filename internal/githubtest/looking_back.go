package githubtest

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// These are the fields and routes by which past runs are found and rated.

// Reaction is an account's reaction to a node. Content is in GraphQL's spelling, such as THUMBS_UP.
type Reaction struct {
	Content string `json:"content"`
	By      string `json:"by"`
}

func init() {
	implementers["IssueOrPullRequest"] = []string{"Issue", "PullRequest"}
	implementers["Reactable"] = []string{
		"Issue", "PullRequest", "Discussion", "IssueComment", "DiscussionComment", "PullRequestReview", "PullRequestReviewComment",
	}
	fields(func(q *request, d *Discussion) object { return q.reactionsTo(d) })
	fields(func(q *request, c *DiscussionComment) object { return q.reactionsTo(c) })
	fields(func(q *request, c *ReviewComment) object { return q.reactionsTo(c) })
	fields(func(q *request, c *Comment) object {
		comment := q.reactionsTo(c)
		comment["fullDatabaseId"] = fmt.Sprint(c.ID)
		return comment
	})
	fields(func(q *request, r *Review) object {
		review := q.reactionsTo(r)
		own := slices.DeleteFunc(slices.Clone(r.issue.Pull.ReviewComments), func(c *ReviewComment) bool { return c.Review != r.ID })
		review["fullDatabaseId"], review["comments"] = fmt.Sprint(r.ID), connection(own)
		return review
	})
	fields(func(q *request, issue *Issue) object {
		item := q.reactionsTo(issue)
		if issue.Pull != nil {
			item["merged"] = !issue.Pull.MergedAt.IsZero()
		} else {
			item["stateReason"] = orNull(strings.ToUpper(issue.StateReason))
		}
		return item
	})

	route("GET /orgs/{org}/repos", "", func(q *request) reply {
		repos := slices.DeleteFunc(sorted(q.state.Repos), func(repo *Repo) bool {
			return repo.RenamedTo != "" || !strings.HasPrefix(repo.name, strings.ToLower(q.http.PathValue("org"))+"/")
		})
		if len(repos) == 0 {
			return notFound()
		}
		return ok(page(q, repos, func(repo *Repo) object { return object{"id": repo.ID, "full_name": repo.name} }))
	})
	route("GET /rate_limit", "", func(q *request) reply {
		const limit = 5000
		used := q.state.RequestsUsed
		core := object{"limit": limit, "used": used, "remaining": limit - used, "reset": q.Clock.Now().Add(time.Hour).Unix()}
		return ok(object{"resources": object{"core": core}})
	})
}

func (q *request) reactionsTo(of node) object {
	return object{"reactions": connection(each(q.state.Reactions[of.nodeID()], func(reaction Reaction) object {
		return object{"content": reaction.Content, "user": object{"login": reaction.By}}
	}))}
}
