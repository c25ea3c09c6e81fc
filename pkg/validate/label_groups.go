package validate

import (
	"cmp"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// removal is a step that takes a label off an item, with the proposal that it is of.
type removal struct {
	by   *call
	step *plan.Step
}

// labelGroups enforces one-of, for all types together.
type labelGroups struct {
	groups [][]string
	// removals and added are by item. An added label counts even if the run removes it too, since either may come last.
	removals map[string][]removal
	added    map[string][]string
	// addedLast holds those of on-failure, which comes after all else.
	addedLast map[string][]string
	// after lists, for a step that adds a label, the removals that make room for it.
	after map[*plan.Step][]*plan.Step
}

// enforceLabelGroups leaves out each label that would be an item's second of a group. The first that is proposed wins.
// A step that is left out can take a removal with it, on which another had counted, so it starts again until none is.
func (j *judge) enforceLabelGroups() {
	groups := j.Policy.LabelGroups()
	for again := len(groups) > 0; again; {
		g := &labelGroups{groups, map[string][]removal{}, map[string][]string{}, map[string][]string{}, map[*plan.Step][]*plan.Step{}}
		calls := j.accepted()
		// A new item has its first labels before any other proposal adds to them.
		slices.SortStableFunc(calls, func(a, b *call) int {
			return cmp.Compare(min(len(a.rule.Target.Kinds), 1), min(len(b.rule.Target.Kinds), 1))
		})
		before := g.noteRemovals(calls)
		for _, c := range calls {
			c.conclude(c.leaveOutLabels(g.seconds(c)))
		}
		again = g.noteRemovals(calls) < before
		if !again {
			for step, removals := range g.after {
				step.After = append(step.After, removals...)
			}
		}
	}
}

// noteRemovals gives their number.
func (g *labelGroups) noteRemovals(calls []*call) (count int) {
	clear(g.removals)
	for _, c := range calls {
		for _, step := range c.Steps {
			if d := step.Op.Describe(); len(d.Unlabels) > 0 {
				g.removals[itemID(d.Target)] = append(g.removals[itemID(d.Target)], removal{c, step})
				count++
			}
		}
	}
	return count
}

// seconds gives the reason for each label of the proposal that its item can't get.
func (g *labelGroups) seconds(c *call) map[*plan.Step]map[string]*plan.Verdict {
	reasons := map[*plan.Step]map[string]*plan.Verdict{}
	for _, step := range c.Steps {
		if _, labels := step.Op.(op.Labeller); !labels {
			continue
		}
		d := step.Op.Describe()
		if _, creates := step.Op.(op.Creator); creates {
			d.Target = plan.Ref{Repo: d.Target.Repo, Pending: cmp.Or(step.Defines, c.Self.Pending)}
		}
		item := itemID(d.Target)
		var present []string
		if d.Target.Number != 0 && d.Target.Is(c.Target) {
			present = c.Subject.Labels
		}
		reasons[step] = map[string]*plan.Verdict{}
		for _, label := range d.Labels {
			if first := g.rival(c, step, item, label, present); first != "" {
				reasons[step][label] = plan.Skip("one-of",
					"The label %q would join %q, and one-of allows an item only one of them.", label, first)
				continue
			}
			g.added[item] = append(g.added[item], label)
			if c.Item.From == plan.OnFailure {
				g.addedLast[item] = append(g.addedLast[item], label)
			}
		}
	}
	return reasons
}

// rival is another label of the same group that the item keeps or gets, or empty.
func (g *labelGroups) rival(c *call, step *plan.Step, item, label string, present []string) string {
	removes := func(r removal, name string) bool { return plan.HasName(r.step.Op.Describe().Unlabels, name) }
	if plan.HasName(present, label) && !slices.ContainsFunc(g.removals[item], func(r removal) bool { return removes(r, label) }) {
		return "" // adding it changes nothing
	}
	var first []*plan.Step
	for _, other := range plan.Without(slices.Concat(g.added[item], present), []string{label}) {
		hasBoth := func(group []string) bool { return plan.MatchesAny(group, label) && plan.MatchesAny(group, other) }
		if !slices.ContainsFunc(g.groups, hasBoth) {
			continue
		}
		at := slices.IndexFunc(g.removals[item], func(r removal) bool {
			added := g.added[item]
			if r.by.Item.From == plan.OnFailure {
				added = g.addedLast[item]
			}
			return removes(r, other) && r.by.goesWith(c) && !plan.HasName(added, other)
		})
		if at < 0 {
			return other
		}
		// Within one proposal, the type has chosen the order.
		if r := g.removals[item][at]; r.by != c {
			first = append(first, r.step)
		}
	}
	g.after[step] = append(g.after[step], first...)
	return ""
}

// goesWith reports whether the proposal is written whenever the other is.
func (c *call) goesWith(other *call) bool {
	return (!c.staged || other.staged) && (!c.rule.Approval || other.rule.Approval) &&
		(c.Item.From != plan.OnFailure || other.Item.From == plan.OnFailure)
}
