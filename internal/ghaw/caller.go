package ghaw

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// CallerInput is the input in which gh-aw tells a workflow which run started it.
const CallerInput = "aw_context"

// Caller is the value of that input. It has no time and no attempt, so that a re-run hands on the same.
// gh-aw ignores one that holds a nested value.
type Caller struct {
	Repo           plan.Repo `json:"repo"`
	RunID          string    `json:"run_id"`
	WorkflowID     string    `json:"workflow_id"`
	EpisodeID      string    `json:"episode_id"`
	HopID          string    `json:"hop_id"`
	CallID         string    `json:"workflow_call_id"`
	ParentHopID    string    `json:"parent_hop_id"`
	OriginEvent    string    `json:"origin_event"`
	RootRepo       plan.Repo `json:"root_repo"`
	RootWorkflowID string    `json:"root_workflow_id"`
	RootRunID      string    `json:"root_run_id"`
	Actor          string    `json:"actor"`
	EventType      string    `json:"event_type"`
	ItemType       string    `json:"item_type"`
	ItemNumber     string    `json:"item_number"`
	CommentID      string    `json:"comment_id"`
	CommentNodeID  string    `json:"comment_node_id"`
	TriggerLabel   string    `json:"trigger_label,omitempty"`
	Deployment     string    `json:"deployment_state,omitempty"`
	Conclusion     string    `json:"workflow_run_conclusion,omitempty"`
	// Depth is our addition: the number of dispatches in the chain, this one included.
	Depth int `json:"dispatch_depth"`
}

type callerEvent struct {
	Inputs           map[string]json.RawMessage
	ClientPayload    map[string]json.RawMessage `json:"client_payload"`
	Comment, Review  struct{ ID json.Number }
	Label            struct{ Name string }
	DeploymentStatus struct{ State string }      `json:"deployment_status"`
	WorkflowRun      struct{ Conclusion string } `json:"workflow_run"`
}

// parent is the run that dispatched this one. Its Depth is 0 if there is none.
func (e callerEvent) parent() Caller {
	encoded := e.ClientPayload[CallerInput]
	if input := e.Inputs[CallerInput]; input != nil {
		encoded = input
	}
	var parent Caller
	_ = json.Unmarshal([]byte(InputText(encoded)), &parent) // most runs have none
	// gh-aw's own step passes no depth on, but shows whether there was a run before it.
	switch {
	case parent.ParentHopID != "":
		parent.Depth = max(parent.Depth, 2)
	case parent.RunID != "":
		parent.Depth = max(parent.Depth, 1)
	}
	const deepest = 1 << 20
	parent.Depth = min(max(parent.Depth, 0), deepest)
	return parent
}

// CallerOf describes the run to a workflow that it starts.
func CallerOf(run *plan.Run) Caller {
	var event callerEvent
	_ = json.Unmarshal(run.Event, &event) // outside a workflow there is none
	parent, hop := event.parent(), run.ID+"-1:"+run.WorkflowRef
	self := Caller{
		Repo: run.Repo, RunID: run.ID, WorkflowID: run.WorkflowRef, HopID: hop, CallID: hop, Depth: parent.Depth + 1,
		EpisodeID: cmp.Or(parent.EpisodeID, parent.HopID, parent.CallID, hop), ParentHopID: cmp.Or(parent.HopID, parent.CallID),
		OriginEvent: cmp.Or(parent.OriginEvent, parent.EventType, run.EventName), RootRepo: cmp.Or(parent.RootRepo, parent.Repo, run.Repo),
		RootWorkflowID: cmp.Or(parent.RootWorkflowID, parent.WorkflowID, run.WorkflowRef),
		RootRunID:      cmp.Or(parent.RootRunID, parent.RunID, run.ID),
		Actor:          run.Actor, EventType: run.EventName, CommentID: string(cmp.Or(event.Comment.ID, event.Review.ID)),
		CommentNodeID: run.Trigger.CommentNodeID,
		TriggerLabel:  event.Label.Name, Deployment: event.DeploymentStatus.State, Conclusion: event.WorkflowRun.Conclusion,
	}
	if trigger := run.Trigger; trigger.Number != 0 && trigger.Repo.Is(run.Repo) {
		self.ItemType, self.ItemNumber = strings.ReplaceAll(string(trigger.Kind), " ", "_"), strconv.Itoa(trigger.Number)
	}
	return self
}

// Encoded is the caller as JSON.
func (c Caller) Encoded() json.RawMessage {
	encoded, _ := json.Marshal(c) // strings and numbers always encode
	return encoded
}

// InputText is a value as a workflow's input: a string as it is, null as nothing, and anything else as JSON.
func InputText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// Quoted is text as a JSON string.
func Quoted(text string) json.RawMessage {
	encoded, _ := json.Marshal(text) // a string always encodes
	return encoded
}
