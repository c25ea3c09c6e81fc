//go:build corpus

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// These tests read real policies and agent outputs from the folder that CORPUS names, which is no part of the project.

type corpusRow struct {
	Source, Frontmatter string
	Compiled            string `json:"handler_config"`
	HasImports          bool   `json:"has_imports"`
}

func corpusFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(os.Getenv("CORPUS"), name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func corpusRows(t *testing.T) (rows []corpusRow) {
	t.Helper()
	for line := range strings.Lines(corpusFile(t, "policies.jsonl")) {
		var row corpusRow
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		rows = append(rows, row)
	}
	return rows
}

// workflow puts the row's policy in a file of gh-aw's.
func (r corpusRow) workflow() string {
	if r.Frontmatter == "" {
		return ""
	}
	return "---\n" + r.Frontmatter + "\n---\n"
}

func TestCorpusLoads(t *testing.T) {
	tr := newTrial(t, "{}")
	for _, name := range []string{"workflow.md", "policy.json"} {
		total, failed := 0, 0
		for _, row := range corpusRows(t) {
			text := map[string]string{"workflow.md": row.workflow(), "policy.json": row.Compiled}[name]
			if text == "" || tr.write(name, text) != nil {
				continue
			}
			total++
			if o := tr.exec("", "check", name); o.code != 0 {
				failed++
				t.Log(row.Source, o.stderr)
				if !strings.Contains(o.stderr, "is not supported") {
					t.Error("that is no documented reason")
				}
			}
		}
		t.Logf("%s: %d of %d load", name, total-failed, total)
		if total == 0 || failed*100 > total {
			t.Error("fewer than 99% load")
		}
	}
}

// flatten lists what a policy enforces, as "type.key" and a value.
func flatten(p *policy.Policy) map[string]string {
	flat := map[string]string{}
	for _, rule := range p.Proposable() {
		flat[rule.Key()] = "on"
		flat[rule.Key()+".max"], flat[rule.Key()+".token"] = fmt.Sprint(rule.Max), fmt.Sprint(rule.Credential != "")
		flat[rule.Key()+".staged"], flat[rule.Key()+".data"] = fmt.Sprint(rule.Staged), fmt.Sprint(rule.Data != nil)
		for _, part := range []any{rule.Common, rule.Settled()} {
			var values map[string]any
			_ = json.Unmarshal([]byte(show(part)), &values)
			foldProtection(rule.Key(), values)
			for key, value := range values {
				if text := show(value); !slices.Contains([]string{"null", "[]", `""`}, text) {
					flat[rule.Key()+"."+key] = text
				}
			}
		}
	}
	return flat
}

// foldProtection gives both spellings of protected-files the compiled one's keys.
func foldProtection(kind string, values map[string]any) {
	written, has := values["protection"].(map[string]any)
	if !has {
		return
	}
	unset := map[string]any{"create-pull-request": "request-review", "push-to-pull-request-branch": "blocked"}[kind]
	values["protected-files-policy"] = cmp.Or(fmt.Sprint(written["policy"]), fmt.Sprint(values["protected-files-policy"]),
		fmt.Sprint(unset))
	delete(values, "protection")
}

func TestCorpusSpellingsAgree(t *testing.T) {
	compared, equal := 0, 0
	counts := map[string]int{}
	for _, row := range corpusRows(t) {
		written, errWritten := policy.Loader{}.Load(policy.Source{Name: "p.md", Content: strings.NewReader(row.workflow())})
		compiled, errCompiled := policy.Loader{}.Load(policy.Source{Name: "p.json", Content: strings.NewReader(row.Compiled)})
		if row.HasImports || errWritten != nil || errCompiled != nil {
			continue
		}
		a, b := flatten(written), flatten(compiled)
		compared++
		if maps.Equal(a, b) {
			equal++
		}
		for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Keys(a)),
			slices.Collect(maps.Keys(b)))))) {
			if kind, _, inner := strings.Cut(key, "."); a[key] == b[key] || inner && a[kind] != b[kind] {
				continue
			}
			difference := fmt.Sprintf("%s: %s written, %s compiled, in %s", key, a[key], b[key], row.Source)
			at := slices.IndexFunc(knownDifferences, func(known [2]string) bool {
				return regexp.MustCompile(known[0]).MatchString(difference)
			})
			if at < 0 {
				t.Errorf("unexplained: %.300s", difference)
				continue
			}
			counts[knownDifferences[at][1]]++
		}
	}
	t.Logf("%d of %d are equal. The other differences: %s", equal, compared, show(counts))
	if compared < 190 {
		t.Error("too few were compared")
	}
}

// knownDifferences pairs a pattern for a difference between the spellings with its reason.
var knownDifferences = [][2]string{
	{`^noop\.max: 2 written, 1 compiled|\.max-patch-size: 4096 written, 1024 compiled`, "an older compiler's default"},
	{`\.(protected-files|protected-path-prefixes|protect-top-level-dot-folders):  written`,
		"the compiler spells out its version's protected files"},
	{`^dispatch-workflow\.(workflow_files|aw_context_workflows):  written`, "the compiler has read the other workflows"},
	{`^create-issue:  written, on compiled`, "the compiler adds create-issue to a policy with no write type"},
	{`\.(item-schema|pull-requests|data): .* written, (false)? compiled`, "the compiler drops it, and adopt carries it over"},
	{`^(add-comment\.allowed-reasons|create-pull-request-review-comment\.allowed-repos|push-to-pull-request-branch\.branch): .* ` +
		`written, ("triggering")? compiled`, "the compiler drops it"},
	{`^print: on written,  compiled`, "a lock names custom jobs in a variable of their own"},
	{`^report-[a-z-]+:  written, on compiled`, "the compiled spelling can't turn a report type off"},
	{`\.excluded-files:  written.* in HemSoft/hs-buddy:`, "the lock was compiled from another version of the file"},
}

func TestCorpusAgentOutputsGivePlans(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("CORPUS"), "agent-outputs", "*output*.json*"))
	paths = slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "safe-output-items") })
	if len(paths) == 0 {
		t.Fatal("no agent outputs")
	}
	tr := newTrial(t, `{add-comment: {target: "*", max: 5}, remove-labels: {target: "*"}, create-issue: {}}`)
	tr.save()
	for _, path := range paths {
		o := tr.exec("", "plan", "--policy", "policy.yml", "--format", "json", path)
		if o.code != 0 || o.result.Count(plan.Previewed, plan.Recorded) != len(o.result.Items) {
			t.Errorf("%s: exit status %d\n%s", path, o.code, o.stderr)
		}
	}
}
