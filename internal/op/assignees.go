package op

import "github.com/safeoutputs/safe-outputs/internal/plan"

// Assign adds assignees to an issue or pull request, leaving its others.
type Assign struct {
	To     plan.Ref
	Logins []string
	Intent Intent
}

// Describe implements Op.
func (o Assign) Describe() plan.Description {
	return plan.Description{Kind: "assign", Action: "Assign people to", Target: o.To,
		Effects: plan.Effects{Furnishes: true},
		Fields:  o.Intent.With(plan.ListField("Assignees", o.Logins))}
}

// Unassign removes assignees from an issue or pull request.
type Unassign struct {
	From   plan.Ref
	Logins []string
	// AllBut turns Logins into those who stay.
	AllBut bool
}

// Describe implements Op.
func (o Unassign) Describe() plan.Description {
	if o.AllBut {
		return plan.Description{
			Kind: "unassign-others", Action: "Unassign everyone else from", Target: o.From,
			Fields: plan.Fields(plan.ListField("Who stays", o.Logins)),
		}
	}
	return plan.Description{
		Kind: "unassign", Action: "Unassign people from", Target: o.From, Fields: []plan.Field{plan.ListField("Assignees", o.Logins)},
	}
}
