package read

import (
	"context"
	"errors"
	"slices"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Conversation implements view.GitHub.
func (c *Client) Conversation(ctx context.Context, subject *view.Subject) ([]view.Comment, error) {
	var main, beside []view.Comment
	var err error
	if subject.Kind == plan.KindDiscussion {
		main, err = c.wholeDiscussion(ctx, subject.Ref)
	} else if subject.Comments > 0 {
		main, err = c.Comments(ctx, subject.Ref)
	}
	if err == nil && subject.Kind == plan.KindPullRequest {
		beside, err = c.ReviewComments(ctx, subject.Ref)
	}
	all := slices.Concat(main, beside)
	slices.SortStableFunc(all, func(a, b view.Comment) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return all, err
}

// wholeDiscussion reads the replies with their threads, since a request for each thread would be too many.
func (c *Client) wholeDiscussion(ctx context.Context, ref plan.Ref) ([]view.Comment, error) {
	const query = `query WholeDiscussion($owner: String!, $name: String!, $number: Int!, $after: String) {
		repository(owner: $owner, name: $name) { discussion(number: $number) { comments(first: 100, after: $after) {
			nodes { ` + CommentFields + ` replies(first: 100) { nodes { ` + CommentFields + ` replyTo { id } } pageInfo { hasNextPage } } }
			pageInfo { hasNextPage endCursor } } } } }`
	type thread struct {
		NodeComment
		Replies github.Connection[NodeComment]
	}
	type data struct {
		Repository struct {
			Discussion struct{ Comments github.Connection[thread] }
		}
	}
	return github.Remember(c.Client, "whole discussion "+ref.String(), func() ([]view.Comment, error) {
		threads, err := github.Nodes(ctx, c.Client, query, ItemVariables(ref), func(d data) github.Connection[thread] {
			return d.Repository.Discussion.Comments
		})
		var all []view.Comment
		for _, top := range threads {
			all = append(all, top.Comment(ref))
			if top.Replies.PageInfo.HasNextPage {
				replies, err := c.DiscussionReplies(ctx, top.ID)
				if err != nil {
					return nil, err
				}
				all = append(all, replies...)
				continue
			}
			for _, reply := range top.Replies.Nodes {
				all = append(all, reply.Comment(ref))
			}
		}
		return all, err
	})
}

// CanWrite implements view.GitHub.
func (c *Client) CanWrite(ctx context.Context, repo plan.Repo, login string) (bool, error) {
	if login == "" {
		return false, nil // the account was deleted
	}
	path := github.Path("repos/%s/collaborators/%s/permission", repo, login)
	level, err := Get(ctx, c, path, (*gogithub.RepositoryPermissionLevel).GetPermission)
	if errors.Is(err, plan.ErrNotFound) {
		return false, nil
	}
	return err == nil && (*level == "admin" || *level == "write"), err
}
