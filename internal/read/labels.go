package read

import (
	"context"
	"errors"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func labelOf(label *gogithub.Label) view.Label {
	return view.Label{Name: label.GetName(), ID: label.GetID(), NodeID: label.GetNodeID()}
}

// FirstLabels implements view.GitHub.
func (c *Client) FirstLabels(ctx context.Context, repo plan.Repo) ([]view.Label, error) {
	return pagesUntil(ctx, c, github.Path("repos/%s/labels", repo), nil, labelOf, firstPage)
}

// Labels implements view.GitHub.
func (c *Client) Labels(ctx context.Context, repo plan.Repo) ([]view.Label, error) {
	return pagesUntil(ctx, c, github.Path("repos/%s/labels", repo), nil, labelOf, allPages)
}

func labelPath(repo plan.Repo, name string) string {
	return github.Path("repos/%s/labels/%s", repo, name)
}

// LabelAlone implements view.GitHub.
func (c *Client) LabelAlone(ctx context.Context, repo plan.Repo, name string) (*view.Label, error) {
	label, err := Get(ctx, c, labelPath(repo, name), labelOf)
	if errors.Is(err, plan.ErrNotFound) {
		return nil, nil
	}
	return label, err
}

// Label implements view.GitHub.
func (c *Client) Label(ctx context.Context, repo plan.Repo, name string) (*view.Label, error) {
	if c.Knows(labelPath(repo, name)) {
		return c.LabelAlone(ctx, repo, name)
	}
	first, err := c.FirstLabels(ctx, repo)
	if at := slices.IndexFunc(first, func(label view.Label) bool { return strings.EqualFold(label.Name, name) }); at >= 0 {
		return &first[at], nil
	}
	if err != nil || len(first) < github.PageSize {
		return nil, err
	}
	return c.LabelAlone(ctx, repo, name)
}
