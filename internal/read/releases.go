package read

import (
	"context"
	"errors"
	"time"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// draftPages bounds the look for a draft to the newest 1,000 releases.
const draftPages = 10

// restRelease is REST's form of a release, with what go-github lacks.
type restRelease struct {
	gogithub.RepositoryRelease
	UpdatedAt time.Time `json:"updated_at"`
}

func releaseOf(r *restRelease) view.Release {
	return view.Release{
		ID: r.GetID(), NodeID: r.GetNodeID(), Tag: r.GetTagName(), URL: r.GetHTMLURL(), Body: r.GetBody(), Draft: r.GetDraft(),
		UpdatedAt: r.UpdatedAt,
	}
}

// ReleasePath is the REST path of a release.
func ReleasePath(repo plan.Repo, id int64) string {
	return github.Path("repos/%s/releases/%d", repo, id)
}

// ReleaseByID implements view.GitHub.
func (c *Client) ReleaseByID(ctx context.Context, repo plan.Repo, id int64) (*view.Release, error) {
	return Get(ctx, c, ReleasePath(repo, id), releaseOf)
}

// Release implements view.GitHub. GitHub finds only a published release by its tag, so a draft is looked for in the list.
func (c *Client) Release(ctx context.Context, repo plan.Repo, tag string) (*view.Release, error) {
	published, absent := Get(ctx, c, github.Path("repos/%s/releases/tags/%s", repo, tag), releaseOf)
	if !errors.Is(absent, plan.ErrNotFound) {
		return published, absent
	}
	return github.Remember(c.Client, "draft release "+string(repo)+" "+tag, func() (*view.Release, error) {
		var draft *view.Release
		pages := 0
		err := github.Pages(ctx, c.Client, github.Path("repos/%s/releases", repo), nil, func(page []*restRelease) bool {
			for _, release := range page {
				if release.GetTagName() == tag {
					draft = new(releaseOf(release))
					return false
				}
			}
			pages++
			return pages < draftPages
		})
		if err == nil && draft == nil {
			err = absent
		}
		return draft, err
	})
}
