package read

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	itemFields = `__typename id number url title body closed createdAt author { login __typename } repository { nameWithOwner }
		milestone { number } labels(first: 100) { nodes { name } } assignees(first: 100) { nodes { login } }`
	editTypes = `LABELED_EVENT, UNLABELED_EVENT, ASSIGNED_EVENT, UNASSIGNED_EVENT, MILESTONED_EVENT, DEMILESTONED_EVENT,
		RENAMED_TITLE_EVENT, CLOSED_EVENT, REOPENED_EVENT`
	whoAndWhen = `createdAt actor { login __typename }`
	editFields = `__typename
		... on LabeledEvent { ` + whoAndWhen + ` label { name } }
		... on UnlabeledEvent { ` + whoAndWhen + ` label { name } }
		... on AssignedEvent { ` + whoAndWhen + ` assignee { ... on Actor { login } } }
		... on UnassignedEvent { ` + whoAndWhen + ` assignee { ... on Actor { login } } }
		... on MilestonedEvent { ` + whoAndWhen + ` milestoneTitle }
		... on DemilestonedEvent { ` + whoAndWhen + ` milestoneTitle }
		... on RenamedTitleEvent { ` + whoAndWhen + ` previousTitle currentTitle }
		... on ClosedEvent { ` + whoAndWhen + ` }
		... on ReopenedEvent { ` + whoAndWhen + ` }`
	itemFragment = `fragment Item on IssueOrPullRequest {
		... on Issue { ` + itemFields + ` stateReason
			timelineItems(first: 100, itemTypes: [` + editTypes + `]) { pageInfo { hasNextPage } nodes { ` + editFields + ` } } }
		... on PullRequest { ` + itemFields + ` merged headRefOid
			reviews(first: 100) { pageInfo { hasNextPage }
				nodes { id fullDatabaseId url body state submittedAt author { login __typename } } }
			timelineItems(first: 100, itemTypes: [` + editTypes + `, REVIEW_DISMISSED_EVENT]) { pageInfo { hasNextPage }
				nodes { ` + editFields + `
					... on ReviewDismissedEvent { ` + whoAndWhen + ` review { fullDatabaseId } dismissalMessage } } } } }`
)

type itemNode struct {
	Typename string `json:"__typename"`

	ID, URL, Title, Body, StateReason, HeadRefOid string

	Number         int
	Closed, Merged bool
	CreatedAt      time.Time
	Author         github.Actor
	Repository     struct{ NameWithOwner plan.Repo }
	Milestone      struct{ Number int }
	Labels         github.Connection[struct{ Name string }]
	Assignees      github.Connection[github.Actor]
	Reviews        github.Connection[reviewNode]
	TimelineItems  github.Connection[editNode]
}

type reviewNode struct {
	ID, URL, Body  string
	FullDatabaseID json.Number
	State          view.ReviewState
	SubmittedAt    time.Time
	Author         github.Actor
}

type editNode struct {
	timelineNode
	CreatedAt time.Time
	Review    struct{ FullDatabaseID json.Number }

	MilestoneTitle, PreviousTitle, CurrentTitle, DismissalMessage string
}

// restEvents are REST's names for the events whose names differ by more than their case.
var restEvents = map[string]string{"renamedtitle": "renamed", "reviewdismissed": "review_dismissed"}

func (n editNode) edit() view.Edit {
	event := strings.ToLower(strings.TrimSuffix(n.Typename, "Event"))
	if name, differs := restEvents[event]; differs {
		event = name
	}
	return view.Edit{Actor: n.Actor.RESTLogin(), At: n.CreatedAt, Change: changeOf(event, eventDetail{
		label: n.Label.Name, assignee: n.event().Name, milestone: n.MilestoneTitle, from: n.PreviousTitle, to: n.CurrentTitle,
		review: n.Review.FullDatabaseID.String(), dismissal: n.DismissalMessage,
	})}
}

func (p *preloaded) loadItems(ctx context.Context, refs []plan.Ref) error {
	var declared, selected []string
	variables := github.Variables{}
	for i, ref := range refs {
		for name, value := range ItemVariables(ref) {
			variables[fmt.Sprint(name, i)] = value
		}
		declared = append(declared, fmt.Sprintf("$owner%[1]d: String!, $name%[1]d: String!, $number%[1]d: Int!", i))
		selected = append(selected, fmt.Sprintf(
			"%[2]s%[1]d: repository(owner: $owner%[1]d, name: $name%[1]d) { issueOrPullRequest(number: $number%[1]d) { ...Item } }",
			i, github.EntryAlias))
	}
	query := "query Items(" + strings.Join(declared, ", ") + ") { " + strings.Join(selected, " ") + " } " + itemFragment
	var data map[string]struct{ IssueOrPullRequest *itemNode }
	if err := p.Visible(ctx, query, variables, &data); err != nil {
		return err
	}
	for i, asked := range refs {
		if item := data[fmt.Sprint(github.EntryAlias, i)].IssueOrPullRequest; item != nil {
			p.learnItem(itemKey(asked), item)
			// A repository that was renamed answers under its new name.
			p.learnItem(itemKey(item.subject().Ref), item)
		}
	}
	return nil
}

func (n *itemNode) subject() view.Subject {
	subject := view.Subject{
		Ref: plan.Ref{Repo: n.Repository.NameWithOwner, Number: n.Number}, Kind: plan.KindIssue, NodeID: n.ID, URL: n.URL,
		Title: n.Title, Body: n.Body, Author: n.Author.RESTLogin(), Milestone: n.Milestone.Number,
		Closed: n.Closed, StateReason: strings.ToLower(n.StateReason), CreatedAt: n.CreatedAt,
	}
	if n.Typename == "PullRequest" {
		subject.Kind = plan.KindPullRequest
	}
	for _, label := range n.Labels.Nodes {
		subject.Labels = append(subject.Labels, label.Name)
	}
	for _, assignee := range n.Assignees.Nodes {
		subject.Assignees = append(subject.Assignees, assignee.Login)
	}
	return subject
}

func (p *preloaded) learnItem(key string, item *itemNode) {
	subject := item.subject()
	p.learn("issue", key, &subject)
	if !item.TimelineItems.PageInfo.HasNextPage {
		var edits []view.Edit
		for _, node := range item.TimelineItems.Nodes {
			edits = append(edits, node.edit())
		}
		p.learn("edits", key, edits)
	}
	if subject.Kind != plan.KindPullRequest {
		return
	}
	p.learn("pull", key, &view.Pull{Subject: subject, Merged: item.Merged, HeadSHA: item.HeadRefOid})
	if item.Reviews.PageInfo.HasNextPage {
		return
	}
	var reviews []view.Review
	for _, node := range item.Reviews.Nodes {
		if id, err := node.FullDatabaseID.Int64(); err == nil && node.State != "PENDING" {
			reviews = append(reviews, view.Review{
				Ref: subject.Ref, ID: id, NodeID: node.ID, URL: node.URL, Body: node.Body,
				Author: node.Author.RESTLogin(), State: node.State, SubmittedAt: node.SubmittedAt,
			})
		}
	}
	p.learn("reviews", key, reviews)
}
