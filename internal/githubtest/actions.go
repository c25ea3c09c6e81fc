package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"go.yaml.in/yaml/v3"
)

// RepoActions holds a repository's dispatches. Its workflows are the files in .github/workflows.
type RepoActions struct {
	Dispatches []*Dispatch `json:"dispatches"`
	// NoRunDetails refuses return_run_details, as an older server does.
	NoRunDetails bool `json:"no_run_details"`
	// ExecutingRun is the run that the results service belongs to. It defaults to RunID.
	ExecutingRun string `json:"executing_run"`
}

// Dispatch is a workflow_dispatch event, or with an EventType a repository_dispatch.
type Dispatch struct {
	Workflow  string                     `json:"workflow"`
	Ref       string                     `json:"ref"`
	EventType string                     `json:"event_type"`
	Inputs    map[string]json.RawMessage `json:"inputs"`
}

func init() {
	route("POST R/actions/workflows/{workflow}/dispatches", "actions=write", dispatchWorkflow)
	route("POST R/dispatches", "contents=write", func(q *request) reply {
		var body struct {
			EventType string                     `json:"event_type"`
			Payload   map[string]json.RawMessage `json:"client_payload"`
		}
		q.decode(&body)
		switch {
		case body.EventType == "" || len(body.EventType) > 100:
			return invalid("event_type", "invalid", "")
		case len(body.Payload) > 10:
			return refusal(http.StatusUnprocessableEntity, "No more than 10 properties are allowed")
		}
		q.repo.Dispatches = append(q.repo.Dispatches, &Dispatch{EventType: body.EventType, Inputs: body.Payload})
		return reply{status: http.StatusNoContent}
	})
}

func dispatchWorkflow(q *request) reply {
	var body struct {
		Ref     string                     `json:"ref"`
		Inputs  map[string]json.RawMessage `json:"inputs"`
		Details *bool                      `json:"return_run_details"`
	}
	q.decode(&body)
	file := q.workflowFile()
	content, exists := q.repo.Files[workflowFolder+file]
	switch {
	case !exists:
		return notFound()
	case body.Details != nil && q.repo.NoRunDetails:
		return refusal(http.StatusUnprocessableEntity, `Invalid request. "return_run_details" is not a permitted key.`)
	case !strings.Contains(content, "workflow_dispatch"):
		return refusal(http.StatusUnprocessableEntity, "Workflow does not have 'workflow_dispatch' trigger")
	case body.Ref == "" || strings.HasPrefix(body.Ref, "refs/pull/"):
		return refusal(http.StatusUnprocessableEntity, "No ref found for: "+body.Ref)
	}
	var workflow struct {
		On struct {
			Dispatch struct{ Inputs map[string]yaml.Node } `yaml:"workflow_dispatch"`
		}
	}
	_ = yaml.Unmarshal([]byte(content), &workflow) // the other forms of on have no inputs
	for name := range body.Inputs {
		if _, declared := workflow.On.Dispatch.Inputs[name]; !declared {
			return refusal(http.StatusUnprocessableEntity, fmt.Sprintf("Unexpected inputs provided: [%q]", name))
		}
	}
	q.repo.Dispatches = append(q.repo.Dispatches, &Dispatch{Workflow: file, Ref: body.Ref, Inputs: body.Inputs})
	if body.Details == nil || !*body.Details {
		return reply{status: http.StatusNoContent}
	}
	id := q.state.newID()
	run := fmt.Sprintf("%s/actions/runs/%d", q.repo.name, id)
	return ok(object{"workflow_run_id": id, "run_url": q.URL + "/repos/" + run, "html_url": q.WebURL + "/" + run})
}
