package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// Options are what the action's inputs, or the flags, say. They are checked when the job starts.
type Options struct {
	// inAction is set under the runner's own entry point.
	inAction bool
	// policy and ceiling are inline text, which only the action takes.
	policy, policyFile        string
	ceiling, ceilingFile      string
	agentOutput, artifactName string
	answer, answerAs          string
	id                        string
	runID, target, headSHA    string
	staged, allOrNothing      string
	expectDigest, resultsDir  string
	keepResult                string
	token, repo, format       string
	// alwaysStaged is set by the plan command.
	alwaysStaged bool
	// agentSide is set by the commands that run in the agent's job, which has no tokens.
	agentSide bool
	// emptyInputs names the inputs that were given no value, and can't do without one.
	emptyInputs error
}

// notGiven is the default of expect-digest and the ceiling.
// The runner passes an input that has no default as empty, whether it was given or not.
const notGiven = "none"

// Input is both an input of the action and a flag.
type Input struct {
	Name, help string
	value      *string
	isSwitch   bool
	// actionOnly marks an input that could do nothing in a shell, and so is no flag.
	actionOnly bool
	// ifEmpty is the remedy for an input that may not be empty. Such an input needs a default in action.yml, as every switch has.
	ifEmpty string
}

const switchRemedy = "Write true or false, and give an expression a fallback, as in ${{ inputs.dry_run || false }}"

// Inputs lists the options that are both an input of the action and a flag.
func (o *Options) Inputs() []Input {
	return []Input{
		{Name: "policy-file", value: &o.policyFile, help: "the same as --policy"},
		{Name: "ceiling-file", value: &o.ceilingFile, help: "the same as --ceiling", ifEmpty: ceilingRemedy},
		{Name: "agent-output", value: &o.agentOutput, help: "the same as FILE"},
		{Name: "answer", value: &o.answer, help: "in place of FILE: the agent's final answer, as plain text or JSON"},
		{Name: "answer-as", value: &o.answerAs, help: "the type that the answer stands for (default the policy's only writing type)"},
		{Name: "artifact-name", value: &o.artifactName, help: "without FILE: the artifact that holds agent_output.json (default agent)"},
		{Name: "id", value: &o.id,
			help: "the name by which this agent finds its earlier posts (default from the workflow's file and the artifact)"},
		{Name: "run-id", value: &o.runID, help: "the run whose proposals these are; without FILE, its artifact is downloaded"},
		{Name: "target", value: &o.target, help: "the issue or pull request number that \"triggering\" means"},
		{Name: "head-sha", value: &o.headSHA, help: "the commit that the agent read"},
		{Name: "staged", value: &o.staged, isSwitch: true, help: "preview, and write nothing"},
		{Name: "all-or-nothing", value: &o.allOrNothing, isSwitch: true, help: "write nothing if any proposal is refused"},
		{Name: "expect-digest", value: &o.expectDigest, help: "write only if the plan has this digest",
			ifEmpty: "Check that the staged run's plan_digest reaches this job. To write without that check, leave the input out"},
		{Name: "results-dir", value: &o.resultsDir, help: "a folder for result.json and gh-aw's result files"},
		{Name: "keep-result", value: &o.keepResult, isSwitch: true, actionOnly: true},
	}
}

// shellToken reads the variables that gh does.
func shellToken(env runner.Env) string {
	token := cmp.Or(env["GH_TOKEN"], env["GITHUB_TOKEN"])
	if runner.IsEnterpriseServer(env.GHHost()) {
		token = cmp.Or(env["GH_ENTERPRISE_TOKEN"], env["GITHUB_ENTERPRISE_TOKEN"], token)
	}
	return strings.TrimSpace(token)
}

func actionOptions(env runner.Env) Options {
	o := Options{inAction: true, format: "text", token: shellToken(env)}
	for _, in := range o.Inputs() {
		value, passed := env.Input(in.Name)
		*in.value = strings.TrimSpace(value)
		if in.isSwitch {
			in.ifEmpty = switchRemedy
		}
		if passed && *in.value == "" && in.ifEmpty != "" {
			o.emptyInputs = errors.Join(o.emptyInputs, fmt.Errorf("the %s input is empty. %s", in.Name, in.ifEmpty))
		}
	}
	o.policy, _ = env.Input("policy")
	o.readCeilingInputs(env)
	if token, passed := env.Input("github-token"); passed {
		o.token = strings.TrimSpace(token)
	}
	if temp := env["RUNNER_TEMP"]; o.resultsDir == "" && temp != "" {
		o.resultsDir = filepath.Join(temp, "safe-outputs")
	}
	return o
}

// jobCommand gives a command the main job's flags, and runs that job.
func jobCommand(w *Process, alwaysStaged bool, command *cobra.Command) *cobra.Command {
	o := Options{alwaysStaged: alwaysStaged, token: shellToken(w.Env)}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.policyFile, "policy", "", "the policy: a .yml, a workflow's .md, or gh-aw's compiled .json or .lock.yml")
	flags.StringVar(&o.ceilingFile, "ceiling", "", ceilingHelp)
	flags.StringVar(&o.repo, "repo", "", "the repository, as owner/name (default $GITHUB_REPOSITORY)")
	flags.StringVar(&o.format, "format", "text", "text, or json to print result.json")
	for _, in := range o.Inputs() {
		if in.actionOnly {
			continue
		}
		flags.StringVar(in.value, in.Name, "", in.help)
		if in.isSwitch {
			flags.Lookup(in.Name).NoOptDefVal = "true"
		}
	}
	command.MarkFlagsMutuallyExclusive("policy", "policy-file")
	command.MarkFlagsMutuallyExclusive("ceiling", "ceiling-file")
	command.Args = withAdvice(cobra.MaximumNArgs(1), "name only one file of proposals. The policy goes after --policy")
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) > 0 && o.agentOutput != "" {
			return errors.New("give the file as FILE or as --agent-output, not both")
		} else if len(args) > 0 {
			o.agentOutput = args[0]
		}
		if err := checkFormat(o.format); err != nil {
			return err
		}
		return newJob(w, o).execute(command.Context())
	}
	return command
}

func checkFormat(format string) error {
	if format != "text" && format != "json" {
		return fmt.Errorf("--format is %q. Use text or json", format)
	}
	return nil
}

// parseSwitch is strict: a misspelt "true" must not mean a live run.
func parseSwitch(name, value string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(value)) {
	case "true":
		return true, nil
	case "false", "":
		return false, nil
	}
	return false, fmt.Errorf("%s is %q. Use true or false", name, value)
}
