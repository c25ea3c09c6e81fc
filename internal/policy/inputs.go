package policy

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

// switchInput is an input that the event spells "true" or "false". The runner's inputs context makes a boolean of
// it if it was declared as one, and the event doesn't say. So it counts as a boolean, and beside text as text.
type switchInput bool

// hiddenInput stands for an input whose value we can't know.
type hiddenInput string

func (e evaluator) inputs(event any) map[string]any {
	values := map[string]any{}
	given, _ := member(event, "inputs").(map[string]any)
	for name, value := range given {
		values[name] = value
		if value == "true" || value == "false" {
			values[name] = switchInput(value == "true")
		}
	}
	for _, name := range e.calledWith {
		if _, has := given[name]; !has {
			values[name] = hiddenInput(name)
		}
	}
	return values
}

// known refuses a hidden input. Taken as empty, it could make a staged run a live one.
func known(value any, err error) (any, error) {
	if name, hidden := value.(hiddenInput); hidden {
		return nil, fmt.Errorf("inputs.%s may come from a calling workflow, whose values an action can't see. %s", name, passThroughEnv)
	}
	return value, err
}

func besideText(value, other any) any {
	_, isSwitch := value.(switchInput)
	if _, isText := other.(string); isSwitch && isText {
		return asText(value)
	}
	return value
}

// callInputs names the inputs that a workflow declares under workflow_call.
func callInputs(workflow *yaml.Node) []string {
	var names []string
	for _, input := range (yamlnode.Entry{Value: workflow}).At("on", "workflow_call", "inputs").Entries() {
		names = append(names, input.Key.Value)
	}
	return names
}
