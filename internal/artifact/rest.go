package artifact

import (
	"context"
	"encoding/json"
	"net/url"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// OtherRun is any run's artifacts, through REST. The token needs actions: read.
type OtherRun struct {
	Client *github.Client
	Repo   plan.Repo
	RunID  string
}

// restPage is a page of either of REST's lists.
type restPage struct {
	Artifacts []struct {
		ID        int64     `json:"id"`
		Name      string    `json:"name"`
		Size      int64     `json:"size_in_bytes"`
		Expired   bool      `json:"expired"`
		CreatedAt time.Time `json:"created_at"`
		Digest    string    `json:"digest"`
		Run       struct {
			ID         json.Number `json:"id"`
			RepoID     int64       `json:"repository_id"`
			HeadRepoID int64       `json:"head_repository_id"`
		} `json:"workflow_run"`
	}
}

func (p restPage) artifacts() []Artifact {
	artifacts := make([]Artifact, len(p.Artifacts))
	for i, entry := range p.Artifacts {
		artifacts[i] = Artifact{
			ID: entry.ID, Name: entry.Name, Size: entry.Size, CreatedAt: entry.CreatedAt, Digest: entry.Digest, Expired: entry.Expired,
			Run: entry.Run.ID.String(), OwnHead: entry.Run.RepoID != 0 && entry.Run.HeadRepoID == entry.Run.RepoID,
		}
	}
	return artifacts
}

// List implements Source.
func (r OtherRun) List(ctx context.Context) ([]Artifact, error) {
	var artifacts []Artifact
	err := github.Pages(ctx, r.Client, github.Path("repos/%s/actions/runs/%s/artifacts", r.Repo, r.RunID), nil, func(p restPage) bool {
		artifacts = append(artifacts, p.artifacts()...)
		return true
	})
	return artifacts, err
}

// Since lists the artifacts that a repository's runs have uploaded since a time, under the wanted names.
// GitHub lists about the newest first, but doesn't promise to. So it reads on until a whole page is too old, and in that order.
func Since(ctx context.Context, client *github.Client, repo plan.Repo, since time.Time, wanted func(name string) bool) ([]Artifact, error) {
	var artifacts []Artifact
	seen := map[int64]bool{} // an upload meanwhile moves entries to the next page
	err := github.Pages(ctx, client, github.Path("repos/%s/actions/artifacts", repo), nil, func(p restPage) bool {
		page, anyRecent := p.artifacts(), false
		for _, listed := range page {
			recent := !listed.CreatedAt.Before(since)
			if recent && wanted(listed.Name) && !seen[listed.ID] {
				artifacts, seen[listed.ID] = append(artifacts, listed), true
			}
			anyRecent = anyRecent || recent
		}
		return anyRecent || len(page) > 0 && page[0].CreatedAt.Before(page[len(page)-1].CreatedAt)
	})
	return artifacts, err
}

func (r OtherRun) locate(ctx context.Context, artifact Artifact) (string, error) {
	// With no redirects allowed, go-github hands over the location without following it.
	address, _, err := r.Client.REST.Actions.DownloadArtifact(ctx, r.Repo.Owner(), r.Repo.Name(), artifact.ID, 0)
	if err != nil {
		return "", err
	}
	return address.String(), nil
}

// Noted reports whether this run, or any other that ran the repository's own code, ever had an artifact of the name.
// A fork's pull request can upload under any name, so its runs don't count.
func (r OtherRun) Noted(ctx context.Context, name string) (bool, error) {
	found := false
	err := github.Pages(ctx, r.Client, github.Path("repos/%s/actions/artifacts", r.Repo), url.Values{"name": {name}},
		func(p restPage) bool {
			for _, listed := range p.artifacts() {
				found = found || listed.Name == name && (listed.Run == r.RunID || listed.OwnHead)
			}
			return !found
		})
	return found, err
}
