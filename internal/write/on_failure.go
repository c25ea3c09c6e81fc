package write

import (
	"slices"
	"strconv"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
)

// A step under on-failure can reverse another, as when it adds a label that always removes. That is the run's own doing,
// and no later change: the attempt that comes last decides.

// reversible are the aspects of which eventsOf knows.
var reversible = []read.Aspect{
	read.LabelAspect, read.AssigneeAspect, read.TitleAspect, read.StateAspect, read.TypeAspect, read.FieldAspect, read.MilestoneAspect,
}

// Reversed reports whether the run itself may have taken the step back. If so, the item's history tells whether anyone else has.
func (j *Job) Reversed() bool {
	return j.Run.CanTellLater() && slices.ContainsFunc(j.reversers(), func(other *plan.Step) bool {
		names := slices.Concat([]string{""}, namedBy(j.Step.Op), namedBy(other.Op))
		return slices.ContainsFunc(reversible, func(aspect read.Aspect) bool {
			return slices.ContainsFunc(names, func(name string) bool { return opposed(j.Step.Op, other.Op, aspect, name) })
		})
	})
}

// reversalEvents is the most events that the step and its reverse can have caused in the earlier attempts.
func (j *Job) reversalEvents(aspect read.Aspect, name string) int {
	attempt, _ := strconv.Atoi(j.Run.Attempt) // a replay or an approved job may be a first attempt
	for _, other := range j.reversers() {
		if opposed(j.Step.Op, other.Op, aspect, name) {
			return max(attempt-1, 1) * (eventsOf(j.Step.Op, aspect, name) + eventsOf(other.Op, aspect, name))
		}
	}
	return 0
}

// reversers lists the steps on the same item, and on the other side of on-failure, that may have run since the job's step last did.
func (j *Job) reversers() []*plan.Step {
	onFailure, target := j.Plan.IsOnFailure(j.Step), j.Resolve(j.Step.Op.Describe().Target)
	return slices.DeleteFunc(slices.Clone(j.Plan.Steps), func(other *plan.Step) bool {
		switch {
		case other.Staged, j.Plan.IsOnFailure(other) == onFailure, !j.Resolve(other.Op.Describe().Target).Is(target):
			return true
		case onFailure:
			return j.Results[other].Outcome != plan.Applied
		}
		return len(j.Run.Earlier) > 0 && !j.Plan.Finished(other)
	})
}

// opposed reports whether two operations give one value of an item different states.
func opposed(a, b plan.Op, aspect read.Aspect, name string) bool {
	switch {
	case eventsOf(a, aspect, name) == 0 || eventsOf(b, aspect, name) == 0:
		return false
	case aspect == read.LabelAspect, aspect == read.AssigneeAspect:
		return adds(a) != adds(b)
	}
	return (&plan.Step{Op: a}).Intent() != (&plan.Step{Op: b}).Intent()
}

func adds(o plan.Op) bool {
	switch o.(type) {
	case op.AddLabels, op.Assign:
		return true
	}
	return false
}

// namedBy lists the labels, people or fields that an operation names.
func namedBy(o plan.Op) []string {
	switch o := o.(type) {
	case op.Assign:
		return o.Logins
	case op.Unassign:
		return o.Logins
	case op.SetIssueField:
		return []string{o.Field.Name}
	}
	d := o.Describe()
	return slices.Concat(d.Labels, d.Unlabels)
}
