package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/cli"
	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// binary is the real program: built once for all tests, unless the variable names an installed copy.
var binary = os.Getenv("SAFE_OUTPUTS_BINARY")

func TestMain(m *testing.M) {
	if binary != "" {
		os.Exit(m.Run())
	}
	folder, err := os.MkdirTemp("", "safe-outputs-test-")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(folder, "safe-outputs")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary,
		"../cmd/safe-outputs").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	code := m.Run()
	_ = os.RemoveAll(folder)
	os.Exit(code)
}

// events are the payloads that a test can choose by name. They fit the fake's default state.
var events = map[string]string{
	"issues": `{"issue": {"number": 7, "user": {"login": "reporter", "type": "User"}}}`,
	"issue_comment": `{"issue": {"number": 12, "pull_request": {}, "user": {"login": "contributor"}}, "comment": {"id": 1, "user": ` +
		`{"login": "maintainer"}}}`,
	"pull_request": `{"pull_request": {"number": 12, "state": "open", "user": {"login": "contributor"}, ` +
		`"base": {"sha": "` + githubtest.FirstCommit + `"}}}`,
	"discussion": `{"discussion": {"number": 20, "user": {"login": "reporter"}}}`,
	"schedule":   `{}`,
}

// rig is a folder of input files, a fake GitHub and the variables of a job that joins them.
//
// These files have a meaning: policy.yml and agent_output.json become the action's inputs; github.yml seeds the fake;
// env holds lines of NAME=value; event.json is the payload, which otherwise follows from GITHUB_EVENT_NAME.
type rig struct {
	folder string
	github *githubtest.Server
	env    map[string]string
}

func newRig(folder string) (*rig, error) {
	r := &rig{folder: folder, github: githubtest.New()}
	r.env = r.github.Env()
	maps.Copy(r.env, map[string]string{
		"GITHUB_WORKSPACE": folder, "RUNNER_TEMP": r.path("temp"), "GITHUB_EVENT_PATH": r.path("event.json"),
		"GITHUB_OUTPUT": r.path("outputs.txt"), "GITHUB_STEP_SUMMARY": r.path("summary.md"),
	})
	for input, name := range map[string]string{"INPUT_POLICY-FILE": "policy.yml", "INPUT_AGENT-OUTPUT": "agent_output.json"} {
		if _, err := os.Stat(r.path(name)); err == nil {
			r.env[input] = r.path(name)
		}
	}
	for line := range strings.Lines(r.read("env")) {
		if name, value, ok := strings.Cut(strings.TrimSuffix(line, "\n"), "="); ok {
			r.env[name] = value
		}
	}
	var err error
	if r.read("event.json") == "" {
		err = r.write("event.json", events[r.env["GITHUB_EVENT_NAME"]])
	}
	return r, errors.Join(err, r.github.Seed(r.read("github.yml")), r.importHistory())
}

func (r *rig) path(name string) string { return filepath.Join(r.folder, name) }

// read is empty for a file that isn't there.
func (r *rig) read(name string) string {
	content, _ := os.ReadFile(r.path(name))
	return string(content)
}

func (r *rig) write(name, content string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(r.path(name)), 0o755), os.WriteFile(r.path(name), []byte(content), 0o644))
}

// outcome is what one run of the program left behind.
type outcome struct {
	code           int
	stdout, stderr string
	requests       []githubtest.Logged
	// resultJSON is result.json, or else what was printed.
	resultJSON string
	result     plan.Result
	outputs    map[string]string
	summary    string
}

func (o outcome) writes() []string {
	var names []string
	for _, request := range o.requests {
		if request.Write {
			names = append(names, request.Name)
		}
	}
	return names
}

const resultFile = "temp/safe-outputs/result.json"

var outputEntry = regexp.MustCompile(`^([\w-]+)(=|<<)(.*)$`)

func (r *rig) observe(start func(stdout, stderr *bytes.Buffer) int) outcome {
	for _, name := range []string{"outputs.txt", "summary.md", resultFile} {
		_ = os.Remove(r.path(name))
	}
	r.github.Requests()
	var stdout, stderr bytes.Buffer
	o := outcome{code: start(&stdout, &stderr), outputs: map[string]string{}}
	o.stdout, o.stderr, o.requests, o.summary = stdout.String(), stderr.String(), r.github.Requests(), r.read("summary.md")
	o.resultJSON = r.read(resultFile)
	if o.resultJSON == "" {
		o.resultJSON = o.stdout
	}
	_ = json.Unmarshal([]byte(o.resultJSON), &o.result)

	// This reads the file as the runner does.
	for rest := r.read("outputs.txt"); rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		if entry := outputEntry.FindStringSubmatch(line); entry != nil && entry[2] == "=" {
			o.outputs[entry[1]] = entry[3]
		} else if entry != nil {
			o.outputs[entry[1]], rest, _ = strings.Cut(rest, "\n"+entry[3]+"\n")
		}
	}
	return o
}

func (r *rig) command(args ...string) *exec.Cmd {
	command := exec.Command(binary, args...)
	command.Dir, command.Env = r.folder, []string{"PATH=" + os.Getenv("PATH")}
	for name, value := range r.env {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

// exec runs the real binary.
func (r *rig) exec(stdin string, args ...string) outcome {
	return r.observe(func(stdout, stderr *bytes.Buffer) int {
		command := r.command(args...)
		command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), stdout, stderr
		_ = command.Run()
		return command.ProcessState.ExitCode()
	})
}

// simulate runs the same code in this process, on the fake's clock, so that waiting takes no time.
func (r *rig) simulate(ctx context.Context, args ...string) outcome {
	return r.observe(func(stdout, stderr *bytes.Buffer) int {
		return cli.Run(ctx, &cli.Process{Env: maps.Clone(r.env), Stdin: strings.NewReader(""), Stdout: stdout, Stderr: stderr,
			Clock: r.github.Clock}, args)
	})
}

var volatile = regexp.MustCompile(`"\w+_at": ?"20[^"]*"|gh-aw-expires: [^"]*? UTC|127\.0\.0\.1:\d+`)

// state is GitHub's, without what depends on the time.
func (r *rig) state() string {
	encoded, err := json.MarshalIndent(r.github.Snapshot(), "", " ")
	if err != nil {
		panic(err)
	}
	return volatile.ReplaceAllString(string(encoded), "…")
}
