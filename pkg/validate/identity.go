package validate

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// identify resolves each proposal's target and key, sets repeats aside and indexes the IDs.
func (j *judge) identify(calls []*call) {
	// Those that create an item come first, since others may target it. They have no target of their own.
	var targeted []*call
	for _, c := range calls {
		if c.open() && len(c.rule.Target.Kinds) > 0 {
			targeted = append(targeted, c)
			continue
		}
		c.identify(j.byKey)
	}
	for _, c := range targeted {
		c.conclude(c.aim())
		c.identify(j.byKey)
	}
}

func (c *call) identify(firsts map[plan.Key]*call) {
	if c.open() {
		c.Item.Ref = c.Target
		c.Self = plan.Ref{Repo: c.Target.Repo, Pending: cmp.Or(c.Item.TemporaryID, plan.TempID("new-"+strconv.Itoa(c.Item.Index)))}
		// The fields aren't cleaned yet: cleaning can depend on GitHub's state, and a key must not.
		c.Key = c.Run.Key().Derive(c.rule.Name, strings.ToLower(c.Target.String()), string(c.Fields), string(c.routing.Data))
		c.repeats = firsts[c.Key]
		if c.repeats == nil {
			firsts[c.Key] = c
		} else {
			c.conclude(plan.Skip("repeat", "It repeats proposal %d exactly.", c.repeats.Item.Index))
		}
	}

	definer := cmp.Or(c.repeats, c)
	if id := c.Item.TemporaryID; id != "" {
		claim(c.judge.byTempID, id, definer, "temporary_id")
		if c.repeats != nil && id != definer.Self.Pending {
			c.judge.plan.Aliases[id] = definer.Self.Pending
		}
	}
	if id := c.Item.OutputID; id != "" {
		claim(c.judge.byOutputID, id, definer, "output_id")
	}
}

// claim refuses both proposals if two define one ID: nothing tells which of them the others mean.
func claim[ID ~string](index map[ID]*call, id ID, c *call, field string) {
	first := index[id]
	if first == nil || first == c {
		index[id] = c
		return
	}
	for _, rival := range []*call{first, c} {
		if rival.open() {
			rival.conclude(plan.Refuse("duplicate-id", "Proposals %d and %d both have the %s %s. Give each its own.",
				first.Item.Index, c.Item.Index, field, id))
		}
	}
}
