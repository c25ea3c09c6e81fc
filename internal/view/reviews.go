package view

import (
	"context"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// ReviewView reads reviews and their threads.
type ReviewView interface {
	// Reviews lists the submitted reviews of a pull request, oldest first.
	Reviews(ctx context.Context, ref plan.Ref) ([]Review, error)
	// ReviewThreads lists the conversations on a pull request's diff.
	ReviewThreads(ctx context.Context, ref plan.Ref) ([]ReviewThread, error)
	// ReviewThread reads a conversation by its node ID, with the pull request that it is on.
	ReviewThread(ctx context.Context, nodeID string) (*ReviewThread, error)
	// ThreadOf finds the conversation that a review comment is in.
	ThreadOf(ctx context.Context, repo plan.Repo, commentID int64) (*ThreadStart, error)
}

// ReviewState is what a review says of a pull request now.
type ReviewState string

// The states of a review that gave a verdict. One that gave none is COMMENTED.
const (
	Approved         ReviewState = "APPROVED"
	ChangesRequested ReviewState = "CHANGES_REQUESTED"
	Dismissed        ReviewState = "DISMISSED"
)

// Review is a submitted review. Ref is its pull request.
type Review struct {
	plan.Ref
	ID          int64
	NodeID      string
	URL         string
	Body        string
	Author      string
	State       ReviewState
	Commit      string
	SubmittedAt time.Time
}

// GaveVerdict reports whether the review approved or asked for changes, even if it has since been dismissed.
func (r *Review) GaveVerdict() bool {
	return r.State == Approved || r.State == ChangesRequested || r.State == Dismissed
}

// Receipt points at the review.
func (r *Review) Receipt() plan.Receipt {
	return plan.Receipt{Ref: r.Ref, Kind: plan.KindReview, ID: r.ID, NodeID: r.NodeID, URL: r.URL, SHA: r.Commit, Body: r.Body}
}

// ReviewThread is a conversation on a diff. Ref is its pull request, and URL that of its first comment.
type ReviewThread struct {
	plan.Ref
	NodeID   string
	URL      string
	Resolved bool
	// ResolvedBy is a login. It is empty if GitHub names none.
	ResolvedBy string
	Path       string
	// StartLine and Line are where the thread stands in the present diff. They are 0 if it is outdated, or on a whole file.
	StartLine, Line int
	// Left is set for a thread on the old text.
	Left bool
	// First is the comment that started the thread, and Review the node ID of the review that holds it.
	First  Comment
	Review string
}

// Receipt points at the thread.
func (t *ReviewThread) Receipt() plan.Receipt {
	return plan.Receipt{Ref: t.Ref, Kind: plan.KindReviewThread, NodeID: t.NodeID, URL: t.URL}
}

// ThreadStart is the first comment of a conversation on a diff, the only one that GitHub takes replies to.
type ThreadStart struct {
	plan.Ref
	CommentID int64
}
