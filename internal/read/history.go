package read

import (
	"cmp"
	"context"
	"slices"
	"strconv"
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
	dismissed := event.GetDismissedReview()
	change := changeOf(event.GetEvent(), eventDetail{
		label: event.GetLabel().GetName(), assignee: event.GetAssignee().GetLogin(), milestone: event.GetMilestone().GetTitle(),
		from: event.GetRename().GetFrom(), to: event.GetRename().GetTo(),
		review: strconv.FormatInt(dismissed.GetReviewID(), 10), dismissal: dismissed.GetDismissalMessage(),
	})
	// The actor of an assignment may be the assignee.
	return view.Edit{
		Change: change, Actor: cmp.Or(event.GetAssigner().GetLogin(), event.GetActor().GetLogin()), At: event.GetCreatedAt().Time,
	}
}

// eventDetail is what an event names, whether REST or GraphQL told of it.
type eventDetail struct {
	label, assignee, milestone, from, to, review, dismissal string
}

// changeOf takes REST's name for an event. It gives no change for one that isn't followed.
func changeOf(event string, named eventDetail) plan.Change {
	return map[string]plan.Change{
		"labeled":      {Field: "label", After: named.label},
		"unlabeled":    {Field: "label", Before: named.label},
		"assigned":     {Field: "assignee", After: named.assignee},
		"unassigned":   {Field: "assignee", Before: named.assignee},
		"milestoned":   {Field: "milestone", After: named.milestone},
		"demilestoned": {Field: "milestone", Before: named.milestone},
		"renamed":      {Field: "title", Before: named.from, After: named.to},
		"closed":       {Field: "state", Before: "open", After: "closed"},
		"reopened":     {Field: "state", Before: "closed", After: "open"},
		// Whoever dismisses a review must give a message.
		"review_dismissed": view.Dismissal(named.review, named.dismissal == ""),
	}[event]
}

// revision is one entry of an edit history. Despite its name, Diff is the whole text.
type revision struct {
	Diff      string
	Editor    github.Actor
	EditedAt  time.Time
	DeletedAt *time.Time
}

// textFields selects a textNode, with as many of the latest revisions.
func textFields(revisions int) string {
	return `... on Comment { body userContentEdits(first: ` + strconv.Itoa(revisions) + `) {
			pageInfo { hasNextPage } nodes { diff editedAt deletedAt editor { login __typename } } } }
		... on Minimizable { minimizedReason }`
}

type textNode struct {
	Body, MinimizedReason string
	UserContentEdits      github.Connection[revision]
}

func (n textNode) text() *view.Text {
	text := &view.Text{Body: n.Body, HiddenAs: strings.ToUpper(n.MinimizedReason)}
	// The newest comes first, and the last is the original.
	revisions := n.UserContentEdits.Nodes
	for i := len(revisions) - 2; i >= 0; i-- {
		before, after := revisions[i+1], revisions[i]
		change := plan.Change{Field: "body", Before: before.Diff, After: after.Diff}
		if before.DeletedAt != nil || after.DeletedAt != nil {
			// Someone erased that text. It still counts as an edit, but is none that could be taken back.
			change.Before = change.After
		}
		text.Edits = append(text.Edits, view.Edit{Change: change, Actor: after.Editor.RESTLogin(), At: after.EditedAt})
	}
	return text
}

// Text implements view.GitHub.
func (c *Client) Text(ctx context.Context, nodeID string) (*view.Text, error) {
	query := `query Text($id: ID!) { node(id: $id) { ` + textFields(github.PageSize) + ` } }`
	return github.Remember(c.Client, "text "+nodeID, func() (*view.Text, error) {
		var data struct{ Node textNode }
		if err := c.GraphQL(ctx, query, github.Variables{"id": nodeID}, &data); err != nil {
			return nil, err
		}
		return data.Node.text(), nil
	})
}
