package op

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Payload is what a dispatch carries.
type Payload struct {
	// Inputs may cite temporary IDs, as #aw_plan. Cited lists those that this run creates.
	Inputs map[string]json.RawMessage
	Cited  []plan.Ref
	// Context holds the inputs that describe the run, as opposed to the proposal.
	Context map[string]json.RawMessage
	// Key names the dispatch in the notes that are kept of it. It isn't sent.
	Key plan.Key
}

// Render gives all inputs, asking spell what to write for each cited ID, and saying whether that is the input's whole value.
// A reference needs no escaping in JSON.
func (p Payload) Render(spell func(id plan.TempID, whole bool) string) map[string]json.RawMessage {
	rendered := map[string]json.RawMessage{}
	for name, value := range p.Inputs {
		rendered[name] = plan.CitePattern.ReplaceAllFunc(value, func(cite []byte) []byte {
			id := plan.TempID(strings.ToLower(string(cite[1:])))
			if !slices.Contains(p.Cited, plan.Ref{Pending: id}) {
				return cite
			}
			return []byte(spell(id, len(value) == len(cite)+len(`""`)))
		})
	}
	maps.Copy(rendered, p.Context)
	return rendered
}

func (p Payload) describe(d plan.Description) plan.Description {
	d.Related = p.Cited
	d.Fields = plan.Fields(append(d.Fields,
		plan.Field{Name: "Inputs", Value: inputLines(p.Inputs), Format: plan.Code},
		plan.Field{Name: "Context", Value: inputLines(p.Context), Format: plan.Code, Incidental: true})...)
	return d
}

// inputLines has one line per input, in JSON, so that no name or value can pose as another.
func inputLines(inputs map[string]json.RawMessage) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		quoted, _ := json.Marshal(name) // a string always encodes
		lines = append(lines, string(quoted)+": "+string(inputs[name]))
	}
	return strings.Join(lines, "\n")
}

// DispatchWorkflow starts one workflow.
type DispatchWorkflow struct {
	Repo         plan.Repo
	File, GitRef string
	Payload
}

// Describe implements Op.
func (o DispatchWorkflow) Describe() plan.Description {
	return o.describe(plan.Description{Kind: "dispatch-workflow", Action: "Start a workflow in", Target: plan.Ref{Repo: o.Repo},
		Fields: []plan.Field{{Name: "Workflow", Value: o.File}, {Name: "Ref", Value: o.GitRef}}})
}

// DispatchEvent sends a repository_dispatch event.
type DispatchEvent struct {
	Repo plan.Repo
	Type string
	Payload
}

// Describe implements Op.
func (o DispatchEvent) Describe() plan.Description {
	return o.describe(plan.Description{Kind: "dispatch-event", Action: "Send an event to", Target: plan.Ref{Repo: o.Repo},
		Fields: []plan.Field{{Name: "Event type", Value: o.Type}}})
}
