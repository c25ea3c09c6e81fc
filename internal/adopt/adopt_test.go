package adopt

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var update = flag.Bool("update", false, "rewrite testdata/*.golden")

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", path))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// adoptText adopts a lock file's text as if it stood in testdata, beside any other files that are given.
func adoptText(name, lock, action string, runtime Runtime, others map[string]string) (Result, error) {
	files := map[string]string{name + lockSuffix: lock}
	maps.Copy(files, others)
	parsed, err := ParseAction(action)
	if err != nil {
		return Result{}, err
	}
	return Lock(name+lockSuffix, Options{Action: parsed, Runtime: runtime, ReadFile: func(path string) ([]byte, error) {
		if content, given := files[filepath.ToSlash(path)]; given {
			return []byte(content), nil
		}
		return os.ReadFile(filepath.Join("testdata", path))
	}})
}

func mustAdopt(t *testing.T, name, lock, action string, runtime Runtime) Result {
	t.Helper()
	result, err := adoptText(name, lock, action, runtime, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var jobPattern = regexp.MustCompile(`(?m)^  safe_outputs:\n(    .*\n|\n+    .*\n)*`)

func TestJobShapes(t *testing.T) {
	for _, name := range []string{"triage", "code", "filter", "later"} {
		t.Run(name, func(t *testing.T) {
			lock := read(t, name+lockSuffix)
			result := mustAdopt(t, name, lock, "acme/tool@v1", "")
			adopted := string(result.Content)
			notes := slices.DeleteFunc(result.Notes, func(note string) bool { return strings.Contains(note, "looser default") })
			got := "# " + strings.Join(append(result.Changes, notes...), "\n# ") + "\n" + jobPattern.FindString(adopted)
			if *update {
				if err := os.WriteFile("testdata/"+name+".golden", []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if got != read(t, name+".golden") {
				t.Errorf("the job differs from %s.golden:\n%s", name, got)
			}
			if jobPattern.ReplaceAllString(adopted, "") != jobPattern.ReplaceAllString(lock, "") {
				t.Errorf("bytes outside the job changed:\n%s", adopted)
			}
			if again := mustAdopt(t, name, adopted, "acme/tool@v1", ""); string(again.Content) != adopted || len(again.Changes) > 0 {
				t.Errorf("adopting twice changed %q", again.Changes)
			}
		})
	}
}

func TestAdoptingAgainEqualsAdoptingAfresh(t *testing.T) {
	lock := read(t, "filter"+lockSuffix)
	for _, runtimes := range [][3]Runtime{
		{Container, "", Container}, {Node, "", Node}, {Container, Node, Node}, {Node, Container, Container},
	} {
		first := mustAdopt(t, "filter", lock, "acme/tool@v1", runtimes[0])
		second := mustAdopt(t, "filter", string(first.Content), "acme/fork@v2", runtimes[1])
		if want := mustAdopt(t, "filter", lock, "acme/fork@v2", runtimes[2]); string(second.Content) != string(want.Content) {
			t.Errorf("%q gives:\n%s", runtimes, second.Content)
		}
	}
	if node := string(mustAdopt(t, "filter", lock, "acme/tool@v1", Node).Content); strings.Contains(node, fullRunner) ||
		!strings.Contains(node, "uses: acme/tool/node@v1\n") {
		t.Errorf("the Node runtime gives:\n%s", node)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	lock := read(t, "triage"+lockSuffix)
	clean := string(mustAdopt(t, "triage", lock, "acme/tool@v1", "").Content)
	for name, save := range map[string]func(string) string{
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"byte order mark":  func(text string) string { return "\ufeff" + text },
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"line separator":   strings.NewReplacer(`name: "Triage"`, "name: \"Tri\u2028 age\"").Replace,
		"flush lists": func(text string) string {
			return regexp.MustCompile(`(?m)^    steps:\n(      .*\n|\n+      .*\n)+`).ReplaceAllStringFunc(text,
				strings.NewReplacer("\n      ", "\n    ").Replace)
		},
	} {
		result, err := adoptText("triage", save(lock), "acme/tool@v1", "", map[string]string{"triage.md": save(read(t, "triage.md"))})
		if err != nil || string(result.Content) != save(clean) {
			t.Errorf("%s: %v\n%s", name, err, result.Content)
		}
	}
}

func TestUTF16(t *testing.T) {
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	lock := read(t, "triage"+lockSuffix)
	result, err := adoptText("triage", lock, "acme/tool@v1", "", map[string]string{"triage.md": utf16(read(t, "triage.md"))})
	if err != nil || string(result.Content) != string(mustAdopt(t, "triage", lock, "acme/tool@v1", "").Content) {
		t.Errorf("the limits of the .md file are lost: %v\n%s", err, result.Content)
	}
	if _, err := adoptText("triage", utf16(lock), "acme/tool@v1", "", nil); err == nil || !strings.Contains(err.Error(), "not UTF-8") {
		t.Errorf("the lock file gives %v", err)
	}
}

// variant is a change to one of the lock files, and a pattern for what comes of it.
type variant struct{ lock, old, new, want string }

func (v variant) adopt(t *testing.T) (Result, error) {
	t.Helper()
	lock := read(t, v.lock+lockSuffix)
	if !strings.Contains(lock, v.old) {
		t.Fatalf("%s has no %q", v.lock, v.old)
	}
	return adoptText(v.lock, strings.ReplaceAll(lock, v.old, v.new), "acme/tool@v1", "", nil)
}

func TestVariants(t *testing.T) {
	for _, v := range []variant{
		{"triage", `"{agent,agent-output-fallback}"`, `"{${{ env.P }}agent,${{ env.P }}agent-output-fallback}"`,
			`artifact-name: "\$\{\{ env.P \}\}agent"`},
		{"triage", `"{agent,`, `"${{ env.P }}{agent,`, `artifact-name: "\$\{\{ env.P \}\}agent"`},
		{"triage", "download-artifact@v8", "download-artifact@0123 # v3.1.0",
			`Download agent output(?s:.*)agent-output: \$\{\{ runner.temp`},
		{"triage", "ubuntu-slim", "[self-hosted, linux]", "must be Linux with Docker"},
		{"triage", "      - name: Process",
			"      - name: Download upload-artifact staging\n        uses: actions/download-artifact@v8\n      - name: Process",
			`staging\\" is dropped`},
		{"triage", "          GH_AW_AGENT_OUTPUT: $", "          SAFE_OUTPUTS_VALUE_1: mine\n          GH_AW_AGENT_OUTPUT: $",
			`in SAFE_OUTPUTS_VALUE_2, `},
		{"code", "steps.process_safe_outputs.outputs.status", "steps.extract-base-branch.outputs.base-branch",
			"name: Checkout repository(?s:.*)the job reads the result"},
		{"code", "      - name: Configure GH_HOST",
			"      - name: Checkout tools\n        uses: actions/checkout@v7\n      - name: Configure GH_HOST",
			"name: Checkout repository(?s:.*)Hand the agent's output"},
	} {
		result, err := v.adopt(t)
		if got := fmt.Sprintf("%s%q%q", result.Content, result.Changes, result.Notes); err != nil ||
			!regexp.MustCompile(v.want).MatchString(got) {
			t.Errorf("%q: %v\n%s", v.new, err, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, v := range []variant{
		{"triage", `\"noop\"`, `\"authorization\":{},\"noop\"`, `triage.lock.yml:\d+: "authorization" is not supported`},
		{"triage", `\"max\":1`, `\"maximum\":1`, `unknown key "maximum"`},
		{"triage", `inputs.issue }}`, `inputs.issue || '*' }}`, `target: .* has both an expression and a \*`},
		{"triage", `\"max\":1`, `\"allowed_repos\":[\"a/b\",\"${{ github.repository_owner }}/*\"]`, `allowed-repos: .* has both`},
		{"triage", `\"max\":2,`, `\"item_schema\":{\"properties\":{\"${{ inputs.issue }}\":{}}},`, "an expression in the key"},
		{"triage", "      GH_AW_WORKFLOW_ID", "      GH_AW_WORK_QUEUE_ENABLED: \"true\"\n      GH_AW_WORKFLOW_ID", "work queues"},
		{"triage", "      GH_AW_WORKFLOW_ID", "      GH_AW_SAFE_OUTPUT_SCRIPTS: '{\"a\":\"a.cjs\"}'\n      GH_AW_WORKFLOW_ID",
			`"scripts" is not supported`},
		{"triage", "HANDLER_CONFIG", "CONFIG", "0 steps of its safe_outputs job set"},
		{"triage", "          script:", "          code:", "neither gh-aw's nor one that adopt wrote"},
		{"triage", "          script:", "          retries: 3\n          script:", "has the input retries"},
		{"triage", "ubuntu-slim", "windows-latest", "Pass --runtime node"},
		{"triage", "ubuntu-slim", "${{ vars.RUNNER || 'ubuntu-slim' }}", "Pass --runtime node"},
		{"triage", "{agent,agent-output-fallback}", "agent*", "names one artifact"},
		{"triage", "    env:\n      GH_AW_WORKFLOW_ID", "    env: &shared\n      GH_AW_WORKFLOW_ID", "YAML anchors"},
		{"triage", "- name: Setup Scripts\n        uses: github/gh-aw-actions/setup@v1", "- {uses: a/b@v1}", "style"},
		{"triage", "jobs:", "tasks:", "it has no jobs"},
		{"triage", "permissions: {}", "permissions: {", "not valid YAML"},
		{"code", "artifact\n        uses: actions/download-artifact@v8\n        with:\n          name: ",
			"artifact\n        with:\n          name: other-", "patches in an artifact of their own"},
		{"later", "run: wc -l /tmp/gh-aw/safe-output-items.jsonl", "with:\n          script: require('assign_to_agent.cjs')",
			`"Count the changes" applies outputs by itself`},
	} {
		if result, err := v.adopt(t); err == nil || !regexp.MustCompile(v.want).MatchString(err.Error()) || result.Content != nil {
			t.Errorf("%q: got %v, want %s", v.new, err, v.want)
		}
	}
	if _, err := (variant{"triage", "  safe_outputs:", "  other:", ""}).adopt(t); !errors.Is(err, ErrNoStep) {
		t.Errorf("without the job: %v", err)
	}
}

func TestFaultySources(t *testing.T) {
	for source, want := range map[string]string{
		"---\nsafe-outputs: [\n---\n":                                      "the frontmatter of triage.md is not valid YAML",
		"---\nsafe-outputs:\n  add-comment: {pull-requests: maybe}\n---\n": "(?s)with the limits of its .md file.*is not a boolean",
		"---\nimports: [acme/flows/labels.md@v1]\n---\n":                   "acme/flows/labels.md@v1 is in another repository",
		"---\nimports: [{uses: shared/gone.md}]\n---\n":                    "There is no shared/gone.md",
		"---\nsafe-outputs:\n  add-comment:\n":                             "triage.md has no frontmatter",
	} {
		result, err := adoptText("triage", read(t, "triage"+lockSuffix), "acme/tool@v1", "", map[string]string{"triage.md": source})
		if got := fmt.Sprint(err, result.Notes); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}

func TestLooseDefaultsAreNamed(t *testing.T) {
	result := mustAdopt(t, "triage", read(t, "triage"+lockSuffix), "acme/tool@v1", "")
	if notes := strings.Join(result.Notes, "\n"); !strings.Contains(notes,
		`looser default add-comment.target: "". If the value comes out empty`) {
		t.Error(notes)
	}
}
