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
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// publishTool makes the rig's folder "tool" a release of our Node actions, whose binary a loopback server has.
func publishTool(t *testing.T, r *rig) {
	t.Helper()
	content, err := os.ReadFile(binary)
	asset := "safe-outputs_" + runtime.GOOS + "_" + runtime.GOARCH
	releases := http.NewServeMux()
	serve := func(w http.ResponseWriter, q *http.Request) { http.ServeFile(w, q, binary) }
	releases.HandleFunc("/acme/tool/releases/download/v1/"+asset, serve)
	server := httptest.NewServer(releases)
	t.Cleanup(server.Close)
	pins := fmt.Sprintf(`{"server": %q, "repository": "acme/tool", "tag": "v1", "sha256": {%q: "%x"}}`,
		server.URL, asset, sha256.Sum256(content))
	if err := errors.Join(err, copyFolders(r, "node", "setup"), r.write("tool/node/release.json", pins)); err != nil {
		t.Fatal(err)
	}
}

func copyFolders(r *rig, names ...string) (err error) {
	for _, name := range names {
		err = errors.Join(err, os.CopyFS(r.path("tool/"+name), os.DirFS(projectRoot+"/"+name)))
	}
	return err
}

// act runs a whole workflow on this machine, in the rig's folder "flows" and with its folder "tool" as acme/tool@v1.
func act(t *testing.T, r *rig, args ...string) (string, error) {
	t.Helper()
	leadsOut := func(link net.Interface) bool { return link.Flags&(net.FlagUp|net.FlagLoopback) == net.FlagUp }
	if links, err := net.Interfaces(); err != nil || slices.ContainsFunc(links, leadsOut) {
		t.Fatal("act contacts public hosts when it starts. Run this in a network namespace, as .ci/checks/adopt does")
	}
	args = append(args,
		"-C", r.path("flows"), "-e", r.path("event.json"), "-s", "GITHUB_TOKEN="+githubtest.JobToken,
		"-P", "ubuntu-slim=-self-hosted", "-P", "ubuntu-latest=-self-hosted", "--local-repository", "acme/tool@v1="+r.path("tool"),
		"--pull=false", "--action-offline-mode", "--no-cache-server", "--container-daemon-socket", "-",
		"--env", "GITHUB_WORKFLOW_SHA="+githubtest.FirstCommit)
	for _, name := range []string{
		"GITHUB_API_URL", "GITHUB_GRAPHQL_URL", "GITHUB_REPOSITORY", "GITHUB_RUN_ID", "ACTIONS_RESULTS_URL", "ACTIONS_RUNTIME_TOKEN",
	} {
		args = append(args, "--env", name+"="+r.env[name])
	}
	command := exec.Command("act", args...)
	command.Dir, command.Env = r.folder, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.path("home"), "ACT_DISABLE_VERSION_CHECK=1"}
	began := time.Now()
	log, err := command.CombinedOutput()
	t.Logf("act took %.1f s", time.Since(began).Seconds())
	return string(log), err
}

// scriptExample is a repository with that example. Without Docker, act can only run the writer's Node launcher.
func scriptExample(t *testing.T) *agent {
	example := &rig{folder: projectRoot + "/examples/script"}
	a := newAgent(t, "")
	ours := strings.NewReplacer("safeoutputs/safe-outputs/setup@edge", "acme/tool/setup@v1",
		"safeoutputs/safe-outputs@edge", "acme/tool/node@v1")
	a.must(a.write("flows/.github/workflows/sort.yml", ours.Replace(example.read("workflow.yml"))))
	a.must(a.github.Seed(show(map[string]any{"files": map[string]string{".github/policies/sort.yml": example.read("policy.yml")}})))
	return a
}

// requireSorted tells the writer's comment from one that reached GitHub directly by its footer.
func (a *agent) requireSorted(log string, err error) {
	a.Helper()
	if err != nil {
		a.Fatalf("%v\n%s", err, log)
	}
	a.requireState("issues.7", `{labels: [needs-triage, bug], comments: [{body: "~(?s)^Thanks for the report.*<!-- "}]}`)
}

func TestWholeJobUnderActRecordsGhAndWrites(t *testing.T) {
	a := scriptExample(t)
	publishTool(t, a.rig)
	a.requireSorted(act(t, a.rig, "issues"))
}

func TestWholeJobUnderActAfterAdopt(t *testing.T) {
	const workflow = "flows/.github/workflows/own.yml"
	a := newAgent(t, "")
	a.must(a.write(workflow, `on: issues
jobs:
  agent:
    runs-on: ubuntu-latest
    permissions: {issues: write}
    steps:
      - env: {GH_TOKEN: "${{ github.token }}", GH_REPO: acme/app}
        run: |
          gh issue edit 7 --add-label bug
          gh issue comment 7 --body "Thanks for the report."
          exit 3
`))
	if o := a.exec("", "adopt", "--action", "acme/tool@v1", "--runtime", "node", "--job", "agent", workflow); o.code != 0 {
		t.Fatal(o.stderr)
	}
	a.must(a.write(workflow, strings.Replace(a.read(workflow), "staged: true", "", 1)))
	const policy = ".github/policies/own.yml"
	a.must(a.github.Seed(show(map[string]any{"files": map[string]string{policy: a.read("flows/" + policy)}})))
	publishTool(t, a.rig)
	log, err := act(t, a.rig, "issues")
	if err == nil || !strings.Contains(log, "exit status 3") {
		t.Fatalf("the agent's job didn't fail at its end:\n%s", log)
	}
	a.requireSorted(log, nil)
}

func TestUnreleasedActionsBuildThemselvesUnderAct(t *testing.T) {
	a := scriptExample(t)
	project := &rig{folder: projectRoot}
	a.must(errors.Join(copyFolders(a.rig, "node", "setup", "cmd", "internal", "pkg"),
		a.write("tool/go.mod", project.read("go.mod")), a.write("tool/go.sum", project.read("go.sum"))))
	modules, err := exec.Command("go", "env", "GOMODCACHE").Output()
	a.must(err)
	// The modules come from this machine's cache. Each job compiles all of them.
	proxy := "GOPROXY=file://" + strings.TrimSpace(string(modules)) + "/cache/download"
	a.requireSorted(act(t, a.rig, "issues", "--env", proxy))
}
