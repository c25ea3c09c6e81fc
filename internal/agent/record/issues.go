package record

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// update is a change to an item, in REST's terms. A nil member stays as it is.
type update struct {
	Title             *string
	Body              nullable[string]
	State             string
	StateReason       string `json:"state_reason"`
	Labels, Assignees names
	Assignee          string
	Milestone         nullable[json.Number]
	Type              nullable[string]
	Base              string
	// The writer decides this for a pull request from a fork, and for any other it means nothing.
	MaintainerCanModify bool `json:"maintainer_can_modify"`
}

// updateInput is the same in GraphQL's terms.
type updateInput struct {
	ID, IssueID, PullRequestID, DiscussionID string
	Title                                    *string
	Body                                     *string
	State, BaseRefName                       string
	LabelIDs, AssigneeIDs                    []string
	MilestoneID, IssueTypeID                 nullable[string]
	MaintainerCanModify                      bool
}

func (c *call) updateOf(in updateInput) (update, error) {
	u := update{Title: in.Title, State: strings.ToLower(in.State), Base: in.BaseRefName}
	u.Body = nullable[string]{given: in.Body != nil, value: text(in.Body)}
	u.Milestone.given, u.Type.given = in.MilestoneID.given, in.IssueTypeID.given
	var errs [3]error
	u.Labels, errs[0] = c.namesOf(in.LabelIDs)
	u.Assignees, errs[1] = c.namesOf(in.AssigneeIDs)
	u.Type.value, errs[2] = c.nameOf(in.IssueTypeID.value)
	if in.MilestoneID.value != "" {
		milestone, err := c.node(in.MilestoneID.value, "Milestone")
		if err != nil {
			return u, err
		}
		u.Milestone.value = json.Number(fmt.Sprint(milestone.Number))
	}
	return u, errors.Join(errs[:]...)
}

// open proposes a new item. What its type has no field for becomes a proposal of its own.
func (c *call) open(name string, f fields, u update) (*item, error) {
	f.Title, f.Body, f.Labels = new(text(u.Title)), new(c.cite(u.Body.value)), u.Labels
	if strings.TrimSpace(*f.Body) == "" {
		f.Body = f.Title // GitHub takes an item without a body, and the types don't
	}
	it, err := c.proposedItem(c.create(name, f))
	if err != nil {
		return nil, err
	}
	u.Title, u.Body, u.Labels, u.Base = nil, nullable[string]{}, nil, ""
	u.Milestone.given, u.Type.given = u.Milestone.value != "", u.Type.value != ""
	if len(u.Assignees) == 0 {
		u.Assignees = nil
	}
	return it, c.update(it, u)
}

func (c *call) postIssue(_ context.Context, in update) (object, error) {
	it, err := c.open(createIssue, fields{Repo: c.repo, Standalone: true}, in)
	if err != nil {
		return nil, err
	}
	return c.restItem(it), nil
}

type createInput struct {
	updateInput
	RepositoryID, ParentIssueID, CategoryID string
	// gh has copied the template's text into the body already.
	IssueTemplate string
}

func (c *call) openNode(name string, f fields, in createInput) (*item, error) {
	repo, err := c.node(in.RepositoryID, "Repository")
	if err != nil {
		return nil, err
	}
	u, err := c.updateOf(in.updateInput)
	if err != nil {
		return nil, err
	}
	f.Repo = repo.NameWithOwner
	return c.open(name, f, u)
}

func (c *call) createIssue(ctx context.Context, in createInput) (object, error) {
	it, err := c.openNode(createIssue, fields{Standalone: true}, in)
	if err != nil {
		return nil, err
	}
	if in.ParentIssueID != "" {
		c.findLocalNode(it.nodeID)
		_, err = c.addSubIssue(ctx, subIssueInput{IssueID: in.ParentIssueID, SubIssueID: it.nodeID})
	}
	return c.payload(it), err
}

func (c *call) createDiscussion(_ context.Context, in createInput) (object, error) {
	category, err := c.nameOf(in.CategoryID)
	if err != nil {
		return nil, err
	}
	it, err := c.openNode(createDiscussion, fields{Category: category}, in)
	if err != nil {
		return nil, err
	}
	return c.payload(it), nil
}

func (c *call) patchItem(ctx context.Context, in update) (object, error) {
	it, err := c.item(ctx)
	if err != nil {
		return nil, err
	}
	err = c.update(it, in)
	return c.restItem(it), err
}

func (c *call) updateItem(_ context.Context, in updateInput) (object, error) {
	it, err := c.itemOf(cmp.Or(in.ID, in.IssueID, in.PullRequestID, in.DiscussionID))
	if err != nil {
		return nil, err
	}
	u, err := c.updateOf(in)
	if err != nil {
		return nil, err
	}
	err = c.update(it, u)
	return c.payload(it), err
}

// update proposes each part that differs from what the item has, or will have.
func (c *call) update(it *item, u update) error {
	now := c.after(it)
	if u.Title != nil && *u.Title != now.title {
		c.textOf(it).Title = u.Title
	}
	if u.Body.given && u.Body.value != now.body {
		if err := c.setBody(c.textOf(it), it.body, u.Body.value); err != nil {
			return err
		}
	}
	if u.Base != "" && u.Base != now.base {
		if it.creation == nil {
			return noType("changing the base of a pull request")
		}
		c.textOf(it).Base = u.Base
	}
	if u.Labels != nil {
		c.setList(it, labels, replacing, u.Labels)
	}
	if u.Assignee != "" {
		u.Assignees = append(u.Assignees, u.Assignee)
	}
	if u.Assignees != nil {
		c.setList(it, assignees, replacing, logins(u.Assignees))
	}
	if it.kind != plan.KindIssue && (u.Milestone.given || u.Type.given) {
		return noType("the milestone or the type of a %s", it.kind)
	}
	if u.Milestone.given {
		c.setMilestone(it, int(parseNumber(u.Milestone.value.String())))
	}
	if u.Type.given {
		c.fold("set_issue_type", it.place).IssueType = &u.Type.value
	}
	return c.setState(it, u.State, u.StateReason)
}

// setBody proposes a whole text in place of the one on GitHub. Where the policy replaces none, an addition to it can still be made.
func (c *call) setBody(p *proposal, present, wanted string) error {
	rule := c.rules.Rule(p.Type)
	present, trimmed := strings.TrimSpace(present), strings.TrimSpace(wanted)
	switch {
	case createdKinds[p.Type] != "":
	case trimmed == "":
		return refuse("A text can't be emptied. Give the text that should stand in its place.")
	case rule == nil || rule.Grant().Replace:
		p.Operation = "replace"
	case strings.HasPrefix(trimmed, present):
		p.Operation, wanted = "append", strings.TrimSpace(trimmed[len(present):])
	case strings.HasSuffix(trimmed, present):
		p.Operation, wanted = "prepend", strings.TrimSpace(strings.TrimSuffix(trimmed, present))
	default:
		return refuse("The policy lets you add to that text, but not replace it. Send the present text unchanged, with yours after it.")
	}
	p.Body, p.changed = new(c.cite(wanted)), true
	return nil
}

// textOf gives the proposal that holds an item's new title and body, to be changed.
func (c *call) textOf(it *item) *proposal {
	if it.creation != nil {
		it.creation.changed = true
		return it.creation
	}
	p := c.fold(kindNames[it.kind].update, it.place)
	if p.Type == updatePull && p.id == "" {
		// A policy that allows it merges the base branch in, unless the proposal says not to.
		p.UpdateBranch = cmp.Or(p.UpdateBranch, new(false))
	}
	return p
}

// setMilestone clears it for 0.
func (c *call) setMilestone(it *item, milestone int) {
	const assignMilestone = "assign_milestone"
	if milestone != 0 && (c.allows(assignMilestone) || !c.updates("milestone")) {
		c.fold(assignMilestone, it.place).MilestoneNumber = milestone
		return
	}
	if earlier := c.last(on(it.place, assignMilestone)); earlier != nil {
		c.withdraw(earlier)
	}
	if milestone != 0 {
		c.fold(updateIssue, it.place).Milestone = json.RawMessage(fmt.Sprint(milestone))
	} else if it.creation == nil {
		c.fold(updateIssue, it.place).Milestone = json.RawMessage("null")
	}
}
