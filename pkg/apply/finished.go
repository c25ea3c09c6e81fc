package apply

import (
	"context"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/write"
)

// takenBack gives a verdict that skips a step if an earlier job finished it. The caller has seen that it doesn't hold now.
// It covers every kind of operation, also those of which GitHub keeps no history.
func (s *session) takenBack(step *plan.Step) error {
	if !s.Plan.Finished(step) || s.Job(step, false).Reversed() {
		return nil
	}
	// What is only set up for other steps is wanted for as long as one of them is.
	waiting := func(later *plan.Step) bool {
		return slices.Contains(later.After, step) && !s.Plan.Finished(later)
	}
	if step.Role == plan.Setup && slices.ContainsFunc(s.Plan.Steps, waiting) {
		return nil
	}
	return plan.Skip(plan.CodeChangedSince,
		"The kept result of an earlier job says that this was done. It has been changed since, and a re-run doesn't undo that.")
}

// byWhom prefers the operation's own reason to leave the change alone, which names who made it if GitHub's history does.
// The job has no client that can write and no artifact service, so the operation ends at its first write at the latest.
func (s *session) byWhom(ctx context.Context, step *plan.Step, takenBack error) error {
	state := *s.State
	state.Artifacts = nil
	_, err := write.ExecutorOf(step.Op).Write(ctx, state.Job(step, false), step.Op)
	if plan.HasCode(err, plan.CodeChangedSince) {
		return err
	}
	return takenBack
}
