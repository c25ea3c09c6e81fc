package op

import (
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Labeller is an operation that puts labels on an item, and can do without some of them.
type Labeller interface {
	// Without is the operation but for those labels, or nil if nothing is left of it.
	Without(labels []string) plan.Op
}

// Without implements Labeller.
func (o AddLabels) Without(labels []string) plan.Op {
	o.Labels = slices.DeleteFunc(slices.Clone(o.Labels), func(choice LabelChoice) bool { return plan.HasName(labels, choice.Name) })
	if len(o.Labels) == 0 {
		return nil
	}
	return o
}

// Without implements Labeller.
func (o LabelDiscussion) Without(labels []string) plan.Op {
	o.Labels = plan.Without(o.Labels, labels)
	if len(o.Labels) == 0 {
		return nil
	}
	return o
}

// Without implements Labeller.
func (o CreateIssue) Without(labels []string) plan.Op {
	o.Labels = plan.Without(o.Labels, labels)
	return o
}

// Without implements Labeller.
func (o HandOver) Without(labels []string) plan.Op {
	o.Labels = plan.Without(o.Labels, labels)
	return o
}

// Without implements Labeller.
func (o OpenPull) Without(labels []string) plan.Op {
	o.Labels = plan.Without(o.Labels, labels)
	return o
}

// Without implements Labeller.
func (o CreateDiscussion) Without(labels []string) plan.Op {
	o.Labels = plan.Without(o.Labels, labels)
	return o
}
