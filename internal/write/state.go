package write

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
)

// State is what an attempt at a plan knows so far. Package apply keeps it up to date, and executors read it.
type State struct {
	Run *plan.Run
	Hub *github.Hub
	// Artifacts is the run's artifact service, or nil outside a workflow.
	Artifacts *artifact.Service
	// Reader reads with the step's own token.
	Reader *github.Client

	Plan *plan.Plan
	// Readers can't write. Package apply keeps the clients that can.
	Readers map[plan.Credential]*read.Client
	Results map[*plan.Step]plan.StepResult
	Bound   map[plan.TempID]plan.Receipt
	// Created holds the items that this attempt made, on which no earlier work can exist.
	// changed holds the targets that it wrote to, of which earlier reads are stale.
	Created, Changed map[string]bool
	// Refused holds the steps that GitHub turned down for good, as opposed to failing.
	Refused map[*plan.Step]bool
	serving map[int][]*plan.Step
	// latest holds the items that have been read or given back since planning, and not written to since.
	latest map[string]reading
	// markers are the keys of the plan's texts, once they have been needed.
	markers map[string]bool
}

// NewState is the state before the first step.
func NewState(p *plan.Plan, run *plan.Run, hub *github.Hub) *State {
	s := &State{
		Run: run, Hub: hub, Plan: p, Results: map[*plan.Step]plan.StepResult{}, Bound: map[plan.TempID]plan.Receipt{},
		Created: map[string]bool{}, Changed: map[string]bool{}, Refused: map[*plan.Step]bool{}, serving: map[int][]*plan.Step{},
		latest: map[string]reading{},
	}
	maps.Copy(s.Bound, p.Known)
	for _, step := range p.Steps {
		for _, index := range step.Serves {
			s.serving[index] = append(s.serving[index], step)
		}
	}
	return s
}

// Initial is a state that knows of no step, for a look that runs while s changes.
func (s *State) Initial() *State {
	return &State{Run: s.Run, Hub: s.Hub, Artifacts: s.Artifacts, Reader: s.Reader, Plan: s.Plan, Readers: s.Readers}
}

// Place is an item's key in the state's maps.
func Place(ref plan.Ref) string { return strings.ToLower(ref.String()) }

// Holds reports whether a step has run, and its wanted state is on GitHub.
func (s *State) Holds(step *plan.Step) bool { return s.Results[step].Outcome.Holds() }

// Delivered reports whether a code change landed as proposed.
func (s *State) Delivered(index int) bool {
	if s.Plan.Items[index].Outcome != "" {
		return false
	}
	return !slices.ContainsFunc(s.serving[index], func(step *plan.Step) bool {
		return step.Role == plan.Main && len(step.InsteadOf) == 0 && (step.IsFallback || !s.Holds(step))
	})
}

// Unfinished reports whether some of a proposal's work is left for a re-run.
func (s *State) Unfinished(index int) bool {
	return s.Plan.Items[index].Unfinished() || slices.ContainsFunc(s.serving[index], func(step *plan.Step) bool {
		return s.Results[step].Outcome.Lost() && !s.Refused[step]
	})
}

// cause is why a fallback is needed.
func (s *State) cause(fallback *plan.Step) string {
	for _, primary := range fallback.InsteadOf {
		if s.Refused[primary] {
			return s.Results[primary].Message
		}
	}
	return ""
}

// receiptOf is what a temporary ID stands for, once that exists.
func (s *State) receiptOf(id plan.TempID) (plan.Receipt, bool) {
	receipt, bound := s.Bound[cmp.Or(s.Plan.Aliases[id], id)]
	return receipt, bound
}
