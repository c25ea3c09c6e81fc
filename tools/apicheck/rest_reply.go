package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// checkRESTReply holds a success against the operation's description. The fake gives only the fields that clients read,
// so none is required. But each one that it gives must be described, or the product may rely on a field that GitHub lacks.
func checkRESTReply(operation *openapi3.Operation, r request) []error {
	if r.Status < http.StatusOK || r.Status >= http.StatusMultipleChoices {
		return nil
	}
	response := operation.Responses.Status(r.Status)
	if response == nil {
		return []error{fmt.Errorf("the status %d is not described", r.Status)}
	}
	var reply any
	if err := json.Unmarshal(r.Reply, &reply); err != nil {
		return []error{err}
	}
	content := response.Value.Content.Get("application/json")
	switch {
	case reply == nil:
		return nil
	case content == nil || content.Schema == nil:
		return []error{errors.New("the reply has a body, and none is described")}
	}
	return fit(content.Schema.Value, reply, "reply")
}

// fit lists the ways in which a value departs from the nearest of a schema's alternatives.
func fit(schema *openapi3.Schema, value any, path string) []error {
	var fewest []error
	for i, form := range alternatives(schema) {
		if faults := fitForm(form, value, path); i == 0 || distance(faults) < distance(fewest) {
			fewest = faults
		}
	}
	return fewest
}

// errKind marks a value of another JSON type, which is further off than any number of wrong fields.
var errKind = errors.New("is of the wrong type")

func distance(faults []error) int {
	if len(faults) == 1 && errors.Is(faults[0], errKind) {
		return 1 << 30
	}
	return len(faults)
}

// alternatives spells out oneOf, anyOf and allOf as plain schemas, of which a value must fit one.
func alternatives(schema *openapi3.Schema) []*openapi3.Schema {
	forms := []*openapi3.Schema{schema}
	var choices []*openapi3.Schema
	for _, choice := range slices.Concat(schema.OneOf, schema.AnyOf) {
		choices = append(choices, alternatives(choice.Value)...)
	}
	if len(choices) > 0 {
		forms = combine(forms, choices)
	}
	for _, part := range schema.AllOf {
		forms = combine(forms, alternatives(part.Value))
	}
	return forms
}

func combine(outer, inner []*openapi3.Schema) []*openapi3.Schema {
	var forms []*openapi3.Schema
	for _, a := range outer {
		for _, b := range inner {
			form := *b
			if b.Type == nil {
				form = *a
			}
			form.Nullable, form.Properties = a.Nullable || b.Nullable, openapi3.Schemas{}
			maps.Copy(form.Properties, a.Properties)
			maps.Copy(form.Properties, b.Properties)
			forms = append(forms, &form)
		}
	}
	return forms
}

func fitForm(form *openapi3.Schema, value any, path string) []error {
	var faults []error
	switch value := value.(type) {
	case map[string]any:
		if !form.Type.Permits(openapi3.TypeObject) {
			return []error{fmt.Errorf("%s %w", path, errKind)}
		}
		for name, member := range value {
			switch property := form.Properties[name]; {
			case property != nil:
				faults = append(faults, within(fit(property.Value, member, path+"."+name))...)
			case len(form.Properties) > 0:
				faults = append(faults, fmt.Errorf("%s.%s is not described", path, name))
			}
		}
	case []any:
		if !form.Type.Permits(openapi3.TypeArray) {
			return []error{fmt.Errorf("%s %w", path, errKind)}
		}
		for _, entry := range value {
			if form.Items != nil {
				faults = append(faults, within(fit(form.Items.Value, entry, path+"[]"))...)
			}
		}
	default:
		plain := openapi3.Schema{Type: form.Type, Enum: form.Enum, Nullable: form.Nullable || form.Type == nil}
		if form.Format == "date-time" {
			plain.Format = form.Format
		}
		if err := plain.VisitJSON(value); err != nil {
			reason, _, _ := strings.Cut(err.Error(), "\n")
			return []error{fmt.Errorf("%s is %#.40v: %s", path, value, reason)}
		}
	}
	return faults
}

// within makes the faults of a member count as one each for the value around it.
func within(faults []error) []error {
	for i, fault := range faults {
		faults[i] = errors.New(fault.Error())
	}
	return faults
}
