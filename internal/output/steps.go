package output

import (
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Steps are what a type asks for, in order. Each waits for the essential ones before it. The engine checks every one.
type Steps []*plan.Step

// Do is the steps of a proposal that is one operation.
func Do(operation plan.Op) Steps { return Steps{{Op: operation, Role: plan.Main}} }

// Do adds what the proposal asks for.
func (s *Steps) Do(operation plan.Op) *plan.Step { return s.add(operation, plan.Main) }

// Create adds the step that makes the item that self refers to.
func (s *Steps) Create(self plan.Ref, operation plan.Op) *plan.Step {
	step := s.Do(operation)
	step.Defines = self.Pending
	return step
}

// Prepare adds what the later steps need, given the present state.
func (s *Steps) Prepare(operation plan.Op) *plan.Step {
	step := s.add(operation, plan.Setup)
	step.Incidental = true
	return step
}

// FollowUp adds what completes the work, but doesn't undo it by failing.
func (s *Steps) FollowUp(operation plan.Op) *plan.Step { return s.add(operation, plan.FollowUp) }

// Tidy adds a follow-up that the present state calls for, such as closing an older issue. Pass the rule to Notes.Intend.
func (s *Steps) Tidy(operation plan.Op) *plan.Step {
	step := s.FollowUp(operation)
	step.Incidental = true
	return step
}

// Courtesy adds bookkeeping. GitHub's refusal of it is only a warning.
func (s *Steps) Courtesy(operation plan.Op) *plan.Step {
	step := s.add(operation, plan.Courtesy)
	step.Incidental = true
	return step
}

func (s *Steps) add(operation plan.Op, role plan.Role) *plan.Step {
	step := &plan.Step{Op: operation, Role: role}
	for _, earlier := range *s {
		if earlier.Role.Essential() && len(earlier.InsteadOf) == 0 {
			step.After = append(step.After, earlier)
		}
	}
	*s = append(*s, step)
	return step
}

// Draft is a proposal with the steps that Plan gave it.
type Draft struct {
	Context
	Steps Steps
	// Verdict, if Merge sets it, ends the proposal.
	Verdict *plan.Verdict
}

// KeepLast is for a type whose step outputs have room for one proposal.
func KeepLast(own []*Draft, what string) {
	last := own[len(own)-1]
	for _, draft := range own[:len(own)-1] {
		draft.Verdict = plan.Skip("superseded", "Proposal %d takes its place, since a run hands on only %s.", last.Index, what)
	}
}
