package githubtest

import (
	"cmp"
	"net/http"
	"slices"
)

// These are the requests by which a twin is removed, and those by which people take back what a run did.
func init() {
	// The mux can't tell R/issues/comments/{id} from R/issues/{number}/{part}, so one route takes both. Pull requests are alike.
	route("DELETE R/issues/{number}/{part}", writeIssues, func(q *request) reply {
		if q.http.PathValue("number") == "comments" {
			return onComment("part", deleteComment)(q)
		}
		return q.onlyPart("sub_issue", onIssue(removeSubIssue))
	})
	route("DELETE R/pulls/{number}/{part}", writePulls, func(q *request) reply {
		if q.http.PathValue("number") == "comments" {
			return deleteReviewComment(q)
		}
		return q.onlyPart("requested_reviewers", onPull(removeReviewers))
	})
	route("DELETE R/issues/{number}/dependencies/blocked_by/{id}", "issues=write", onIssue(func(q *request, issue *Issue) reply {
		blocker := q.state.issueWhere(func(other *Issue) bool { return other.ID == q.number("id") })
		issue.BlockedBy = slices.DeleteFunc(issue.BlockedBy, func(name string) bool { return blocker != nil && name == blocker.fullName() })
		return ok(q.issueJSON(issue))
	}))
	mutation("deleteDiscussionComment", "discussions=write", func(q *request, input arguments) (object, error) {
		comment, err := nodeAs[*DiscussionComment](q, input.text("id"))
		if err != nil {
			return nil, err
		}
		list := &comment.discussion.Comments
		if comment.replyTo != nil {
			list = &comment.replyTo.Replies
		}
		*list = without(*list, comment)
		return object{"comment": comment}, nil
	})
	onDiscussion("reopenDiscussion", "discussionId", func(d *Discussion, _ arguments) error {
		d.Closed, d.StateReason = false, "REOPENED"
		return nil
	})
	for name, change := range map[string]func(*Pull){
		"convertPullRequestToDraft":   func(pull *Pull) { pull.Draft = true },
		"disablePullRequestAutoMerge": func(pull *Pull) { pull.AutoMerge = "" },
	} {
		mutation(name, writePulls, func(q *request, input arguments) (object, error) {
			issue, err := nodeAs[*Issue](q, input.text("pullRequestId"))
			if err == nil {
				change(issue.Pull)
			}
			return nil, err
		})
	}
}

func (q *request) onlyPart(part string, handle func(*request) reply) reply {
	if q.http.PathValue("part") != part {
		q.complain("unknown request: %s %s", q.http.Method, q.http.URL.Path)
		return notFound()
	}
	return handle(q)
}

func without[T comparable](list []T, entry T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == entry })
}

func deleteComment(_ *request, comment *Comment) reply {
	comment.issue.Comments = without(comment.issue.Comments, comment)
	return reply{status: http.StatusNoContent}
}

func deleteReviewComment(q *request) reply {
	for _, issue := range q.repo.Issues {
		pull := cmp.Or(issue.Pull, &Pull{})
		if at := slices.IndexFunc(pull.ReviewComments, func(c *ReviewComment) bool { return c.ID == q.number("part") }); at >= 0 {
			pull.ReviewComments = slices.Delete(pull.ReviewComments, at, at+1)
			return reply{status: http.StatusNoContent}
		}
	}
	return notFound()
}

func removeSubIssue(q *request, parent *Issue) reply {
	var body struct {
		ID int64 `json:"sub_issue_id"`
	}
	q.decode(&body)
	child := q.state.issueWhere(func(issue *Issue) bool { return issue.ID == body.ID && issue.Parent == parent.number })
	if child == nil {
		return notFound()
	}
	child.Parent = 0
	return ok(q.issueJSON(parent))
}

func removeReviewers(q *request, issue *Issue) reply {
	var body struct{ Reviewers []string }
	q.decode(&body)
	for _, login := range body.Reviewers {
		issue.Pull.Reviewers = without(issue.Pull.Reviewers, login)
		q.history.addEvent(q, issue, object{"event": "review_request_removed", "requested_reviewer": userJSON(login)})
	}
	return ok(q.simplePullJSON(issue))
}
