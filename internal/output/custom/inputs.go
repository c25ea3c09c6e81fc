package custom

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Input declares a value as a workflow_dispatch trigger does.
type Input struct {
	Description string        `json:"description" help:"What the value is for."`
	Required    bool          `json:"required" help:"Refuse a proposal that lacks it."`
	Default     output.Scalar `json:"default" help:"The value where a proposal gives none."`
	Type        string        `json:"type" enum:"string,boolean,number,choice,environment" help:"The sort of value. The default is string."`
	Options     []string      `json:"options" help:"The values of a choice."`
}

// ShapeOfInputs describes the declared inputs, whose strings are cleaned as text says.
func ShapeOfInputs(inputs map[string]Input, text shape.Text) (*shape.Shape, error) {
	fields := &shape.Shape{Kind: shape.Object}
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		input := inputs[name]
		key := shape.Key{
			Shape: &shape.Shape{Kind: shape.Scalar, Text: text}, Name: name, JSON: name, Help: input.Description,
			Default: string(input.Default),
		}
		switch input.Type {
		case "boolean":
			key.Kind = shape.Bool
		case "number":
			key.Kind = shape.Number
		case "choice":
			key.Kind, key.Enum = shape.String, input.Options
			if len(input.Options) == 0 {
				return nil, fmt.Errorf("the input %s is a choice, and lists no options", name)
			}
		}
		if input.Required {
			key.Flags = []string{"required"}
		}
		fields.Keys = append(fields.Keys, key)
	}
	return fields, nil
}

// FitInputs gives the values in the canonical form of the declared inputs, without those that aren't declared.
func FitInputs(c output.Context, declared *shape.Shape, given Fields) (Fields, error) {
	values := map[string]any{}
	for name, value := range given {
		values[name], _ = proposal.Decode(value) // it was decoded once already
	}
	var normalizer shape.Normalizer
	canonical := normalizer.Normalize(declared, values, "inputs")
	if len(normalizer.Unknown) > 0 {
		c.Warn("Inputs that the policy doesn't declare were left out: %.200s.", strings.Join(normalizer.Unknown, ", "))
	}
	if err := declared.Validate(canonical); err != nil {
		return nil, plan.Refuse("invalid-proposal", "The inputs don't fit those that the policy declares: %v.", err)
	}
	var fitted Fields
	err := shape.Fill(&fitted, canonical)
	return fitted, err
}
