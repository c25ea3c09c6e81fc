package validate

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// filters finds the proposals that a re-run would skip once a step has changed their target's labels, title or state.
type filters struct {
	// on lists, by item, the proposals that depend on what it has.
	on         map[string][]*call
	stopLabels []string
	calls      []*call
	// readded holds the labels that a later step puts back.
	readded map[string]bool
}

func (j *judge) newFilters() *filters {
	f := &filters{on: map[string][]*call{}, stopLabels: j.Policy.StopLabels, calls: j.calls, readded: map[string]bool{}}
	for index, c := range j.calls {
		if c.rule == nil || !f.needed(index) && len(f.stopLabels) == 0 {
			continue
		}
		item := c.Target
		if item.Number == 0 && item.Pending == "" {
			item = j.Run.Trigger.Ref // its brakes hold for a proposal without a target
		}
		if item.Number != 0 {
			f.on[strings.ToLower(item.String())] = append(f.on[strings.ToLower(item.String())], c)
		}
	}
	return f
}

// needed reports whether a proposal's type has a filter.
func (f *filters) needed(index int) bool { return f.calls[index].rule.Common.Filters() }

// spoiledBy lists the indexes of those proposals. Steps must be passed from last to first.
func (f *filters) spoiledBy(d plan.Description) []int {
	item := strings.ToLower(d.Target.String())
	removed := slices.DeleteFunc(slices.Clone(d.Unlabels), func(label string) bool { return f.readded[item+" "+strings.ToLower(label)] })
	stops := false
	for _, label := range d.Labels {
		f.readded[item+" "+strings.ToLower(label)] = true
		stops = stops || plan.MatchesAny(f.stopLabels, label)
	}
	if !stops && !d.Retitles && !d.Closes && !d.Reopens && len(removed) == 0 {
		return nil
	}
	var spoiled []int
	for _, c := range f.on[item] {
		common := c.rule.Common
		losesPrefix := d.Retitles && !strings.HasPrefix(d.Title, common.RequiredTitlePrefix)
		if stops || losesPrefix || leavesState(d, common.RequiredState) || len(plan.Among(removed, common.RequiredLabels)) > 0 {
			spoiled = append(spoiled, c.Index)
		}
	}
	return spoiled
}

// gainsFrom reports whether a step on the proposal's target gives it something that its filters miss.
func (c *call) gainsFrom(d plan.Description) bool {
	missing := plan.Without(c.Common.RequiredLabels, c.Subject.Labels)
	prefix, state := c.Common.RequiredTitlePrefix, c.Common.RequiredState
	gainsPrefix := d.Retitles && strings.HasPrefix(d.Title, prefix) && !strings.HasPrefix(c.Subject.Title, prefix)
	gainsState := state == "closed" && !c.Subject.Closed && d.Closes || state == "open" && c.Subject.Closed && d.Reopens
	return gainsPrefix || gainsState || len(plan.Among(missing, d.Labels)) > 0
}
