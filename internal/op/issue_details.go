package op

import (
	"cmp"
	"strconv"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// CreateMilestone defines a milestone in a repository.
type CreateMilestone struct {
	Repo  plan.Repo
	Title string
}

// Describe implements Op.
func (o CreateMilestone) Describe() plan.Description {
	return plan.Description{Kind: "create-milestone", Action: "Create a milestone in", Target: plan.Ref{Repo: o.Repo},
		Fields: []plan.Field{{Name: "Title", Value: o.Title}}}
}

// SetMilestone puts an issue or pull request in a milestone, or takes it out of its own.
type SetMilestone struct {
	Of plan.Ref
	// Milestone has only its title if an earlier step creates it.
	Milestone view.Milestone
}

// Describe implements Op.
func (o SetMilestone) Describe() plan.Description {
	if o.Milestone == (view.Milestone{}) {
		return plan.Description{Kind: "set-milestone", Action: "Clear the milestone of", Target: o.Of}
	}
	return plan.Description{Kind: "set-milestone", Action: "Set the milestone of", Target: o.Of,
		Fields: []plan.Field{{Name: "Milestone", Value: cmp.Or(o.Milestone.Title, "number "+strconv.Itoa(o.Milestone.Number))}}}
}

// SetIssueType sets or clears an issue's type.
type SetIssueType struct {
	Of     plan.Ref
	Type   view.IssueType
	Intent Intent
}

// Describe implements Op.
func (o SetIssueType) Describe() plan.Description {
	d := plan.Description{
		Kind: "set-issue-type", Action: "Set the type of", Target: o.Of,
		Fields: o.Intent.With(plan.Field{Name: "Issue type", Value: o.Type.Name}),
	}
	if o.Type.Name == "" {
		d.Action = "Clear the type of"
	}
	return d
}

// SetIssueField sets one custom field of an issue, leaving its others.
type SetIssueField struct {
	Of    plan.Ref
	Field view.IssueField
	// Values holds one text, number or date, or the names of the chosen options.
	Values []string
	Intent Intent
}

// Describe implements Op.
func (o SetIssueField) Describe() plan.Description {
	return plan.Description{Kind: "set-issue-field", Action: "Set a field of", Target: o.Of,
		Fields: o.Intent.With(plan.Field{Name: "Field", Value: o.Field.Name}, plan.ListField("Value", o.Values))}
}

// AddBlocker records that one issue is blocked by another.
type AddBlocker struct {
	To, Blocker plan.Ref
}

// Describe implements Op.
func (o AddBlocker) Describe() plan.Description {
	return plan.Description{Kind: "add-blocker", Action: "Add a blocker to", Target: o.To, Related: []plan.Ref{o.Blocker},
		Effects: plan.Effects{Alters: []plan.Ref{o.Blocker}},
		Fields:  []plan.Field{{Name: "Blocked by", Value: o.Blocker.String()}}}
}
