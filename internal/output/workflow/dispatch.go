package workflow

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/custom"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type depthKey struct {
	MaxDepth int `json:"max-dispatch-depth" default:"3" min:"1" help:"The longest chain of workflows that start each other. It stands in for the top-level key."`
}

func (k depthKey) check(self ghaw.Caller) error {
	if self.Depth > k.MaxDepth {
		return plan.Skip("max-dispatch-depth", "It would be dispatch number %d in a chain of workflows, and max-dispatch-depth is %d.",
			self.Depth, k.MaxDepth)
	}
	return nil
}

type workflowsKey struct {
	Workflows []string `json:"workflows" is:"required,shorthand" pattern:"^[^/\\\\]+$" help:"The workflows that the agent may choose from, by file name without the extension."`
}

func (k workflowsKey) check() error {
	if len(k.Workflows) == 0 {
		return errors.New("workflows is empty. List those that the agent may choose from")
	}
	return nil
}

type workflowFields struct {
	WorkflowName string `json:"workflow_name" max:"256" help:"The workflow. It can be left out if the policy lists only one."`
	// GitHub renders no input, and a workflow needs its URLs and paths whole.
	Inputs custom.Fields `json:"inputs" text:"code" help:"The workflow's inputs, by name."`
}

// choose gives the listed workflow that a proposal means.
func (k workflowsKey) choose(name string) (string, error) {
	switch list := strings.Join(k.Workflows, ", "); {
	case name == "" && len(k.Workflows) == 1:
		return k.Workflows[0], nil
	case name == "":
		return "", plan.Refuse("invalid-proposal", "The proposal must give workflow_name, one of: %s.", list)
	case !slices.Contains(k.Workflows, name):
		return "", plan.Refuse("workflow-not-allowed",
			"The proposal is for the workflow %q, and the policy lists only: %s. To allow it, add it to workflows.", name, list)
	}
	return name, nil
}

// withoutReserved leaves out the inputs that we set ourselves. With them an agent could choose the next run's target.
func withoutReserved(c output.Context, inputs custom.Fields, reserved ...string) custom.Fields {
	kept := custom.Fields{}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if plan.HasName(reserved, name) {
			c.Warn("The input %s was left out: it is not the agent's to set.", name)
		} else {
			kept[name] = inputs[name]
		}
	}
	return kept
}

// payload makes the dispatch wait for the items that its inputs cite.
func payload(c output.Context, inputs custom.Fields) op.Payload {
	cited := map[plan.TempID]bool{}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		value := inputs[name]
		whole, _ := plan.ParseTempID(ghaw.InputText(value))
		bare := whole != "" && strings.EqualFold(string(value), `"`+string(whole)+`"`)
		if bare {
			value = slices.Insert(slices.Clone(value), 1, '#')
		}
		for _, cite := range plan.CitePattern.FindAllString(string(value), output.MaxCites) {
			id := strings.ToLower(cite[1:])
			switch ref := c.Cited(cite); {
			case ref.Pending != "":
				inputs[name] = value
				// The two differ if the ID is that of a proposal which repeats another.
				cited[plan.TempID(id)], cited[ref.Pending] = true, true
			case !bare:
				c.Warn("The input %.100s cites #%s, which this run doesn't create. It is passed on as it is.", name, id)
			}
		}
	}
	payload := op.Payload{Inputs: inputs, Key: c.Key.Derive("dispatch")}
	for _, id := range slices.Sorted(maps.Keys(cited)) {
		payload.Cited = append(payload.Cited, plan.Ref{Pending: id})
	}
	return payload
}

// fitsDispatch checks GitHub's limits on the whole of what is sent.
func fitsDispatch(payload op.Payload, maxInputs int) error {
	const maxSize = 65535
	whole := payload.Render(func(id plan.TempID, _ bool) string { return "#" + string(id) })
	if len(whole) > maxInputs {
		return plan.Refuse("too-many-inputs",
			"The dispatch has %d inputs, counting those that are added to the agent's, and GitHub takes %d.", len(whole), maxInputs)
	}
	encoded, err := json.Marshal(whole)
	if len(encoded) > maxSize {
		return plan.Refuse("too-large", "The inputs come to %d bytes, and GitHub takes %d. Pass large data in an artifact.",
			len(encoded), maxSize)
	}
	return err
}
