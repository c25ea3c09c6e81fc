package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// DataKeys are taken by every type that has a Markdown body, to which a proposal's data is added.
type DataKeys struct {
	Data         json.RawMessage `json:"data" alias:"data-schema" help:"Let a proposal carry a JSON object, posted under its body: true, a JSON Schema, or a map of field names to JSON types."`
	DataEnabled  bool            `json:"data-enabled" is:"compiled" help:"The same as data: true."`
	CollapseData bool            `json:"collapse-data" needs:"data" help:"Fold the data away under a heading."`
}

// Data is a rule's policy on the data field. It is nil where that is not allowed.
type Data struct {
	Schema    json.RawMessage
	Validator *shape.Validator
	Collapse  bool
}

// TakesData reports whether a type's proposals can carry data.
func TakesData(definition *output.Definition) bool {
	return definition.Footer && slices.ContainsFunc(definition.Fields().Keys, func(key shape.Key) bool {
		return key.Name == "body" && key.Text == shape.Markdown
	})
}

func (k DataKeys) compile() (*Data, error) {
	var keys map[string]json.RawMessage
	switch given := string(k.Data); {
	case given == "true", given == `"true"`, given == "" && k.DataEnabled:
		keys = map[string]json.RawMessage{"type": json.RawMessage(`"object"`)}
	case given == "", given == "null", given == "false", given == `"false"`, given == `""`:
		return nil, nil
	case json.Unmarshal(k.Data, &keys) != nil:
		return nil, errors.New("data must be true, false, a JSON Schema, or a map of field names to JSON types")
	}
	schema, err := json.Marshal(objectSchema(keys))
	if err != nil {
		return nil, err
	}
	validator, err := shape.Compile(schema)
	if err != nil {
		return nil, fmt.Errorf("data is no valid JSON Schema: %w", err)
	}
	return &Data{Schema: schema, Validator: validator, Collapse: k.CollapseData}, nil
}

// objectSchema spells out gh-aw's short forms: a bare map of fields, and a type's name for a field's schema.
func objectSchema(keys map[string]json.RawMessage) map[string]json.RawMessage {
	if string(keys["type"]) != `"object"` && keys["properties"] == nil {
		properties, _ := json.Marshal(keys) // they were decoded just now
		keys = map[string]json.RawMessage{
			"type": json.RawMessage(`"object"`), "properties": properties, "additionalProperties": json.RawMessage("false"),
		}
	}
	var properties map[string]json.RawMessage
	if json.Unmarshal(keys["properties"], &properties) != nil {
		return keys
	}
	for name, schema := range properties {
		if schema[0] == '"' {
			properties[name] = slices.Concat([]byte(`{"type":`), schema, []byte("}"))
		}
	}
	keys["properties"], _ = json.Marshal(properties)
	return keys
}
