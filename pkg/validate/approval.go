package validate

import (
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// holdForApproval previews the proposals of the types with approval: true, and those that can't go ahead without them.
// It comes after the steps are merged and ordered, so that the job which has the approval arrives at the same digest.
func (j *judge) holdForApproval() {
	waits := map[int]bool{}
	var queue []*call
	hold := func(c *call, message string) {
		if !waits[c.Index] && !c.staged && (c.open() || c.Item.Outcome == plan.Recorded) {
			waits[c.Index], queue = true, append(queue, c)
			c.Item.Code, c.Item.Message = plan.CodeAwaitsApproval, message
		}
	}
	for _, c := range j.calls {
		if c.needsApproval() && j.ExpectDigest == "" {
			hold(c, "It awaits approval. A job that is given this plan's digest as expect-digest applies it.")
		}
	}
	if len(queue) > 0 || j.ExpectDigest != "" {
		j.keepDigestReachable()
	}
	if len(queue) == 0 {
		return
	}
	for _, index := range j.unskippers() {
		hold(j.calls[index], "It would let a skipped proposal pass, and so change the digest. It waits for the approval too.")
	}
	followers := j.followers()
	for len(queue) > 0 {
		c := queue[0]
		queue = queue[1:]
		if c.Item.Outcome == plan.Recorded {
			c.Item.Outcome = plan.Previewed
		}
		for _, follower := range followers[c.Index] {
			hold(j.calls[follower], "It needs or goes with a proposal that awaits approval, and so waits too.")
		}
	}
	for _, step := range j.plan.Steps {
		step.Staged = step.Staged || !slices.ContainsFunc(step.Serves, func(index int) bool { return !waits[index] })
	}
}

// needsApproval is true of a type with approval: true, and of a chore for a whole, such as a review, that has such a part.
func (c *call) needsApproval() bool {
	switch {
	case c.rule == nil, c.routine:
		return false
	case c.tendsWhole():
		held := func(rule *policy.Rule) bool { return rule.PartOf == c.rule.PartOf && rule.Approval }
		return slices.ContainsFunc(c.judge.Policy.Rules, held)
	}
	return c.rule.Approval
}

func (c *call) tendsWhole() bool {
	return c.Item.Chore && c.Item.From == "" && c.rule != nil && c.rule.PartOf != ""
}

// tendedParts lists the proposals that make up the whole which a chore tends.
func (c *call) tendedParts() []int {
	if !c.tendsWhole() {
		return nil
	}
	var parts []int
	for _, part := range c.judge.accepted() {
		if part.rule.PartOf == c.rule.PartOf && part.Target.Is(c.Target) {
			parts = append(parts, part.Index)
		}
	}
	return parts
}

// keepDigestReachable makes a step wait for all other work if a later job would skip a proposal after it.
// That job's plan would have another digest, and so it could finish nothing.
func (j *judge) keepDigestReachable() {
	var all []int
	for _, c := range j.calls {
		if c.Item.From != plan.OnFailure {
			all = append(all, c.Index)
		}
	}
	inDigest := func(index int) bool { return j.calls[index].open() && !j.calls[index].Item.Chore }
	for _, step := range j.plan.Steps {
		if !j.plan.IsOnFailure(step) && slices.ContainsFunc(step.Spoils, inDigest) {
			step.Spoils = all
		}
	}
}

// unskippers lists the proposals with a step after which a later job could accept a proposal that a filter has skipped.
func (j *judge) unskippers() []int {
	skipped := map[string][]*call{}
	for _, c := range j.calls {
		if c.Item.Outcome == plan.Skipped && !c.Item.Chore && c.Subject != nil && c.Common.Filters() {
			skipped[itemID(c.Target)] = append(skipped[itemID(c.Target)], c)
		}
	}
	var found []int
	for _, step := range j.plan.Steps {
		d := step.Op.Describe()
		if !j.plan.IsOnFailure(step) && slices.ContainsFunc(skipped[itemID(d.Target)], func(c *call) bool { return c.gainsFrom(d) }) {
			found = append(found, step.Serves...)
		}
	}
	return found
}

// followers lists, for each proposal, those that depend on it or its steps, cite it, may announce it, share a main step
// with it or would make its target fail a filter, and the chores that tend what it is part of.
func (j *judge) followers() map[int][]int {
	followers := map[int][]int{}
	follow := func(leaders []int, others ...int) {
		for _, leader := range leaders {
			followers[leader] = append(followers[leader], others...)
		}
	}
	for _, c := range j.calls {
		prerequisites, _ := c.prerequisites() // one that names nothing has refused the proposal
		for _, prerequisite := range prerequisites {
			follow([]int{prerequisite.Index}, c.Index)
		}
		follow(c.tendedParts(), c.Index)
	}
	for _, step := range j.plan.Steps {
		if step.Role == plan.Main {
			// Going through the first keeps the number of edges in proportion.
			follow(step.Serves, step.Serves[0])
			follow(step.Serves[:1], step.Serves...)
			for _, earlier := range step.After {
				if earlier.Role == plan.Main {
					follow(earlier.Serves[:1], step.Serves[0])
				}
			}
		}
		follow(slices.Concat(step.Watches, step.Needs, step.Spoils), step.Serves...)
		d := step.Op.Describe()
		ids := d.Cites()
		for _, ref := range d.Refs() {
			ids = append(ids, ref.Pending)
		}
		for _, id := range ids {
			// A follow-up that several proposals share names the item of only one of them.
			if creator := j.creator(id); creator != nil && !slices.Contains(step.Serves, creator.Index) {
				follow([]int{creator.Index}, step.Serves...)
			}
		}
	}
	return followers
}
