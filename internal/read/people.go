package read

import (
	"context"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

const maxPeople = 1000

// TeamMembers implements view.GitHub.
func (c *Client) TeamMembers(ctx context.Context, org, team string) ([]string, error) {
	return c.people(ctx, github.Path("orgs/%s/teams/%s/members", org, team))
}

// Collaborators implements view.GitHub.
func (c *Client) Collaborators(ctx context.Context, repo plan.Repo) ([]string, error) {
	return c.people(ctx, github.Path("repos/%s/collaborators", repo))
}

func (c *Client) people(ctx context.Context, path string) ([]string, error) {
	return github.Remember(c.Client, path, func() ([]string, error) {
		var logins []string
		seen := 0
		err := github.Pages(ctx, c.Client, path, nil, func(page []*gogithub.User) bool {
			for _, user := range page {
				if user.GetType() != "Bot" {
					logins = append(logins, user.GetLogin())
				}
			}
			seen += len(page)
			return seen < maxPeople
		})
		return logins, err
	})
}
