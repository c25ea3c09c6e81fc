package view

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// DiscussionView reads discussions.
type DiscussionView interface {
	Discussion(ctx context.Context, ref plan.Ref) (*Subject, error)
	// DiscussionComments lists the top-level comments, oldest first.
	DiscussionComments(ctx context.Context, ref plan.Ref) ([]Comment, error)
	// DiscussionReplies lists the replies to a top-level comment, oldest first.
	DiscussionReplies(ctx context.Context, thread string) ([]Comment, error)
	// CommentByNode reads a comment of any kind, with the item that it is on.
	CommentByNode(ctx context.Context, nodeID string) (*Comment, error)
}
