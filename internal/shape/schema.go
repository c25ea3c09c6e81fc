package shape

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// ItemPattern matches the text of an Item: a positive number or a temporary ID.
const ItemPattern = `^([1-9][0-9]{0,8}|` + plan.TempIDGrammar + `)$`

// Schema is the part of JSON Schema that shapes need.
type Schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"-"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Minimum     *int               `json:"minimum,omitempty"`
	Maximum     *int               `json:"maximum,omitempty"`
	MinLength   *int               `json:"minLength,omitempty"`
	MaxLength   *int               `json:"maxLength,omitempty"`
	MaxItems    int                `json:"maxItems,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"-"`
	Patterned   map[string]*Schema `json:"patternProperties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	AnyOf       []*Schema          `json:"anyOf,omitempty"`
	// Additional is false, or the schema of a map's values.
	Additional json.RawMessage    `json:"additionalProperties,omitempty"`
	Defs       map[string]*Schema `json:"$defs,omitempty"`

	// OtherTypes are accepted beside Type.
	OtherTypes []string `json:"-"`
	// Order lists the properties that come first. A model writes fields in the order that it sees them.
	Order []string `json:"-"`
	// Verbatim is a schema that a user wrote. It stands in for all of the above.
	Verbatim json.RawMessage `json:"-"`
}

// Names lists the properties, in order.
func (s *Schema) Names() []string {
	names := slices.DeleteFunc(slices.Clone(s.Order), func(name string) bool { return s.Properties[name] == nil })
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if !slices.Contains(s.Order, name) {
			names = append(names, name)
		}
	}
	return names
}

// MarshalJSON implements json.Marshaler.
func (s *Schema) MarshalJSON() ([]byte, error) {
	if s.Verbatim != nil {
		return s.Verbatim, nil
	}
	type keywords Schema
	whole := struct {
		Type any `json:"type,omitempty"`
		*keywords
		Properties json.RawMessage `json:"properties,omitempty"`
	}{keywords: (*keywords)(s)}
	if len(s.OtherTypes) > 0 {
		whole.Type = append([]string{s.Type}, s.OtherTypes...)
	} else if s.Type != "" {
		whole.Type = s.Type
	}
	if s.Properties != nil {
		var members []string
		for _, name := range s.Names() {
			quoted, _ := json.Marshal(name) // a string always encodes
			members = append(members, string(quoted)+":"+string(s.Properties[name].JSON()))
		}
		whole.Properties = json.RawMessage("{" + strings.Join(members, ",") + "}")
	}
	return json.Marshal(whole)
}

// JSON encodes the schema.
func (s *Schema) JSON() json.RawMessage {
	encoded, err := json.Marshal(s)
	if err != nil {
		panic(err) // a Schema holds nothing that can't be encoded
	}
	return encoded
}

// Schema describes the shape's values in their canonical form, as Normalize leaves them.
func (s *Shape) Schema() *Schema {
	switch s.Kind {
	case List:
		return &Schema{Type: "array", Items: s.Elem.Schema(), MaxItems: s.MaxItems}
	case Map:
		return &Schema{Type: "object", Additional: s.Elem.Schema().JSON()}
	case Object:
		schema := &Schema{Type: "object", Properties: map[string]*Schema{}, Additional: json.RawMessage("false")}
		if s.Elem != nil {
			schema.Additional = s.Elem.Schema().JSON()
		}
		for _, key := range s.Keys {
			property := key.Schema()
			property.Description = key.Help
			schema.Properties[key.Name], schema.Order = property, append(schema.Order, key.Name)
			if key.Is("required") {
				schema.Required = append(schema.Required, key.Name)
			}
		}
		return schema
	case JSON:
		return &Schema{}
	case Bool:
		return &Schema{Type: "boolean"}
	case Int, Duration:
		return &Schema{Type: "integer", Minimum: s.Min, Maximum: s.Max}
	case Number:
		return &Schema{Type: "number", Minimum: s.Min, Maximum: s.Max}
	case Item:
		return &Schema{Type: "string", Pattern: ItemPattern}
	default:
		return &Schema{Type: "string", Enum: s.Enum, Pattern: s.Pattern, MinLength: s.Min, MaxLength: s.Max}
	}
}

// Validate checks a normalized value. The schema is compiled when it is first needed.
func (s *Shape) Validate(tree any) error {
	s.compile.Do(func() {
		var err error
		// Shapes need nothing newer, and checking a schema against this draft takes a fraction of the time.
		if s.validator, err = compile(s.Schema().JSON(), jsonschema.Draft7); err != nil {
			panic(err) // a struct's tags are wrong
		}
	})
	return s.validator.Validate(tree)
}

// Validator checks values against a JSON Schema.
type Validator struct{ compiled *jsonschema.Schema }

// Compile reads a JSON Schema. It never loads an outside reference.
func Compile(schema json.RawMessage) (*Validator, error) {
	return compile(schema, jsonschema.Draft2020)
}

func compile(schema json.RawMessage, defaultDraft *jsonschema.Draft) (*Validator, error) {
	// An absolute ID keeps the working directory out of error messages.
	const id = "urn:safe-outputs:schema"
	compiler := jsonschema.NewCompiler()
	compiler.Draft, compiler.AssertFormat = defaultDraft, true
	compiler.LoadURL = func(url string) (io.ReadCloser, error) {
		return nil, fmt.Errorf("it refers to %s, and a schema may load nothing from outside", url)
	}
	if err := compiler.AddResource(id, bytes.NewReader(schema)); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile(id)
	if schemaErr, ok := errors.AsType[*jsonschema.SchemaError](err); ok {
		return nil, explain(schemaErr.Err)
	}
	return &Validator{compiled}, err
}

// Validate checks a tree of JSON values. The error names each field that is wrong.
func (v *Validator) Validate(tree any) error { return explain(v.compiled.Validate(tree)) }

// ValidateJSON checks an encoded value.
func (v *Validator) ValidateJSON(encoded json.RawMessage) error {
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return err
	}
	return v.Validate(tree)
}

func explain(err error) error {
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	const shown = 5
	faults := leaves(invalid, nil)
	slices.Sort(faults)
	faults = slices.Compact(faults)
	if len(faults) > shown {
		faults = append(faults[:shown], fmt.Sprintf("and %d more", len(faults)-shown))
	}
	return errors.New(strings.Join(faults, "; "))
}

func leaves(err *jsonschema.ValidationError, faults []string) []string {
	for _, cause := range err.Causes {
		faults = leaves(cause, faults)
	}
	if len(err.Causes) > 0 {
		return faults
	}
	message := strings.Replace(err.Message, "does not match pattern '"+ItemPattern+"'",
		"expected a number such as 7, or a temporary ID such as aw_plan", 1)
	if field := strings.TrimPrefix(err.InstanceLocation, "/"); field != "" {
		message = field + ": " + message
	}
	return append(faults, message)
}
