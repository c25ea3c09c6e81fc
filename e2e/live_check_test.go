//go:build image

package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

const liveWorkflow = ".github/workflows/live-check.yml"

// runLiveCheck runs the workflow with these differences: the Node launcher takes the container's place, which act can't run
// without Docker; GitHub's own actions are stand-ins; and the fake gives each job a token with that job's permissions.
func runLiveCheck(t *testing.T, seed string) (*agent, string, error) {
	a, project := newAgent(t, ""), &rig{folder: projectRoot}
	text := strings.Replace(project.read(liveWorkflow),
		"uses: ./\n        with:\n", "uses: ./node\n        with:\n          binary: ${{ runner.temp }}/bin/safe-outputs\n", 1)
	var workflow struct{ Jobs map[string]exampleJob }
	a.must(yaml.Unmarshal([]byte(text), &workflow))
	for _, name := range []string{"types", "discussion", "thread"} {
		token := map[bool]string{true: githubtest.JobToken, false: name + "-token-0123456789"}[name == "types"]
		text = strings.Replace(text, "${{ github.token }}", token, 1)
		grant := map[string]any{"login": "github-actions[bot]", "permissions": workflow.Jobs[name].Permissions}
		a.must(a.github.Seed(show(map[string]any{"tokens": map[string]any{token: grant}})))
	}
	const policy = "tools/livecheck/policy.yml"
	a.must(a.github.Seed(show(map[string]any{"files": map[string]string{policy: project.read(policy)}})))
	a.must(a.github.Seed(seed))

	uploads := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		paths, _ := filepath.Glob(a.path("uploaded/*"))
		files := map[string]string{}
		for _, path := range paths {
			files[filepath.Base(path)] = a.read("uploaded/" + filepath.Base(path))
		}
		a.github.AddArtifact(githubtest.Artifact{Name: "agent", Files: files})
	}))
	t.Cleanup(uploads.Close)
	goTool, lookErr := exec.LookPath("go")
	caches, envErr := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	buildCache, moduleCache, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	root, absErr := filepath.Abs(projectRoot)
	standIn := func(script string) string {
		return fmt.Sprintf("inputs: {path: {}}\nruns: {using: composite, steps: [{shell: bash, run: %q}]}", script)
	}
	a.must(errors.Join(lookErr, envErr, absErr,
		a.write("flows/"+liveWorkflow, text), a.write("event.json", "{}"), a.write("tool/README.md", ""),
		os.CopyFS(a.path("flows/node"), os.DirFS(projectRoot+"/node")),
		// Go builds the project where it lies, so that the caches serve.
		a.write("bin/go", fmt.Sprintf("#!/bin/sh\ncd %q && HOME=%q GOCACHE=%q GOMODCACHE=%q exec %q \"$@\"\n",
			root, os.Getenv("HOME"), buildCache, moduleCache, goTool)),
		os.Chmod(a.path("bin/go"), 0o755),
		a.write("setup-go/action.yml", standIn(`echo `+a.path("bin")+` >> "$GITHUB_PATH"`)),
		a.write("upload/action.yml", standIn(`cp -R "${{ inputs.path }}" `+a.path("uploaded")+`; node -e 'fetch("`+uploads.URL+`")'`)),
	))
	log, err := act(t, a.rig, "workflow_dispatch", "--env", "SHA_REF="+githubtest.FirstCommit,
		"--local-repository", "actions/setup-go@v6="+a.path("setup-go"),
		"--local-repository", "actions/upload-artifact@v5="+a.path("upload"))
	if complaints := a.github.Complaints(); len(complaints) > 0 {
		t.Errorf("the fake complains of %q", complaints)
	}
	return a, log, err
}

func TestLiveCheckHoldsAgainstTheFake(t *testing.T) {
	a, log, err := runLiveCheck(t, `pushes: [{files: {`+liveWorkflow+`: "name: Live check"}}]`)
	for _, want := range []string{": 40 held, 0 did not hold, 0 not run", "or pull requests | held", "`contents: write` | held"} {
		if err != nil || !strings.Contains(log, want) {
			t.Fatalf("the workflow ended with %v, and should pass with %q:\n%s", err, want, log)
		}
	}
	a.github.Inspect(func(state *githubtest.State) {
		repo := state.Repos[githubtest.Home]
		for number, issue := range repo.Issues {
			if number > 100 && !issue.Closed {
				t.Errorf("#%d is left open", number)
			}
		}
		if len(repo.Branches) != 1 || len(repo.Releases) != 0 {
			t.Errorf("%d branches and %d releases are left", len(repo.Branches), len(repo.Releases))
		}
	})
}

func TestLiveCheckTellsWhatDidNotHoldOrRun(t *testing.T) {
	_, log, err := runLiveCheck(t, `{no_bot_pulls: true, discussions: null, unsupported: ["POST R/issues/{number}/labels"]}`)
	for _, want := range []string{
		"`add_labels` is applied, then found done, and is there once | DID NOT HOLD | in the first run it ended as failed",
		"`add_labels` is undone | not run", "`add_comment` is undone | held",
		"`create_pull_request` is undone | not run | Turn on", "`create_discussion` is undone | not run",
		"not run | The first job made no review thread",
	} {
		if err == nil || !strings.Contains(log, want) {
			t.Fatalf("the workflow ended with %v, and should fail with %q:\n%s", err, want, log)
		}
	}
}
