//go:build corpus

package e2e

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/cli"
	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

const referencePatch = "diff --git a/src/a.txt b/src/a.txt\n--- a/src/a.txt\n+++ b/src/a.txt\n@@ -1 +1 @@\n-one\n+two\n"

// referenceRun is a run of a real workflow: its policy, and a repository and proposals that suit it.
type referenceRun struct {
	*trial
	rules *policy.Policy
	// number is the triggering item.
	number int
	// files are the members of the agent's artifact.
	files map[string]string
}

// referenceKeys are the keys of a rule that decide what an agent would propose.
type referenceKeys struct {
	Allowed    []string `json:"allowed"`
	Branches   []string `json:"allowed-branches"`
	Paths      []string `json:"allowed-paths"`
	Base       string   `json:"base-branch"`
	MakesLabel bool     `json:"create-if-missing"`
}

func newReferenceRun(t *testing.T, path string) *referenceRun {
	t.Helper()
	rules, err := cli.LoadPolicyFile(policy.Loader{}, path)
	if err != nil {
		t.Fatal(err)
	}
	r := &referenceRun{trial: newTrial(t, "{}"), rules: rules, number: 7, files: map[string]string{}}
	if rules.Rule("submit_pull_request_review") != nil || rules.Rule("push_to_pull_request_branch") != nil {
		r.number, r.env["GITHUB_EVENT_NAME"] = 12, "pull_request"
	}
	r.put("event.json", events[r.env["GITHUB_EVENT_NAME"]])
	if strings.Contains(show(rules.Unevaluated), "{{ inputs.issue_number }}") {
		r.env["GITHUB_EVENT_NAME"] = "workflow_dispatch"
		r.put("event.json", `{"inputs": {"issue_number": "7"}}`)
	}
	r.env["INPUT_POLICY-FILE"], r.env["INPUT_AGENT-OUTPUT"] = path, ""
	r.seed(`{files: {src/a.txt: "one\n"}, branches: {faster-parser: []}, issues: {12: {pull: {files: [{path: a.go, patch: "@@ -0,0 +1 ` +
		`@@\n+package a"}]}}}}`)
	r.seed("tokens: {" + githubtest.JobToken + ": {permissions: " + show(rules.Permissions()) + "}}")
	for _, rule := range rules.Proposable() {
		r.prepareTarget(rule)
		item := r.proposalFor(rule)
		item["type"] = rule.Name
		r.items = append(r.items, item)
	}
	r.files[cli.AgentOutputName] = show(map[string]any{"items": r.items})
	r.github.AddArtifact(githubtest.Artifact{Name: "agent", Files: r.files})
	return r
}

func (r *referenceRun) put(name, content string) {
	if err := r.write(name, content); err != nil {
		r.t.Fatal(err)
	}
}

func (r *referenceRun) seed(state string) {
	if err := r.github.Seed(state); err != nil {
		r.t.Fatal(err)
	}
}

// prepareTarget makes the rule's item exist, with the labels that it requires.
func (r *referenceRun) prepareTarget(rule *policy.Rule) {
	fixed, _ := strconv.Atoi(string(rule.Common.Target))
	keys := map[string]any{"title": "The target"}
	if required := rule.Common.RequiredLabels; len(required) > 0 {
		keys["labels"] = required
	}
	r.seed(show(map[string]any{"issues": map[int]any{cmp.Or(fixed, r.number): keys}}))
}

func (r *referenceRun) proposalFor(rule *policy.Rule) map[string]any {
	var keys referenceKeys
	if err := json.Unmarshal(rule.Values, &keys); err != nil {
		r.t.Fatal(err)
	}
	text := "What " + rule.Name + " says, with `List<T>` and a [run](https://github.com/acme/app/actions)."
	switch rule.Name {
	case "add_comment", "submit_pull_request_review":
		return map[string]any{"body": text}
	case "create_issue":
		return map[string]any{"title": "The backlog today", "body": text}
	case "create_pull_request_review_comment":
		return map[string]any{"path": "a.go", "line": 1, "body": text}
	case "add_labels":
		if !keys.MakesLabel {
			r.seed(show(map[string]any{"labels": keys.Allowed}))
		}
		return map[string]any{"labels": []any{map[string]any{"name": keys.Allowed[0], "confidence": "HIGH", "rationale": "It fits."}}}
	case "create_pull_request":
		branch := strings.ReplaceAll(append(keys.Branches, "fix/issue-*")[0], "*", "7")
		r.files["aw-"+strings.ReplaceAll(branch, "/", "-")+".patch"] = referencePatch
		if keys.Base != "" {
			r.seed("branches: {" + keys.Base + ": []}")
		}
		return map[string]any{"title": "Count to two", "body": text, "branch": branch}
	case "push_to_pull_request_branch":
		r.files["aw-faster-parser.patch"] = referencePatch
		return map[string]any{"message": "Count to two", "branch": "faster-parser"}
	case "upload_artifact":
		r.github.AddArtifact(githubtest.Artifact{
			Name: "safe-outputs-upload-artifacts", Files: map[string]string{keys.Paths[0]: `{"severity": "low"}`},
		})
		return map[string]any{"path": keys.Paths[0]}
	case "noop":
		return map[string]any{"message": text}
	case "report_missing_tool", "report_missing_data", "report_incomplete":
		return map[string]any{"reason": text}
	}
	r.t.Fatalf("there is no proposal for %s", rule.Name)
	return nil
}

func TestCorpusReferencePoliciesRunStagedAndLive(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("CORPUS"), "reference", "*"))
	if len(paths) == 0 {
		t.Fatal("no reference policies")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			r := newReferenceRun(t, path)
			before := r.state()
			r.env["INPUT_STAGED"] = "true"
			staged := r.mustPass(r.run())
			if len(staged.writes()) > 0 || staged.result.Count(plan.Previewed, plan.Recorded) != len(r.items) {
				t.Fatalf("writes %q\n%s", staged.writes(), staged.stdout)
			}
			requireSameState(t, r.state(), before)

			r.env["INPUT_STAGED"] = "false"
			live := r.mustPass(r.run())
			if live.result.Count(plan.Applied) != staged.result.Count(plan.Previewed) || live.result.Digest != staged.result.Digest ||
				described(live.result) != described(staged.result) || live.outputs["status"] != "success" {
				t.Fatalf("live:\n%s\nstaged:\n%s", live.stdout, staged.stdout)
			}
			requirePreviewedIsThere(t, staged.result, r.state())
			for _, item := range live.result.Items {
				if item.Type != "report_incomplete" && len(item.Warnings)+len(item.TextChanges) > 0 {
					t.Errorf("%s has the warnings %q and the changes %v", item.Type, item.Warnings, item.TextChanges)
				}
			}

			r.env["GITHUB_RUN_ATTEMPT"] = "2"
			if again := r.mustPass(r.run()); len(again.writes()) > 0 {
				t.Errorf("the re-run wrote %q", again.writes())
			}
		})
	}
}

// requirePreviewedIsThere looks in GitHub's state for each title and body of the preview.
func requirePreviewedIsThere(t *testing.T, preview plan.Result, state string) {
	t.Helper()
	for _, item := range preview.Items {
		for _, o := range item.Operations {
			for _, field := range o.Fields {
				quoted, _ := json.Marshal(field.Value)
				if shown := volatile.ReplaceAllString(string(quoted), "…"); !o.Fallback &&
					(field.Name == "Title" || field.Format == plan.Markdown) && !strings.Contains(state, shown) {
					t.Errorf("GitHub doesn't hold the %s of %s: %s", field.Name, item.Type, shown)
				}
			}
		}
	}
}
