package output

import (
	"context"
	"errors"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// IntentKey is the policy key of the types whose changes can carry the agent's grounds.
type IntentKey struct {
	IssueIntent *bool `json:"issue-intent" help:"With true, each change needs a rationale and a confidence. With false, neither is sent to GitHub."`
}

// IntentFields are the agent's grounds for a change.
type IntentFields struct {
	Rationale  Title  `json:"rationale,omitzero" help:"Why, in a sentence. Maintainers see it."`
	Confidence string `json:"confidence,omitempty" enum:"LOW,MEDIUM,HIGH" help:"How sure you are."`
	Suggest    bool   `json:"suggest,omitempty" help:"Leave the change to a maintainer's approval."`
}

// ProposalIntent is intentFields for a whole proposal, which outlives grounds that aren't valid, as in gh-aw.
type ProposalIntent struct {
	Rationale  Title  `json:"rationale,omitzero" is:"lenient" help:"Why, in a sentence. Maintainers see it."`
	Confidence string `json:"confidence,omitempty" is:"lenient" enum:"LOW,MEDIUM,HIGH" help:"How sure you are."`
	Suggest    bool   `json:"suggest,omitempty" help:"Leave the change to a maintainer's approval."`
}

// maxRationale is gh-aw's limit, in characters.
const maxRationale = 280

// Intent gives the grounds to send with a change to the target. A change that is only suggested is never
// made outright: where GitHub can't hold it for approval, the error is a verdict that refuses it.
func (c Context) Intent(ctx context.Context, key IntentKey, fields IntentFields) (op.Intent, error) {
	if IsTrue(key.IssueIntent) && (fields.Rationale.text == "" || fields.Confidence == "") {
		return op.Intent{}, plan.Refuse("intent-required",
			"The policy sets issue-intent, so each change needs a rationale and a confidence.")
	}
	unsendable := ""
	switch {
	case IsFalse(key.IssueIntent):
		unsendable = "the policy turns issue-intent off"
	case c.Subject.Kind != plan.KindIssue && c.Subject.Kind != "":
		unsendable = "GitHub takes suggestions on issues only"
	case fields.Suggest && c.Target.Pending != "":
		unsendable = "the issue doesn't exist yet"
	case fields.Suggest:
		_, err := c.View.Suggestions(ctx, c.Target)
		if errors.Is(err, plan.ErrNotFound) {
			unsendable = string(c.Target.Repo) + " doesn't take suggestions"
		} else if err != nil && !c.Offline(err, "that the repository takes suggestions") {
			return op.Intent{}, err
		}
	}
	switch {
	case unsendable == "":
		rationale, _ := c.Text.FitTitle(fields.Rationale.text, maxRationale)
		return op.Intent{Rationale: rationale, Confidence: fields.Confidence, Suggest: fields.Suggest}, nil
	case fields.Suggest:
		return op.Intent{}, plan.Refuse("only-suggested",
			"A change was only suggested, and %s. Propose it outright, or leave it out.", unsendable)
	}
	return op.Intent{}, nil
}
