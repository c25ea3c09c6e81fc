package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// PullReviews holds a pull request's reviews and their comments.
type PullReviews struct {
	Reviews        []*Review        `json:"reviews"`
	ReviewComments []*ReviewComment `json:"review_comments"`
	// EarlierCommits are those before the head that a review may be attached to.
	EarlierCommits []string `json:"earlier_commits"`
	// UnresolvablePaths take no comments, whatever their patches show.
	UnresolvablePaths []string `json:"unresolvable_paths"`
	// ActionsMayNotApprove is the repository's setting that keeps the job's token from approving.
	ActionsMayNotApprove bool `json:"actions_may_not_approve"`
}

// Review is a review of a pull request.
type Review struct {
	ID     int64  `json:"id"`
	Author string `json:"author"`
	Body   string `json:"body"`
	// State defaults to COMMENTED, and Commit to the head.
	State       string    `json:"state"`
	Commit      string    `json:"commit"`
	Dismissal   string    `json:"dismissal"`
	Hidden      string    `json:"hidden"`
	SubmittedAt time.Time `json:"submitted_at"`

	issue *Issue
}

func (r *Review) hidden() *string { return &r.Hidden }

const writePulls = "pull_requests=write"

func init() {
	completers = append(completers, func(s *Server) {
		for _, issue := range s.state.allPulls() {
			for _, review := range issue.Pull.Reviews {
				review.issue, review.Author = issue, cmp.Or(review.Author, "maintainer")
				review.State, review.Commit = cmp.Or(review.State, "COMMENTED"), cmp.Or(review.Commit, s.headSHA(issue))
				s.settle(&review.ID, &review.SubmittedAt)
			}
		}
	})
	pullRead("reviews", func(q *request, issue *Issue) reply { return ok(page(q, issue.Pull.Reviews, q.reviewJSON)) })
	route("POST R/pulls/{number}/reviews", writePulls, onPull(createReview))
	route("PUT R/pulls/{number}/reviews/{id}", writePulls, onReview(func(q *request, review *Review) reply {
		body, refused := q.commentBody()
		if refused.status != 0 {
			return refused
		}
		review.Body = body
		return ok(q.reviewJSON(review))
	}))
	route("PUT R/pulls/{number}/reviews/{id}/dismissals", writePulls, onReview(func(q *request, review *Review) reply {
		var body struct {
			Message string `json:"message"`
		}
		q.decode(&body)
		if body.Message == "" {
			return invalid("message", "missing_field", "")
		} else if review.State != "APPROVED" && review.State != "CHANGES_REQUESTED" {
			return unprocessable("Can not dismiss a " + strings.ToLower(review.State) + " pull request review")
		}
		dismissed := object{"state": strings.ToLower(review.State), "review_id": review.ID, "dismissal_message": body.Message}
		q.history.addEvent(q, review.issue, object{"event": "review_dismissed", "dismissed_review": dismissed})
		review.State, review.Dismissal = "DISMISSED", body.Message
		return ok(q.reviewJSON(review))
	}))
	route("POST R/pulls/{number}/requested_reviewers", writePulls, onPull(requestReviewers))
}

func (s *State) allPulls() []*Issue {
	return slices.DeleteFunc(s.allIssues(), func(issue *Issue) bool { return issue.Pull == nil })
}

// unprocessable is the form of 422 that the review endpoints give, whose errors are plain strings.
func unprocessable(message string) reply {
	return reply{http.StatusUnprocessableEntity, object{"message": "Unprocessable Entity", "errors": []string{message}}}
}

func onReview(handle func(*request, *Review) reply) func(*request) reply {
	return onPull(func(q *request, issue *Issue) reply {
		for _, review := range issue.Pull.Reviews {
			if review.ID == q.number("id") {
				return handle(q, review)
			}
		}
		return notFound()
	})
}

func (s *Server) reviewJSON(review *Review) object {
	return object{
		"id": review.ID, "node_id": fmt.Sprintf("PRR_%d", review.ID), "user": userJSON(review.Author), "body": review.Body,
		"state": review.State, "commit_id": review.Commit, "submitted_at": timeJSON(review.SubmittedAt),
		"html_url": fmt.Sprintf("%s#pullrequestreview-%d", s.issueURL(review.issue), review.ID),
	}
}

type reviewRequest struct {
	Commit   string `json:"commit_id"`
	Body     string `json:"body"`
	Event    string `json:"event"`
	Comments []struct {
		Anchor
		StartSide string `json:"start_side"`
		Body      string `json:"body"`
	} `json:"comments"`
}

var reviewStates = map[string]string{"": "PENDING", "APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED", "COMMENT": "COMMENTED"}

// objection is why GitHub would turn the whole review down, or empty.
func (q *request) objection(issue *Issue, given reviewRequest) string {
	pull, own := issue.Pull, strings.EqualFold(issue.Author, q.token.Login)
	switch {
	case issue.Locked:
		return "lock prevents review"
	case slices.ContainsFunc(pull.Reviews, func(review *Review) bool {
		return review.State == "PENDING" && review.Author == q.token.Login
	}):
		return "User can only have one pending review per pull request"
	case !q.hasCommit(issue, given.Commit):
		return "The commitOID is not part of the pull request"
	case own && given.Event == "APPROVE":
		return "Review Can not approve your own pull request"
	case own && given.Event == "REQUEST_CHANGES":
		return "Review Can not request changes on your own pull request"
	case pull.ActionsMayNotApprove && given.Event == "APPROVE" && q.isWorkflowToken():
		return "GitHub Actions is not permitted to approve pull requests."
	case given.Body == "" && (given.Event == "COMMENT" || given.Event == "REQUEST_CHANGES"):
		return "Review body is required"
	case checkBody(given.Body).status != 0:
		return "Body is too long (maximum is 65536 characters)"
	}
	for _, comment := range given.Comments {
		resolvable := shows(pull.filesAt(given.Commit), comment.Anchor) && !slices.Contains(pull.UnresolvablePaths, comment.Path)
		if !resolvable || comment.StartLine != 0 && comment.StartSide != comment.Side {
			return "Line could not be resolved"
		} else if comment.Body == "" || checkBody(comment.Body).status != 0 {
			return "Body is blank or too long (maximum is 65536 characters)"
		}
	}
	return ""
}

func createReview(q *request, issue *Issue) reply {
	var given reviewRequest
	q.decode(&given)
	given.Commit = cmp.Or(given.Commit, q.headSHA(issue))
	if objection := q.objection(issue, given); objection != "" {
		return unprocessable(objection)
	}
	pull, login := issue.Pull, q.token.Login
	review := &Review{
		ID: q.state.newID(), Author: login, Body: given.Body, State: reviewStates[given.Event], Commit: given.Commit,
		SubmittedAt: q.Clock.Now(), issue: issue,
	}
	pull.Reviews = append(pull.Reviews, review)
	pull.Reviewers = slices.DeleteFunc(pull.Reviewers, func(asked string) bool { return strings.EqualFold(asked, login) })
	for _, comment := range given.Comments {
		added := q.addReviewComment(issue, ReviewComment{Anchor: comment.Anchor, Body: comment.Body, Review: review.ID})
		if earlier, pushedOver := pull.EarlierFiles[given.Commit]; pushedOver {
			added.follow(earlier, pull.Files)
		}
	}
	return ok(q.reviewJSON(review))
}

// requestReviewers takes "outsider" for a person or team without access, and passes over "nobody", who doesn't exist.
func requestReviewers(q *request, issue *Issue) reply {
	var body struct {
		Users []string `json:"reviewers"`
		Teams []string `json:"team_reviewers"`
	}
	q.decode(&body)
	switch {
	case hasName(body.Users, issue.Author):
		return refusal(http.StatusUnprocessableEntity, "Review cannot be requested from pull request author.")
	case hasName(body.Users, "outsider"), hasName(body.Teams, "outsider"), hasName(body.Users, "copilot"):
		return refusal(http.StatusUnprocessableEntity, "Reviews may only be requested from collaborators.")
	}
	pull := issue.Pull
	for _, login := range body.Users {
		if login == "copilot-pull-request-reviewer[bot]" {
			login = "Copilot"
		}
		if login != "nobody" && !hasName(pull.Reviewers, login) {
			pull.Reviewers = append(pull.Reviewers, login)
		}
	}
	for _, slug := range body.Teams {
		if !hasName(pull.TeamReviewers, slug) {
			pull.TeamReviewers = append(pull.TeamReviewers, slug)
		}
	}
	return made(q.simplePullJSON(issue))
}
