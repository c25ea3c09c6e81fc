package e2e

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

const scenarioFolder = "../testdata/scenarios"

// scenario is a successful use of one type, from testdata/scenarios/<type>[.<variant>].txtar.
type scenario struct {
	name       string
	definition *output.Definition
	archive    *txtar.Archive
}

// eachScenario walks the catalogue, so that a new type can't stay out of these tests.
// It leaves out the scenarios whose policy writes by itself, since most tests take every write for a proposal's.
func eachScenario(t *testing.T, test func(*testing.T, scenario)) {
	t.Helper()
	eachScenarioOrChore(t, func(t *testing.T, s scenario) {
		if !strings.HasSuffix(s.name, ".chores") {
			test(t, s)
		}
	})
}

func eachScenarioOrChore(t *testing.T, test func(*testing.T, scenario)) {
	t.Helper()
	for _, definition := range output.All() {
		paths, _ := filepath.Glob(filepath.Join(scenarioFolder, definition.Name+".*txtar"))
		if len(paths) == 0 && !definition.Internal {
			t.Errorf("%s has no scenario", definition.Name)
		}
		for _, path := range paths {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			s := scenario{name: strings.TrimSuffix(filepath.Base(path), ".txtar"), definition: definition, archive: archive}
			t.Run(s.name, func(t *testing.T) {
				t.Parallel()
				test(t, s)
			})
		}
	}
}

func (s scenario) file(name string) string {
	for _, file := range s.archive.Files {
		if file.Name == name {
			return string(file.Data)
		}
	}
	return ""
}

// trial is a scenario that is set up, with its policy and proposals open to change.
type trial struct {
	*rig
	t      *testing.T
	policy map[string]any
	items  []map[string]any
}

func (s scenario) setUp(t *testing.T) *trial {
	t.Helper()
	files := &rig{folder: t.TempDir()}
	for _, file := range s.archive.Files {
		if err := files.write(file.Name, string(file.Data)); err != nil {
			t.Fatal(err)
		}
	}
	r, err := newRig(files.folder)
	t.Cleanup(r.github.Close)
	if err != nil {
		t.Fatal(err)
	}
	tree, err := githubtest.ParseYAML(s.file("policy.yml"))
	if err != nil {
		t.Fatal(err)
	}
	var envelope struct{ Items []map[string]any }
	if err := json.Unmarshal([]byte(s.file("agent_output.json")), &envelope); err != nil {
		t.Fatal(err)
	}
	return &trial{rig: r, t: t, policy: tree.(map[string]any), items: envelope.Items}
}

// keys are the policy's keys for a type, open to change.
func (tr *trial) keys(definition *output.Definition) map[string]any {
	keys, isMap := tr.policy[definition.Key()].(map[string]any)
	if !isMap {
		keys = map[string]any{}
		if key, ok := definition.Options().Shorthand(); ok && tr.policy[definition.Key()] != nil {
			keys[key.Name] = tr.policy[definition.Key()]
		}
		tr.policy[definition.Key()] = keys
	}
	return keys
}

// only keeps the proposals of one type.
func (tr *trial) only(definition *output.Definition) {
	var kept []map[string]any
	for _, item := range tr.items {
		if definition.Answers(shape.Snake(item["type"].(string))) {
			kept = append(kept, item)
		}
	}
	tr.items = kept
}

func (tr *trial) save() {
	tr.t.Helper()
	if err := tr.write("policy.yml", show(tr.policy)); err != nil {
		tr.t.Fatal(err)
	}
	if err := tr.write("agent_output.json", show(map[string]any{"items": tr.items})); err != nil {
		tr.t.Fatal(err)
	}
}

func (tr *trial) checked(o outcome) outcome {
	tr.t.Helper()
	if complaints := tr.github.Complaints(); len(complaints) > 0 {
		tr.t.Fatalf("the fake GitHub complains: %q", complaints)
	}
	return o
}

// run uses the real binary.
func (tr *trial) run() outcome {
	tr.t.Helper()
	tr.save()
	return tr.checked(tr.exec("", "action"))
}

// runFast stays in this process, on the fake's clock.
func (tr *trial) runFast(ctx context.Context) outcome {
	tr.t.Helper()
	tr.save()
	return tr.checked(tr.simulate(ctx, "action"))
}

func (tr *trial) mustPass(o outcome) outcome {
	tr.t.Helper()
	if o.code != 0 {
		tr.t.Fatalf("exit status %d\n%s", o.code, o.stdout)
	}
	return o
}

// newTrial sets up a policy and proposals of a test's own.
func newTrial(t *testing.T, policy string, items ...map[string]any) *trial {
	t.Helper()
	tr := scenario{archive: &txtar.Archive{Files: []txtar.File{
		{Name: "policy.yml", Data: []byte(policy)}, {Name: "agent_output.json", Data: []byte("{}")},
	}}}.setUp(t)
	tr.items = append([]map[string]any{}, items...)
	return tr
}

// commentCount counts the comments on the triggering issue.
func (tr *trial) commentCount() (count int) {
	tr.github.Inspect(func(state *githubtest.State) { count = len(state.Repos[githubtest.Home].Issues[7].Comments) })
	return count
}

func readScenario(name string) (*txtar.Archive, error) {
	return txtar.ParseFile(filepath.Join(scenarioFolder, name+".txtar"))
}
