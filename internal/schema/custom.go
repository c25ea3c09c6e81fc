package schema

import (
	"bytes"
	"encoding/json"

	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// embedFields gives each field of a custom type the schema that the policy wrote for it.
// Rules across fields are left to the judgement: few agents take them at the top of a tool's schema.
func embedFields(schema *shape.Schema, name string, declared json.RawMessage) {
	var whole struct{ Properties map[string]json.RawMessage }
	_ = json.Unmarshal(embed(schema, name, declared).Verbatim, &whole) // the loader has checked it
	for field, own := range whole.Properties {
		schema.Properties[field] = &shape.Schema{Verbatim: own}
	}
}

// embed readies a user's schema for a place under root. References start at the root, so if it has any,
// a copy goes under the root's $defs, and they point there.
func embed(root *shape.Schema, name string, declared json.RawMessage) *shape.Schema {
	moved := bytes.ReplaceAll(declared, []byte(`"$ref":"#`), []byte(`"$ref":"#/$defs/`+name))
	var keywords map[string]json.RawMessage
	_ = json.Unmarshal(moved, &keywords) // the loader has checked it
	delete(keywords, "$id")
	delete(keywords, "$schema")
	encoded, _ := json.Marshal(keywords) // it was JSON already
	embedded := &shape.Schema{Verbatim: encoded}
	if !bytes.Equal(moved, declared) {
		root.Defs = map[string]*shape.Schema{name: embedded}
	}
	return embedded
}
