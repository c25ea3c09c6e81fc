package issue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/comment"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type closeIssueOptions struct {
	comment.ClosingKey
	output.IntentKey
	Reasons []string `json:"state-reason" is:"guard" alias:"allowed-state-reason" enum:"completed,not_planned,duplicate" help:"The reason for closing, or a list that a proposal chooses from. The first is the default."`
}

type closeIssueFields struct {
	comment.ClosingField
	output.ProposalIntent
	Reason      string      `json:"state_reason" enum:"completed,not_planned,duplicate" help:"Why the issue is closed."`
	DuplicateOf output.Link `json:"duplicate_of" help:"The issue that this one duplicates: a number, owner/name#number or a URL."`
}

func init() {
	output.Register(output.Spec[closeIssueOptions, closeIssueFields]{
		Type: output.Type{
			Name: "close_issue", Help: "Close an issue, with a comment that says why.",
			Max: 1, Target: output.IssueTarget, Repos: true, Footer: true,
			Example: output.Example{
				Policy:   `{state-reason: [completed, not_planned]}`,
				Proposal: `{"body": "This works as intended.", "state_reason": "not_planned"}`,
			},
		},
		Configure: func(o *closeIssueOptions, _ *output.Common) error {
			if o.Reasons != nil && len(o.Reasons) == 0 {
				return errors.New("state-reason is [], so no issue could be closed. List a reason, or leave the key out to allow any")
			}
			return nil
		},
		Plan: planCloseIssue,
	})
}

func planCloseIssue(ctx context.Context, c output.Context, o closeIssueOptions, f closeIssueFields) (_ output.Steps, err error) {
	operation := op.SetState{Of: c.Target, Closed: true}
	if operation.Reason, err = o.reason(c, f); err != nil {
		return nil, err
	}
	if f.DuplicateOf.Given() && operation.Reason != "duplicate" {
		c.Warn("duplicate_of was left out: the issue is closed as %s.", operation.Reason)
	} else if f.DuplicateOf.Given() {
		if operation.DuplicateOf, err = otherIssue(ctx, c, "duplicate_of", f.DuplicateOf.Item); err != nil {
			return nil, err
		} else if operation.DuplicateOf.Is(c.Target) {
			return nil, plan.Refuse("invalid-proposal", "duplicate_of names %s itself. Name the original.", c.Target)
		}
	}
	if operation.Intent, err = c.Intent(ctx, o.IntentKey, output.IntentFields(f.ProposalIntent)); err != nil {
		return nil, err
	}
	return o.ClosingKey.Close(c, f.Body, operation), nil
}

func (o closeIssueOptions) reason(c output.Context, f closeIssueFields) (string, error) {
	asked := f.Reason
	if f.DuplicateOf.Given() && (len(o.Reasons) == 0 || slices.Contains(o.Reasons, "duplicate")) {
		asked = cmp.Or(asked, "duplicate")
	}
	switch {
	case len(o.Reasons) == 0, slices.Contains(o.Reasons, asked):
		return cmp.Or(asked, "completed"), nil
	case asked == "":
	case len(o.Reasons) == 1:
		c.Warn("The state_reason %s was left out: the policy's state-reason is %s.", asked, o.Reasons[0])
	default:
		return "", plan.Refuse("reason-not-allowed", "The state_reason is %s, and the policy's state-reason allows only %s.",
			asked, strings.Join(o.Reasons, ", "))
	}
	return o.Reasons[0], nil
}
