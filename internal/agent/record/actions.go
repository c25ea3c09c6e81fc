package record

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
)

// patchRelease takes the whole body, since gh repeats members that it doesn't change.
func (c *call) patchRelease(ctx context.Context, in object) (object, error) {
	var release object
	if err := c.github.LookUp(ctx, fmt.Sprintf("/repos/%s/releases/%d", c.repo, c.id), &release); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(in)) {
		if name != "body" && !reflect.DeepEqual(in[name], release[name]) {
			return nil, noType("changing a release's %.100s", name)
		}
	}
	body, given := in["body"].(string)
	if !given {
		return release, nil
	}
	const updateRelease = "update_release"
	tag, _ := release["tag_name"].(string)
	p := c.last(func(p *proposal) bool { return p.Type == updateRelease && p.Repo.Is(c.repo) && p.Tag == tag })
	if p == nil {
		p = c.add(updateRelease, fields{Repo: c.repo, Tag: tag})
	}
	present, _ := release["body"].(string)
	release["body"] = body
	return release, c.setBody(p, present, body)
}

type dispatchBody struct {
	Ref    string
	Inputs json.RawMessage
	// There is no run to tell of yet. Clients take the empty reply that older servers give.
	ReturnRunDetails bool `json:"return_run_details"`
}

func (c *call) dispatchWorkflow(ctx context.Context, in dispatchBody) (object, error) {
	const dispatchWorkflow = "dispatch_workflow"
	workflow := struct{ Path string }{c.name}
	if id := parseNumber(c.name); id != 0 {
		if err := c.github.LookUp(ctx, fmt.Sprintf("/repos/%s/actions/workflows/%d", c.repo, id), &workflow); err != nil {
			return nil, err
		}
	}
	// A policy names a workflow with its extension, or without.
	var options struct{ Workflows []string }
	c.readOptions(dispatchWorkflow, &options)
	name := path.Base(workflow.Path)
	if !slices.Contains(options.Workflows, name) {
		name = strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".lock")
	}
	c.add(dispatchWorkflow, fields{Repo: c.repo, WorkflowName: name, Ref: in.Ref, Inputs: c.citeJSON(in.Inputs)})
	return object{}, nil
}

// citeJSON is cite for the strings in a payload. One that is just a stand-in's number becomes its citation too.
func (c *call) citeJSON(payload json.RawMessage) json.RawMessage {
	var members map[string]json.RawMessage
	if json.Unmarshal(payload, &members) != nil || len(members) == 0 {
		return payload
	}
	for name, member := range members {
		value := string(member)
		if json.Unmarshal(member, &value) != nil && parseNumber(value) == 0 {
			members[name] = c.citeJSON(member)
		} else if cited := c.cite(value); cited != value {
			members[name], _ = json.Marshal(cited) // a string always encodes
		}
	}
	payload, _ = json.Marshal(members) // it was read from JSON
	return payload
}

type eventBody struct {
	EventType string          `json:"event_type"`
	Payload   json.RawMessage `json:"client_payload"`
}

func (c *call) dispatchEvent(_ context.Context, in eventBody) (object, error) {
	const dispatchRepository = "dispatch_repository"
	var options struct {
		Tools map[string]struct {
			EventType  string `json:"event_type"`
			Repository string
		}
	}
	c.readOptions(dispatchRepository, &options)
	chosen := ""
	var events []string
	for _, name := range slices.Sorted(maps.Keys(options.Tools)) {
		tool := options.Tools[name]
		events = with(events, []string{tool.EventType})
		if tool.EventType == in.EventType && (chosen == "" || strings.EqualFold(tool.Repository, string(c.repo))) {
			chosen = name
		}
	}
	if chosen == "" && len(events) > 0 {
		return nil, refuse("The event's type is %.100q, and the policy allows only: %s.", in.EventType, strings.Join(events, ", "))
	}
	c.add(dispatchRepository, fields{Repo: c.repo, ToolName: chosen, Inputs: c.citeJSON(in.Payload)})
	return object{}, nil
}

func (c *call) approveRun(context.Context, none) (object, error) {
	c.add("approve_workflow_run", fields{Repo: c.repo, RunID: int64(c.id)})
	return object{}, nil
}

// checkRunBody's name and commit are the policy's and the run's to choose.
type checkRunBody struct {
	Name, Status, Conclusion string
	HeadSHA                  string `json:"head_sha"`
	StartedAt                string `json:"started_at"`
	CompletedAt              string `json:"completed_at"`
	Output                   struct{ Title, Summary, Text string }
}

func (c *call) postCheckRun(_ context.Context, in checkRunBody) (object, error) {
	if in.Conclusion == "" {
		return nil, noType("a check run that isn't completed")
	}
	f := fields{Repo: c.repo, Conclusion: in.Conclusion, Summary: c.cite(in.Output.Summary), Text: c.cite(in.Output.Text)}
	if in.Output.Title != "" {
		f.Title = &in.Output.Title
	}
	id := c.create("create_check_run", f).standIn()
	return object{"id": int64(id), "name": in.Name, "head_sha": in.HeadSHA, "status": "completed", "conclusion": in.Conclusion}, nil
}
