package read

import (
	"context"
	"errors"
	"math"
	"net/http"
	"time"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// OrgRepos lists those of an organisation's repositories that the token can see.
func (c *Client) OrgRepos(ctx context.Context, org string) ([]plan.Repo, error) {
	return github.List(ctx, c.Client, github.Path("orgs/%s/repos", org), nil, func(repo *gogithub.Repository) plan.Repo {
		return plan.Repo(repo.GetFullName())
	})
}

// RequestsLeft is how many REST requests the token may still make this hour, and when that ends. Asking doesn't count as one.
func (c *Client) RequestsLeft(ctx context.Context) (int, time.Time, error) {
	var limits struct {
		Resources struct{ Core gogithub.Rate }
	}
	err := c.Do(ctx, http.MethodGet, "rate_limit", nil, &limits)
	if errors.Is(err, plan.ErrNotFound) {
		return math.MaxInt, time.Time{}, nil // a GitHub Enterprise Server that has no limit
	}
	return limits.Resources.Core.Remaining, limits.Resources.Core.Reset.Time, err
}
