package validate

import (
	"context"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// addChores plans what the policy's keys ask for beside the proposals. A chore acts on what the agent didn't say,
// so there are none if any of what it did say is missing, or under suspicion.
func (j *judge) addChores(ctx context.Context) {
	accepted := j.accepted()
	if len(accepted) == 0 || slices.ContainsFunc(j.calls, (*call).goesUnheard) || j.Run.Detection.Warns() {
		return
	}
	drafts := make([]*output.Draft, len(accepted))
	for i, c := range accepted {
		drafts[i] = c.draft()
	}
	var due []*call
	for _, rule := range j.Policy.Rules {
		for _, chore := range rule.Chores(drafts) {
			// The steps follow from GitHub's present state, so the digest covers the rule.
			accepted[0].Intend(chore.Name)
			c := j.planChore(ctx, rule, chore)
			again := slices.ContainsFunc(due, func(other *call) bool { return other.Item.Type == chore.Name && other.Target.Is(c.Target) })
			if !again && (len(c.Steps) > 0 || c.Item.Outcome == plan.Failed) {
				due = append(due, c)
			}
		}
	}
	j.adopt(due...)
}

// goesUnheard reports whether a chore could miss what the proposal says. A skip matters only in a report or a whole, such as a review.
func (c *call) goesUnheard() bool {
	if c.Item.Outcome == plan.Skipped {
		return c.repeats == nil && (c.rule == nil || c.rule.PartOf != "" || c.rule.Implicit)
	}
	return !c.open()
}

// adopt puts items that no proposal of the agent's stands behind at the end of the plan.
func (j *judge) adopt(calls ...*call) {
	if len(calls) == 0 {
		return
	}
	for _, c := range calls {
		c.Index, c.Item.Index = len(j.calls), len(j.calls)
		j.calls, j.plan.Items = append(j.calls, c), append(j.plan.Items, *c.Item)
	}
	// The items may have moved in memory.
	for index, c := range j.calls {
		c.Item, c.drafted = &j.plan.Items[index], nil
		c.Notes = output.NewNotes(c.Item, &j.texts)
	}
}

// planChore takes a chore through the same checks as a proposal of the type: target, filters, brakes and steps.
func (j *judge) planChore(ctx context.Context, rule *policy.Rule, chore output.Chore) *call {
	c := j.newCall(&plan.Item{Chore: true})
	c.bind(rule)
	c.Item.Type, c.Key = chore.Name, j.Run.Key().Derive(chore.Name)
	aim := func(context.Context) (err error) {
		on := chore.On
		if on == (plan.Ref{}) {
			on = c.policyTarget()
		}
		if on.Number == 0 {
			return plan.Skip("no-triggering-item", "No item triggered this run.")
		}
		if on.Repo, err = c.Authorize(string(on.Repo)); err != nil {
			return err
		}
		return c.aimAt(on)
	}
	ask := func(ctx context.Context) (err error) {
		c.Steps, err = chore.Plan(ctx, c.Copy())
		return err
	}
	for _, step := range []func(context.Context) error{aim, c.readSubject, c.checkBrakes, ask, c.checkSteps} {
		if c.open() {
			c.conclude(step(ctx))
		}
	}
	return c
}
