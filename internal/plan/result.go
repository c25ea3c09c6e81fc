package plan

import (
	"encoding/json"
	"slices"
	"time"
)

// ResultVersion is the format version of result.json. A new key that a reader may ignore doesn't change it.
const ResultVersion = 1

// Result is the record of a run, stored as result.json.
type Result struct {
	Version int    `json:"version"`
	Staged  bool   `json:"staged"`
	Digest  string `json:"digest,omitempty"`
	// Repo and RunID name the run that the hidden keys derive from: see Run.Origin.
	Repo  Repo   `json:"repo,omitempty"`
	RunID string `json:"run_id,omitempty"`
	// Workflow is the workflow's name, and ID that by which its agent finds its earlier posts.
	Workflow string `json:"workflow,omitempty"`
	ID       string `json:"id,omitempty"`
	// Time is when the job began, and Event what started the run.
	Time  time.Time `json:"time,omitzero"`
	Event string    `json:"event,omitempty"`
	// ProposalsHash is that of the file or the answer that the job read, by which a re-run knows how old its own is.
	ProposalsHash string `json:"proposals_hash,omitempty"`
	// Target is the number of the item that "triggering" meant.
	Target int      `json:"target,omitempty"`
	Cost   Spending `json:"cost,omitzero"`
	// Error says why the run stopped before any proposal was judged.
	Error string `json:"error,omitempty"`
	// Notice says why a run that was asked to write was only previewed.
	Notice string `json:"notice,omitempty"`
	Items  []Item `json:"items"`
}

// Spending is what an agent used, as its own job reported it to gh-aw.
type Spending struct {
	Credits float64 `json:"ai_credits,omitempty"`
	Tokens  float64 `json:"effective_tokens,omitempty"`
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
	// From is set for a proposal that the policy's author wrote. Such an item is a chore too.
	From Occasion `json:"from,omitempty"`
	// StagedByPolicy is set if the item's type is staged, so that no job writes it.
	StagedByPolicy bool `json:"-"`
	// Chore marks an item that no proposal stands behind: the policy asks for it, and the present state decides its steps.
	Chore bool `json:"chore,omitempty"`
	// Gist is that of the proposal's own step, before it was merged with those of others.
	Gist string `json:"-"`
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
	// Intent is set for a step that holds. A re-run knows the step by it: see Step.Intent.
	Intent string `json:"intent,omitempty"`
	// Contingent marks a fallback that runs only if GitHub refuses an earlier step. It is not stored.
	Contingent bool `json:"-"`
	// SharedWith is set on all but the first proposal that a step serves, and names that one. Only it lists the fields.
	SharedWith *int `json:"shared_with,omitempty"`
}

// CodeIncomplete is the code of the agent's own report that it could not finish. Its data stays in the result.
const CodeIncomplete = "incomplete"

// CodeChangedSince is the code of a step that is skipped, since it would undo a later change.
const CodeChangedSince = "changed-since"

// Conclude gives the item its final outcome.
func (item *Item) Conclude(verdict *Verdict) {
	item.Outcome, item.Code, item.Message = verdict.Outcome, verdict.Code, verdict.Message
	if verdict.Existing != nil {
		item.Ref, item.URL = verdict.Existing.Ref, verdict.Existing.URL
	}
	if verdict.Outcome == Skipped || verdict.Outcome.Lost() && verdict.Code != CodeIncomplete {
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

// Silent reports whether the result has no item at all that the agent stands behind.
func (r Result) Silent() bool {
	return !slices.ContainsFunc(r.Items, func(item Item) bool { return !item.Chore })
}
