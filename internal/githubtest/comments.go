package githubtest

import (
	"fmt"
	"net/http"
	"slices"
	"time"
)

func init() {
	issueRead("comments", func(q *request, issue *Issue) reply {
		since, _ := time.Parse(time.RFC3339, q.http.URL.Query().Get("since"))
		return ok(page(q, slices.DeleteFunc(slices.Clone(issue.Comments), func(comment *Comment) bool {
			return q.updatedAt(comment.nodeID(), comment.CreatedAt).Before(since) || q.unlisted(comment.CreatedAt)
		}), q.commentJSON))
	})
	route("POST R/issues/{number}/comments", writeIssues, onIssue(func(q *request, issue *Issue) reply {
		body, refused := q.commentBody()
		if issue.Locked {
			return refusal(http.StatusForbidden, "Unable to create comment because issue is locked.")
		} else if refused.status != 0 {
			return refused
		}
		comment := &Comment{ID: q.state.newID(), Body: body, Author: q.token.Login, CreatedAt: q.Clock.Now(), issue: issue}
		issue.Comments = append(issue.Comments, comment)
		return made(q.commentJSON(comment))
	}))
	route("PATCH R/issues/comments/{id}", writeIssues, onComment("id", func(q *request, comment *Comment) reply {
		body, refused := q.commentBody()
		if refused.status != 0 {
			return refused
		}
		comment.Body = body
		return ok(q.commentJSON(comment))
	}))

	nodes(func(s *State) []node {
		var all []node
		for _, issue := range s.allIssues() {
			all = append(all, issue)
			for _, comment := range issue.Comments {
				all = append(all, comment)
			}
		}
		return all
	})
	fields(func(q *request, comment *Comment) object {
		return object{
			"__typename": "IssueComment", "id": comment.nodeID(), "url": q.commentURL(comment), "body": comment.Body,
			"author": actor(comment.Author), "createdAt": timeJSON(comment.CreatedAt), "isMinimized": comment.Hidden != "",
			"issue": comment.issue,
		}
	})
	mutation("minimizeComment", writeIssues+";discussions=write", func(q *request, input arguments) (object, error) {
		comment, err := nodeAs[minimizable](q, input.text("subjectId"))
		if err != nil {
			return nil, err
		}
		*comment.hidden() = input.text("classifier")
		return object{"minimizedComment": comment}, nil
	})
}

// minimizable is a comment of any kind.
type minimizable interface {
	node
	hidden() *string
}

func (c *Comment) hidden() *string { return &c.Hidden }

func (c *Comment) nodeID() string { return fmt.Sprintf("IC_%d", c.ID) }

func (q *request) commentBody() (string, reply) {
	var fields struct {
		Body string `json:"body"`
	}
	q.decode(&fields)
	if fields.Body == "" {
		return "", invalid("body", "missing_field", "")
	}
	return fields.Body, checkBody(fields.Body)
}

func onComment(idPart string, handle func(*request, *Comment) reply) func(*request) reply {
	return func(q *request) reply {
		for _, issue := range q.repo.Issues {
			for _, comment := range issue.Comments {
				switch {
				case comment.ID != q.number(idPart):
				case !q.mayChange(issue):
					return q.forbidden()
				default:
					return handle(q, comment)
				}
			}
		}
		return notFound()
	}
}

func (s *Server) commentURL(comment *Comment) string {
	return fmt.Sprintf("%s#issuecomment-%d", s.issueURL(comment.issue), comment.ID)
}

func (s *Server) commentJSON(comment *Comment) object {
	return object{
		"id": comment.ID, "node_id": comment.nodeID(), "body": comment.Body, "user": userJSON(comment.Author),
		"html_url": s.commentURL(comment), "created_at": timeJSON(comment.CreatedAt),
		"issue_url": fmt.Sprintf("%s/repos/%s/issues/%d", s.URL, comment.issue.repo.name, comment.issue.number),
	}
}
