package read

import (
	"cmp"
	"context"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Aspect is a part of an issue or pull request that an event changes.
type Aspect string

// The aspects, as messages name them.
const (
	StateAspect     Aspect = "state"
	TitleAspect     Aspect = "title"
	LabelAspect     Aspect = "label"
	AssigneeAspect  Aspect = "assignee"
	MilestoneAspect Aspect = "milestone"
	TypeAspect      Aspect = "type"
	FieldAspect     Aspect = "field"
)

// TimelineEvent says who changed an aspect. Name is that of the label, the assignee or the field.
type TimelineEvent struct {
	Name, By string
}

var aspects = map[string]Aspect{
	"ClosedEvent": StateAspect, "ReopenedEvent": StateAspect, "RenamedTitleEvent": TitleAspect,
	"LabeledEvent": LabelAspect, "UnlabeledEvent": LabelAspect, "AssignedEvent": AssigneeAspect, "UnassignedEvent": AssigneeAspect,
	"MilestonedEvent": MilestoneAspect, "DemilestonedEvent": MilestoneAspect,
	"IssueTypeAddedEvent": TypeAspect, "IssueTypeChangedEvent": TypeAspect, "IssueTypeRemovedEvent": TypeAspect,
	"IssueFieldAddedEvent": FieldAspect, "IssueFieldChangedEvent": FieldAspect, "IssueFieldRemovedEvent": FieldAspect,
}

const (
	eventActor    = `actor { login __typename }`
	eventAssignee = eventActor + ` assignee { ... on Actor { login } }`
	eventField    = eventActor + ` issueField { ... on IssueFieldCommon { name } }`
	sharedEvents  = `__typename ... on ClosedEvent { ` + eventActor + ` } ... on ReopenedEvent { ` + eventActor + ` } ... on RenamedTitleEvent { ` + eventActor + ` }
		... on LabeledEvent { ` + eventActor + ` label { name } } ... on UnlabeledEvent { ` + eventActor + ` label { name } }
		... on AssignedEvent { ` + eventAssignee + ` } ... on UnassignedEvent { ` + eventAssignee + ` }
		... on MilestonedEvent { ` + eventActor + ` } ... on DemilestonedEvent { ` + eventActor + ` }`
	// A timeline is always asked for by type: a whole one holds things that the token may not see, such as commits, which fails the query.
	timelineOf   = `timelineItems(since: $since, first: 100, after: $after, itemTypes: [`
	timelinePage = `]) { pageInfo { hasNextPage endCursor } nodes { `
	sharedPage   = timelineOf + `CLOSED_EVENT, REOPENED_EVENT, RENAMED_TITLE_EVENT, LABELED_EVENT, UNLABELED_EVENT,
		ASSIGNED_EVENT, UNASSIGNED_EVENT, MILESTONED_EVENT, DEMILESTONED_EVENT` + timelinePage + sharedEvents
	typePage  = timelineOf + `ISSUE_TYPE_ADDED_EVENT, ISSUE_TYPE_CHANGED_EVENT, ISSUE_TYPE_REMOVED_EVENT` + timelinePage
	fieldPage = timelineOf + `ISSUE_FIELD_ADDED_EVENT, ISSUE_FIELD_CHANGED_EVENT, ISSUE_FIELD_REMOVED_EVENT` + timelinePage

	timelineQuery = `query Timeline($id: ID!, $since: DateTime!, $after: String) { node(id: $id) {
		... on Issue { ` + sharedPage + ` } } } ... on PullRequest { ` + sharedPage + ` } } } } }`
	// Types and fields have queries of their own, since a server that lacks them refuses the whole document.
	typeTimelineQuery = `query TypeTimeline($id: ID!, $since: DateTime!, $after: String) { node(id: $id) { ... on Issue { ` + typePage + `__typename
		... on IssueTypeAddedEvent { ` + eventActor + ` } ... on IssueTypeChangedEvent { ` + eventActor + ` } ... on IssueTypeRemovedEvent { ` + eventActor + ` } } } } } }`
	fieldTimelineQuery = `query FieldTimeline($id: ID!, $since: DateTime!, $after: String) { node(id: $id) { ... on Issue { ` + fieldPage + `__typename
		... on IssueFieldAddedEvent { ` + eventField + ` } ... on IssueFieldChangedEvent { ` + eventField + ` } ... on IssueFieldRemovedEvent { ` + eventField + ` } } } } } }`
)

// EventsSince lists the changes to one aspect of an issue or pull request since a time. REST can't start at one.
func (c *Client) EventsSince(ctx context.Context, subject *view.Subject, aspect Aspect, since time.Time) ([]TimelineEvent, error) {
	type node struct {
		Typename          string `json:"__typename"`
		Actor, Assignee   github.Actor
		Label, IssueField struct{ Name string }
	}
	type data struct {
		Node struct{ TimelineItems github.Connection[node] }
	}
	query := cmp.Or(map[Aspect]string{TypeAspect: typeTimelineQuery, FieldAspect: fieldTimelineQuery}[aspect], timelineQuery)
	variables := github.Variables{"id": subject.NodeID, "since": since.UTC().Format(time.RFC3339)}
	nodes, err := github.Remember(c.Client, query+subject.NodeID+since.String(), func() ([]node, error) {
		return github.Nodes(ctx, c.Client, query, variables, func(d data) github.Connection[node] { return d.Node.TimelineItems })
	})
	var events []TimelineEvent
	for _, n := range nodes {
		if op.IsCopilot(n.Assignee.Login) {
			n.Assignee.Login = op.Copilot
		}
		if aspects[n.Typename] == aspect {
			// A deleted account has no login.
			events = append(events, TimelineEvent{Name: cmp.Or(n.Label.Name, n.IssueField.Name, n.Assignee.Login), By: cmp.Or(n.Actor.RESTLogin(), "ghost")})
		}
	}
	return events, err
}
