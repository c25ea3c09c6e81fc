package githubtest

import (
	"maps"
	"strings"
)

func init() {
	issueRead("events", func(q *request, issue *Issue) reply {
		return ok(page(q, q.history.events[issue.ID], func(event object) object { return omit(maps.Clone(event), "issue_field") }))
	})
	implementers["Comment"] = []string{
		"Issue", "PullRequest", "Discussion", "IssueComment", "DiscussionComment", "PullRequestReview", "PullRequestReviewComment",
	}
	implementers["Minimizable"] = append(implementers["Minimizable"], "PullRequestReview")
	fields(func(q *request, r *Review) object {
		review := q.textFields(r, r.Body)
		review["isMinimized"] = r.Hidden != ""
		return review
	})
	fields(func(q *request, issue *Issue) object { return q.textFields(issue, issue.Body) })
	fields(func(q *request, d *Discussion) object { return q.textFields(d, d.Body) })
	fields(func(q *request, c *Comment) object { return q.textFields(c, c.Body) })
	fields(func(q *request, c *DiscussionComment) object { return q.textFields(c, c.Body) })
	fields(func(q *request, c *ReviewComment) object { return q.textFields(c, c.Body) })
}

func (q *request) textFields(of node, body string) object {
	revisions := newestFirst(q.history.revisions[of.nodeID()])
	text := object{"body": body, "userContentEdits": connection(revisions), "minimizedReason": nil}
	if comment, can := of.(minimizable); can && *comment.hidden() != "" {
		text["minimizedReason"] = strings.ReplaceAll(strings.ToLower(*comment.hidden()), "_", "-")
	}
	return text
}
