package record

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// node is what a global ID stands for. Only the fields of its type are set.
type node struct {
	Type                     string `json:"__typename"`
	ID, URL                  string
	Name, Login, Slug        string
	NameWithOwner            plan.Repo
	Number                   int
	Title, Body              string
	Closed, IsDraft          bool
	HeadRefName, BaseRefName string
	Author                   struct{ Login string }
	Labels, Assignees        struct{ Nodes []node }
	Comments                 struct{ Nodes []node }

	// proposal is set for a stand-in.
	proposal *proposal
}

const (
	itemFields = "url title body closed author { login } labels(first: 100) { nodes { name } }"
	onIssue    = "... on Issue { id " + itemFields + " assignees(first: 100) { nodes { login } } }"
	onPull     = "... on PullRequest { id " + itemFields + " assignees(first: 100) { nodes { login } } isDraft headRefName baseRefName }"
	onPerson   = "... on User { login } ... on Bot { login }"
	onComment  = "... on IssueComment { url author { login } }"
	onThread   = "... on PullRequestReviewThread { comments(first: 1) { nodes { url } } }"
	onTalk     = "... on Discussion { id " + itemFields + " }"
)

// fragments says what to ask about the IDs in each member of a mutation's input. A query that asked about every type
// would fail for a token that can't see projects or teams, and on a server that lacks a type.
var fragments = map[string][]string{
	"id": {onIssue, onComment}, "subjectId": {onIssue, onPull, onComment},
	"labelableId":  {onIssue, onPull, onTalk},
	"assignableId": {onIssue, onPull}, "contentId": {onIssue, onPull}, "pullRequestId": {onPull}, "discussionId": {onTalk},
	"issueId": {onIssue}, "subIssueId": {onIssue}, "parentIssueId": {onIssue}, "blockingIssueId": {onIssue}, "duplicateIssueId": {onIssue},
	"assigneeIds": {onPerson}, "actorIds": {onPerson}, "userIds": {onPerson}, "botIds": {onPerson}, "teamIds": {"... on Team { slug }"},
	"repositoryId": {"... on Repository { nameWithOwner }"}, "labelIds": {"... on Label { name }"},
	"milestoneId": {"... on Milestone { number }"}, "issueTypeId": {"... on IssueType { name }"},
	"categoryId": {"... on DiscussionCategory { name }"}, "projectId": {"... on ProjectV2 { url }"},
	"threadId": {onThread}, "pullRequestReviewThreadId": {onThread}, "pullRequestReviewId": {"... on PullRequestReview { url }"},
	"commentId": nil, "pullRequestReviewCommentId": nil,
}

// findNodes looks up the global IDs in a mutation's input. Its one read takes the place of the write.
func (c *call) findNodes(ctx context.Context, input object) error {
	c.nodes = map[string]*node{}
	var ids, asked []string
	for _, name := range slices.Sorted(maps.Keys(input)) {
		wanted, holdsIDs := fragments[name]
		values, isList := input[name].([]any)
		if !isList {
			values = []any{input[name]}
		}
		for _, value := range values {
			if id, _ := value.(string); holdsIDs && id != "" && !c.findLocalNode(id) {
				ids, asked = append(ids, id), append(asked, wanted...)
			}
		}
	}
	slices.Sort(asked)
	query := "query RecordedNodes($ids: [ID!]!) { nodes(ids: $ids) { __typename " + strings.Join(slices.Compact(asked), " ") + " } }"
	const mostAtOnce = 100
	for some := range slices.Chunk(ids, mostAtOnce) {
		var reply struct{ Nodes []*node }
		if err := c.github.Ask(ctx, query, object{"ids": some}, &reply); err != nil {
			return err
		}
		for i, found := range reply.Nodes[:min(len(some), len(reply.Nodes))] {
			c.nodes[some[i]] = found
		}
	}
	return nil
}

func (c *call) findLocalNode(id string) bool {
	if name, isLabel := strings.CutPrefix(id, labelPrefix); isLabel {
		c.nodes[id] = &node{Type: "Label", Name: name}
	} else if p := c.standIn(standInOf(id)); p != nil {
		c.nodes[id] = &node{proposal: p}
	}
	return c.nodes[id] != nil
}

// node gives what an ID in the input stands for, which must be one of the types, or a stand-in.
func (c *call) node(id string, types ...string) (*node, error) {
	if found := c.nodes[id]; found != nil && (found.proposal != nil || slices.Contains(types, found.Type)) {
		return found, nil
	}
	return nil, failure{http.StatusNotFound, fmt.Sprintf("Could not resolve to a node with the global id of '%.100s'", id)}
}

// namesOf gives the names of labels, people or teams. It keeps a nil list nil.
func (c *call) namesOf(ids []string) ([]string, error) {
	found := slices.Clone(ids)
	for i, id := range ids {
		n, err := c.node(id, "Label", "User", "Bot", "Team", "IssueType", "DiscussionCategory")
		if err != nil {
			return nil, err
		}
		found[i] = n.Name + n.Login + n.Slug
	}
	return found, nil
}

// nameOf is empty for an empty ID.
func (c *call) nameOf(id string) (string, error) {
	if id == "" {
		return "", nil
	}
	found, err := c.namesOf([]string{id})
	return strings.Join(found, ""), err
}

var kinds = map[string]plan.Kind{"Issue": plan.KindIssue, "PullRequest": plan.KindPullRequest, "Discussion": plan.KindDiscussion}

// itemOf gives the item that an ID in the input stands for.
func (c *call) itemOf(id string) (*item, error) {
	n, err := c.node(id, slices.Collect(maps.Keys(kinds))...)
	if err != nil {
		return nil, err
	}
	if n.proposal != nil {
		return c.proposedItem(n.proposal)
	}
	return n.item(), nil
}

func (n *node) item() *item {
	it := &item{
		kind: kinds[n.Type], nodeID: n.ID, title: n.Title, body: n.Body, author: n.Author.Login, closed: n.Closed,
		draft: n.IsDraft, head: n.HeadRefName, base: n.BaseRefName,
	}
	it.place, _ = parsePage(n.URL)
	for _, label := range n.Labels.Nodes {
		it.labels = append(it.labels, label.Name)
	}
	for _, person := range n.Assignees.Nodes {
		it.assignees = append(it.assignees, login(person.Login))
	}
	return it
}

const itemQuery = `query RecordedItem($owner: String!, $name: String!, $number: Int!) {
	repository(owner: $owner, name: $name) { issueOrPullRequest(number: $number) { __typename ` + onIssue + " " + onPull + ` } } }`

// item reads the issue or pull request that the path names. Its one read takes the place of the write.
func (c *call) item(ctx context.Context) (*item, error) {
	if c.number.isStandIn() {
		return c.proposedItem(c.standIn(c.number))
	}
	var reply struct {
		Repository struct{ IssueOrPullRequest *node }
	}
	variables := object{"owner": c.repo.Owner(), "name": c.repo.Name(), "number": int64(c.number)}
	if err := c.github.Ask(ctx, itemQuery, variables, &reply); err != nil {
		return nil, err
	}
	if reply.Repository.IssueOrPullRequest == nil {
		return nil, errNotFound
	}
	return reply.Repository.IssueOrPullRequest.item(), nil
}

// target is like item for a write that needs no more than the item's kind, which for the triggering one the event gives.
func (c *call) target(ctx context.Context) (*item, error) {
	if trigger := c.run.Trigger; trigger.Kind != "" && c.place().is(place{Repo: trigger.Repo, Number: number(trigger.Number)}) {
		return &item{place: c.place(), kind: trigger.Kind}, nil
	}
	return c.item(ctx)
}

// pull is like target, for a path under pulls.
func (c *call) pull(ctx context.Context) (*item, error) {
	it, err := c.target(ctx)
	if err == nil && it.kind != plan.KindPullRequest {
		return nil, errNotFound
	}
	return it, err
}
