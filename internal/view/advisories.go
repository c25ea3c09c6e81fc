package view

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// AdvisoryView reads a repository's security advisories.
type AdvisoryView interface {
	// Advisories lists those that the token can see, newest first. One is open until it is published or closed.
	Advisories(ctx context.Context, repo plan.Repo, paging Paging) ([]Opened, error)
}
