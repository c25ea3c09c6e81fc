package op

import (
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// CreateDiscussion starts a discussion.
type CreateDiscussion struct {
	Repo     plan.Repo
	Category view.Category
	Title    string
	Body     plan.Body
	// Labels are put on by a LabelDiscussion that follows, since GitHub takes none at the start.
	Labels []string
}

// Describe implements Op.
func (o CreateDiscussion) Describe() plan.Description {
	return plan.Description{Kind: "create-discussion", Action: "Start a discussion in", Target: plan.Ref{Repo: o.Repo},
		Effects: plan.Effects{Title: o.Title, Labels: o.Labels, Reviewable: true},
		Fields: plan.Fields(
			plan.Field{Name: "Title", Value: o.Title}, plan.Field{Name: "Category", Value: o.Category.Name},
			plan.BodyField("Body", o.Body), plan.ListField("Labels", o.Labels))}
}

// Creates implements Creator.
func (o CreateDiscussion) Creates() view.Subject {
	return view.Subject{Kind: plan.KindDiscussion, Title: o.Title, Body: o.Body.Draft(), Labels: o.Labels, Category: o.Category.Name}
}

// EditDiscussion replaces a discussion's title, its body, or both.
type EditDiscussion struct {
	Of plan.Ref
	// Title is empty, and Body nil, if it is to stay.
	Title string
	Body  *plan.Body
	// Edit says where Body goes. Body is cut to the room that is left, and Proposed is its text before that.
	Edit     BodyEdit
	Proposed string
}

// Describe implements Op.
func (o EditDiscussion) Describe() plan.Description {
	fields := plan.Fields(plan.Field{Name: "Title", Value: o.Title})
	if o.Body != nil {
		fields = append(fields, o.Edit.fields(*o.Body, o.Proposed)...)
	}
	return plan.Description{Kind: "edit-discussion", Action: "Edit the discussion", Target: o.Of,
		Effects: plan.Effects{
			OnDiscussion: true, Title: o.Title, Retitles: o.Title != "",
			Overwrites: o.Edit.Operation == Replace, Reviewable: o.Title == "" && o.Edit.Operation.Adds(),
		},
		Fields: fields}
}

// LabelDiscussion puts labels on a discussion, and takes others off.
type LabelDiscussion struct {
	Of     plan.Ref
	Labels []string
	// Unwanted are taken off if they are there. Displaced are those of them that planning saw there.
	Unwanted, Displaced []string
}

// Describe implements Op.
func (o LabelDiscussion) Describe() plan.Description {
	displaced := plan.ListField("Removed labels", o.Displaced)
	displaced.Incidental = true
	return plan.Description{Kind: "label-discussion", Action: "Set the labels of the discussion", Target: o.Of,
		Effects: plan.Effects{OnDiscussion: true, Labels: o.Labels, Unlabels: o.Unwanted, Furnishes: true},
		Fields:  plan.Fields(plan.ListField("Labels", o.Labels), displaced)}
}

// CloseDiscussion closes a discussion.
type CloseDiscussion struct {
	Of plan.Ref
	// Reason is one of GitHub's DiscussionCloseReason, such as OUTDATED.
	Reason string
}

// Describe implements Op.
func (o CloseDiscussion) Describe() plan.Description {
	return plan.Description{Kind: "close-discussion", Action: "Close the discussion", Target: o.Of,
		Effects: plan.Effects{OnDiscussion: true, Closes: true},
		Fields:  []plan.Field{{Name: "Reason", Value: o.Reason}}}
}
