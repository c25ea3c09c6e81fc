package read

import (
	"context"
	"fmt"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Forum implements view.GitHub. GitHub allows a repository 25 categories.
func (c *Client) Forum(ctx context.Context, repo plan.Repo) (*view.Forum, error) {
	const query = `query Forum($owner: String!, $name: String!) {
		repository(owner: $owner, name: $name) { id nameWithOwner hasDiscussionsEnabled
			discussionCategories(first: 100) { nodes { id name slug } } } }`
	return github.Remember(c.Client, "forum "+string(repo), func() (*view.Forum, error) {
		var data struct {
			Repository struct {
				ID                    string
				NameWithOwner         plan.Repo
				HasDiscussionsEnabled bool
				DiscussionCategories  github.Connection[view.Category]
			}
		}
		switch err := c.GraphQL(ctx, query, github.Variables{"owner": repo.Owner(), "name": repo.Name()}, &data); {
		case err != nil:
			return nil, err
		case !repo.Is(data.Repository.NameWithOwner):
			// A write by node ID would follow the move, to a repository that the policy doesn't name.
			return nil, plan.Refuse(plan.CodeMoved, "%s has moved to %s. Put its new name in the policy.",
				repo, data.Repository.NameWithOwner)
		case !data.Repository.HasDiscussionsEnabled:
			return &view.Forum{NodeID: data.Repository.ID}, nil
		}
		return &view.Forum{NodeID: data.Repository.ID, Categories: data.Repository.DiscussionCategories.Nodes}, nil
	})
}

// Discussions implements view.GitHub.
func (c *Client) Discussions(ctx context.Context, wanted view.DiscussionQuery) ([]view.Subject, error) {
	const query = `query Discussions($owner: String!, $name: String!, $states: [DiscussionState!], $category: ID, $after: String) {
		repository(owner: $owner, name: $name) {
			discussions(first: 100, after: $after, states: $states, categoryId: $category, orderBy: {field: CREATED_AT, direction: DESC}) {
				nodes { ` + bareDiscussionFields + ` } pageInfo { hasNextPage endCursor } } } }`
	type data struct {
		Repository struct{ Discussions github.Connection[Discussion] }
	}
	return github.Remember(c.Client, fmt.Sprintf("discussions %v", wanted), func() ([]view.Subject, error) {
		variables := github.Variables{"owner": wanted.Repo.Owner(), "name": wanted.Repo.Name()}
		if wanted.OpenOnly {
			variables["states"] = []string{"OPEN"}
		}
		if wanted.CategoryID != "" {
			variables["category"] = wanted.CategoryID
		}
		bounded := within(wanted.Paging, func(d Discussion) time.Time { return d.CreatedAt })
		nodes, err := github.Nodes(ctx, c.Client, query, variables, func(d data) github.Connection[Discussion] {
			return bounded(d.Repository.Discussions)
		})
		subjects := make([]view.Subject, len(nodes))
		for i, node := range nodes {
			subjects[i] = node.Subject(wanted.Repo)
		}
		return subjects, err
	})
}

// within gives a filter for the pages of one list, newest first, which ends the list once it is beyond reach.
func within[Node any](reach view.Paging, createdAt func(Node) time.Time) func(github.Connection[Node]) github.Connection[Node] {
	pages := 0
	return func(page github.Connection[Node]) github.Connection[Node] {
		pages++
		if pages == reach.Pages || len(page.Nodes) == 0 || createdAt(page.Nodes[len(page.Nodes)-1]).Before(reach.Since) {
			page.PageInfo.HasNextPage = false
		}
		return page
	}
}
