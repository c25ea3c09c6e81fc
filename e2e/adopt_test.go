package e2e

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

const triageProposals = `{"items": [
  {"type": "add_comment", "body": "Triaged."},
  {"type": "add_labels", "labels": [{"name": "bug", "confidence": "HIGH"}]}]}`

// adoptedRig holds the lock files of package adopt's tests, with the named one adopted, and the agent's artifact.
// The runner's /tmp/gh-aw is the folder gh-aw of the rig.
func adoptedRig(t *testing.T, name, runtime string) *rig {
	t.Helper()
	r, err := newRig(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.github.Close)
	lock := "flows/" + name + ".lock.yml"
	if err = os.CopyFS(r.path("flows"), os.DirFS("../internal/adopt/testdata")); err == nil {
		err = r.write(lock, strings.ReplaceAll(r.read(lock), "/tmp/gh-aw", r.path("gh-aw")))
	}
	if o := r.exec("", "adopt", "--action", "acme/tool@v1", "--runtime", runtime, lock); err != nil || o.code != 0 {
		t.Fatal(err, o.stderr)
	}
	r.github.AddArtifact(githubtest.Artifact{Name: "agent", Files: map[string]string{"agent_output.json": triageProposals}})
	return r
}

// enterTriageStep gives the rig the variables of the adopted step, pasting in the results of expressions as the runner does.
func enterTriageStep(t *testing.T, r *rig, issue, footer string) {
	t.Helper()
	type step struct {
		ID        string
		Env, With map[string]string
	}
	var lock struct {
		Jobs map[string]struct {
			Env   map[string]string
			Steps []step
		}
	}
	if err := yaml.Unmarshal([]byte(r.read("flows/triage.lock.yml")), &lock); err != nil {
		t.Fatal(err)
	}
	job := lock.Jobs["safe_outputs"]
	ours := job.Steps[slices.IndexFunc(job.Steps, func(s step) bool { return s.ID == "process_safe_outputs" })]
	maps.Copy(job.Env, ours.Env)
	for name, value := range ours.With {
		job.Env["INPUT_"+strings.ToUpper(name)] = value
	}
	results := map[string]string{
		"inputs.issue": issue, "inputs.footer": footer, "needs.agent.result": "success", "secrets.GH_AW_GITHUB_TOKEN": githubtest.JobToken,
	}
	for name, value := range job.Env {
		r.env[name] = regexp.MustCompile(`(?s)\$\{\{.*?\}\}`).ReplaceAllStringFunc(value, func(expression string) string {
			return results[strings.Fields(expression)[1]]
		})
	}
}

// wantTriaged checks that issue 8 got triageProposals, once.
func wantTriaged(t *testing.T, r *rig, footer string) {
	t.Helper()
	r.github.Inspect(func(state *githubtest.State) {
		issue := state.Repos[githubtest.Home].Issues[8]
		if len(issue.Comments) != 1 || !strings.HasPrefix(issue.Comments[0].Body, "Triaged.\n\n"+footer+"\n") ||
			!plan.HasName(issue.Labels, "bug") {
			t.Errorf("issue 8 has the labels %q and the comments %+v", issue.Labels, issue.Comments)
		}
	})
}

func TestAdoptedStepTakesInputsAsData(t *testing.T) {
	r := adoptedRig(t, "triage", "container")
	for _, issue := range []string{"*", `8","target":"*`, `8"},"create_issue":{"title_prefix":"`} {
		enterTriageStep(t, r, issue, "")
		if o := r.exec("", "action"); o.code != 2 || len(o.writes()) > 0 || !strings.Contains(o.result.Error, "target") {
			t.Errorf("the input %s gives status %d\n%s", issue, o.code, o.stdout)
		}
	}
	const footer = `A "quoted" \ footer","appendOnlyComments":"x`
	enterTriageStep(t, r, "8", footer)
	if o := r.exec("", "action"); o.code != 0 {
		t.Fatal(o.stdout)
	}
	wantTriaged(t, r, footer)
}

func TestAdoptedStepEnforcesWhatTheCompilerDrops(t *testing.T) {
	r := adoptedRig(t, "triage", "container")
	enterTriageStep(t, r, "12", "")
	r.env["INPUT_AGENT-OUTPUT"] = "-"
	o := r.exec(`{"items": [{"type": "add_comment", "body": "On a pull request."}, {"type": "add_labels", "labels": ["bug"]}]}`, "action")
	if items := o.result.Items; len(items) != 2 || items[0].Code != "target-wrong-kind" || items[1].Code != "item-schema" {
		t.Error(o.stdout)
	}
}
