package view

import (
	"context"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// DiscussionListView reads a repository's discussions and categories.
type DiscussionListView interface {
	Forum(ctx context.Context, repo plan.Repo) (*Forum, error)
	// Discussions lists discussions, newest first and without their labels.
	Discussions(ctx context.Context, query DiscussionQuery) ([]Subject, error)
}

// Forum is a repository's place for discussions.
type Forum struct {
	// NodeID is the repository's.
	NodeID string
	// Categories is empty if discussions are turned off.
	Categories []Category
}

// Category is a category of discussions.
type Category struct{ ID, Name, Slug string }

// DiscussionQuery narrows a list of discussions.
type DiscussionQuery struct {
	Repo       plan.Repo
	OpenOnly   bool
	CategoryID string
	Paging
}

// Paging says how far back a list that starts with the newest is read.
type Paging struct {
	// Since stops the paging at the first page that reaches back before then.
	Since time.Time
	// Pages caps the pages of 100. 0 reads them all.
	Pages int
}

// Filled reports whether a list of that length has reached the cap on pages, so that there may be more.
func (p Paging) Filled(length int) bool { return p.Pages > 0 && length >= p.Pages*100 }
