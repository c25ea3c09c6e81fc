package runner

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// fields is an object whose keys its sender chose, so any of them may hold anything.
type fields map[string]json.RawMessage

// text is the first of the named values that isn't empty: a string's content, or else JSON.
func (f fields) text(names ...string) string {
	for _, name := range names {
		var value string
		if json.Unmarshal(f[name], &value) != nil {
			value = string(f[name])
		}
		value = strings.TrimSpace(value)
		if value != "" {
			return value
		}
	}
	return ""
}

// relayed is an event that a dispatch passes on.
type relayed struct {
	payload
	Repository struct {
		FullName string `json:"full_name"`
		Name     string `json:"name"`
		Owner    user   `json:"owner"`
	} `json:"repository"`
}

// readDispatch finds the event that a dispatch relays: a whole payload, or else gh-aw's summary of one, aw_context.
// Its sender can't make anyone a participant.
func readDispatch(content []byte, home plan.Repo) (payload, plan.Trigger, error) {
	var dispatch struct {
		Action string          `json:"action"`
		Inputs fields          `json:"inputs"`
		Client json.RawMessage `json:"client_payload"`
	}
	if err := json.Unmarshal(content, &dispatch); err != nil {
		return payload{}, plan.Trigger{}, fmt.Errorf("the event in GITHUB_EVENT_PATH can't be read: %w", err)
	}
	inputs := dispatch.Inputs
	name, body := inputs.text("event_name", "eventName"), []byte(inputs.text("event_payload", "eventPayload"))
	if json.Unmarshal(dispatch.Client, &inputs) == nil {
		name, body = dispatch.Action, dispatch.Client
	}
	var context fields
	if err := json.Unmarshal([]byte(cmp.Or(inputs.text("aw_context", "awContext"), "{}")), &context); err != nil {
		return payload{}, plan.Trigger{}, fmt.Errorf("the dispatch's aw_context must be a JSON object, or empty: %w", err)
	}

	var event relayed
	if json.Unmarshal(body, &event) != nil || cmp.Or(event.Issue, event.PullRequest, event.Discussion) == nil {
		// Any other payload is the workflow's own business.
		event = relayed{payload: context.summarised()}
	}
	trigger := event.trigger(cmp.Or(name, context.text("event_type")), home)
	trigger.Participants = nil
	if trigger.Number == 0 {
		return payload{}, plan.Trigger{}, nil
	}
	repository := event.Repository
	if repository.Owner.Login != "" && repository.Name != "" {
		repository.FullName = repository.Owner.Login + "/" + repository.Name
	}
	var err error
	named := cmp.Or(inputs.text("event_repo", "eventRepo", "target_repo", "targetRepo"), repository.FullName, context.text("repo"),
		string(home))
	if trigger.Repo, err = plan.ParseRepo(named); err != nil {
		err = fmt.Errorf("the event that the dispatch relays has no valid repository: %w", err)
	}
	return event.payload, trigger, err
}

// summarised is the payload that an aw_context stands for.
func (f fields) summarised() payload {
	var event payload
	number, err := strconv.Atoi(f.text("item_number"))
	if err != nil {
		return event
	}
	switch subject := (&item{Number: number}); f.text("item_type") {
	case "issue":
		event.Issue = subject
	case "pull_request":
		event.PullRequest = subject
	case "discussion":
		event.Discussion = subject
	}
	event.Comment.ID, _ = strconv.ParseInt(f.text("comment_id"), 10, 64) // most events have no comment
	event.Comment.NodeID = f.text("comment_node_id")
	return event
}
