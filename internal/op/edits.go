package op

import "github.com/safeoutputs/safe-outputs/internal/plan"

// Retitle changes the title of an issue or pull request.
type Retitle struct {
	Of    plan.Ref
	Title string
}

// Describe implements Op.
func (o Retitle) Describe() plan.Description {
	return plan.Description{Kind: "retitle", Action: "Change the title of", Target: o.Of,
		Effects: plan.Effects{Title: o.Title, Retitles: true},
		Fields:  []plan.Field{{Name: "Title", Value: o.Title}}}
}

// EditBody puts text into the description of an issue or pull request.
type EditBody struct {
	Of   plan.Ref
	Edit BodyEdit
	// Body is cut to the room that the description has left, and Proposed is its text before that.
	Body     plan.Body
	Proposed string
}

// Describe implements Op.
func (o EditBody) Describe() plan.Description {
	return plan.Description{Kind: "edit-body", Action: "Edit the description of", Target: o.Of,
		Effects: plan.Effects{Reviewable: o.Edit.Operation.Adds(), Overwrites: o.Edit.Operation == Replace},
		Fields:  o.Edit.fields(o.Body, o.Proposed)}
}

// fields describes the edit. The cut depends on the present description, so the digest takes the whole of the proposed text.
func (e BodyEdit) fields(fitted plan.Body, proposed string) []plan.Field {
	body := plan.BodyField("Body", fitted)
	body.Body.Text = proposed
	return []plan.Field{{Name: "Operation", Value: string(e.Operation)}, body}
}

// UpdateBranch merges a pull request's base branch into its head.
type UpdateBranch struct {
	Of plan.Ref
	// SyncStack is set where the policy expects a stacked pull request to be updated too.
	SyncStack bool
}

// Describe implements Op.
func (o UpdateBranch) Describe() plan.Description {
	return plan.Description{Kind: "update-branch", Action: "Merge the base branch into", Target: o.Of}
}

// ClosingComment says why an item is about to be closed. One that is closed already doesn't get it.
type ClosingComment struct {
	PostComment
}

// Adds reports whether the operation leaves all of the existing text in place.
func (o BodyOperation) Adds() bool { return o == Append || o == Prepend }
