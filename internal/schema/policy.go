// Package schema derives JSON Schemas from the catalogue: of policy files for editors, and of a policy's proposals for agents.
// They guide whoever writes the file. Only the loader and the judgement decide what is accepted.
package schema

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

var closed = json.RawMessage("false")

// PolicyFile describes a hand-written policy, bare or under safe-outputs.
func PolicyFile() *shape.Schema {
	root := keysSchema(policy.SettingKeys())
	root.Dialect, root.Title = "https://json-schema.org/draft/2020-12/schema", "safe-outputs policy"
	root.Defs = map[string]*shape.Schema{}
	var otherNames []string
	for _, definition := range output.All() {
		if definition.Internal {
			continue
		}
		root.Properties[definition.Key()] = typeSchema(definition, root.Defs)
		otherNames = append(otherNames, otherSpellings(definition.Key(), definition.Aliases)...)
	}
	root.Patterned[oneOf(otherNames)] = &shape.Schema{}
	root.Properties["safe-outputs"] = &shape.Schema{
		Description: "The policy, as a workflow's frontmatter has it.", AnyOf: []*shape.Schema{{Ref: "#"}, {Type: "null"}},
	}
	return root
}

// typeSchema describes the value of a type's key. The keys that types share go into defs.
func typeSchema(definition *output.Definition, defs map[string]*shape.Schema) *shape.Schema {
	own, shared := policy.TypeKeys(definition)
	schema := keysSchema(slices.Concat(own, shared))
	for _, key := range shared {
		if property := schema.Properties[key.Name]; property != nil {
			defs[key.Name], schema.Properties[key.Name] = property, &shape.Schema{Ref: "#/$defs/" + key.Name}
		}
	}
	schema.OtherTypes = []string{"boolean", "null"}
	if key, has := definition.Options().Shorthand(); has {
		schema = &shape.Schema{AnyOf: []*shape.Schema{schema, valueSchema(key.Shape)}}
	}
	schema.Description = definition.Help
	return schema
}

// keysSchema offers each key under its usual name. Its other names are let through, for the loader to check.
func keysSchema(keys []shape.Key) *shape.Schema {
	schema := &shape.Schema{
		Type: "object", Properties: map[string]*shape.Schema{}, Patterned: map[string]*shape.Schema{}, Additional: closed,
	}
	var otherNames []string
	for _, key := range keys {
		name := shape.Kebab(key.Name)
		switch {
		case key.Is(policy.FlagUnsupported), key.Is(policy.FlagElsewhere), key.Is("compiled"):
			continue
		case policy.EmptyRemedy(key) != "" && !key.Is("null-true"):
			schema.Properties[name] = valueSchema(key.Shape)
			schema.Properties[name].OtherTypes = slices.DeleteFunc(schema.Properties[name].OtherTypes, func(t string) bool {
				return t == "null"
			})
		default:
			schema.Properties[name] = valueSchema(key.Shape)
		}
		if key.Is(policy.FlagOrList) {
			one := schema.Properties[name]
			schema.Properties[name] = &shape.Schema{AnyOf: []*shape.Schema{one, {Type: "array", Items: one}}}
		}
		schema.Properties[name].Description = key.Help
		schema.Order, otherNames = append(schema.Order, name), append(otherNames, otherSpellings(name, key.Aliases)...)
	}
	if len(otherNames) > 0 {
		schema.Patterned[oneOf(otherNames)] = &shape.Schema{}
	}
	return schema
}

func otherSpellings(name string, aliases []string) []string {
	names := []string{shape.Snake(name)}
	for _, alias := range aliases {
		names = append(names, shape.Kebab(alias), shape.Snake(alias))
	}
	return slices.DeleteFunc(slices.Compact(names), func(other string) bool { return other == name })
}

func oneOf(names []string) string { return "^(" + strings.Join(names, "|") + ")$" }

// orExpression matches text of a form, empty text, which means the default, and text with an expression.
func orExpression(form string) string { return `^(` + form + `)?$|\$\{\{` }

func valueSchema(s *shape.Shape) *shape.Schema {
	text := []string{"string", "null"}
	switch s.Kind {
	case shape.JSON:
		return &shape.Schema{}
	case shape.Object:
		schema := keysSchema(s.Keys)
		schema.OtherTypes, schema.Pattern = text, orExpression("")
		if key, has := s.Shorthand(); has {
			return &shape.Schema{AnyOf: []*shape.Schema{schema, valueSchema(key.Shape)}}
		}
		return schema
	case shape.Map:
		return &shape.Schema{Type: "object", OtherTypes: text, Pattern: orExpression(""), Additional: valueSchema(s.Elem).JSON()}
	case shape.List:
		// One value, or text with commas, stands for a list.
		return &shape.Schema{Type: "array", OtherTypes: []string{"string", "number", "null"}, Items: valueSchema(s.Elem)}
	case shape.Bool:
		return &shape.Schema{Type: "boolean", OtherTypes: text, Pattern: orExpression("true|false")}
	case shape.Int, shape.Number:
		return &shape.Schema{Type: string(s.Kind), OtherTypes: text, Pattern: orExpression(`-?[0-9.]+`), Minimum: s.Min, Maximum: s.Max}
	case shape.Duration:
		return &shape.Schema{
			Type: "integer", OtherTypes: []string{"string", "boolean", "null"}, Pattern: orExpression(`[0-9]+[hdwmyHDWMY]?|false`),
		}
	default:
	}
	schema := &shape.Schema{Type: "string", OtherTypes: []string{"number", "boolean", "null"}}
	if len(s.Enum) > 0 {
		// The enum is what editors offer, and the pattern what else the loader takes.
		schema.Pattern = orExpression(anyCase(s.Enum))
		return &shape.Schema{AnyOf: []*shape.Schema{{Enum: s.Enum}, schema}}
	}
	if s.Pattern != "" {
		schema.Pattern = s.Pattern + `|\$\{\{`
	}
	return schema
}

// anyCase matches the words whatever their case and dashes. JSON Schema's patterns have no flag for that.
func anyCase(words []string) string {
	var pattern strings.Builder
	for _, char := range strings.Join(words, "|") {
		switch {
		case unicode.IsLetter(char):
			pattern.WriteString("[" + string(unicode.ToUpper(char)) + string(unicode.ToLower(char)) + "]")
		case char == '-' || char == '_':
			pattern.WriteString("[_-]")
		case char == '|':
			pattern.WriteRune(char)
		default:
			pattern.WriteString(regexp.QuoteMeta(string(char)))
		}
	}
	return pattern.String()
}
