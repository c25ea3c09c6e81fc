package read

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// RunCreated is when a workflow run's first attempt was created.
func (c *Client) RunCreated(ctx context.Context, repo plan.Repo, id string) (time.Time, error) {
	path := github.Path("repos/%s/actions/runs/%s", repo, id)
	return github.Remember(c.Client, "created "+path, func() (time.Time, error) {
		var run gogithub.WorkflowRun
		err := c.Do(ctx, http.MethodGet, path, nil, &run)
		return run.GetCreatedAt().Time, err
	})
}

func sinceFilter(since time.Time) url.Values {
	return url.Values{"since": {since.UTC().Format(time.RFC3339)}}
}

// CommentsSince lists the comments on an issue or pull request that were posted or edited since a time, oldest first.
func (c *Client) CommentsSince(ctx context.Context, ref plan.Ref, since time.Time) ([]view.Comment, error) {
	return c.comments(ctx, ref, sinceFilter(since), allPages)
}

// NewestDiscussionComments lists the last 100 of a discussion's top-level comments, oldest first.
func (c *Client) NewestDiscussionComments(ctx context.Context, ref plan.Ref) ([]view.Comment, error) {
	const query = `query DiscussionComments($owner: String!, $name: String!, $number: Int!) {
		repository(owner: $owner, name: $name) { discussion(number: $number) {
			comments(last: 100) { nodes { ` + CommentFields + ` } } } } }`
	return github.Remember(c.Client, "newest discussion comments "+ref.String(), func() ([]view.Comment, error) {
		var data struct {
			Repository struct {
				Discussion struct {
					Comments github.Connection[NodeComment]
				}
			}
		}
		err := c.Visible(ctx, query, ItemVariables(ref), &data)
		var comments []view.Comment
		for _, node := range data.Repository.Discussion.Comments.Nodes {
			comments = append(comments, node.Comment(ref))
		}
		return comments, err
	})
}

// IssuesFrom reads an author's issues and pull requests forward from a time, up to the page that holds a wanted one.
// It gives them newest first, as Issues does.
func (c *Client) IssuesFrom(
	ctx context.Context, repo plan.Repo, author string, since time.Time, wanted func(view.Subject) bool,
) ([]view.Subject, error) {
	filter := sinceFilter(since)
	maps.Copy(filter, url.Values{"creator": {author}, "state": {"all"}, "sort": {"created"}, "direction": {"asc"}})
	convert := func(issue *Issue) view.Subject { return issue.Subject(repo) }
	issues, err := pagesUntil(ctx, c, github.Path("repos/%s/issues", repo), filter, convert, func(page []view.Subject) bool {
		return slices.ContainsFunc(page, wanted)
	})
	slices.Reverse(issues)
	return issues, err
}
