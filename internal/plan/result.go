package plan

import (
	"encoding/json"
	"slices"
)

// ResultVersion is the format version of result.json.
const ResultVersion = 1

// Result is the record of a run, stored as result.json.
type Result struct {
	Version int    `json:"version"`
	Staged  bool   `json:"staged"`
	Digest  string `json:"digest,omitempty"`
	// Repo and RunID name the run that the hidden keys derive from: see Run.Origin.
	Repo  Repo   `json:"repo,omitempty"`
	RunID string `json:"run_id,omitempty"`
	// Error says why the run stopped before any proposal was judged.
	Error string `json:"error,omitempty"`
	// Notice says why a run that was asked to write was only previewed.
	Notice string `json:"notice,omitempty"`
	Items  []Item `json:"items"`
}

// Item is how one proposal ended.
type Item struct {
	Index   int     `json:"index"`
	Type    string  `json:"type"`
	Outcome Outcome `json:"outcome"`
	Code    string  `json:"code,omitempty"`
	Message string  `json:"message,omitempty"`
	Ref
	URL         string `json:"url,omitempty"`
	TemporaryID TempID `json:"temporary_id,omitempty"`
	OutputID    string `json:"output_id,omitempty"`
	// Fallback is set when a substitute was written, such as an issue in place of a pull request.
	Fallback bool     `json:"fallback,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Unchecked lists the checks that needed GitHub and weren't made.
	Unchecked   []string     `json:"unchecked,omitempty"`
	TextChanges []TextChange `json:"text_changes,omitempty"`
	// Text is the whole cleaned text, kept when it was cut to fit or not posted.
	Text string `json:"text,omitempty"`
	// Data is what a proposal hands to later steps and jobs.
	Data       json.RawMessage `json:"data,omitempty"`
	Operations []Operation     `json:"operations,omitempty"`
	// Chore marks an item that no proposal stands behind: the policy asks for it, and the present state decides its steps.
	Chore bool `json:"-"`
	// Intents are hashes of what the digest covers for the item, beside the steps of the plan.
	Intents []string `json:"-"`
}

// TextChange counts the edits that one text rule made to one field.
type TextChange struct {
	Field  string `json:"field"`
	Rule   string `json:"rule"`
	Count  int    `json:"count"`
	Detail string `json:"detail,omitempty"`
}

// Operation is how one step ended.
type Operation struct {
	Description
	// Op is the operation itself. It is not stored.
	Op       Op       `json:"-"`
	Role     Role     `json:"role"`
	Fallback bool     `json:"fallback,omitempty"`
	Outcome  Outcome  `json:"outcome"`
	Code     string   `json:"code,omitempty"`
	Message  string   `json:"message,omitempty"`
	Receipt  *Receipt `json:"receipt,omitempty"`
	// SharedWith is set on all but the first proposal that a step serves, and names that one. Only it lists the fields.
	SharedWith *int `json:"shared_with,omitempty"`
}

// Conclude gives the item its final outcome.
func (item *Item) Conclude(verdict *Verdict) {
	item.Outcome, item.Code, item.Message = verdict.Outcome, verdict.Code, verdict.Message
	if verdict.Existing != nil {
		item.Ref, item.URL = verdict.Existing.Ref, verdict.Existing.URL
	}
	if verdict.Outcome == Skipped || verdict.Outcome.Lost() {
		item.Data = nil
	}
}

// Receipt is that of the item's last main operation that holds, or nil.
func (item Item) Receipt() *Receipt {
	for _, o := range slices.Backward(item.Operations) {
		if o.Role == Main && o.Outcome.Holds() {
			return o.Receipt
		}
	}
	return nil
}

// Count is the number of items with any of the outcomes.
func (r Result) Count(outcomes ...Outcome) int {
	count := 0
	for _, item := range r.Items {
		if slices.Contains(outcomes, item.Outcome) {
			count++
		}
	}
	return count
}

// Lost reports whether any proposed work was lost.
func (r Result) Lost() bool { return r.Count(Refused, Failed, Blocked) > 0 }
