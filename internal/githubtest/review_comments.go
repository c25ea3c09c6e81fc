package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// Anchor is where a comment stands in a diff.
type Anchor struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	Line      int    `json:"line"`
	Side      string `json:"side"`
}

// ReviewComment is a comment on a diff. One that answers no other starts the thread with the node ID PRRT_<id>.
type ReviewComment struct {
	ID int64 `json:"id"`
	Anchor
	Body      string `json:"body"`
	Author    string `json:"author"`
	Review    int64  `json:"review"`
	InReplyTo int64  `json:"in_reply_to"`
	Resolved  bool   `json:"resolved"`
	// ResolvedBy is a login. A seed that leaves it out stands for an account that was deleted.
	ResolvedBy string `json:"resolved_by"`
	// Outdated is set once a push has changed the lines. The Anchor then stays where they last were.
	Outdated  bool      `json:"outdated"`
	Hidden    string    `json:"hidden"`
	CreatedAt time.Time `json:"created_at"`

	issue *Issue
}

// reviewThread is known by its first comment.
type reviewThread struct{ first *ReviewComment }

func (c *ReviewComment) nodeID() string { return fmt.Sprintf("PRRC_%d", c.ID) }

func (c *ReviewComment) hidden() *string { return &c.Hidden }

func (t reviewThread) nodeID() string { return fmt.Sprintf("PRRT_%d", t.first.ID) }

func (p *Pull) threads() []reviewThread {
	var threads []reviewThread
	for _, comment := range p.ReviewComments {
		if comment.InReplyTo == 0 {
			threads = append(threads, reviewThread{comment})
		}
	}
	return threads
}

func init() {
	completers = append(completers, func(s *Server) {
		for _, issue := range s.state.allPulls() {
			for _, comment := range issue.Pull.ReviewComments {
				comment.issue, comment.Author = issue, cmp.Or(comment.Author, "maintainer")
				s.settle(&comment.ID, &comment.CreatedAt)
			}
		}
	})
	pullRead("comments", func(q *request, issue *Issue) reply {
		listed := slices.DeleteFunc(slices.Clone(issue.Pull.ReviewComments), func(c *ReviewComment) bool { return q.unlisted(c.CreatedAt) })
		return ok(page(q, listed, q.reviewCommentJSON))
	})
	route("POST R/pulls/{number}/comments/{id}/replies", writePulls, onPull(replyToReviewComment))
	route("PATCH R/pulls/comments/{id}", writePulls, func(q *request) reply {
		comment := q.repo.reviewComment(q.number("id"))
		body, refused := q.commentBody()
		if comment == nil {
			return notFound()
		} else if refused.status != 0 {
			return refused
		}
		comment.Body = body
		return ok(q.reviewCommentJSON(comment))
	})

	nodes(func(s *State) []node {
		var all []node
		for _, issue := range s.allPulls() {
			for _, comment := range issue.Pull.ReviewComments {
				all = append(all, comment)
			}
			for _, thread := range issue.Pull.threads() {
				all = append(all, thread)
			}
		}
		return all
	})
	fields(func(q *request, comment *ReviewComment) object {
		return object{
			"__typename": "PullRequestReviewComment", "id": comment.nodeID(), "url": q.reviewCommentURL(comment), "body": comment.Body,
			"author": actor(comment.Author), "createdAt": timeJSON(comment.CreatedAt), "isMinimized": comment.Hidden != "",
			"pullRequest":    comment.issue,
			"fullDatabaseId": fmt.Sprint(comment.ID), "pullRequestReview": comment.review(),
		}
	})
	fields(func(_ *request, thread reviewThread) object {
		first := thread.first
		comments := slices.DeleteFunc(slices.Clone(first.issue.Pull.ReviewComments), func(c *ReviewComment) bool {
			return c != first && c.InReplyTo != first.ID
		})
		fields := object{
			"__typename": "PullRequestReviewThread", "id": thread.nodeID(), "isResolved": first.Resolved, "resolvedBy": nil,
			"comments": connection(comments), "pullRequest": first.issue, "path": first.Path, "diffSide": cmp.Or(first.Side, "RIGHT"),
			"isOutdated": first.Outdated, "line": nil, "startLine": nil,
		}
		if first.ResolvedBy != "" {
			// The field's type is User, so an app keeps its suffix here.
			fields["resolvedBy"] = object{"__typename": "User", "login": first.ResolvedBy}
		}
		if !first.Outdated && first.Line != 0 {
			fields["line"], fields["startLine"] = first.Line, cmp.Or(first.StartLine, first.Line)
		}
		return fields
	})
	fields(func(_ *request, issue *Issue) object {
		if issue.Pull == nil {
			return nil
		}
		return object{"reviewThreads": connection(issue.Pull.threads())}
	})
	fields(func(q *request, repo *Repo) object {
		return object{"pullRequest": q.needing("pull_requests=read", func(a arguments) (any, error) {
			if issue := repo.Issues[a.integer("number")]; issue != nil && issue.Pull != nil {
				return issue, nil
			}
			return nil, graphQLError{"NOT_FOUND", "Could not resolve to a PullRequest with that number."}
		})}
	})
	mutation("resolveReviewThread", "contents=write", func(q *request, input arguments) (object, error) {
		return q.setResolver(input, q.token.Login)
	})
	mutation("unresolveReviewThread", "contents=write", func(q *request, input arguments) (object, error) {
		return q.setResolver(input, "")
	})
}

func (q *request) setResolver(input arguments, login string) (object, error) {
	thread, err := nodeAs[reviewThread](q, input.text("threadId"))
	if err != nil {
		return nil, err
	}
	if resolved := login != ""; resolved != thread.first.Resolved {
		thread.first.Resolved, thread.first.ResolvedBy = resolved, login
	}
	return object{"thread": thread}, nil
}

// review is the review that holds the comment, in GraphQL's form.
func (c *ReviewComment) review() any {
	if c.Review == 0 {
		return nil
	}
	return object{"id": fmt.Sprintf("PRR_%d", c.Review)}
}

func (r *Repo) reviewComment(id int64) *ReviewComment {
	for _, issue := range r.Issues {
		for _, comment := range cmp.Or(issue.Pull, &Pull{}).ReviewComments {
			if comment.ID == id {
				return comment
			}
		}
	}
	return nil
}

func getReviewComment(q *request, id int64) reply {
	comment := q.repo.reviewComment(id)
	if comment == nil {
		return notFound()
	}
	return ok(q.reviewCommentJSON(comment))
}

func (q *request) addReviewComment(issue *Issue, comment ReviewComment) *ReviewComment {
	comment.ID, comment.Author, comment.CreatedAt, comment.issue = q.state.newID(), q.token.Login, q.Clock.Now(), issue
	issue.Pull.ReviewComments = append(issue.Pull.ReviewComments, &comment)
	return &comment
}

func replyToReviewComment(q *request, issue *Issue) reply {
	first := q.repo.reviewComment(q.number("id"))
	switch body, refused := q.commentBody(); {
	case first == nil || first.issue != issue || first.InReplyTo != 0:
		return notFound()
	case issue.Locked:
		return refusal(http.StatusForbidden, "Unable to create comment because issue is locked.")
	case refused.status != 0:
		return refused
	default:
		return made(q.reviewCommentJSON(q.addReviewComment(issue, ReviewComment{Anchor: first.Anchor, Body: body, InReplyTo: first.ID})))
	}
}

func (s *Server) reviewCommentURL(comment *ReviewComment) string {
	return fmt.Sprintf("%s#discussion_r%d", s.issueURL(comment.issue), comment.ID)
}

func (s *Server) reviewCommentJSON(comment *ReviewComment) object {
	fields := object{
		"id": comment.ID, "node_id": comment.nodeID(), "body": comment.Body, "user": userJSON(comment.Author), "path": comment.Path,
		"html_url": s.reviewCommentURL(comment), "created_at": timeJSON(comment.CreatedAt),
		"pull_request_url": fmt.Sprintf("%s/repos/%s/pulls/%d", s.URL, comment.issue.repo.name, comment.issue.number),
	}
	if comment.InReplyTo != 0 {
		fields["in_reply_to_id"] = comment.InReplyTo
	}
	return fields
}
