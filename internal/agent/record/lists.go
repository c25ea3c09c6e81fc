package record

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// list is an item's labels or its assignees.
type list struct {
	// add and remove are the types that change it.
	add, remove string
	// key is the one by which a policy lets update_issue replace it.
	key        string
	ofItem     func(*item) []string
	ofProposal func(*proposal) *[]string
}

var (
	labels = list{
		add: "add_labels", remove: "remove_labels", key: "labels",
		ofItem: func(it *item) []string { return it.labels }, ofProposal: func(p *proposal) *[]string { return &p.Labels },
	}
	assignees = list{
		add: "assign_to_user", remove: "unassign_from_user", key: "assignees",
		ofItem: func(it *item) []string { return it.assignees }, ofProposal: func(p *proposal) *[]string { return &p.Assignees },
	}
)

const assignAgent = "assign_to_agent"

// verb gives the list that a call asks for, from the present one and the names in the call.
type verb func(present, named []string) []string

var (
	adding    verb = with
	removing  verb = without
	replacing verb = func(_, named []string) []string { return with(nil, named) }
)

// setList proposes a new list. However many calls led to it, an item has one proposal for what it gains, and one for what it loses.
func (c *call) setList(it *item, which list, do verb, named []string) {
	wanted, onGitHub := do(which.ofItem(c.after(it)), named), which.ofItem(it)
	if it.creation != nil && which.add == labels.add {
		it.creation.Labels, it.creation.changed = wanted, true
		return
	}
	gained, lost := without(wanted, onGitHub), without(onGitHub, wanted)
	if which.add == assignees.add {
		c.assignCopilot(it, plan.HasName(gained, copilot))
		gained = without(gained, []string{copilot})
	}

	// A policy may have only the type that replaces the whole list.
	update := kindNames[it.kind].update
	lacksType := len(gained) > 0 && !c.allows(which.add) || len(lost) > 0 && !c.allows(which.remove)
	earlier := c.last(on(it.place, update))
	if it.kind == plan.KindDiscussion || it.kind == plan.KindIssue && lacksType && c.updates(which.key) ||
		earlier != nil && *which.ofProposal(earlier) != nil {
		*which.ofProposal(c.fold(update, it.place)) = wanted
		gained, lost = nil, nil
	}
	c.setNames(it, which, which.add, gained)
	c.setNames(it, which, which.remove, lost)
}

// updates reports whether the policy lets update_issue change a part of an issue.
func (l *ledger) updates(key string) bool {
	var options map[string]json.RawMessage
	l.readOptions(updateIssue, &options)
	return string(options[key]) == "true"
}

func (c *call) setNames(it *item, which list, name string, wanted []string) {
	earlier := c.all(on(it.place, name))
	if len(earlier) == 1 && slices.Equal(*which.ofProposal(earlier[0]), wanted) {
		return
	}
	for i, p := range earlier {
		if i > 0 || len(wanted) == 0 {
			c.withdraw(p)
		}
	}
	if len(wanted) > 0 {
		*which.ofProposal(c.fold(name, it.place)) = wanted
	}
}

func (c *call) assignCopilot(it *item, wanted bool) {
	if earlier := c.last(on(it.place, assignAgent)); wanted && earlier == nil {
		c.fold(assignAgent, it.place)
	} else if !wanted && earlier != nil {
		c.withdraw(earlier)
	}
}

func logins(people []string) []string {
	people = slices.Clone(people)
	for i, name := range people {
		people[i] = login(name)
	}
	return people
}

// labelsBody is {"labels": […]}, or the list alone.
type labelsBody struct{ Labels names }

// UnmarshalJSON implements json.Unmarshaler.
func (b *labelsBody) UnmarshalJSON(encoded []byte) error {
	if encoded[0] == '{' {
		return json.Unmarshal(encoded, &struct{ Labels *names }{&b.Labels})
	}
	return json.Unmarshal(encoded, &b.Labels)
}

func (c *call) postLabels(ctx context.Context, in labelsBody) ([]object, error) {
	if len(in.Labels) == 0 {
		return nil, failure{http.StatusUnprocessableEntity, `Invalid request. Send {"labels": ["name"]}, with at least one label.`}
	}
	return c.relabel(ctx, adding, in.Labels)
}

func (c *call) putLabels(ctx context.Context, in labelsBody) ([]object, error) {
	return c.relabel(ctx, replacing, in.Labels)
}

func (c *call) deleteLabel(ctx context.Context, _ none) ([]object, error) {
	it, err := c.item(ctx)
	if err != nil {
		return nil, err
	}
	if !plan.HasName(c.after(it).labels, c.name) {
		return nil, failure{http.StatusNotFound, "Label does not exist"}
	}
	c.setList(it, labels, removing, []string{c.name})
	return each(c.after(it).labels, restLabel), nil
}

func (c *call) relabel(ctx context.Context, do verb, named []string) ([]object, error) {
	it, err := c.item(ctx)
	if err != nil {
		return nil, err
	}
	c.setList(it, labels, do, named)
	return each(c.after(it).labels, restLabel), nil
}

type labelInput struct {
	LabelableID string
	LabelIDs    []string
}

func labelMutation(do verb) func(*call, context.Context, labelInput) (object, error) {
	return func(c *call, _ context.Context, in labelInput) (object, error) {
		it, err := c.itemOf(in.LabelableID)
		if err != nil {
			return nil, err
		}
		named, err := c.namesOf(in.LabelIDs)
		if err != nil {
			return nil, err
		}
		c.setList(it, labels, do, named)
		return object{"labelable": c.itemNode(it)}, nil
	}
}

type assigneeBody struct{ Assignees names }

func assigneeRoute(do verb) func(*call, context.Context, assigneeBody) (object, error) {
	return func(c *call, ctx context.Context, in assigneeBody) (object, error) {
		it, err := c.item(ctx)
		if err != nil {
			return nil, err
		}
		c.setList(it, assignees, do, logins(in.Assignees))
		return c.restItem(it), nil
	}
}

type assigneeInput struct {
	AssignableID                       string
	AssigneeIDs, ActorIDs, ActorLogins []string
}

func assigneeMutation(do verb) func(*call, context.Context, assigneeInput) (object, error) {
	return func(c *call, _ context.Context, in assigneeInput) (object, error) {
		it, err := c.itemOf(in.AssignableID)
		if err != nil {
			return nil, err
		}
		named, err := c.namesOf(slices.Concat(in.AssigneeIDs, in.ActorIDs))
		if err != nil {
			return nil, err
		}
		c.setList(it, assignees, do, logins(append(named, in.ActorLogins...)))
		return object{"assignable": c.itemNode(it)}, nil
	}
}
