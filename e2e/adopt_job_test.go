//go:build image

package e2e

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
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
		if out, err := exec.Command("actionlint", adoptedRig(t, name, "container").path("flows/"+filepath.Base(lock))).CombinedOutput(); err != nil {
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

// underAct runs a whole workflow on this machine. The launcher downloads the binary from a loopback server,
// and the other actions are stand-ins.
func underAct(t *testing.T, r *rig, name, event, payload string) string {
	t.Helper()
	if links, err := net.Interfaces(); err != nil || slices.ContainsFunc(links, func(link net.Interface) bool { return link.Flags&(net.FlagUp|net.FlagLoopback) == net.FlagUp }) {
		t.Fatal("act contacts public hosts when it starts. Run this in a network namespace, as .ci/checks/adopt does")
	}
	content, err := os.ReadFile(binary)
	asset := "safe-outputs_" + runtime.GOOS + "_" + runtime.GOARCH
	releases := http.NewServeMux()
	releases.HandleFunc("/acme/tool/releases/download/v1/"+asset, func(w http.ResponseWriter, q *http.Request) { http.ServeFile(w, q, binary) })
	server := httptest.NewServer(releases)
	defer server.Close()

	standIn := func(script string) string {
		return fmt.Sprintf("inputs: {path: {}}\nruns: {using: composite, steps: [{shell: bash, run: %q}]}", script)
	}
	if err := errors.Join(err,
		os.CopyFS(r.path("tool/node"), os.DirFS("../node")),
		r.write("tool/node/release.json", fmt.Sprintf(`{"server": %q, "repository": "acme/tool", "tag": "v1", "sha256": {%q: "%x"}}`, server.URL, asset, sha256.Sum256(content))),
		r.write("gh-aw-actions/setup/action.yml", standIn("true")),
		r.write("download/action.yml", standIn(`install -D -t "${{ inputs.path }}" `+r.path("artifact/agent_output.json"))),
		r.write("upload/action.yml", standIn(`cp -R "${{ inputs.path }}" `+r.path("uploaded"))),
		r.write("artifact/agent_output.json", triageProposals), r.write("event.json", payload),
	); err != nil {
		t.Fatal(err)
	}
	args := []string{
		event, "-C", r.path("flows"), "-W", r.path("flows/" + name + ".lock.yml"), "-e", r.path("event.json"), "-s", "GITHUB_TOKEN=" + githubtest.JobToken,
		"-P", "ubuntu-slim=-self-hosted", "--pull=false", "--action-offline-mode", "--no-cache-server", "--container-daemon-socket", "-",
	}
	for action, folder := range map[string]string{
		"acme/tool@v1": "tool", "github/gh-aw-actions@v1": "gh-aw-actions", "actions/download-artifact@v8": "download", "actions/upload-artifact@v7": "upload",
	} {
		args = append(args, "--local-repository", action+"="+r.path(folder))
	}
	for _, name := range []string{"GITHUB_API_URL", "GITHUB_GRAPHQL_URL", "GITHUB_REPOSITORY", "GITHUB_RUN_ID", "ACTIONS_RESULTS_URL", "ACTIONS_RUNTIME_TOKEN"} {
		args = append(args, "--env", name+"="+r.env[name])
	}
	command := exec.Command("act", args...)
	command.Dir, command.Env = r.folder, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.path("home"), "ACT_DISABLE_VERSION_CHECK=1"}
	log, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	return string(log)
}
