package history

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// value is a part of a thing whose changes GitHub records, under the name that receipts give it.
type value struct {
	// members is set for a set of names, and present for a single value.
	members func(*resource) []string
	present func(*resource) string
	// restore gives the operation that takes a change back.
	restore func(t *resource, change plan.Change) plan.Op
}

var values = map[string]value{
	"label": {
		members: func(t *resource) []string { return t.subject.Labels },
		restore: func(t *resource, change plan.Change) plan.Op {
			if change.Before == "" {
				return op.RemoveLabel{From: t.Ref, Label: change.After}
			}
			return op.AddLabels{To: t.Ref, Labels: []op.LabelChoice{{Name: change.Before}}}
		},
	},
	"assignee": {
		members: func(t *resource) []string { return t.subject.Assignees },
		restore: func(t *resource, change plan.Change) plan.Op {
			if change.Before == "" {
				return op.Unassign{From: t.Ref, Logins: []string{change.After}}
			}
			return op.Assign{To: t.Ref, Logins: []string{change.Before}}
		},
	},
	"state": {
		present: func(t *resource) string { return map[bool]string{false: "open", true: "closed"}[t.subject.Closed] },
		restore: func(t *resource, _ plan.Change) plan.Op { return op.SetState{Of: t.Ref, Closed: !t.subject.Closed} },
	},
	"title": {
		present: func(t *resource) string { return t.subject.Title },
		restore: func(t *resource, change plan.Change) plan.Op { return op.Retitle{Of: t.Ref, Title: change.Before} },
	},
	"body": {
		present: func(t *resource) string { return t.Body },
		restore: func(t *resource, change plan.Change) plan.Op {
			return op.RestoreBody{Of: t.Receipt, Text: change.Before}
		},
	},
	"milestone": {
		present: func(t *resource) string { return strings.TrimPrefix(strconv.Itoa(t.subject.Milestone), "0") },
		restore: func(t *resource, change plan.Change) plan.Op {
			return op.SetMilestone{Of: t.Ref, Milestone: t.milestones[change.Before]}
		},
	},
}

// traceable reports whether a change is one that we can find in GitHub's history.
func traceable(w Write) bool {
	field := w.net().Field
	_, known := values[field]
	return known && (field == "body" || hasEvents(w.receipt.Kind))
}

// slot names the value that a change is to. Each member of a set is a value of its own.
func slot(change plan.Change) string {
	if values[change.Field].members != nil {
		return change.Field + " " + strings.ToLower(cmp.Or(change.Before, change.After))
	}
	return change.Field
}

// same compares values as GitHub does: it ignores the case of names, and trims what it stores. Either may be concealed.
func same(field, a, b string) bool {
	if values[field].members != nil {
		return strings.EqualFold(a, b)
	}
	return strings.TrimSpace(a) == strings.TrimSpace(b) || a == plan.Conceal(b) || b == plan.Conceal(a)
}

// records reports whether an edit in GitHub's history is that change.
func records(edit view.Edit, change plan.Change) bool {
	return edit.Field == change.Field && same(change.Field, edit.Before, change.Before) && same(change.Field, edit.After, change.After)
}

// holds reports whether the value that a change is to is now as given.
func (t *resource) holds(change plan.Change, wanted string) bool {
	v := values[change.Field]
	if v.members != nil {
		return plan.HasName(v.members(t), cmp.Or(change.Before, change.After)) == (wanted != "")
	}
	return same(change.Field, v.present(t), wanted)
}

// asRecorded spells changes as events do. Those name a milestone by its title, and tell of leaving one and joining another.
func (t *resource) asRecorded(ctx context.Context, reader view.GitHub, changes []plan.Change) ([]plan.Change, error) {
	if changes[0].Field != "milestone" {
		return changes, nil
	}
	milestones, err := reader.Milestones(ctx, t.Repo)
	t.milestones = map[string]view.Milestone{}
	for _, milestone := range milestones {
		t.milestones[strconv.Itoa(milestone.Number)] = milestone
	}
	var events []plan.Change
	for _, change := range changes {
		if change.Before != "" {
			events = append(events, plan.Change{Field: change.Field, Before: t.milestones[change.Before].Title})
		}
		if change.After != "" {
			events = append(events, plan.Change{Field: change.Field, After: t.milestones[change.After].Title})
		}
	}
	return events, err
}
