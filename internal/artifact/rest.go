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

// List implements Source.
func (r OtherRun) List(ctx context.Context) ([]Artifact, error) {
	type page struct {
		Artifacts []struct {
			ID        int64     `json:"id"`
			Name      string    `json:"name"`
			Size      int64     `json:"size_in_bytes"`
			Expired   bool      `json:"expired"`
			CreatedAt time.Time `json:"created_at"`
			Digest    string    `json:"digest"`
		}
	}
	var artifacts []Artifact
	err := github.Pages(ctx, r.Client, github.Path("repos/%s/actions/runs/%s/artifacts", r.Repo, r.RunID), nil, func(p page) bool {
		for _, entry := range p.Artifacts {
			artifacts = append(artifacts, Artifact{
				ID: entry.ID, Name: entry.Name, Size: entry.Size, CreatedAt: entry.CreatedAt, Digest: entry.Digest, Expired: entry.Expired,
			})
		}
		return true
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
	type page struct {
		Artifacts []struct {
			Name string `json:"name"`
			Run  struct {
				ID         json.Number `json:"id"`
				RepoID     int64       `json:"repository_id"`
				HeadRepoID int64       `json:"head_repository_id"`
			} `json:"workflow_run"`
		}
	}
	found := false
	err := github.Pages(ctx, r.Client, github.Path("repos/%s/actions/artifacts", r.Repo), url.Values{"name": {name}}, func(p page) bool {
		for _, entry := range p.Artifacts {
			found = found || entry.Name == name && (entry.Run.ID.String() == r.RunID || entry.Run.HeadRepoID == entry.Run.RepoID)
		}
		return !found
	})
	return found, err
}
