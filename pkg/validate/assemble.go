package validate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// mode is what proposals must have in common to share a step.
type mode struct {
	staged     bool
	credential plan.Credential
	from       plan.Occasion
}

// assemble turns the accepted proposals' steps into the plan's: it merges them, applies the rules for the whole plan,
// settles dependencies and orders the rest. A merged step may hold part of a proposal that is lost further on,
// so whenever one is, the steps are put back and the others start again without it.
func (j *judge) assemble(ctx context.Context) {
	j.holdPartialWholes()
	for {
		before, restore := j.standing(), j.saveSteps()
		approvals := j.approvals()
		j.merge(ctx)
		j.refuseApprovalsOfAwaitedReviews(approvals)
		j.watchDeliveries()
		j.settleDependencies()
		if j.standing() == before {
			break
		}
		restore()
	}
	j.plan.Steps = j.order(j.share(j.finalSteps()))
}

// holdPartialWholes keeps a whole, such as a review, for a re-run if an outage has kept one of its parts from being checked.
func (j *judge) holdPartialWholes() {
	whole := func(c *call) string { return string(c.rule.PartOf) + " " + strings.ToLower(c.Target.String()) }
	partial := map[string]bool{}
	for _, c := range j.calls {
		if c.Item.Unfinished() && c.rule != nil && c.rule.PartOf != "" {
			partial[whole(c)] = true
		}
	}
	for _, c := range j.accepted() {
		if partial[whole(c)] {
			c.conclude(plan.Block(plan.CodeUnavailable,
				"Another part of the same %s could not be checked. Re-run the job to post it whole.", c.rule.PartOf))
		}
	}
}

// standing counts the accepted proposals, and the live ones among them. Neither ever grows.
func (j *judge) standing() (counts struct{ accepted, live int }) {
	for _, c := range j.accepted() {
		counts.accepted++
		if !c.staged {
			counts.live++
		}
	}
	return counts
}

// saveSteps returns the function that puts the accepted proposals' steps back as they are now.
func (j *judge) saveSteps() func() {
	lists, values := map[*call]output.Steps{}, map[*plan.Step]plan.Step{}
	for _, c := range j.accepted() {
		lists[c] = slices.Clone(c.Steps)
		for _, step := range c.Steps {
			values[step] = *step
		}
	}
	return func() {
		for _, c := range j.accepted() {
			c.Steps = lists[c]
		}
		for step, value := range values {
			*step = value
		}
	}
}

// approvals gives the pull request that each proposal approves. Once steps are merged, another proposal's may carry the approval.
func (j *judge) approvals() map[*call]plan.Ref {
	approved := map[*call]plan.Ref{}
	for _, c := range j.accepted() {
		for _, step := range c.Steps {
			if d := step.Op.Describe(); d.Approves {
				approved[c] = d.Target
			}
		}
	}
	return approved
}

// refuseApprovalsOfAwaitedReviews keeps an approval from lifting this run's own request for a person's review, whatever the tokens.
func (j *judge) refuseApprovalsOfAwaitedReviews(approvals map[*call]plan.Ref) {
	if len(approvals) == 0 {
		return
	}
	var awaited []plan.Ref
	for _, c := range j.accepted() {
		for _, step := range c.Steps {
			if d := step.Op.Describe(); d.AwaitsPerson {
				awaited = append(awaited, d.Target)
			}
		}
	}
	for c, pull := range approvals {
		if c.open() && slices.ContainsFunc(awaited, pull.Is) {
			c.conclude(plan.ReviewAwaited(pull))
		}
	}
}

// finalSteps lists the steps of the accepted proposals, and gives an outcome to those that have none.
func (j *judge) finalSteps() []*plan.Step {
	var steps []*plan.Step
	for _, c := range j.accepted() {
		if len(c.Steps) == 0 {
			c.Item.Outcome = plan.Recorded
			if c.staged && !c.rule.Implicit && !c.rule.Delegated {
				// Later steps act on what is recorded, so a staged proposal must hand them nothing.
				c.Item.Outcome = plan.Previewed
			}
		}
		c.dropSteps(func(step *plan.Step) bool {
			if step.Obsolete && !step.Incidental {
				c.Item.Intents = append(c.Item.Intents, step.Intent())
			}
			return step.Obsolete
		})
		prerequisites, _ := c.prerequisites() // settled already
		for _, step := range c.Steps {
			step.Serves, step.Staged, step.Credential = []int{c.Index}, c.staged, cmp.Or(step.Credential, c.credential)
			if step.Role == plan.Main {
				step.After = append(step.After, mainSteps(prerequisites)...)
			}
		}
		steps = append(steps, c.Steps...)
	}
	return steps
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

// merge lets each type rework its proposals together, and checks all steps again, since a type can reach those of every other.
// Proposals of different modes never see each other.
func (j *judge) merge(ctx context.Context) {
	type group struct {
		mode
		rule *policy.Rule
	}
	all, own := map[mode][]*output.Draft{}, map[group][]*output.Draft{}
	var groups []group
	calls := j.accepted()
	for _, c := range calls {
		g := group{mode{c.staged, c.credential, c.Item.From}, c.rule}
		if own[g] == nil {
			groups = append(groups, g)
		}
		all[g.mode], own[g] = append(all[g.mode], c.draft()), append(own[g], c.draft())
	}
	for _, g := range groups {
		g.rule.Merge(own[g], all[g.mode])
	}
	for _, c := range calls {
		c.Steps = c.drafted.Steps
		if verdict := c.drafted.Verdict; verdict != nil {
			c.conclude(verdict)
		} else {
			c.conclude(c.checkSteps(ctx))
		}
	}
}

// share makes one step of those with the same Shared name. A follow-up takes the place of the last, any other of the first.
func (j *judge) share(steps []*plan.Step) []*plan.Step {
	type name struct {
		mode
		shared string
	}
	nameOf := func(step *plan.Step) name {
		return name{mode{step.Staged, step.Credential, j.plan.Items[step.Serves[0]].From}, step.Shared}
	}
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
