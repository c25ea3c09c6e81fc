package validate

import (
	"cmp"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// mode is what proposals must have in common to share a step.
type mode struct {
	staged     bool
	credential plan.Credential
}

// assemble turns the accepted proposals' steps into the plan's.
func (j *judge) assemble() {
	j.watchDeliveries()
	j.gather()
	var steps []*plan.Step
	for _, c := range j.accepted() {
		if len(c.Steps) == 0 {
			c.Item.Outcome = plan.Recorded
			if c.staged && !c.rule.Implicit && !c.rule.Delegated {
				// Later steps act on what is recorded, so a staged proposal must hand them nothing.
				c.Item.Outcome = plan.Previewed
			}
		}
		prerequisites, _ := c.prerequisites() // settled already
		for _, step := range c.Steps {
			step.Staged, step.Credential = c.staged, cmp.Or(step.Credential, c.credential)
			if step.Role == plan.Main {
				step.After = append(step.After, mainSteps(prerequisites)...)
			}
		}
		steps = append(steps, c.Steps...)
	}
	j.plan.Steps = j.order(share(steps))
}

func mainSteps(calls []*call) []*plan.Step {
	var steps []*plan.Step
	for _, c := range calls {
		for _, step := range c.Steps {
			if step.Role == plan.Main && len(step.InsteadOf) == 0 {
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// gather lets each type rework its proposals together. Those of different modes never see each other.
func (j *judge) gather() {
	type group struct {
		mode
		rule *policy.Rule
	}
	all, own := map[mode][]*output.Context{}, map[group][]*output.Context{}
	var groups []group
	for _, c := range j.accepted() {
		g := group{mode{c.staged, c.credential}, c.rule}
		if own[g] == nil {
			groups = append(groups, g)
		}
		all[g.mode], own[g] = append(all[g.mode], &c.Context), append(own[g], &c.Context)
	}
	for _, g := range groups {
		g.rule.Gather(own[g], all[g.mode])
	}
}

// share makes one step of those with the same Shared name. A follow-up takes the place of the last, any other of the first.
func share(steps []*plan.Step) []*plan.Step {
	type name struct {
		mode
		shared string
	}
	nameOf := func(step *plan.Step) name { return name{mode{step.Staged, step.Credential}, step.Shared} }
	kept, serves := map[name]*plan.Step{}, map[name][]int{}
	for _, step := range steps {
		if n := nameOf(step); step.Shared != "" {
			serves[n] = append(serves[n], step.Serves...)
			if kept[n] == nil || !step.Role.Essential() {
				kept[n] = step
			}
		}
	}
	standIn := func(step *plan.Step) *plan.Step { return cmp.Or(kept[nameOf(step)], step) }
	for _, step := range steps {
		for _, list := range [][]*plan.Step{step.After, step.InsteadOf} {
			for i := range list {
				list[i] = standIn(list[i])
			}
		}
		if shared := standIn(step); shared != step && step.Role == plan.Main {
			shared.After = append(shared.After, step.After...)
			shared.Watches, shared.Needs = slices.Concat(shared.Watches, step.Watches), slices.Concat(shared.Needs, step.Needs)
		}
	}
	for n, step := range kept {
		step.Serves = slices.Compact(serves[n])
		step.After = slices.DeleteFunc(step.After, func(earlier *plan.Step) bool { return earlier == step })
	}
	return slices.DeleteFunc(steps, func(step *plan.Step) bool { return standIn(step) != step })
}
