package record

import (
	"bytes"
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// fields are those of every type that the recorder proposes. A change replaces a list, and never edits it in place.
type fields struct {
	TemporaryID number    `json:"temporary_id,omitempty"`
	OutputID    number    `json:"output_id,omitempty"`
	Repo        plan.Repo `json:"repo,omitempty"`
	Item        number    `json:"item_number,omitempty"`

	Title     *string  `json:"title,omitempty"`
	Body      *string  `json:"body,omitempty"`
	Operation string   `json:"operation,omitempty"`
	Status    string   `json:"status,omitempty"`
	Reason    string   `json:"reason,omitempty"`
	Message   string   `json:"message,omitempty"`
	Labels    []string `json:"labels,omitzero"`
	Assignees []string `json:"assignees,omitzero"`

	StateReason     string          `json:"state_reason,omitempty"`
	DuplicateOf     string          `json:"duplicate_of,omitempty"`
	Milestone       json.RawMessage `json:"milestone,omitempty"`
	MilestoneNumber int             `json:"milestone_number,omitempty"`
	IssueType       *string         `json:"issue_type,omitempty"`
	SubIssue        number          `json:"sub_issue_number,omitempty"`
	Parent          number          `json:"parent,omitempty"`
	Standalone      bool            `json:"standalone,omitempty"`
	BlockedBy       []string        `json:"blocked_by,omitempty"`
	Category        string          `json:"category,omitempty"`
	Project         string          `json:"project,omitempty"`
	ContentType     string          `json:"content_type,omitempty"`
	TargetRepo      plan.Repo       `json:"target_repo,omitempty"`
	Content         number          `json:"content_number,omitempty"`

	// CommentID is a number, except for hide_comment.
	CommentID json.RawMessage `json:"comment_id,omitempty"`
	ReplyToID string          `json:"reply_to_id,omitempty"`

	Branch        string   `json:"branch,omitempty"`
	Base          string   `json:"base,omitempty"`
	Draft         bool     `json:"draft,omitempty"`
	UpdateBranch  *bool    `json:"update_branch,omitempty"`
	Reviewers     []string `json:"reviewers,omitempty"`
	TeamReviewers []string `json:"team_reviewers,omitempty"`
	CommitTitle   string   `json:"commit_title,omitempty"`
	CommitMessage string   `json:"commit_message,omitempty"`
	MergeMethod   string   `json:"merge_method,omitempty"`
	ExpectedHead  string   `json:"expected_head_sha,omitempty"`

	Event         string `json:"event,omitempty"`
	Path          string `json:"path,omitempty"`
	Line          int    `json:"line,omitempty"`
	StartLine     int    `json:"start_line,omitempty"`
	Side          string `json:"side,omitempty"`
	ThreadID      string `json:"thread_id,omitempty"`
	ReviewID      int64  `json:"review_id,omitempty"`
	Justification string `json:"justification,omitempty"`

	Tag          string          `json:"tag,omitempty"`
	WorkflowName string          `json:"workflow_name,omitempty"`
	ToolName     string          `json:"tool_name,omitempty"`
	Ref          string          `json:"ref,omitempty"`
	Inputs       json.RawMessage `json:"inputs,omitempty"`
	RunID        int64           `json:"run_id,omitempty"`
	Conclusion   string          `json:"conclusion,omitempty"`
	Summary      string          `json:"summary,omitempty"`
	Text         string          `json:"text,omitempty"`
	Tool         string          `json:"tool,omitempty"`
}

// proposal is a saved entry in the recorder's terms, or one that a call is about to save.
type proposal struct {
	fields
	Type string `json:"type"`
	// held is set while the write waits for a later call, as a review does until it is submitted.
	// It is saved among the errors, so that the run reports it as lost if that call never comes.
	held bool
	// lost is set, in place of all else, for other work that the run is to report as lost.
	lost string
	// id is empty until the proposal is saved.
	id store.ID
	// changed and withdrawn are what the present call has done to it, and code is its new change.
	changed, withdrawn bool
	code               *store.Change
	// lenient lets the policy leave out a part, such as one label of a new issue, and keep the rest.
	lenient bool
}

const heldPrefix = "The agent began this write and never finished it: "

// standIn is the number or ID that the agent was given for what the proposal creates, or 0.
func (p *proposal) standIn() number { return max(p.TemporaryID, p.OutputID) }

func (p *proposal) target() place { return place{Repo: p.Repo, Number: p.Item} }

func text(value *string) string {
	if value == nil {
		return ""
	}
	return *value
}

// decodeEntry fails for an entry with more than the recorder understands, which is then left alone.
func decodeEntry(entry store.Entry, rules *policy.Policy, run *plan.Run) (proposal, bool) {
	p := proposal{id: entry.ID}
	if entry.Fault != "" {
		encoded, held := strings.CutPrefix(entry.Fault, heldPrefix)
		p.held = held
		if !held {
			p.lost = entry.Fault
		}
		return p, !held || json.Unmarshal([]byte(encoded), &p) == nil
	}
	rule := rules.Rule(entry.Type)
	if rule == nil {
		return p, false
	}
	tree := maps.Clone(entry.Fields)
	rename(tree, rule.Target.Field, "item_number")
	encoded, _ := json.Marshal(tree) // it was read from JSON
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&p.fields) != nil {
		return p, false
	}
	p.Type = rule.Name
	if p.Repo == "" {
		p.Repo = homeOf(rule, run)
	}
	if fixed, err := strconv.Atoi(string(rule.Common.Target)); p.Item == 0 && err == nil {
		p.Item = number(fixed)
	} else if p.Item == 0 && rule.Common.Target != "" {
		p.Item = number(run.Trigger.Number)
	}
	return p, true
}

// homeOf is the repository of a proposal that names none.
func homeOf(rule *policy.Rule, run *plan.Run) plan.Repo {
	switch {
	case rule.Common.TargetRepo != "":
		return plan.Repo(rule.Common.TargetRepo)
	case run.DefaultRepo != "":
		return plan.Repo(run.DefaultRepo)
	}
	return run.Repo
}

// edit is what saves the call's change to the proposal.
func (p *proposal) edit(rules *policy.Policy, run *plan.Run) store.Edit {
	switch {
	case p.withdrawn:
		return store.Edit{ID: p.id}
	case p.lost != "":
		return store.Edit{Lost: p.lost}
	case p.held:
		encoded, _ := json.Marshal(p) // every field encodes
		return store.Edit{ID: p.id, Lost: heldPrefix + string(encoded)}
	}
	var members map[string]json.RawMessage
	encoded, _ := json.Marshal(p.fields)
	_ = json.Unmarshal(encoded, &members)
	if rule := rules.Rule(p.Type); rule != nil {
		rename(members, "item_number", rule.Target.Field)
		// A dispatch's tool has a repository of its own, which may be another.
		if p.Repo.Is(homeOf(rule, run)) && p.ToolName == "" {
			delete(members, "repo")
		}
	}
	encoded, _ = json.Marshal(members)
	return store.Edit{ID: p.id, Type: p.Type, Fields: encoded, Code: p.code, Whole: !p.lenient}
}

func rename[V any](members map[string]V, from, to string) {
	if value, has := members[from]; has && to != "" {
		delete(members, from)
		members[to] = value
	}
}
