package policy

import "github.com/safeoutputs/safe-outputs/internal/output"

// SharedLists gathers the lists of each type that hold for the others too.
func (p *Policy) SharedLists() output.SharedLists {
	if p.Layers != nil {
		return p.Layers.lists
	}
	var all output.SharedLists
	for _, rule := range p.Rules {
		own := rule.Grant().Lists
		all.AddLabels, all.RemoveLabels = all.AddLabels.And(own.AddLabels), all.RemoveLabels.And(own.RemoveLabels)
		all.Assignees, all.Milestones = all.Assignees.And(own.Assignees), all.Milestones.And(own.Milestones)
	}
	return all
}
