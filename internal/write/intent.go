package write

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// intentBody is REST's form of the agent's grounds.
type intentBody struct {
	Rationale  string `json:"rationale,omitempty"`
	Confidence string `json:"confidence,omitempty"`
	Suggest    bool   `json:"suggest,omitempty"`
}

func intentOf(intent op.Intent) intentBody {
	return intentBody{Rationale: intent.Rationale, Confidence: strings.ToLower(intent.Confidence), Suggest: intent.Suggest}
}

// intentInput is GraphQL's form of the agent's grounds, added to the other members of an input.
func intentInput(intent op.Intent, suggestMember string, input github.Variables) github.Variables {
	input = filled(input, map[string]string{"rationale": intent.Rationale, "confidence": intent.Confidence})
	if intent.Suggest {
		input[suggestMember] = true
	}
	return input
}

// filled adds the members that have a value to a GraphQL input.
func filled(input github.Variables, members map[string]string) github.Variables {
	for name, value := range members {
		if value != "" {
			input[name] = value
		}
	}
	return input
}

// sendGrounds makes a write with its intent, and again without if the server knows no such thing.
// It returns the intent that went through. A suggestion is never sent again as a change.
func sendGrounds(intent op.Intent, send func(op.Intent) error) (op.Intent, error) {
	err := send(intent)
	if intent == (op.Intent{}) || intent.Suggest || !github.HasStatus(err, http.StatusUnprocessableEntity) {
		return intent, err
	}
	return op.Intent{}, send(op.Intent{})
}

// heldOrIgnored explains a change that GitHub accepted and didn't make. It may hold any that has grounds.
func (j *Job) heldOrIgnored(receipt plan.Receipt, intent op.Intent, change string) (plan.Receipt, error) {
	j.Changes = nil
	if intent == (op.Intent{}) {
		return receipt, ignored(change)
	}
	if !intent.Suggest {
		receipt.Warnings = append(receipt.Warnings, heldForApproval("the request to "+change))
	}
	return receipt, nil
}

func heldForApproval(what string) string {
	return "GitHub holds " + what + " for a maintainer's approval."
}

// mayAwait reports whether a change with this intent could be among the suggestions already.
func (j *Job) mayAwait(intent op.Intent) bool {
	return intent.Suggest || intent != op.Intent{} && (j.Run.Repeat || j.retrying)
}

// suggested reports whether a change awaits a maintainer, or was put to one since the proposals were made.
func (j *Job) suggested(ctx context.Context, on plan.Ref, action string, matches func(view.Suggestion) bool) (bool, error) {
	suggestions, err := j.GitHub.Suggestions(ctx, on)
	if errors.Is(err, plan.ErrNotFound) {
		return false, nil
	}
	return slices.ContainsFunc(suggestions, func(s view.Suggestion) bool {
		return s.Action == action && matches(s) && (s.State == "pending" || !s.CreatedAt.Before(j.Run.Began))
	}), err
}

// about matches the suggestions whose label, type, person or original has this ID.
func about(targetID int64) func(view.Suggestion) bool {
	return func(s view.Suggestion) bool { return s.TargetID == targetID }
}

// madeOrSuggested is the look for a change with grounds: it gives the item's receipt if either holds.
func (j *Job) madeOrSuggested(
	ctx context.Context, subject *view.Subject, made bool, intent op.Intent, action string, matches func(view.Suggestion) bool,
) (*plan.Receipt, error) {
	var err error
	if !made && j.mayAwait(intent) {
		made, err = j.suggested(ctx, subject.Ref, action, matches)
	}
	if !made {
		return nil, err
	}
	return new(subject.Receipt()), nil
}
