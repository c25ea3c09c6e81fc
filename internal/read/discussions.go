package read

import (
	"context"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Discussion is GraphQL's form of a discussion, as DiscussionFields selects it.
type Discussion struct {
	ID, URL, Title, Body, StateReason string

	Number         int
	Closed, Locked bool
	CreatedAt      time.Time
	UpdatedAt      time.Time
	Author         github.Actor
	Category       struct{ Name string }
	Labels         github.Connection[struct{ Name string }]
}

const bareDiscussionFields = `id number url title body closed stateReason locked createdAt updatedAt
	author { login __typename } category { name }`

// DiscussionFields selects a Discussion.
const DiscussionFields = bareDiscussionFields + ` labels(first: 100) { nodes { name } }`

// Subject converts a discussion of the repository.
func (d Discussion) Subject(repo plan.Repo) view.Subject {
	subject := view.Subject{
		Ref: plan.Ref{Repo: repo, Number: d.Number}, Kind: plan.KindDiscussion, NodeID: d.ID, URL: d.URL, Title: d.Title, Body: d.Body,
		Author: d.Author.RESTLogin(), Closed: d.Closed, StateReason: d.StateReason, Locked: d.Locked, Category: d.Category.Name,
		CreatedAt: d.CreatedAt, UpdatedAt: d.UpdatedAt,
	}
	for _, label := range d.Labels.Nodes {
		subject.Labels = append(subject.Labels, label.Name)
	}
	return subject
}

// ItemVariables are $owner, $name and $number.
func ItemVariables(ref plan.Ref) github.Variables {
	return github.Variables{"owner": ref.Repo.Owner(), "name": ref.Repo.Name(), "number": ref.Number}
}

// Discussion implements view.GitHub.
func (c *Client) Discussion(ctx context.Context, ref plan.Ref) (*view.Subject, error) {
	const query = `query Discussion($owner: String!, $name: String!, $number: Int!) {
		repository(owner: $owner, name: $name) { nameWithOwner discussion(number: $number) { ` + DiscussionFields + ` } } }`
	return github.Remember(c.Client, "discussion "+ref.String(), func() (*view.Subject, error) {
		var data struct {
			Repository struct {
				NameWithOwner plan.Repo
				Discussion    *Discussion
			}
		}
		if err := c.GraphQL(ctx, query, ItemVariables(ref), &data); err != nil {
			return nil, err
		}
		if data.Repository.Discussion == nil {
			return nil, github.NotFound("Discussion " + ref.String())
		}
		// GraphQL follows a renamed repository without saying so.
		repo := ref.Repo
		if !repo.Is(data.Repository.NameWithOwner) {
			repo = data.Repository.NameWithOwner
		}
		return new(data.Repository.Discussion.Subject(repo)), nil
	})
}

const commentPage = `(first: 100, after: $after) { nodes { ` + CommentFields +
	` replyTo { id } discussion { number repository { nameWithOwner } } } pageInfo { hasNextPage endCursor } }`

// DiscussionComments implements view.GitHub.
func (c *Client) DiscussionComments(ctx context.Context, ref plan.Ref) ([]view.Comment, error) {
	const query = `query DiscussionComments($owner: String!, $name: String!, $number: Int!, $after: String) {
		repository(owner: $owner, name: $name) { discussion(number: $number) { comments` + commentPage + ` } } }`
	type data struct {
		Repository struct {
			Discussion struct {
				Comments github.Connection[NodeComment]
			}
		}
	}
	return github.Remember(c.Client, "discussion comments "+ref.String(), func() ([]view.Comment, error) {
		return commentsOf(github.Nodes(ctx, c.Client, query, ItemVariables(ref), func(d data) github.Connection[NodeComment] {
			return d.Repository.Discussion.Comments
		}))
	})
}

// DiscussionReplies implements view.GitHub.
func (c *Client) DiscussionReplies(ctx context.Context, thread string) ([]view.Comment, error) {
	const query = `query DiscussionReplies($id: ID!, $after: String) { node(id: $id) { ... on DiscussionComment { replies` + commentPage +
		` } } }`
	type data struct {
		Node struct {
			Replies github.Connection[NodeComment]
		}
	}
	return github.Remember(c.Client, "discussion replies "+thread, func() ([]view.Comment, error) {
		return commentsOf(github.Nodes(ctx, c.Client, query, github.Variables{"id": thread}, func(d data) github.Connection[NodeComment] {
			return d.Node.Replies
		}))
	})
}

func commentsOf(nodes []NodeComment, err error) ([]view.Comment, error) {
	comments := make([]view.Comment, len(nodes))
	for i, node := range nodes {
		comments[i] = node.Comment(plan.Ref{})
	}
	return comments, err
}
