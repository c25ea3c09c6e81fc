package policy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

// RunSettings say what a run owes, whatever the agent proposes.
type RunSettings struct {
	Require      []string `json:"require" is:"guard,declares" help:"Fail the run unless the agent makes a proposal of one of these types that is accepted."`
	CloseExpired bool     `json:"close-expired" is:"declares" default:"true" help:"Close this workflow's items once the time that expires gave them has come. With false, that is left to gh-aw's maintenance workflow."`
}

// authoredKeys are read by decoder.authored, and stand here for the schema and the docs.
type authoredKeys struct {
	Always    []json.RawMessage `json:"always" help:"Proposals of your own, for every run. They need no declaration, and grant the agent nothing. Each may set its type's keys under with."`
	OnFailure []json.RawMessage `json:"on-failure" help:"Proposals of your own, for a run that fails or whose agent left no output."`
}

// Authored is a proposal that the policy's author wrote, with a rule that holds for it alone.
type Authored struct {
	From     plan.Occasion
	Rule     *Rule
	Proposal proposal.Proposal
	// Refusal says why a ceiling rules the proposal out.
	Refusal string
}

// authoredDefaults take the author's word where an agent's would not do.
var authoredDefaults = []string{"re-add", "create-if-missing"}

func isAuthored(e entry) bool {
	_, known := find(shape.Of[authoredKeys]().Keys, e.name)
	return known
}

// authored reads always and then on-failure, and checks require. It comes after the types.
func (d *decoder) authored(settings tree) {
	for _, name := range d.policy.Require {
		// A type with faults has no rule, and has been reported.
		if rule := d.policy.Rule(name); len(d.errors) == 0 && !d.unevaluated(name) && (rule == nil || rule.Internal) {
			d.fail(child(d.top, "require"), "require",
				"the policy doesn't declare %q, so no run could pass. Declare it, or take it out", name)
		}
	}
	for _, from := range []plan.Occasion{plan.Always, plan.OnFailure} {
		list := child(d.top, string(from))
		switch {
		case list == nil:
		case list.Kind != yaml.SequenceNode:
			d.fail(list, string(from), "expected a list of proposals, such as [{type: add_labels, labels: [needs-human]}], and found %s",
				describe(list))
		default:
			for _, node := range list.Content {
				d.authoredProposal(from, yamlnode.Resolve(node), settings)
			}
		}
	}
}

func (d *decoder) authoredProposal(from plan.Occasion, node *yaml.Node, settings tree) {
	path, name := string(from), child(node, "type")
	if name == nil {
		d.fail(node, path, "expected a proposal, which is a map with a type, and found %s without one", describe(node))
		return
	}
	definition := output.Lookup(name.Value)
	if definition == nil || definition.Internal || definition.Implicit || definition.Delegated || definition.Delivers {
		d.fail(name, path, "%s is no built-in type that writes without a file of the agent's", describe(name))
		return
	}
	fields, with := tree{}, &yaml.Node{Kind: yaml.MappingNode}
	computed := len(d.policy.Unevaluated)
	for _, e := range d.entries(node, path) {
		if e.name == "with" {
			with = e.value
		} else if value, ok := d.value(&shape.Shape{Kind: shape.JSON}, e.value, place{path: d.nextAuthored(from, e.name)}); ok {
			fields[e.name] = value
		}
	}
	encoded, _ := json.Marshal([]tree{fields}) // they are JSON values
	proposals, err := proposal.Read(bytes.NewReader(encoded))
	if err != nil {
		d.fail(node, path, "%v", err)
		return
	}
	d.checkFields(definition, proposals[0], node, path, len(d.policy.Unevaluated) > computed)
	if rule := d.authoredRule(definition, with, node, path, settings); rule != nil {
		d.policy.Authored = append(d.policy.Authored, Authored{From: from, Rule: rule, Proposal: proposals[0]})
	}
}

// nextAuthored is the path of a field of the proposal that is being read.
func (d *decoder) nextAuthored(from plan.Occasion, field string) string {
	earlier := slices.DeleteFunc(slices.Clone(d.policy.Authored), func(a Authored) bool { return a.From != from })
	return fmt.Sprintf("%s.%d.%s", from, len(earlier), field)
}

// checkFields is stricter than the judgement, which only warns of an unknown field. The values wait if an expression gives some.
func (d *decoder) checkFields(definition *output.Definition, p proposal.Proposal, at *yaml.Node, path string, undecided bool) {
	var normalizer shape.Normalizer
	own := definition.Fields()
	values := normalizer.Normalize(own, p.Fields, "")
	unknown := slices.DeleteFunc(normalizer.Unknown, func(name string) bool {
		return name == "repo" || name == definition.Target.Field || name == "item_number" && definition.Target.Field != ""
	})
	if len(unknown) > 0 {
		d.fail(at, path, "%s takes no field %s here. Accepted: %s", definition.Name, strings.Join(unknown, " or "),
			strings.Join(acceptedNames(own.Keys), ", "))
	} else if err := own.Validate(values); err != nil && !undecided {
		d.fail(at, path, "the proposal doesn't fit the schema of %s: %v", definition.Name, err)
	}
}

func (d *decoder) authoredRule(definition *output.Definition, with, at *yaml.Node, path string, settings tree) *Rule {
	if with.Kind != yaml.MappingNode {
		d.fail(with, path, "with must be a map of the keys of %s, and is %s", definition.Key(), describe(with))
		return nil
	}
	own, shared := TypeKeys(definition)
	keys := &yaml.Node{Kind: yaml.MappingNode, Content: slices.Clone(with.Content)}
	for _, key := range slices.Concat(own, shared) {
		switch given := child(with, key.Name); {
		case given != nil && (key.Kind == shape.Secret || key.Name == "max"):
			d.fail(given, path, "%q can't be set here: this is one proposal, and it is written with the step's own token", key.Name)
		case given == nil && slices.Contains(authoredDefaults, key.Name):
			keys.Content = append(keys.Content, textNode(key.Name, at.Line), textNode("true", at.Line))
		}
	}
	rule := d.rule(definition, entry{name: definition.Key(), key: at, value: keys}, settings)
	if rule != nil {
		rule.Max = Unlimited
	}
	return rule
}
