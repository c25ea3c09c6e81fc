package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safeoutputs/safe-outputs/internal/agent/setup"
	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// newSetup is an agent's job whose committed policy differs from that of its checkout.
func newSetup(t *testing.T, policy string) *agent {
	a := newAgent(t, "close-issue:")
	a.must(a.github.Seed(show(map[string]any{"files": map[string]string{"policy.yml": policy}})))
	a.must(os.MkdirAll(a.path("temp"), 0o755))
	delete(a.env, "INPUT_AGENT-OUTPUT")
	maps.Copy(a.env, map[string]string{
		"INPUT_POLICY-FILE": "policy.yml", "GITHUB_WORKFLOW_SHA": githubtest.FirstCommit,
		"GITHUB_ENV": a.path("env.txt"), "GITHUB_STATE": a.path("state.txt"), "GITHUB_PATH": a.path("path.txt"),
	})
	return a
}

// pairs reads a command file whose values have one line each.
func (a *agent) pairs(file string) map[string]string {
	pairs := map[string]string{}
	for line := range strings.Lines(a.read(file)) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		pairs[name] = value
	}
	return pairs
}

// startSetup runs the main step, and gives its outputs.
func (a *agent) startSetup() map[string]string {
	a.Helper()
	o := a.exec("", "setup", "start")
	if o.code != 0 {
		a.Fatalf("exit status %d\n%s%s", o.code, o.stdout, o.stderr)
	}
	for name, value := range a.pairs("state.txt") {
		a.env["STATE_"+name] = value
	}
	socket := a.env["STATE_socket"]
	a.Cleanup(func() { _, _ = setup.Stop(socket), os.Remove(filepath.Dir(socket)) })
	return o.outputs
}

// laterStep runs a script as the runner does, which puts its own GITHUB_* variables over the exported ones.
func (a *agent) laterStep(script string) string {
	a.Helper()
	step := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script)
	step.Dir = a.folder
	for name, value := range a.pairs("env.txt") {
		step.Env = append(step.Env, name+"="+value)
	}
	step.Env = append(step.Env, "PATH="+strings.TrimSpace(a.read("path.txt"))+":"+os.Getenv("PATH"))
	step.Env = append(step.Env, "GITHUB_API_URL="+a.env["GITHUB_API_URL"], "GITHUB_GRAPHQL_URL="+a.env["GITHUB_GRAPHQL_URL"])
	out, err := step.CombinedOutput()
	if err != nil {
		a.Fatalf("%v\n%s", err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestSetupCarriesProposalsToTheWriter(t *testing.T) {
	a := newSetup(t, "add-comment:\nadd-labels: {allowed: [bug, \"won't fix\"]}")
	a.env["INPUT_ARTIFACT-NAME"], a.env["INPUT_TARGET"], a.env["GITHUB_WORKFLOW"] = "mine", "8", "The bot's work"
	outputs := a.startSetup()

	var config struct{ MCPServers map[string]setup.MCPServer }
	a.must(json.Unmarshal([]byte(a.laterStep("echo '"+outputs["mcp-config"]+"'")), &config))
	if strings.Contains(outputs["mcp-config"], githubtest.JobToken) {
		t.Error("the MCP configuration holds the token")
	}
	server := config.MCPServers["safe-outputs"]
	command := exec.Command(server.Command, server.Args...)
	for name, value := range server.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	var err error
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	a.session, err = client.Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	a.must(err)
	a.expect("add_labels", `{"labels": ["bug"]}`, "^Accepted")
	a.must(a.session.Close())

	for _, name := range []string{"schema", "strict-schema"} {
		validator, err := shape.Compile([]byte(a.laterStep("echo '" + outputs[name] + "'")))
		a.must(err)
		if validator.ValidateJSON([]byte(`{"items": [{"type": "close_issue"}]}`)) == nil || !strings.Contains(outputs[name], "add_labels") {
			t.Errorf("the %s is not that of the committed policy", name)
		}
	}

	folder := filepath.Dir(outputs["output-file"])
	a.must(os.Symlink(a.path("event.json"), filepath.Join(folder, "link.json")))
	if o := a.exec("", "setup", "finish"); o.code != 0 {
		t.Fatalf("exit status %d\n%s", o.code, o.stdout)
	}
	a.github.Inspect(func(state *githubtest.State) {
		if content := string(state.Artifacts[0].Content); strings.Contains(content, "link.json") || strings.Contains(content, ".notes") {
			t.Error("the artifact has a link or a hidden file")
		}
	})
	if _, err := os.Stat(a.pairs("env.txt")["GH_CONFIG_DIR"]); err == nil {
		t.Error("the post step didn't wait for the recorder to end")
	}
	a.publish("applied")
	a.requireState("issues.8.labels", "[bug]")
}

func TestSetupLeadsScriptsToTheRecorder(t *testing.T) {
	a := newSetup(t, "add-comment:")
	a.env["BASH_ENV"] = a.path("it's earlier")
	a.must(a.write("it's earlier", "EARLIER=kept"))
	address := a.startSetup()["api-url"]
	got := a.laterStep(`echo $EARLIER $GITHUB_API_URL $GITHUB_GRAPHQL_URL; GITHUB_API_URL=own bash -c 'echo $GITHUB_API_URL'; type -p ` +
		filepath.Base(binary))
	if want := "kept " + address + " " + address + "/graphql\nown\n" + binary; got != want || address == a.env["GITHUB_API_URL"] {
		t.Errorf("a later step sees %q, want %q", got, want)
	}
}

func TestSetupUploadsWhatThereIsAfterTheRecorderEnds(t *testing.T) {
	a := newSetup(t, "add-comment:")
	a.must(os.WriteFile(a.startSetup()["output-file"], []byte(`{"items": [{"type": "add_comment", "body": "Saved."}]}`), 0o644))
	a.must(setup.Stop(a.env["STATE_socket"]))
	if o := a.exec("", "setup", "finish"); o.code == 0 || !strings.Contains(o.stdout, "::error::the recorder stopped before") {
		t.Errorf("exit status %d\n%s", o.code, o.stdout)
	}
	a.publish("applied")
	if o := a.exec("", "setup", "finish"); !strings.Contains(o.stdout, "its own artifact-name") {
		t.Errorf("a second artifact of that name gives:\n%s", o.stdout)
	}
}

func TestSetupRefusesBeforeTheAgentRuns(t *testing.T) {
	for want, variable := range map[string][2]string{
		"Set the policy-file input": {"INPUT_POLICY-FILE", " "},
		"It must be committed":      {"INPUT_POLICY-FILE", "absent.yml"},
		"can't hold any of":         {"INPUT_ARTIFACT-NAME", "a/b"},
		"no artifact service":       {"ACTIONS_RUNTIME_TOKEN", ""},
		"target":                    {"INPUT_TARGET", "seven"},
		"ended at once.*GIT_CONFIG": {"GIT_CONFIG_COUNT", "many"},
	} {
		t.Run(variable[0], func(t *testing.T) {
			a := newSetup(t, "add-comment:")
			a.env[variable[0]] = variable[1]
			o := a.exec("", "setup", "start")
			a.must(match(o.stdout, "~^::error::.*"+want, "the log"))
			if o.code != 2 || a.read("env.txt")+a.read("state.txt") != "" {
				t.Errorf("exit status %d, with the variables %q", o.code, a.read("env.txt"))
			}
		})
	}
}
