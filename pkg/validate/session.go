package validate

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

// Session judges proposals as they come, each at a cost that doesn't grow with the number before it.
// It is for the agent's side. What is written always comes from Plan.
type Session struct {
	judge     *judge
	proposals []proposal.Proposal
	// deliveries are the code changes, which bear on all that follows.
	deliveries []*call
}

// NewSession starts after the proposals that there are already.
func NewSession(ctx context.Context, in Input, earlier []proposal.Proposal) *Session {
	s := &Session{judge: judgeEach(ctx, in, earlier), proposals: slices.Clone(earlier)}
	s.deliveries = slices.DeleteFunc(slices.Clone(s.judge.calls), func(c *call) bool { return c.rule == nil || !c.rule.Delivers })
	return s
}

// Len is the number of proposals that the session holds.
func (s *Session) Len() int { return len(s.proposals) }

// Add gives the item that Plan would give the proposal after the earlier ones. One that is turned down, or is a repeat,
// is forgotten. If ok is false, only Plan can tell, and the session is of no further use.
func (s *Session) Add(ctx context.Context, raw proposal.Proposal) (item plan.Item, ok bool) {
	j := s.judge
	c := j.add(&plan.Item{}, raw)
	j.identify([]*call{c})
	if s.hasRival(c) || c.rule != nil && c.rule.Delivers {
		return item, false
	}
	// What can't be checked offline ends as a preview at once.
	stands := func() bool { return c.open() || c.Item.Outcome == plan.Previewed || c.Item.Code == plan.CodeIncomplete }
	if c.open() {
		count := j.tallyOf(c.rule)
		before := *count
		judgeLane(ctx, []*call{c}, count)
		if !stands() {
			*count = before
		}
	}
	if !stands() {
		s.forget(c)
		shortenNotes(c.Item)
		return *c.Item, j.Policy.Layers == nil // only Plan tells which layer turned it down
	}
	s.proposals = append(s.proposals, raw)

	// What is left are the rules for steps, which reach no further than the proposals that this one involves.
	var involved []proposal.Proposal
	for _, index := range s.involved(c) {
		involved = append(involved, s.proposals[index])
	}
	p := Plan(ctx, j.Input, involved)
	item = p.Settle(nil)[len(involved)-1]
	item.Index = c.Index
	// A warning that names another proposal would do so by its place among these few.
	misleads := slices.ContainsFunc(item.Warnings, func(text string) bool { return strings.Contains(strings.ToLower(text), "proposal ") })
	passes := item.Outcome == plan.Previewed || item.Outcome == plan.Recorded
	return item, passes && !misleads && len(item.Warnings) >= len(c.Item.Warnings)
}

// hasRival reports whether an earlier proposal has one of the call's IDs, which ends both.
func (s *Session) hasRival(c *call) bool {
	definer, item := cmp.Or(c.repeats, c), c.Item
	return item.TemporaryID != "" && s.judge.byTempID[item.TemporaryID] != definer ||
		item.OutputID != "" && s.judge.byOutputID[item.OutputID] != definer
}

func (s *Session) forget(c *call) {
	j := s.judge
	j.calls = j.calls[:c.Index]
	if j.byKey[c.Key] == c {
		delete(j.byKey, c.Key)
	}
	if j.byTempID[c.Item.TemporaryID] == c {
		delete(j.byTempID, c.Item.TemporaryID)
	}
	if j.byOutputID[c.Item.OutputID] == c {
		delete(j.byOutputID, c.Item.OutputID)
	}
}

// involved gives, in order, the indexes of the proposal, of those that it cites, and of all that either needs.
func (s *Session) involved(c *call) []int {
	found := map[int]bool{}
	var visit func(other *call)
	visit = func(other *call) {
		if other == nil || found[other.Index] {
			return
		}
		found[other.Index] = true
		needed, _ := other.prerequisites() // Plan reports an unknown one
		for _, step := range other.Steps {
			needed = append(needed, other.creators(step)...)
		}
		for _, next := range append(needed, s.judge.creator(other.Target.Pending)) {
			visit(next)
		}
	}
	for _, step := range c.Steps {
		for _, id := range step.Op.Describe().Cites() {
			visit(s.judge.byTempID[id])
		}
	}
	for _, other := range append(slices.Clip(s.deliveries), c) {
		visit(other)
	}
	return slices.Sorted(maps.Keys(found))
}
