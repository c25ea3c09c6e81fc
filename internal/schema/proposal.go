package schema

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

// Output describes a whole agent_output.json under a policy. It names no dialect: some agents refuse one that they don't know.
func Output(p *policy.Policy) *shape.Schema {
	items := &shape.Schema{Type: "array", Items: &shape.Schema{}, Description: "The proposed writes, in order."}
	defs := map[string]*shape.Schema{}
	for _, rule := range p.Proposable() {
		proposal := Fields(p, rule)
		maps.Copy(defs, proposal.Defs)
		proposal.Defs = nil
		proposal.Description = Describe(rule)
		proposal.Properties["type"] = &shape.Schema{Type: "string", Enum: []string{rule.Name}}
		proposal.Order, proposal.Required = slices.Insert(proposal.Order, 0, "type"), slices.Insert(proposal.Required, 0, "type")
		items.Items.AnyOf = append(items.Items.AnyOf, proposal)
	}
	return &shape.Schema{
		Type: "object", Properties: map[string]*shape.Schema{"items": items}, Required: []string{"items"}, Additional: closed, Defs: defs,
	}
}

// Fields describes a proposal of one type, but for the key "type", as narrowly as the policy has it.
func Fields(p *policy.Policy, rule *policy.Rule) *shape.Schema {
	schema := fieldSchema(validate.Shape(rule.Definition))
	if declared, custom := p.Custom[rule.Name]; custom {
		embedFields(schema, rule.Name, declared.Schema)
		return schema
	}
	if rule.Data != nil {
		schema.Properties["data"] = embed(schema, rule.Name, rule.Data.Schema)
	} else if policy.TakesData(rule.Definition) {
		drop(schema, "data")
	}
	narrowRouting(schema, rule)
	narrowByOptions(schema, rule)
	dropUnusable(schema, p, rule)
	return schema
}

// fieldSchema is the form of a value that is easiest for an agent to write. The judgement takes more forms.
func fieldSchema(s *shape.Shape) *shape.Schema {
	schema := s.Schema()
	switch s.Kind {
	case shape.Item:
		return &shape.Schema{AnyOf: []*shape.Schema{{Type: "integer", Minimum: new(1)}, schema}}
	case shape.List:
		schema.Items = fieldSchema(s.Elem)
	case shape.Object:
		for _, key := range s.Keys {
			schema.Properties[key.Name] = fieldSchema(key.Shape)
			schema.Properties[key.Name].Description = key.Help
			if key.Is("internal") {
				drop(schema, key.Name)
			}
		}
		if key, has := s.Shorthand(); has {
			return &shape.Schema{AnyOf: []*shape.Schema{fieldSchema(key.Shape), schema}}
		}
	default:
	}
	return schema
}

func drop(schema *shape.Schema, name string) {
	delete(schema.Properties, name)
	schema.Required = slices.DeleteFunc(schema.Required, func(other string) bool { return other == name })
}

// narrowRouting leaves the agent only the choices of repository that the policy does.
func narrowRouting(schema *shape.Schema, rule *policy.Rule) {
	switch common := rule.Common; {
	case schema.Properties["repo"] == nil:
	case common.TargetRepo == output.Any:
		schema.Required = append(schema.Required, "repo")
	case len(common.AllowedRepos) == 0:
		drop(schema, "repo")
	default:
		schema.Properties["repo"].Description = "Leave it out for the usual repository, or name one of: " +
			strings.Join(common.AllowedRepos, ", ") + "."
	}
	if number := schema.Properties[rule.Target.Field]; number != nil && rule.Common.Listed() {
		number.Description = "One of " + string(rule.Common.Target) + ", or the temporary ID of an item that this run creates."
	} else if number != nil && rule.Common.Target != output.Any && rule.Common.Target != "" {
		number.Description = "Leave it out: the policy fixes the item. " +
			"Only the temporary ID of an item that this run creates may stand here."
	}
}

// Describe tells an agent what a type does, and within which limits.
func Describe(rule *policy.Rule) string {
	sentences := append([]string{rule.Help}, rule.Summary()...)
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if rule.Max != policy.Unlimited {
		say("At most %d in this run.", rule.Max)
	}
	switch target := rule.Common.Target; target {
	case "":
	case output.Triggering:
		say("It acts on the item that triggered the run.")
	case output.Any:
		say("You choose the item.")
	default:
		say("It acts on #%s.", strings.ReplaceAll(string(target), ", ", " or #"))
	}
	if labels := rule.Common.RequiredLabels; len(labels) > 0 {
		say("The item must have the labels %s.", strings.Join(labels, ", "))
	}
	if prefix := rule.Common.RequiredTitlePrefix; prefix != "" {
		say("The item's title must start with %q.", prefix)
	}
	if state := rule.Common.RequiredState; state != "" {
		say("The item must be %s.", state)
	}
	if terms := rule.Common.Terms(rule.Type); terms != nil {
		say("Also: %s.", strings.Join(terms, "; "))
	}
	for _, limit := range limitsOf(rule) {
		say("%s is %s. %s", limit.Name, limit.value, limit.Help)
	}
	return strings.Join(sentences, " ")
}
