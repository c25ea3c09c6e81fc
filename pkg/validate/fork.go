package validate

import (
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

const codeFork = "not-from-a-fork"

// forkKinds are the operations that a fork's run may ask for. None changes code, starts anything or clears the way for a merge.
// A check run is among them, since a fork decides the result of its own checks anyway.
var forkKinds = []string{
	"comment", "hide-comment", "amend", "submit-review", "keep-finding", "resolve-thread", "request-reviewers", "create-check-run",
	"add-labels", "remove-label", "remove-other-labels", "assign", "unassign", "unassign-others", "set-milestone",
	"retitle", "edit-body", "mark-ready", "close", "reopen",
}

// checkFork keeps a step of a fork's run to that run's pull request, whatever the policy allows.
func (c *call) checkFork(d plan.Description) error {
	fork := c.Run.Fork
	if fork == nil {
		return nil
	}
	isOther := func(ref plan.Ref) bool { return fork.Pull.Number == 0 || !ref.Is(fork.Pull) }
	if d.Approves {
		return forkRefusal(fork, "Approve "+d.Target.String())
	}
	if !slices.Contains(forkKinds, d.Kind) || isOther(d.Target) || slices.ContainsFunc(d.Alters, isOther) {
		return forkRefusal(fork, d.Summary())
	}
	return nil
}

// checkForkHandover refuses what a fork's run would hand to a later step or job, since nothing says what that one does with it.
func (c *call) checkForkHandover() error {
	if c.Run.Fork == nil || len(c.Steps) > 0 || len(c.rule.Target.Kinds) > 0 || c.rule.Implicit {
		return nil
	}
	return forkRefusal(c.Run.Fork, "Hand on "+c.rule.Name)
}

func forkRefusal(fork *plan.Fork, step string) error {
	pull := "its own pull request, which was not found"
	if fork.Pull.Number != 0 {
		pull = fork.Pull.String()
	}
	return plan.Refuse(codeFork, "The step %q is not allowed, since the proposal comes from a run of %s. "+
		"Such a run may touch only %s, and never push, approve, merge or dispatch.", step, fork, pull)
}
