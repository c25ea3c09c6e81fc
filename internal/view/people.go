package view

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// PeopleView reads teams and collaborators. Both lists leave out bots, and stop at 1,000 entries.
type PeopleView interface {
	TeamMembers(ctx context.Context, org, team string) ([]string, error)
	Collaborators(ctx context.Context, repo plan.Repo) ([]string, error)
}
