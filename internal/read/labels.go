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

// labelPage is one page of a repository's labels, and the address of the next.
type labelPage struct {
	labels []view.Label
	next   string
}

func (c *Client) labelPage(ctx context.Context, address string) (labelPage, error) {
	return github.Remember(c.Client, address, func() (page labelPage, err error) {
		var labels []*gogithub.Label
		page.next, err = c.Page(ctx, address, &labels)
		for _, label := range labels {
			page.labels = append(page.labels, labelOf(label))
		}
		return page, err
	})
}

func firstLabelPage(repo plan.Repo) string {
	return github.FirstPage(github.Path("repos/%s/labels", repo), nil)
}

// FirstLabels implements view.GitHub.
func (c *Client) FirstLabels(ctx context.Context, repo plan.Repo) ([]view.Label, error) {
	page, err := c.labelPage(ctx, firstLabelPage(repo))
	return page.labels, err
}

// Labels implements view.GitHub.
func (c *Client) Labels(ctx context.Context, repo plan.Repo) ([]view.Label, error) {
	var all []view.Label
	for address := firstLabelPage(repo); address != ""; {
		page, err := c.labelPage(ctx, address)
		if err != nil {
			return nil, err
		}
		all, address = append(all, page.labels...), page.next
	}
	return all, nil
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
	page, err := c.labelPage(ctx, firstLabelPage(repo))
	if at := slices.IndexFunc(page.labels, func(label view.Label) bool { return strings.EqualFold(label.Name, name) }); at >= 0 {
		return &page.labels[at], nil
	}
	if err != nil || page.next == "" {
		return nil, err
	}
	return c.LabelAlone(ctx, repo, name)
}
