package record

import (
	"cmp"
	"context"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func (c *call) setState(it *item, state, reason string) error {
	switch closed := c.after(it).closed; {
	case state == "closed" && !closed:
		c.close(it, reason)
	case state == "open" && closed:
		return c.reopen(it)
	case state != "" && state != "open" && state != "closed":
		return refuse("The state is %.100q. Use open or closed.", state)
	}
	return nil
}

// close gives the proposal. Closing a stand-in withdraws it, if the policy can't close it.
func (c *call) close(it *item, reason string) *proposal {
	name := kindNames[it.kind].close
	if it.creation != nil && !c.allows(name) {
		c.withdraw(it.creation)
		return it.creation
	}
	if it.kind == plan.KindIssue && !c.allows(name) && c.updates("status") {
		p := c.fold(updateIssue, it.place)
		p.Status = "closed"
		return p
	}
	p := c.fold(name, it.place)
	switch name {
	case closeIssue:
		p.StateReason = strings.ToLower(reason)
	case closeDiscussion:
		p.Reason = reason
	}
	if comment := c.last(on(it.place, addComment)); comment != nil && comment.held {
		c.withdraw(comment)
		p.Body = comment.Body
	}
	return p
}

func (c *call) reopen(it *item) error {
	if earlier := c.last(on(it.place, kindNames[it.kind].close)); earlier != nil {
		c.withdraw(earlier)
	}
	switch {
	case !c.after(it).closed:
	case it.kind == plan.KindIssue:
		c.fold(updateIssue, it.place).Status = "open"
	default:
		return noType("reopening a %s", it.kind)
	}
	return nil
}

type stateInput struct{ IssueID, PullRequestID, DiscussionID, StateReason, Reason, DuplicateIssueID string }

func (c *call) closeItem(_ context.Context, in stateInput) (object, error) {
	it, err := c.itemOf(cmp.Or(in.IssueID, in.PullRequestID, in.DiscussionID))
	if err != nil {
		return nil, err
	}
	p := c.close(it, cmp.Or(in.StateReason, in.Reason))
	if in.DuplicateIssueID != "" && p.Type == closeIssue {
		original, err := c.itemOf(in.DuplicateIssueID)
		if err != nil {
			return nil, err
		}
		p.DuplicateOf = original.String()
	}
	return c.payload(it), nil
}

func (c *call) reopenItem(_ context.Context, in stateInput) (object, error) {
	it, err := c.itemOf(cmp.Or(in.IssueID, in.PullRequestID))
	if err != nil {
		return nil, err
	}
	err = c.reopen(it)
	return c.payload(it), err
}
