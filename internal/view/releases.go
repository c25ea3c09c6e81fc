package view

import (
	"context"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// ReleaseView reads releases.
type ReleaseView interface {
	// Release reads the release of a tag, published or a draft.
	Release(ctx context.Context, repo plan.Repo, tag string) (*Release, error)
	ReleaseByID(ctx context.Context, repo plan.Repo, id int64) (*Release, error)
}

// Release is a release and its notes.
type Release struct {
	UpdatedAt              time.Time
	ID                     int64
	NodeID, Tag, URL, Body string
	Draft                  bool
}
