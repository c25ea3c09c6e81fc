package op

import (
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// CreateLabel defines a label in a repository.
type CreateLabel struct {
	Repo plan.Repo
	Name string
}

// Describe implements Op.
func (o CreateLabel) Describe() plan.Description {
	return plan.Description{Kind: "create-label", Action: "Create a label in", Target: plan.Ref{Repo: o.Repo},
		Effects: plan.Effects{Labels: []string{o.Name}, Reviewable: true},
		Fields:  []plan.Field{{Name: "Name", Value: o.Name}}}
}

// AddLabels puts labels on an issue or pull request, leaving its others.
type AddLabels struct {
	To     plan.Ref
	Labels []LabelChoice
}

// LabelChoice is a label, with the agent's grounds for it.
type LabelChoice struct {
	Name string
	Intent
}

// Describe implements Op.
func (o AddLabels) Describe() plan.Description {
	var names, suggested []string
	var grounds []plan.Field
	for _, label := range o.Labels {
		if label.Suggest {
			suggested = append(suggested, label.Name)
		} else {
			names = append(names, label.Name)
		}
		grounds = append(grounds, plan.Field{Name: "Grounds", Value: label.Grounds(label.Name)})
	}
	fields := append([]plan.Field{plan.ListField("Labels", names), plan.ListField("Suggested labels", suggested)}, grounds...)
	return plan.Description{Kind: "add-labels", Action: "Add labels to", Target: o.To,
		Effects: plan.Effects{Labels: slices.Concat(names, suggested), Furnishes: true},
		Fields:  plan.Fields(fields...)}
}

// RemoveLabel takes one label off an issue or pull request.
type RemoveLabel struct {
	From  plan.Ref
	Label string
}

// Describe implements Op.
func (o RemoveLabel) Describe() plan.Description {
	return plan.Description{Kind: "remove-label", Action: "Remove a label from", Target: o.From,
		Effects: plan.Effects{Unlabels: []string{o.Label}},
		Fields:  []plan.Field{{Name: "Label", Value: o.Label}}}
}

// KeepLabels takes every label but some off an issue.
type KeepLabels struct {
	On     plan.Ref
	Labels []string
	// Removes are the others, as far as planning knew of them.
	Removes []string
}

// Describe implements Op.
func (o KeepLabels) Describe() plan.Description {
	going := plan.ListField("Labels that go", o.Removes)
	going.Incidental = true
	return plan.Description{Kind: "remove-other-labels", Action: "Remove all other labels from", Target: o.On,
		Effects: plan.Effects{Unlabels: o.Removes},
		Fields:  plan.Fields(plan.ListField("Labels that stay", o.Labels), going)}
}
