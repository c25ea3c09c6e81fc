//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

const (
	issueEvent = `{"issue":{"number":7,"user":{"login":"reporter"}},"repository":{"full_name":"acme/app","default_branch":"main"}}`
	pullEvent  = `{"pull_request":{"number":12,"head":{"sha":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}},
		"repository":{"full_name":"acme/app"}}`
	patchFile = "aw-fix.patch"
)

// rig is a job's folder and variables, and a fake GitHub of its own.
type rig struct {
	folder, binary string
	github         *githubtest.Server
	front          *front
	env            map[string]string
	// afterRun, if set, ends what a run left running. Such a rig serves one run.
	afterRun func()
}

// newRig gives a rig that must be closed, unless it is nil, even with an error.
func newRig(parent, binary string, w workload) (*rig, error) {
	folder, err := os.MkdirTemp(parent, "run-")
	if err != nil {
		return nil, err
	}
	r := &rig{folder: folder, binary: binary, github: githubtest.New()}
	if r.front, err = newFront(r.github, folder); err != nil {
		r.github.Close()
		return nil, err
	}
	r.env = r.github.Env()
	event := issueEvent
	if w.onPull {
		r.env["GITHUB_EVENT_NAME"], event = "pull_request", pullEvent
	}
	maps.Copy(r.env, map[string]string{
		"GITHUB_API_URL": r.front.URL, "GITHUB_GRAPHQL_URL": r.front.URL + "/graphql", "GITHUB_EVENT_PATH": r.path("event.json"),
		"GITHUB_WORKSPACE": r.path("workspace"), "GITHUB_OUTPUT": r.path("outputs"), "GITHUB_STEP_SUMMARY": r.path("summary"),
		"GITHUB_ENV": r.path("env"), "GITHUB_STATE": r.path("state"), "GITHUB_PATH": r.path("path"),
		"ACTIONS_RESULTS_URL": r.front.URL + "/", "RUNNER_TEMP": folder, "HOME": folder, "PATH": os.Getenv("PATH"),
		"GH_AW_SAFE_OUTPUTS_HANDLER_CONFIG": w.policy, "GH_AW_SAFE_OUTPUTS_STAGED": strconv.FormatBool(w.staged),
		"GH_AW_WORKFLOW_ID": "triage", "GH_AW_WORKFLOW_NAME": "Triage", "GH_AW_AGENT_OUTPUT": r.path("agent_output.json"),
	})
	if !strings.HasPrefix(w.policy, `{"`) {
		r.env["INPUT_POLICY"], r.env["INPUT_AGENT-OUTPUT"] = w.policy, r.env["GH_AW_AGENT_OUTPUT"]
		r.env["INPUT_STAGED"] = strconv.FormatBool(w.staged)
		maps.DeleteFunc(r.env, func(name, _ string) bool { return strings.HasPrefix(name, "GH_AW_") })
	}
	maps.Copy(r.env, w.env)
	files := map[string]string{"event.json": event, "outputs": "", "summary": "", "env": ""}
	maps.Copy(files, w.files)
	err = errors.Join(r.github.Seed(cmp.Or(w.seed, "{}")), r.propose(w.items), os.Mkdir(r.path("workspace"), 0o700))
	for name, content := range files {
		err = errors.Join(err, r.write(name, content))
	}
	if err == nil && w.before != nil {
		err = w.before(r)
	}
	return r, err
}

func (r *rig) close() {
	if r.afterRun != nil {
		r.afterRun()
	}
	r.front.Close()
	r.github.Close()
	_ = os.RemoveAll(r.folder) // the bench's own folder goes at its end
}

func (r *rig) path(name string) string { return filepath.Join(r.folder, name) }

func (r *rig) write(name, content string) error {
	return os.WriteFile(r.path(name), []byte(content), 0o600)
}

func (r *rig) propose(items []string) error {
	return r.write("agent_output.json", strings.Replace(envelope(items), "PATCH", r.path(patchFile), 1))
}

func (r *rig) command(words ...string) *exec.Cmd {
	command := exec.Command(words[0], words[1:]...)
	command.Dir = r.path("workspace")
	for name, value := range r.env {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

// runEarlier runs our program as a part of the set-up.
func (r *rig) runEarlier(args ...string) error {
	if out, err := r.command(append([]string{r.binary}, args...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("an earlier run: %w\n%s", err, out)
	}
	return nil
}

// commit sets the files of the first commit. They go in as a value, since a seed of thousands is slow to parse.
func (r *rig) commit(files map[string]string) error {
	r.github.Inspect(func(state *githubtest.State) { state.Repos[githubtest.Home].Files = files })
	return r.github.Seed("{}") // this makes git objects of them
}
