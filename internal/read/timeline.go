package read

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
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
	ParentAspect    Aspect = "parent"
	BlockerAspect   Aspect = "blocker"
	DraftAspect     Aspect = "draft state"
	AutoMergeAspect Aspect = "auto-merge setting"
	ReviewerAspect  Aspect = "reviewer"
)

// TimelineEvent says who changed an aspect. Name is that of the label, the person, the field or the blocker. A team has none.
type TimelineEvent struct {
	Name, By string
}

// eventGroup is the events that change one aspect, and what is selected of them beside their actor.
type eventGroup struct {
	aspect    Aspect
	typenames []string
	detail    string
}

// timeline is one query for events. They are always asked for by type: a whole timeline holds things that the token may not see.
type timeline struct {
	name   string
	of     []string
	groups []eventGroup
}

// The newer features have a query each, since a server that lacks one refuses the whole document.
var timelines = []timeline{
	{"Timeline", []string{"Issue", "PullRequest"}, []eventGroup{
		{StateAspect, []string{"Closed", "Reopened"}, ""},
		{TitleAspect, []string{"RenamedTitle"}, ""},
		{LabelAspect, []string{"Labeled", "Unlabeled"}, "label { name }"},
		{AssigneeAspect, []string{"Assigned", "Unassigned"}, "assignee { ... on Actor { login } }"},
		{MilestoneAspect, []string{"Milestoned", "Demilestoned"}, ""},
	}},
	// We only ever make these changes one way, so only the way back counts.
	{"PullTimeline", []string{"PullRequest"}, []eventGroup{
		{DraftAspect, []string{"ConvertToDraft"}, ""},
		{AutoMergeAspect, []string{"AutoMergeDisabled"}, ""},
		{ReviewerAspect, []string{"ReviewRequestRemoved"}, "requestedReviewer { ... on Actor { login } }"},
	}},
	{"TypeTimeline", []string{"Issue"}, []eventGroup{{TypeAspect, []string{"IssueTypeAdded", "IssueTypeChanged", "IssueTypeRemoved"}, ""}}},
	{"FieldTimeline", []string{"Issue"}, []eventGroup{
		{FieldAspect, []string{"IssueFieldAdded", "IssueFieldChanged", "IssueFieldRemoved"},
			"issueField { ... on IssueFieldCommon { name } }"},
	}},
	{"ParentTimeline", []string{"Issue"}, []eventGroup{{ParentAspect, []string{"ParentIssueAdded", "ParentIssueRemoved"}, ""}}},
	{"BlockerTimeline", []string{"Issue"}, []eventGroup{
		{BlockerAspect, []string{"BlockedByAdded", "BlockedByRemoved"}, "blockingIssue { number repository { nameWithOwner } }"},
	}},
}

func timelineOf(aspect Aspect) (timeline, eventGroup) {
	for _, t := range timelines {
		for _, group := range t.groups {
			if group.aspect == aspect {
				return t, group
			}
		}
	}
	panic("read: no timeline has the aspect " + aspect)
}

func (t timeline) query() string {
	wordStart := regexp.MustCompile(`\B[A-Z]`)
	var itemTypes, fragments, items []string
	for _, group := range t.groups {
		for _, name := range group.typenames {
			itemTypes = append(itemTypes, strings.ToUpper(wordStart.ReplaceAllString(name, "_$0"))+"_EVENT")
			fragments = append(fragments, "... on "+name+"Event { actor { login __typename } "+group.detail+" }")
		}
	}
	for _, kind := range t.of {
		items = append(items, fmt.Sprintf(`... on %s { timelineItems(since: $since, first: 100, after: $after, itemTypes: [%s]) {
			pageInfo { hasNextPage endCursor } nodes { __typename %s } } }`,
			kind, strings.Join(itemTypes, ", "), strings.Join(fragments, " ")))
	}
	return "query " + t.name + "($id: ID!, $since: DateTime!, $after: String) { node(id: $id) { " + strings.Join(items, " ") + " } }"
}

type timelineNode struct {
	Typename                           string `json:"__typename"`
	Actor, Assignee, RequestedReviewer github.Actor
	Label, IssueField                  struct{ Name string }
	BlockingIssue                      struct {
		Number     int
		Repository struct{ NameWithOwner plan.Repo }
	}
}

func (n timelineNode) event() TimelineEvent {
	person := cmp.Or(n.Assignee.Login, n.RequestedReviewer.Login)
	if op.IsCopilot(person) || strings.HasPrefix(person, "copilot-pull-request-reviewer") {
		person = op.Copilot
	}
	name := cmp.Or(n.Label.Name, n.IssueField.Name, person)
	if blocker := n.BlockingIssue; blocker.Number != 0 {
		name = plan.Ref{Repo: blocker.Repository.NameWithOwner, Number: blocker.Number}.String()
	}
	// A deleted account has no login.
	return TimelineEvent{Name: name, By: cmp.Or(n.Actor.RESTLogin(), "ghost")}
}

// EventsSince lists the changes to one aspect of an issue or pull request since a time. REST can't start at one.
func (c *Client) EventsSince(ctx context.Context, subject *view.Subject, aspect Aspect, since time.Time) ([]TimelineEvent, error) {
	type data struct {
		Node struct {
			TimelineItems github.Connection[timelineNode]
		}
	}
	t, group := timelineOf(aspect)
	variables := github.Variables{"id": subject.NodeID, "since": since.UTC().Format(time.RFC3339)}
	nodes, err := github.Remember(c.Client, t.name+subject.NodeID+since.String(), func() ([]timelineNode, error) {
		return github.Nodes(ctx, c.Client, t.query(), variables, func(d data) github.Connection[timelineNode] {
			return d.Node.TimelineItems
		})
	})
	var events []TimelineEvent
	for _, node := range nodes {
		if slices.Contains(group.typenames, strings.TrimSuffix(node.Typename, "Event")) {
			events = append(events, node.event())
		}
	}
	return events, err
}
