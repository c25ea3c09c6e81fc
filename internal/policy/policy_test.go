package policy_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/policy"
)

func load(loader policy.Loader, name, text string) (*policy.Policy, error) {
	return loader.Load(policy.Source{Name: name, Content: strings.NewReader(text)})
}

func ExampleLoader_Load() {
	_, err := policy.Loader{}.Load(policy.Source{Name: "policy.yml", Content: strings.NewReader("add-comment:\n  max: many\n")})
	fmt.Println(err)
	// Output: policy.yml:2: add-comment.max: "many" is not a whole number
}

func TestExpressionsEvaluateAsOnTheRunner(t *testing.T) {
	loader := policy.Loader{
		Env:   map[string]string{"GITHUB_WORKFLOW": "Triage", "NAME": `x", "max": 99`, "NESTED": "${{ env.NAME }}"},
		Event: []byte(`{"inputs": {"pr-number": "42", "dry": false}, "pulls": [{"number": 12}]}`),
	}
	for expression, want := range map[string]string{
		"[${{ github.workflow }}] ${{ inputs.absent }}.":                           "[Triage] .",
		"${{ github.event.issue.number || inputs['pr-number'] }}":                  "42",
		"${{ github.event.pulls[0].number }}":                                      "12",
		"${{ inputs.dry && 'a' || format('{0}-{{{1}}}', 'b', 1.5) }}":              "b-{1.5}",
		"${{ inputs.pr-number == 42 }} ${{ 'A' != 'a' }} ${{ null == '' }}":        "true false true",
		"${{ !startsWith(github.workflow, 'tri') }} ${{ 'x' < 1 }}":                "false false",
		"${{ contains(fromJSON('[1, 2]'), 2) }} ${{ toJSON(github.event.pulls) }}": `true [{"number":12}]`,
		"${{ '}}' }}":       "}}",
		"${{ env.NAME }}":   `x", "max": 99`,
		"${{ env.NESTED }}": "${{ env.NAME }}",
	} {
		loaded, err := load(loader, "policy.yml", fmt.Sprintf("create-issue: {title-prefix: %q}", expression))
		if err != nil {
			t.Errorf("%s: %v", expression, err)
			continue
		}
		var values map[string]any
		if rule := loaded.Rule("create_issue"); json.Unmarshal(rule.Values, &values) != nil || values["title-prefix"] != want ||
			rule.Max != 1 {
			t.Errorf("%s gave %s, want %q", expression, rule.Values, want)
		}
	}
}

func TestSpellingsGiveTheSamePolicy(t *testing.T) {
	const compiled = `{"create_issue":{"max":"2","expires":48,"labels":"a, ` +
		`b","footer":false,"target-repo":"acme/docs"},"noop":{"max":2,"report-as-issue":"false"}}`
	const bare = "footer: false\nreport-incomplete: {fail: false}\ncreate_issue:\n  parent: \"*\"\n  max: 2\n  expires: 2\n  labels: " +
		"[a, b]\n  target_repo: acme/docs\n"
	nested := "safe-outputs:\n  " + strings.ReplaceAll(bare, "\n", "\n  ")
	var want string
	for _, source := range [][2]string{
		{"p.json", compiled}, {"p.yml", bare}, {"p.yml", "---\n" + nested + "\n---\n"},
		{"p.md", "---\non: push\n" + nested + "\n---\n# Prompt\n---\n"},
		{"p.lock.yml", "jobs:\n  safe_outputs:\n    steps:\n      - run: x\n      - env:\n          " + policy.CompiledVariable + ": '" +
			compiled + "'"},
	} {
		loaded, err := load(policy.Loader{}, source[0], source[1])
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, rule := range loaded.Rules {
			common, _ := json.Marshal(rule.Common)
			fmt.Fprintf(&got, "%s %d %s %s\n", rule.Name, rule.Max, common, rule.Values)
		}
		if want == "" {
			want = got.String()
		}
		if got.String() != want || !strings.Contains(want, `"expires":48`) {
			t.Errorf("%s gives\n%swant\n%s", source[0], got.String(), want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{
		"add-labels: {allowed: &a [x], blocked: *a, item-schema: {type: string}}\nmentions: false",
		`{"add_comment":{"max":${{ inputs.n }},"target":{"$env":"SAFE_OUTPUTS_VALUE_1"}}}`,
		"---\nsafe-outputs:\n  create-issue: {expires: 2w, title-prefix: \"${{ format('{0}', github.event.a[0]) }}\"}\n---\n",
		"jobs: {safe_outputs: {steps: [{env: {" + policy.CompiledVariable + ": '{}'}}]}}",
	} {
		for name := range byte(4) {
			f.Add(name, seed)
		}
	}
	f.Fuzz(func(t *testing.T, kind byte, text string) {
		name := []string{"p.yml", "p.json", "p.md", "p.lock.yml"}[kind%4]
		for _, env := range []map[string]string{nil, {"SAFE_OUTPUTS_VALUE_1": "7"}} {
			loaded, err := load(policy.Loader{Env: env, Event: []byte(`{"a": [1]}`)}, name, text)
			if (loaded == nil) == (err == nil) || err != nil && !strings.HasPrefix(err.Error(), name) {
				t.Fatalf("%v, %v", loaded, err)
			}
			if loaded != nil {
				loaded.Permissions()
			}
		}
	})
}
