package custom

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Job declares a type that a job of the user's own carries out. That job reads the agent's output itself.
type Job struct {
	Description string           `json:"description" help:"What the job does. The agent sees it."`
	Max         int              `json:"max" default:"1" min:"-1" help:"The most proposals of this type in one run. -1 sets no limit."`
	Inputs      map[string]Input `json:"inputs" help:"The proposal's fields, by name. Without it, any are taken."`

	Name           json.RawMessage `json:"name,omitempty" is:"elsewhere" help:"The job's name."`
	RunsOn         json.RawMessage `json:"runs-on,omitempty" is:"elsewhere" alias:"runner" help:"The job's runner."`
	If             json.RawMessage `json:"if,omitempty" is:"elsewhere" help:"The job's condition."`
	Needs          json.RawMessage `json:"needs,omitempty" is:"elsewhere" help:"The jobs that it waits for."`
	Steps          json.RawMessage `json:"steps,omitempty" is:"elsewhere" help:"The job's steps."`
	Env            json.RawMessage `json:"env,omitempty" is:"elsewhere" help:"The job's variables."`
	Permissions    json.RawMessage `json:"permissions,omitempty" is:"elsewhere" help:"The job's permissions."`
	TimeoutMinutes json.RawMessage `json:"timeout-minutes,omitempty" is:"elsewhere" help:"The job's time limit."`
	Token          json.RawMessage `json:"github-token,omitempty" is:"elsewhere" help:"The job's token."`
	Output         json.RawMessage `json:"output,omitempty" is:"elsewhere" alias:"agent-output" help:"What the agent is told after a call."`
	Artifacts      json.RawMessage `json:"artifacts,omitempty" is:"elsewhere" help:"The agent's files that the job needs."`
}

// Define makes the type.
func (j Job) Define(name string) (*output.Definition, error) {
	fields, err := declaredOrAny(j.Inputs)
	return defineWith(fields, output.Spec[output.None, Fields]{
		Type: output.Type{Name: name, Help: cmp.Or(j.Description, "Ask the job of this name to run."), Max: j.Max, Delegated: true},
		Plan: func(_ context.Context, c output.Context, _ output.None, _ Fields) (output.Steps, error) {
			c.Record("Left to the job " + name + ".")
			return nil, nil
		},
	}), err
}

// Action declares a type whose fields become the inputs of a later step.
type Action struct {
	Description string           `json:"description" help:"What the action does. The agent sees it."`
	Inputs      map[string]Input `json:"inputs" help:"The proposal's fields, by name. Without it, any are taken."`

	Uses json.RawMessage `json:"uses,omitempty" is:"elsewhere" help:"The action that the later step runs."`
	Env  json.RawMessage `json:"env,omitempty" is:"elsewhere" help:"That step's variables."`
}

// Define makes the type.
func (a Action) Define(name string) (*output.Definition, error) {
	stepOutput := "action_" + name + "_payload"
	fields, err := declaredOrAny(a.Inputs)
	return defineWith(fields, output.Spec[output.None, Fields]{
		Type: output.Type{Name: name, Help: cmp.Or(a.Description, "Ask a later step to run an action."), Max: 1},
		Plan: func(_ context.Context, c output.Context, _ output.None, _ Fields) (output.Steps, error) {
			c.Record("Handed on in the step output " + stepOutput + ".")
			return nil, nil
		},
		Outputs: func(_ output.None, _ *plan.Run, items []plan.Item) map[string]string {
			if data := output.RecordedData(items); len(data) > 0 {
				return map[string]string{stepOutput: string(data[0])}
			}
			return nil
		},
	}), err
}

func declaredOrAny(inputs map[string]Input) (*shape.Shape, error) {
	if len(inputs) > 0 {
		return ShapeOfInputs(inputs, shape.Markdown)
	}
	// The later step may well have an input named repo, which the engine must then leave to it.
	repo := shape.Key{Shape: anyMarkdown(), Name: "repo", JSON: "repo", Flags: []string{"internal"}}
	return &shape.Shape{Kind: shape.Object, Keys: []shape.Key{repo}, Elem: anyMarkdown()}, nil
}
