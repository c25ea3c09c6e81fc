package schema

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(text string) (*policy.Policy, error) {
	return policy.Loader{}.Load(policy.Source{Name: "policy.yml", Content: strings.NewReader(text)})
}

func fits(validator *shape.Validator, text string) error {
	var tree any
	if err := yaml.Unmarshal([]byte(text), &tree); err != nil {
		return err
	}
	return validator.ValidateJSON(must(json.Marshal(tree)))
}

func TestEveryExampleFits(t *testing.T) {
	policies := must(shape.Compile(PolicyFile().JSON()))
	for _, definition := range output.All() {
		if definition.Internal {
			continue
		}
		t.Run(definition.Name, func(t *testing.T) {
			text := definition.Key() + ": " + cmp.Or(definition.Example.Policy, "{}")
			if err := fits(policies, text); err != nil {
				t.Errorf("the policy: %v", err)
			}
			output := Output(must(load(text)))
			if err := must(shape.Compile(output.JSON())).ValidateJSON([]byte(`{"items": [` + definition.ExampleProposal() +
				`]}`)); err != nil {
				t.Errorf("the proposal: %v", err)
			}
			if err := MakeStrict(output); err != nil {
				t.Fatal(err)
			}
			var tree any
			_ = json.Unmarshal(output.JSON(), &tree)
			requireStrict(t, tree)
		})
	}
}

func requireStrict(t *testing.T, tree any) {
	t.Helper()
	switch tree := tree.(type) {
	case []any:
		for _, entry := range tree {
			requireStrict(t, entry)
		}
	case map[string]any:
		properties, _ := tree["properties"].(map[string]any)
		required, _ := tree["required"].([]any)
		if tree["type"] == "object" && (tree["additionalProperties"] != false || len(required) != len(properties)) {
			t.Errorf("not strict: %v", tree)
		}
		for _, inner := range tree {
			requireStrict(t, inner)
		}
	}
}

func TestPolicyFileAgreesWithTheLoader(t *testing.T) {
	policies := must(shape.Compile(PolicyFile().JSON()))
	for text, valid := range map[string]bool{
		`safe-outputs: {add-comment: null, noop: false}`:                  true,
		`add_comment: {max_links: 3}`:                                     true,
		`add-comment: {max: "${{ inputs.max }}", target: 7}`:              true,
		`add-comment: {hide-older-comments: true, allowed-reasons: spam}`: true,
		`add-comment: {allowed-reasons: [off-topic]}`:                     true,
		`create-issue: {expires: 2w}`:                                     true,
		`threat-detection: true`:                                          false,
		`add-labels: {allowed: null}`:                                     false,
		`add-coment: {}`:                                                  false,
		`add-comment: {mux: 1}`:                                           false,
		`add-comment: {max: many}`:                                        false,
		`add-comment: {max-links: -1}`:                                    false,
		`add-comment: {allowed-reasons: [rude]}`:                          false,
		`create-issue: {expires: soon}`:                                   false,
		`staged: maybe`:                                                   false,
		`stop-commands: [stop]`:                                           false,
		`scripts: {}`:                                                     false,
	} {
		_, loadErr := load(text)
		if err := fits(policies, text); (err == nil) != valid || (loadErr == nil) != valid {
			t.Errorf("%s: the schema says %v, and the loader %v", text, err, loadErr)
		}
	}
}

func TestOutputHoldsThePolicy(t *testing.T) {
	output := Output(must(load(`
add-labels: {allowed: [bug, question], max-labels: 1}
create-issue: {data: {score: integer}}
update-issue: {title: false}
submit-pull-request-review: {allowed-events: [COMMENT]}
dispatch-workflow: [deploy]
custom:
  finding:
    schema: {$id: "urn:finding", type: object, required: [level], properties: {level: {$ref: "#/$defs/level"}}, $defs: {level: {enum: [low]}}}`)))
	validator := must(shape.Compile(output.JSON()))
	for item, valid := range map[string]bool{
		`{type: add_labels, labels: [bug]}`:                            true,
		`{type: add_labels, labels: [{name: bug}]}`:                    true,
		`{type: finding, level: low}`:                                  true,
		`{type: add_labels, labels: [urgent]}`:                         false,
		`{type: add_labels, labels: [{name: urgent}]}`:                 false,
		`{type: add_labels, labels: [bug, question]}`:                  false,
		`{type: add_labels, labels: [bug], repo: acme/other}`:          false,
		`{type: add_comment, body: Hello}`:                             false,
		`{type: finding, level: high}`:                                 false,
		`{type: create_issue, title: A, body: B, data: {score: 1}}`:    true,
		`{type: create_issue, title: A, body: B, data: {score: high}}`: false,
		`{type: update_issue, body: B}`:                                true,
		`{type: update_issue, title: A}`:                               false,
		`{type: update_issue, body: B, data: {}}`:                      false,
		`{type: submit_pull_request_review, event: COMMENT}`:           true,
		`{type: submit_pull_request_review, event: APPROVE}`:           false,
		`{type: dispatch_workflow, workflow_name: deploy}`:             true,
		`{type: dispatch_workflow, workflow_name: release}`:            false,
		`{type: finding}`:                                              false,
	} {
		if err := fits(validator, "items: ["+item+"]"); (err == nil) != valid {
			t.Errorf("%s: %v", item, err)
		}
	}
	if first := output.Properties["items"].Items.AnyOf[0]; !slices.Equal(first.Names()[:2], []string{"type", "labels"}) {
		t.Errorf("the fields come in the order %v", first.Names())
	}
}
