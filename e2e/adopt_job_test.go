//go:build image

package e2e

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func TestAdoptedStepInTheContainer(t *testing.T) {
	r := adoptedRig(t, "triage", "container")
	enterTriageStep(t, r, "8", "A footer.")
	if o := inContainer(t, r); o.code != 0 || o.outputs["status"] != "success" {
		t.Fatalf("exit status %d\n%s%s", o.code, o.stdout, o.stderr)
	}
	wantTriaged(t, r, "A footer.")
	if items := r.read("temp/safe-outputs/safe-output-items.jsonl"); strings.Count(items, "\n") != 2 {
		t.Errorf("the upload step would find these items:\n%s", items)
	}
}

func TestAdoptedLocksPassActionlint(t *testing.T) {
	locks, err := filepath.Glob("../internal/adopt/testdata/*.lock.yml")
	if err != nil || len(locks) == 0 {
		t.Fatal("there are no lock files", err)
	}
	for _, lock := range locks {
		name := strings.TrimSuffix(filepath.Base(lock), ".lock.yml")
		if out, err := exec.Command("actionlint",
			adoptedRig(t, name, "container").path("flows/"+filepath.Base(lock))).CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
	}
}

func TestWholeJobUnderAct(t *testing.T) {
	r := adoptedRig(t, "triage", "node")
	log := underAct(t, r, "triage", "workflow_dispatch", `{"inputs": {"issue": "8"}}`)
	wantTriaged(t, r, "---\nBy Triage")
	if !strings.Contains(log, "status is success") || strings.Count(r.read("uploaded/safe-output-items.jsonl"), "\n") != 2 {
		t.Errorf("the later job or the upload got no result:\n%s", log)
	}
}

func TestWholeJobUnderActKeepsAnEarlierFilter(t *testing.T) {
	r := adoptedRig(t, "filter", "node")
	log := underAct(t, r, "filter", "issues", events["issues"])
	r.github.Inspect(func(state *githubtest.State) {
		if issue := state.Repos[githubtest.Home].Issues[7]; len(issue.Comments) != 0 || !plan.HasName(issue.Labels, "bug") {
			t.Errorf("issue 7 is %+v\n%s", issue, log)
		}
	})
}

// underAct runs a lock file, with stand-ins for the actions that aren't ours.
func underAct(t *testing.T, r *rig, name, event, payload string) string {
	t.Helper()
	standIn := func(script string) string {
		return fmt.Sprintf("inputs: {path: {}}\nruns: {using: composite, steps: [{shell: bash, run: %q}]}", script)
	}
	if err := errors.Join(
		r.write("gh-aw-actions/setup/action.yml", standIn("true")),
		r.write("download/action.yml", standIn(`install -D -t "${{ inputs.path }}" `+r.path("artifact/agent_output.json"))),
		r.write("upload/action.yml", standIn(`cp -R "${{ inputs.path }}" `+r.path("uploaded"))),
		r.write("artifact/agent_output.json", triageProposals), r.write("event.json", payload),
	); err != nil {
		t.Fatal(err)
	}
	args := []string{event, "-W", r.path("flows/" + name + ".lock.yml")}
	for action, folder := range map[string]string{
		"github/gh-aw-actions@v1": "gh-aw-actions", "actions/download-artifact@v8": "download", "actions/upload-artifact@v7": "upload",
	} {
		args = append(args, "--local-repository", action+"="+r.path(folder))
	}
	publishTool(t, r)
	log, err := act(t, r, args...)
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	return log
}
