package write

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/finding"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func init() {
	register(Executor[op.KeepFinding]{
		Permission: "pull-requests: read", Additive: true,
		// Planning has found it.
		Find:  func(_ context.Context, _ *Job, o op.KeepFinding) (*plan.Receipt, error) { return &o.Existing, nil },
		Write: func(_ context.Context, _ *Job, o op.KeepFinding) (plan.Receipt, error) { return o.Existing, nil },
	})
	register(Executor[op.MarkFixed]{
		// Marking one thread leaves what was read of the others true.
		Permission: "pull-requests: write", Additive: true,
		Find: func(ctx context.Context, j *Job, o op.MarkFixed) (*plan.Receipt, error) {
			thread, err := j.GitHub.ReviewThread(ctx, o.Thread.NodeID)
			if err != nil || !finding.Read(thread.First.Body).MarkedFixed {
				return nil, err
			}
			return new(thread.Receipt()), nil
		},
		Write: func(ctx context.Context, j *Job, o op.MarkFixed) (plan.Receipt, error) {
			thread, err := j.GitHub.ReviewThread(ctx, o.Thread.NodeID)
			if err != nil {
				return plan.Receipt{}, err
			}
			text := plan.Paragraphs(thread.First.Body, o.Note, finding.FixedMarker)
			return thread.Receipt(), j.editBody(ctx, thread.First.Receipt(), text)
		},
	})
}
