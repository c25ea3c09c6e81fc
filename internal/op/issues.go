package op

import (
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// CreateIssue opens an issue.
type CreateIssue struct {
	Repo      plan.Repo
	Title     string
	Body      plan.Body
	Labels    []string
	Assignees []string
}

// Describe implements Op.
func (o CreateIssue) Describe() plan.Description {
	return plan.Description{Kind: "create-issue", Action: "Create an issue in", Target: plan.Ref{Repo: o.Repo},
		Effects: plan.Effects{Title: o.Title, Labels: o.Labels, Reviewable: true},
		Fields: plan.Fields(
			plan.Field{Name: "Title", Value: o.Title}, plan.BodyField("Body", o.Body),
			plan.ListField("Labels", o.Labels), plan.ListField("Assignees", o.Assignees))}
}

// Creates implements Creator.
func (o CreateIssue) Creates() view.Subject {
	return view.Subject{Kind: plan.KindIssue, Title: o.Title, Body: o.Body.Draft(), Labels: o.Labels, Assignees: o.Assignees}
}

// SetState closes or reopens an issue or pull request.
type SetState struct {
	Of     plan.Ref
	Closed bool
	// Reason is GitHub's state_reason, for issues only.
	Reason string
	// DuplicateOf is the original, if the reason is duplicate. Intent goes with closing an issue.
	DuplicateOf plan.Ref
	Intent      Intent
}

// Describe implements Op.
func (o SetState) Describe() plan.Description {
	if !o.Closed {
		return plan.Description{Kind: "reopen", Action: "Reopen", Target: o.Of, Effects: plan.Effects{Reopens: true}}
	}
	d := plan.Description{Kind: "close", Action: "Close", Target: o.Of,
		Effects: plan.Effects{Concludes: true, Closes: true},
		Fields: o.Intent.With(plan.Field{Name: "Reason", Value: o.Reason},
			plan.Field{Name: "Duplicate of", Value: o.DuplicateOf.String()})}
	if o.DuplicateOf != (plan.Ref{}) {
		d.Related = []plan.Ref{o.DuplicateOf}
	}
	return d
}

// LinkSubIssue makes one issue the child of another.
type LinkSubIssue struct {
	Parent, Child plan.Ref
}

// Describe implements Op.
func (o LinkSubIssue) Describe() plan.Description {
	return plan.Description{Kind: "link-sub-issue", Action: "Add a sub-issue to", Target: o.Parent, Related: []plan.Ref{o.Child},
		Effects: plan.Effects{Alters: []plan.Ref{o.Child}},
		Fields:  []plan.Field{{Name: "Sub-issue", Value: o.Child.String()}}}
}

// CloseAsOutdated closes an item of any kind that has had its day.
func CloseAsOutdated(item view.Subject) plan.Op {
	switch item.Kind {
	case plan.KindDiscussion:
		return CloseDiscussion{Of: item.Ref, Reason: "OUTDATED"}
	case plan.KindIssue:
		return SetState{Of: item.Ref, Closed: true, Reason: "not_planned"}
	default:
		return SetState{Of: item.Ref, Closed: true}
	}
}
