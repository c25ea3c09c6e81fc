package view

import (
	"context"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// CommentView reads a part of an item's comments.
type CommentView interface {
	// CommentsSince lists the comments on an issue or pull request that were posted or edited since a time, oldest first.
	CommentsSince(ctx context.Context, ref plan.Ref, since time.Time) ([]Comment, error)
	// ReviewComments lists the comments on a pull request's diff, oldest first.
	ReviewComments(ctx context.Context, ref plan.Ref) ([]Comment, error)
}
