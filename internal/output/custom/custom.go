// Package custom holds the output types that a policy defines for itself.
package custom

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Type declares data that is checked, cleaned and handed to later steps.
type Type struct {
	Description string          `json:"description" help:"What the data is for. The agent sees it."`
	Max         int             `json:"max" default:"1" min:"-1" help:"The most proposals of this type in one run. -1 sets no limit."`
	Staged      bool            `json:"staged" help:"Preview this type, and hand nothing on."`
	Schema      json.RawMessage `json:"schema" is:"required" help:"A JSON Schema for the proposal's fields: an object with properties."`
}

// Fields are a proposal's fields, where the policy and not a struct says what they are.
type Fields map[string]json.RawMessage

// Define makes the type.
func (t Type) Define(name string) (*output.Definition, error) {
	validator, err := shape.Compile(t.Schema)
	if err != nil {
		return nil, fmt.Errorf("schema is no valid JSON Schema: %w", err)
	}
	fields, err := fieldsOfSchema(t.Schema)
	if err != nil {
		return nil, err
	}
	return defineWith(fields, output.Spec[output.None, Fields]{
		Type: output.Type{Name: name, Help: cmp.Or(t.Description, "Hand data to later steps."), Max: t.Max},
		Plan: func(_ context.Context, c output.Context, _ output.None, f Fields) (output.Steps, error) {
			// Structured output fills every optional field, with null.
			for _, key := range fields.Keys {
				if string(f[key.Name]) == "null" && !key.Is("required") {
					delete(f, key.Name)
				}
			}
			var err error
			if c.Fields, err = json.Marshal(f); err != nil {
				return nil, err
			}
			// The cleaned value is the one checked, since later steps rely on the schema.
			if err := validator.ValidateJSON(c.Fields); err != nil {
				return nil, plan.Refuse("invalid-proposal", "The proposal doesn't fit the schema of %s: %v.%s", name, err, cleaningHint(c))
			}
			c.Record("Handed on in the step output custom_" + name + ".")
			return nil, nil
		},
		Outputs: func(_ output.None, _ *plan.Run, items []plan.Item) map[string]string {
			list, _ := json.Marshal(output.RecordedData(items)) // it was JSON already
			return map[string]string{"custom_" + name: string(list)}
		},
	}), nil
}

func cleaningHint(c output.Context) string {
	if !c.TextChanged() {
		return ""
	}
	return " Its text was cleaned as Markdown first. To keep a string as it is, give it contentMediaType: text/plain in the schema."
}

func defineWith(fields *shape.Shape, spec output.Spec[output.None, Fields]) *output.Definition {
	definition := output.Define(&spec)
	definition.Fields = func() *shape.Shape { return fields }
	return definition
}

// outline is the part of a JSON Schema that says where text is, and of what sort.
type outline struct {
	Description      string
	Properties       map[string]json.RawMessage
	Required         []string
	Items            json.RawMessage
	Enum, Const      json.RawMessage
	ContentMediaType string
}

func outlineOf(schema json.RawMessage) outline {
	var o outline
	_ = json.Unmarshal(schema, &o) // a schema may also be true or false, which says nothing of text
	return o
}

func fieldsOfSchema(schema json.RawMessage) (*shape.Shape, error) {
	top := outlineOf(schema)
	if len(top.Properties) == 0 {
		return nil, errors.New("schema must describe an object, and list its fields under properties")
	}
	if top.Properties["type"] != nil {
		return nil, errors.New(`schema has a property named "type", which a proposal uses for its output type. Rename it`)
	}
	for _, name := range top.Required {
		if top.Properties[name] == nil {
			return nil, fmt.Errorf("schema requires %q, which is not among its properties", name)
		}
	}
	return &shape.Shape{Kind: shape.Object, Keys: top.shape().Keys}, nil
}

// shape takes any value as it is, and leaves judging it to the schema itself.
// Strings are Markdown, unless the schema lists their values or gives them another media type.
func (o outline) shape() *shape.Shape {
	s := &shape.Shape{Kind: shape.JSON, Text: shape.Markdown}
	if o.Enum != nil || o.Const != nil || o.ContentMediaType != "" && o.ContentMediaType != "text/markdown" {
		s.Text = shape.Code
	}
	for _, name := range slices.Sorted(maps.Keys(o.Properties)) {
		property := outlineOf(o.Properties[name])
		key := shape.Key{Shape: property.shape(), Name: name, JSON: name, Help: property.Description}
		if slices.Contains(o.Required, name) {
			key.Flags = []string{"required"}
		}
		s.Keys = append(s.Keys, key)
	}
	s.Elem = anyMarkdown()
	if o.Items != nil {
		s.Elem = outlineOf(o.Items).shape()
	}
	return s
}

func anyMarkdown() *shape.Shape { return &shape.Shape{Kind: shape.JSON, Text: shape.Markdown} }
