package apply

import (
	"context"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/write"
)

const codeFellBack = "fell-back"

// calledFor reports whether GitHub refused a step that the fallback stands in for. An outage doesn't call for one.
func (s *session) calledFor(fallback *plan.Step) bool {
	// A fallback of several steps goes on only while they hold.
	if slices.ContainsFunc(fallback.After, func(earlier *plan.Step) bool { return earlier.IsFallback && !s.Holds(earlier) }) {
		return false
	}
	selective, selects := fallback.Op.(op.Selective)
	return slices.ContainsFunc(fallback.InsteadOf, func(primary *plan.Step) bool {
		code := s.Results[primary].Code
		return s.Refused[primary] && (!selects || code == codeFellBack || selective.StandsInFor(code))
	})
}

// standIn turns the refusals that a fallback has made good into warnings.
func (s *session) standIn(fallback *plan.Step) {
	for _, primary := range fallback.InsteadOf {
		if s.Refused[primary] {
			s.Results[primary] = plan.StepResult{Outcome: plan.Skipped, Code: codeFellBack, Message: s.Results[primary].Message}
		}
	}
}

// supersededEarlier keeps a re-run from doing what an earlier attempt has already written the fallback for.
func (s *session) supersededEarlier(ctx context.Context, step *plan.Step) (plan.StepResult, bool) {
	fallback := s.fallbacks[step]
	if fallback == nil || !s.Run.Repeat {
		return plan.StepResult{}, false
	}
	found, err := write.ExecutorOf(fallback.Op).Find(ctx, s.Job(fallback, false), fallback.Op)
	switch {
	case err != nil:
		return s.failure(step, err), true
	case found == nil:
		return plan.StepResult{}, false
	}
	s.Refused[step] = true
	const message = "An earlier attempt was refused, and wrote the fallback."
	return plan.StepResult{Outcome: plan.Failed, Code: codeFellBack, Message: message}, true
}
