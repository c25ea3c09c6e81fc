package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Notes take what a type has to say of a proposal beside its steps. They can be added to, and grant nothing.
type Notes struct {
	item  *plan.Item
	texts *Texts
}

// NewNotes writes to item. texts is told of each body and title that is made from cleaned text.
func NewNotes(item *plan.Item, texts *Texts) Notes { return Notes{item: item, texts: texts} }

// From is the list of the policy that holds the proposal. It is empty for the agent's.
func (n Notes) From() plan.Occasion { return n.item.From }

// Warn tells of something that was left out of a proposal that still goes ahead.
func (n Notes) Warn(format string, args ...any) {
	warning, earlier := fmt.Sprintf(format, args...), n.item.Warnings
	// Work that is done again, such as a second body of the same text, repeats the latest warnings.
	const recent = 20
	if !slices.Contains(earlier[max(len(earlier)-recent, 0):], warning) {
		n.item.Warnings = append(n.item.Warnings, warning)
	}
}

// Explain moves the warnings so far into a verdict's message, after lead.
func (n Notes) Explain(verdict *plan.Verdict, lead string) *plan.Verdict {
	verdict.Message = strings.TrimSpace(lead + " " + strings.Join(n.item.Warnings, " "))
	n.item.Warnings = nil
	return verdict
}

// Offline reports whether err means that there is no token, and if so lists the check as not made.
func (n Notes) Offline(err error, check string) bool {
	offline := errors.Is(err, plan.ErrOffline)
	if offline {
		n.Unchecked(check)
	}
	return offline
}

// Unchecked lists a check that could not be made.
func (n Notes) Unchecked(check string) {
	if !slices.Contains(n.item.Unchecked, check) {
		n.item.Unchecked = append(n.item.Unchecked, check)
	}
}

// RecordData hands data to later steps and jobs, and sums it up for people. Either may be empty.
func (n Notes) RecordData(message string, data json.RawMessage) {
	n.item.Data, n.item.Message = data, message
}

// KeepText puts text that isn't posted whole into the result.
func (n Notes) KeepText(text Markdown) { n.item.Text = text.text }

// TextChanged reports whether cleaning has changed any of the proposal's text.
func (n Notes) TextChanged() bool { return len(n.item.TextChanges) > 0 }

// Intend adds a rule of the policy to the digest, where the steps that it leads to depend on GitHub's present state.
func (n Notes) Intend(parts ...string) {
	if intent := plan.Hash(parts...); !slices.Contains(n.item.Intents, intent) {
		n.item.Intents = append(n.item.Intents, intent)
	}
}
