package validate

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// failRun adds an item that fails the run, and that no proposal stands behind.
func (j *judge) failRun(name string, verdict *plan.Verdict) {
	c := j.newCall(&plan.Item{Type: name, Chore: true})
	c.conclude(verdict)
	j.adopt(c)
}

// checkSpoken fails a run whose agent left no output, or nothing of a type that the policy requires.
func (j *judge) checkSpoken() {
	required := j.Policy.Require
	answers := func(c *call) bool {
		return !c.Item.Chore && c.rule != nil && slices.ContainsFunc(required, c.rule.Answers) && c.saidSomething()
	}
	switch {
	case j.Unread != nil:
		j.failRun("agent_output", plan.Fail("no-output",
			"The agent's output could not be read: %s.", strings.TrimSuffix(j.Unread.Error(), ".")))
	case len(required) > 0 && !slices.ContainsFunc(j.calls, answers):
		j.failRun("require", plan.Fail("required-missing",
			"The policy requires a proposal of %s, and the agent made none that was accepted.",
			shape.Snake(strings.Join(required, " or "))))
	}
}

// saidSomething is also true of a proposal that a brake, a budget or a filter has skipped: the agent did its part.
func (c *call) saidSomething() bool {
	empty := c.Item.Outcome == plan.Skipped && strings.HasPrefix(c.Item.Code, "no-")
	return (!c.Item.Outcome.Lost() || c.Item.Code == plan.CodeIncomplete) && !empty && c.Item.Code != "repeat"
}

// listsNothing reports whether all that the proposal gives is empty lists.
func (c *call) listsNothing() bool {
	var lists map[string][]json.RawMessage
	if json.Unmarshal(c.Fields, &lists) != nil {
		return false
	}
	return len(lists) > 0 && len(slices.Concat(slices.Collect(maps.Values(lists))...)) == 0
}

// addAuthored judges the proposals under always and on-failure. They pass the same checks as the agent's, under rules of their own.
func (j *judge) addAuthored(ctx context.Context) {
	if len(j.Policy.Authored) == 0 {
		return
	}
	// The verdict of threat detection is on the agent's text, and none of this is.
	run := *j.Run
	run.Detection = plan.Detection{}
	calls := make([]*call, len(j.Policy.Authored))
	for i, authored := range j.Policy.Authored {
		calls[i] = j.newCall(&plan.Item{Chore: true, From: authored.From})
		calls[i].Run = &run
	}
	j.adopt(calls...)
	firsts := map[plan.Key]*call{}
	for i, c := range calls {
		c.conclude(c.readAuthored(j.Policy.Authored[i]))
		c.identify(firsts)
		c.Key = c.Key.Derive(string(c.Item.From)) // the agent may have proposed the same
	}
	calls = slices.DeleteFunc(calls, func(c *call) bool { return !c.open() })
	judgeWave(ctx, calls)
	for _, c := range calls {
		if c.open() {
			c.conclude(c.admit(ctx, []*output.Draft{}))
		}
	}
	j.enforceBudgets(ctx, calls, nil)
}

func (c *call) readAuthored(authored policy.Authored) error {
	c.bind(authored.Rule)
	if authored.Refusal != "" {
		return plan.Refuse("type-not-declared", "%s", authored.Refusal)
	}
	c.Lists = output.SharedLists{} // they hold back the agent
	if layers := c.judge.Policy.Layers; layers != nil {
		c.Lists = layers.Ceiling.SharedLists()
	}
	if err := c.readFields(authored.Proposal); err != nil || len(c.rule.Target.Kinds) == 0 {
		return err
	}
	if c.routing.Number != "" {
		c.Common.Target = output.Any // the author chooses
	}
	return c.aim()
}

// placeOnFailure moves the steps under on-failure behind those whose failure would call for them.
// Where nothing has failed or can fail, it leaves them out.
func (j *judge) placeOnFailure() {
	p := j.plan
	if !slices.ContainsFunc(p.Items, func(item plan.Item) bool { return item.From == plan.OnFailure }) {
		return
	}
	others := slices.DeleteFunc(slices.Clone(p.Steps), p.IsOnFailure)
	p.Steps = slices.Concat(others, slices.DeleteFunc(p.Steps, func(step *plan.Step) bool { return !p.IsOnFailure(step) }))
	if !p.Fails(nil) && !slices.ContainsFunc(others, func(step *plan.Step) bool { return !step.Staged }) {
		p.Steps = others
	}
}
