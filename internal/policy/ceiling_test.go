package policy

import (
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/narrow"
	"github.com/safeoutputs/safe-outputs/internal/output"
)

func mustLoad(t *testing.T, name, text string) *Policy {
	t.Helper()
	loaded, err := Loader{}.Load(Source{Name: name, Content: strings.NewReader(text)})
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestEveryKeyHasADirection(t *testing.T) {
	keys, _ := Settings{}.settled()
	missing := narrow.Undirected("", keys)
	for _, definition := range output.All() {
		own, shared := TypeKeys(definition)
		missing = append(missing, narrow.Undirected(definition.Key(), append(own, shared...))...)
	}
	if len(missing) > 0 {
		t.Errorf("add these keys to the table in internal/narrow/table.go: %s", strings.Join(missing, " "))
	}
}

// A rule that is rebuilt from its settled values must lose none of them.
func TestEveryTypeSurvivesItsOwnCeiling(t *testing.T) {
	for _, definition := range output.All() {
		if definition.Internal {
			continue
		}
		own := mustLoad(t, "policy.yml", definition.Key()+": "+definition.Example.Policy)
		under, err := own.Under(own)
		if err != nil || len(under.Layers.Narrowed) > 0 {
			t.Fatalf("%s: %v, %v", definition.Name, err, under.Layers.Narrowed)
		}
		if d := Compare(own, under); len(d.Gains)+len(d.Losses) > 0 {
			t.Errorf("%s changed under itself: %+v", definition.Name, d)
		}
	}
}

func TestUnder(t *testing.T) {
	for _, c := range []struct{ policy, ceiling, want string }{
		{`create-pull-request: {auto-merge: true, draft: false, protected-files: allowed, allowed-files: ["docs/**"]}`,
			`create-pull-request: {allowed-files: ["**/*.md"], protected-files: {exclude: [README.md]}}`,
			`create-pull-request: {allowed-files: ["docs/**/*.md"], protected-files: {exclude: [README.md]}}`},
		{`create-pull-request: {protected-files: {exclude: [go.mod]}, base-branch: dev}`,
			`create-pull-request: {protected-files: allowed, allowed-base-branches: ["d*"]}`,
			`create-pull-request: {protected-files: {exclude: [go.mod]}, base-branch: dev}`},
		{`create-pull-request: {base-branch: dev}`, `create-pull-request:`, `noop:`},
		{`update-discussion: {title: true}`, `update-discussion: {title: true, allowed-labels: [a]}`,
			`update-discussion: {title: true, labels: false, allowed-labels: [a]}`},
		{`update-issue: {operation: replace, status: true}`, `update-issue:`, `update-issue:`},
		{`update-issue: {title-prefix: a}`, `update-issue: {required-title-prefix: ab}`, `update-issue: {required-title-prefix: ab}`},
		{`merge-pull-request: {allowed-base-branches: [a], required-approvers: [ann]}`,
			`merge-pull-request: {allowed-base-branches: [a], required-approvers: [bob]}`, `noop:`},
		{`upload-artifact: {allowed-paths: [.env, a.png]}`, `upload-artifact:`, `upload-artifact: {allowed-paths: [a.png]}`},
		{`add-comment: {data: true, footer: false}`, `add-comment: {approval: true}`, `add-comment: {approval: true, footer: false}`},
		{`dispatch-repository: {a: {event_type: x, repository: o/r, max: 3}, b: {event_type: y, repository: o/r}}`,
			`dispatch-repository: {a: {event_type: x, allowed_repositories: ["o/*"]}}`,
			`dispatch-repository: {a: {event_type: x, repository: o/r}}`},
	} {
		under, err := mustLoad(t, "policy.yml", c.policy).Under(mustLoad(t, "ceiling.yml", c.ceiling))
		if err != nil {
			t.Fatal(err)
		}
		if d := Compare(mustLoad(t, "want.yml", c.want), under); len(d.Gains)+len(d.Losses) > 0 {
			t.Errorf("%s under %s is not %s: %+v", c.policy, c.ceiling, c.want, d)
		}
	}
}
