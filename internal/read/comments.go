package read

import (
	"context"
	"net/url"
	"strings"
	"time"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// IssueComment converts a comment that was asked of an item, or of a whole repository.
func IssueComment(comment *gogithub.IssueComment, asked plan.Ref) view.Comment {
	return view.Comment{
		Ref: refAt(comment.GetIssueURL(), asked), Kind: plan.KindComment, ID: comment.GetID(), NodeID: comment.GetNodeID(),
		URL: comment.GetHTMLURL(), Body: comment.GetBody(), Author: comment.GetUser().GetLogin(), CreatedAt: comment.GetCreatedAt().Time,
	}
}

// ReviewComment converts a comment on a pull request's diff.
func ReviewComment(comment *gogithub.PullRequestComment, asked plan.Ref) view.Comment {
	return view.Comment{
		Ref: refAt(comment.GetPullRequestURL(), asked), Kind: plan.KindReviewComment, ID: comment.GetID(), NodeID: comment.GetNodeID(),
		URL: comment.GetHTMLURL(), Body: comment.GetBody(), Author: comment.GetUser().GetLogin(), CreatedAt: comment.GetCreatedAt().Time,
	}
}

// Comments implements view.GitHub.
func (c *Client) Comments(ctx context.Context, ref plan.Ref) ([]view.Comment, error) {
	return github.Remember(c.Client, "comments "+ref.String(), func() ([]view.Comment, error) {
		return c.comments(ctx, ref, nil, allPages)
	})
}

// FirstComments implements view.GitHub.
func (c *Client) FirstComments(ctx context.Context, ref plan.Ref) ([]view.Comment, error) {
	return c.comments(ctx, ref, nil, firstPage)
}

func (c *Client) comments(ctx context.Context, ref plan.Ref, filter url.Values, last func([]view.Comment) bool) ([]view.Comment, error) {
	convert := func(comment *gogithub.IssueComment) view.Comment { return IssueComment(comment, ref) }
	return pagesUntil(ctx, c, github.IssuePath(ref)+"/comments", filter, convert, last)
}

// ReviewComments implements view.GitHub.
func (c *Client) ReviewComments(ctx context.Context, ref plan.Ref) ([]view.Comment, error) {
	path := github.PullPath(ref) + "/comments"
	return github.Remember(c.Client, path, func() ([]view.Comment, error) {
		return github.List(ctx, c.Client, path, nil, func(comment *gogithub.PullRequestComment) view.Comment {
			return ReviewComment(comment, ref)
		})
	})
}

// Comment implements view.GitHub.
func (c *Client) Comment(ctx context.Context, repo plan.Repo, id int64) (*view.Comment, error) {
	return Get(ctx, c, github.Path("repos/%s/issues/comments/%d", repo, id), func(comment *gogithub.IssueComment) view.Comment {
		return IssueComment(comment, plan.Ref{Repo: repo})
	})
}

// Hidden implements view.GitHub.
func (c *Client) Hidden(ctx context.Context, nodeIDs []string) (map[string]bool, error) {
	return github.Remember(c.Client, "hidden "+strings.Join(nodeIDs, " "), func() (map[string]bool, error) {
		var data struct {
			Nodes []struct {
				ID          string
				IsMinimized bool
			}
		}
		const query = `query Hidden($ids: [ID!]!) { nodes(ids: $ids) { id ... on Minimizable { isMinimized } } }`
		err := c.Visible(ctx, query, github.Variables{"ids": nodeIDs}, &data)
		hidden := map[string]bool{}
		for _, node := range data.Nodes {
			hidden[node.ID] = node.IsMinimized
		}
		return hidden, err
	})
}

// NodeComment is GraphQL's form of a comment of any kind. Select at least CommentFields.
type NodeComment struct {
	Typename  string `json:"__typename"`
	ID        string
	URL       string
	Body      string
	Author    github.Actor
	CreatedAt time.Time
	ReplyTo   struct{ ID string }

	Issue, PullRequest, Discussion struct {
		Number     int
		Repository struct{ NameWithOwner plan.Repo }
	}
}

// CommentFields selects what every kind of comment has.
const CommentFields = `__typename id url body createdAt author { login __typename }`

// Comment converts the node. on is its item, unless the query selected that too.
func (n NodeComment) Comment(on plan.Ref) view.Comment {
	comment := view.Comment{Ref: on, NodeID: n.ID, URL: n.URL, Body: n.Body, Author: n.Author.RESTLogin(), CreatedAt: n.CreatedAt}
	// A comment on a pull request's conversation has both an issue and a pull request.
	item := n.Issue
	comment.Kind = plan.KindComment
	switch n.Typename {
	case "DiscussionComment":
		comment.Kind, comment.Thread, item = plan.KindDiscussionComment, n.ID, n.Discussion
		if n.ReplyTo.ID != "" {
			comment.Thread = n.ReplyTo.ID
		}
	case "PullRequestReviewComment":
		comment.Kind, item = plan.KindReviewComment, n.PullRequest
	}
	if item.Number != 0 {
		comment.Ref = plan.Ref{Repo: item.Repository.NameWithOwner, Number: item.Number}
	}
	return comment
}

const (
	commentsItem = ` { number repository { nameWithOwner } }`
	// anyCommentFields selects a NodeComment of any kind, with its item.
	anyCommentFields = `... on IssueComment { ` + CommentFields + ` issue` + commentsItem + ` }
		... on PullRequestReviewComment { ` + CommentFields + ` pullRequest` + commentsItem + ` }
		... on DiscussionComment { ` + CommentFields + ` replyTo { id } discussion` + commentsItem + ` }`
)

// CommentByNode implements view.GitHub.
func (c *Client) CommentByNode(ctx context.Context, nodeID string) (*view.Comment, error) {
	const query = `query CommentByNode($id: ID!) { node(id: $id) { ` + anyCommentFields + ` } }`
	return github.Remember(c.Client, "comment "+nodeID, func() (*view.Comment, error) {
		var data struct{ Node NodeComment }
		if err := c.GraphQL(ctx, query, github.Variables{"id": nodeID}, &data); err != nil {
			return nil, err
		}
		if data.Node.ID == "" {
			return nil, github.NotFound("A comment with that ID")
		}
		return new(data.Node.Comment(plan.Ref{})), nil
	})
}
