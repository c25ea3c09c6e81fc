package e2e

import (
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/cli"
	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// examples say what each example's run meets on GitHub, and what it must leave there.
var examples = map[string]struct{ event, seed, path, want string }{
	"triage": {event: "issues", path: "issues.7", want: "{labels: [needs-triage, bug], comments: [{body: ~Which version}]}"},
	"review": {
		event: "pull_request", seed: `issues: {12: {pull: {files: [{path: parser.go, patch: "@@ -1 +1,2 @@\n a\n+b"}]}}}`,
		path: "issues.12.pull", want: "{reviews: [{state: COMMENTED}], review_comments: [{path: parser.go, line: 2}]}",
	},
	"forks": {
		event: "workflow_run", seed: forkSeed,
		path: "issues.12.comments", want: "[{body: ~be split}]",
	},
	"pull-request": {event: "schedule", path: "issues.101",
		want: `{title: "[format] Strip trailing spaces", pull: {files: [{path: docs/guide.md}]}}`},
	"codex":    {event: "issues", path: "issues.7.comments", want: "[{body: ~reads its first byte}]"},
	"gemini":   {event: "issues", path: "issues.7.labels", want: "[needs-triage, bug]"},
	"copilot":  {event: "issues", path: "issues.7.comments", want: "[{body: ~Which version}]"},
	"script":   {event: "issues", path: "issues.7", want: "{labels: [needs-triage, bug], comments: [{body: ~Which version}]}"},
	"approval": {event: "issues", path: "issues.7", want: "{closed: true, state_reason: duplicate}"},
	"replay":   {event: "schedule", path: "issues.102.title", want: "~Windows"},
}

var forkRunEvent = `{"workflow_run": {"id": 4000, "event": "pull_request", "head_repository": {"full_name": "contributor/app"},
	"head_branch": "faster-parser", "head_sha": "` + strings.Repeat("a", 40) + `", "pull_requests": []}}`

// answerName holds the final message of an example's agent that leaves no file.
const answerName = "answer.md"

type exampleJob struct {
	Permissions map[string]string
	Steps       []struct {
		Uses string
		With map[string]string
	}
}

func TestExamples(t *testing.T) {
	workflows, _ := filepath.Glob(projectRoot + "/examples/*/workflow.yml")
	if len(workflows) != len(examples) {
		t.Fatalf("there are %d example workflows, and cases for %d", len(workflows), len(examples))
	}
	for name, example := range examples {
		t.Run(name, func(t *testing.T) {
			source := &rig{folder: filepath.Join(projectRoot, "examples", name)}
			a := newAgent(t, source.read("policy.yml"))
			a.env["GITHUB_EVENT_NAME"] = example.event
			a.must(a.write("event.json", cmp.Or(events[example.event], forkRunEvent)))
			a.must(a.github.Seed(example.seed))

			files := map[string]string{cli.AgentOutputName: source.read(cli.AgentOutputName)}
			files[answerName] = source.read(answerName)
			if files[answerName] == "" {
				validator, err := shape.Compile([]byte(a.exec("", "schema", "--policy", "policy.yml").stdout))
				a.must(err)
				a.must(validator.ValidateJSON([]byte(files[cli.AgentOutputName])))
			}
			if script := source.read("propose.sh"); script != "" {
				files = a.runScript(script)
				a.must(match(files[cli.AgentOutputName], source.read(cli.AgentOutputName), "the script's output"))
			}
			a.checkAgentJob(source.read("workflow.yml"))
			a.runWorkflow(cmp.Or(source.read("write.yml"), source.read("workflow.yml")), files)
			a.requireState(example.path, example.want)
		})
	}
}

func TestGuidesWorkflowWithAFile(t *testing.T) {
	a := newAgent(t, "")
	_, section, _ := strings.Cut((&rig{folder: projectRoot}).read("docs/hand-written.md"), "### A file")
	workflow := fenced.FindStringSubmatch(section)[2]
	output := regexp.MustCompile(`echo '(.*)'`).FindStringSubmatch(workflow)[1]
	a.runWorkflow(workflow, map[string]string{cli.AgentOutputName: output})
	a.requireState("issues.7.labels", "[needs-triage]")
	a.runWorkflow(strings.Replace(workflow, "staged: true", "", 1), map[string]string{cli.AgentOutputName: output})
	a.requireState("issues.7.labels", "[needs-triage, bug]")
}

// runScript gives the files that a script leaves for the artifact.
func (a *agent) runScript(script string) map[string]string {
	a.checkOut(map[string]string{"docs/guide.md": "Some text.  \n"})
	a.git("config", "--remove-section", "diff")
	a.git("config", "--remove-section", "format")
	base := a.git("rev-parse", "HEAD")
	command := exec.Command("bash", "-c", script, "propose.sh", a.path("temp/agent"))
	command.Dir, command.Env = a.folder, []string{"PATH=" + os.Getenv("PATH")}
	if out, err := command.CombinedOutput(); err != nil {
		a.Fatalf("%v\n%s", err, out)
	}
	files := map[string]string{}
	entries, err := os.ReadDir(a.path("temp/agent"))
	a.must(err)
	for _, entry := range entries {
		files[entry.Name()] = strings.ReplaceAll(a.read("temp/agent/"+entry.Name()), base, githubtest.FirstCommit)
	}
	return files
}

// checkAgentJob requires that the job can only read, and that it uses the setup action as that action's action.yml says.
func (a *agent) checkAgentJob(text string) {
	var workflow struct{ Jobs map[string]exampleJob }
	var setup struct{ Inputs, Outputs map[string]any }
	a.must(yaml.Unmarshal([]byte(text), &workflow))
	a.must(yaml.Unmarshal([]byte((&rig{folder: projectRoot}).read("setup/action.yml")), &setup))
	if slices.Contains(slices.Collect(maps.Values(workflow.Jobs["agent"].Permissions)), "write") {
		a.Error("the agent's job can write")
	}
	for _, step := range workflow.Jobs["agent"].Steps {
		for input := range step.With {
			if strings.Contains(step.Uses, "/setup@") && setup.Inputs[input] == nil {
				a.Errorf("the setup action has no input %s", input)
			}
		}
	}
	for _, output := range regexp.MustCompile(`steps\.setup\.outputs\.([\w-]+)`).FindAllStringSubmatch(text, -1) {
		if setup.Outputs[output[1]] == nil {
			a.Errorf("the setup action has no output %s", output[1])
		}
	}
}

// runWorkflow runs each safe-outputs step on the artifact, with its inputs and its job's permissions. Jobs go by name.
func (a *agent) runWorkflow(text string, files map[string]string) {
	var workflow struct{ Jobs map[string]exampleJob }
	var action struct{ Inputs map[string]any }
	a.must(yaml.Unmarshal([]byte(text), &workflow))
	a.must(yaml.Unmarshal([]byte((&rig{folder: projectRoot}).read("action.yml")), &action))
	expressions := map[string]string{
		"${{ inputs.run-id }}": "4000", "${{ github.event.workflow_run.id }}": "4000", "${{ inputs.target }}": "",
		"${{ inputs.staged }}":              "false",
		"${{ needs.agent.outputs.answer }}": files[answerName],
	}
	if files[answerName] == "" {
		run := map[bool]string{true: "4000"}[strings.Contains(text, "run-id")]
		a.github.AddArtifact(githubtest.Artifact{Name: "agent", Files: files, Run: run})
	}
	for _, name := range slices.Sorted(maps.Keys(workflow.Jobs)) {
		for _, step := range workflow.Jobs[name].Steps {
			if !strings.HasPrefix(step.Uses, "safeoutputs/safe-outputs@") {
				continue
			}
			a.env["INPUT_AGENT-OUTPUT"], a.env["INPUT_POLICY-FILE"], a.env["INPUT_STAGED"], a.env["GITHUB_WORKFLOW_SHA"] = "", "", "false",
				githubtest.FirstCommit
			for input, value := range step.With {
				if evaluated, known := expressions[value]; known {
					value = evaluated
				}
				a.env["INPUT_"+strings.ToUpper(input)] = value
				if action.Inputs[input] == nil {
					a.Errorf("the action has no input %s", input)
				}
			}
			token := map[string]any{"permissions": workflow.Jobs[name].Permissions}
			a.must(a.github.Seed(show(map[string]any{"tokens": map[string]any{githubtest.JobToken: token}})))
			if path := step.With["policy-file"]; path != "" {
				a.must(a.github.Seed(show(map[string]any{"files": map[string]string{path: a.read("policy.yml")}})))
			}
			o := a.exec("", "action")
			if o.code != 0 || o.result.Count(plan.Applied, plan.Previewed) != len(o.result.Items) ||
				strings.Contains(o.stdout, "::warning") {
				a.Fatalf("the job %s exits with %d:\n%s", name, o.code, o.stdout)
			}
			expressions["${{ needs."+name+".outputs.digest }}"] = o.outputs["plan_digest"]
		}
	}
}
