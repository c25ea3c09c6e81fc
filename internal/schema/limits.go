package schema

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// option is one of a type's own policy keys, with its value.
type option struct {
	shape.Key
	value json.RawMessage
}

func optionsOf(rule *policy.Rule) []option {
	var values map[string]json.RawMessage
	_ = json.Unmarshal(rule.Values, &values) // the loader encoded it
	var set []option
	for _, key := range rule.Options().Keys {
		if value := values[key.JSON]; value != nil && (string(value) != "[]" || policy.IsAllowList(key)) {
			set = append(set, option{key, value})
		}
	}
	return set
}

// bindsAgent matches the names of the keys that limit a proposal, as opposed to saying what we add to it.
var bindsAgent = regexp.MustCompile(`(^|-)(allowed|allows|blocked|required?|max|min|prefix|workflows)(-|$)`)

func limitsOf(rule *policy.Rule) []option {
	return slices.DeleteFunc(optionsOf(rule), func(o option) bool { return !bindsAgent.MatchString(shape.Kebab(o.Name)) })
}

// narrowByOptions follows the catalogue's naming: allowed-labels and max-labels bound the field labels,
// and labels: false or allow-labels: false turns it off.
func narrowByOptions(schema *shape.Schema, rule *policy.Rule) {
	for _, o := range optionsOf(rule) {
		name := shape.Snake(o.Name)
		verb, noun, _ := strings.Cut(name, "_")
		var names []string
		switch field := schema.Properties[noun]; {
		case o.Kind == shape.Bool && string(o.value) == "false":
			drop(schema, strings.TrimPrefix(name, "allow_"))
		case verb == "max" && field != nil && field.Type == "array":
			_ = json.Unmarshal(o.value, &field.MaxItems) // its shape is an integer
		case json.Unmarshal(o.value, &names) == nil:
			fields := listedFields[name]
			if verb == "allowed" {
				fields = append(slices.Clip(fields), noun, strings.TrimSuffix(noun, "s"))
			}
			for _, listed := range fields {
				restrict(schema.Properties[listed], names)
			}
		}
	}
}

// listedFields maps the allow lists that aren't named after their field to it.
var listedFields = map[string][]string{
	"allowed": {"labels", "assignees", "assignee", "agent"}, "allowed_add": {"label_to_add"}, "allowed_remove": {"label_to_remove"},
	"allowed_fields": {"field_name"}, "state_reason": {"state_reason"}, "workflows": {"workflow_name"},
}

// restrict holds a field, or the names in it, to an allow list. A list with wildcards is left to the description.
func restrict(field *shape.Schema, names []string) {
	if field == nil || len(names) == 0 || strings.Contains(strings.Join(names, ""), "*") {
		return
	}
	for _, inner := range append([]*shape.Schema{field.Items, field.Properties["name"]}, field.AnyOf...) {
		restrict(inner, names)
	}
	if field.Type == "string" {
		*field = shape.Schema{Type: "string", Description: field.Description, Enum: names}
	}
}
