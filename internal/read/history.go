package read

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Edits implements view.GitHub.
func (c *Client) Edits(ctx context.Context, ref plan.Ref) ([]view.Edit, error) {
	path := github.IssuePath(ref) + "/events"
	return github.Remember(c.Client, path, func() ([]view.Edit, error) {
		edits, err := github.List(ctx, c.Client, path, nil, editOf)
		return slices.DeleteFunc(edits, func(edit view.Edit) bool { return edit.Field == "" }), err
	})
}

func editOf(event *gogithub.IssueEvent) view.Edit {
	label, assignee, milestone := event.GetLabel().GetName(), event.GetAssignee().GetLogin(), event.GetMilestone().GetTitle()
	change := map[string]plan.Change{
		"labeled":      {Field: "label", After: label},
		"unlabeled":    {Field: "label", Before: label},
		"assigned":     {Field: "assignee", After: assignee},
		"unassigned":   {Field: "assignee", Before: assignee},
		"milestoned":   {Field: "milestone", After: milestone},
		"demilestoned": {Field: "milestone", Before: milestone},
		"renamed":      {Field: "title", Before: event.GetRename().GetFrom(), After: event.GetRename().GetTo()},
		"closed":       {Field: "state", Before: "open", After: "closed"},
		"reopened":     {Field: "state", Before: "closed", After: "open"},
	}[event.GetEvent()]
	// The actor of an assignment may be the assignee.
	return view.Edit{Change: change, Actor: cmp.Or(event.GetAssigner().GetLogin(), event.GetActor().GetLogin()), At: event.GetCreatedAt().Time}
}

// revision is one entry of an edit history. Despite its name, Diff is the whole text.
type revision struct {
	Diff      string
	Editor    github.Actor
	EditedAt  time.Time
	DeletedAt *time.Time
}

// Text implements view.GitHub.
func (c *Client) Text(ctx context.Context, nodeID string) (*view.Text, error) {
	const query = `query Text($id: ID!) { node(id: $id) {
		... on Comment { body userContentEdits(first: 100) { nodes { diff editedAt deletedAt editor { login __typename } } } }
		... on Minimizable { minimizedReason } } }`
	return github.Remember(c.Client, "text "+nodeID, func() (*view.Text, error) {
		var data struct {
			Node struct {
				Body, MinimizedReason string
				UserContentEdits      github.Connection[revision]
			}
		}
		if err := c.GraphQL(ctx, query, github.Variables{"id": nodeID}, &data); err != nil {
			return nil, err
		}
		text := &view.Text{Body: data.Node.Body, HiddenAs: strings.ToUpper(data.Node.MinimizedReason)}
		// The newest comes first, and the last is the original.
		revisions := data.Node.UserContentEdits.Nodes
		for i := len(revisions) - 2; i >= 0; i-- {
			before, after := revisions[i+1], revisions[i]
			change := plan.Change{Field: "body", Before: before.Diff, After: after.Diff}
			if before.DeletedAt != nil || after.DeletedAt != nil {
				// Someone erased that text. It still counts as an edit, but is none that could be taken back.
				change.Before = change.After
			}
			text.Edits = append(text.Edits, view.Edit{Change: change, Actor: after.Editor.RESTLogin(), At: after.EditedAt})
		}
		return text, nil
	})
}
