package schema

import (
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// MakeStrict rewrites a schema for the kind of structured output in which every field is required and every object closed.
// An optional field may then be null, which the judgement reads as absent. One of a free form is left out.
func MakeStrict(schema *shape.Schema) error {
	inner := append([]*shape.Schema{schema.Items}, schema.AnyOf...)
	for _, name := range schema.Names() {
		field, required := schema.Properties[name], slices.Contains(schema.Required, name)
		switch {
		case freeForm(field) && required:
			return fmt.Errorf("the field %s is required and has a free form, which a strict schema can't describe. Leave out --strict",
				name)
		case freeForm(field):
			drop(schema, name)
			continue
		case !required:
			schema.Properties[name] = nullable(field)
		}
		inner = append(inner, field)
	}
	if schema.Properties != nil {
		schema.Required, schema.Additional = schema.Names(), closed
	}
	for _, part := range inner {
		if part == nil {
			continue
		}
		if err := MakeStrict(part); err != nil {
			return err
		}
	}
	return nil
}

func freeForm(schema *shape.Schema) bool {
	if schema.Items != nil {
		return freeForm(schema.Items)
	} else if schema.Verbatim != nil {
		return string(schema.Verbatim) == `{"type":"object"}`
	}
	return schema.AnyOf == nil && (schema.Type == "" || schema.Type == "object" && schema.Properties == nil)
}

func nullable(field *shape.Schema) *shape.Schema {
	either := &shape.Schema{Description: field.Description, AnyOf: []*shape.Schema{field, {Type: "null"}}}
	field.Description = ""
	return either
}
