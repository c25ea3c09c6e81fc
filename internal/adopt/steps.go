package adopt

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// role is what a step of the job is for.
type role int

const (
	// own is any step that we don't know as gh-aw's. It may need anything that came before it.
	own role = iota
	// neutral steps neither need the others nor are replaced by us.
	neutral
	// plumbing gets the agent's files and the repository onto the runner, which we don't need.
	plumbing
	resultsUpload
	// handler is an older lock file's separate step for one output type.
	handler
)

const (
	agentDownload   = "Download agent output artifact"
	patchDownload   = "Download patch artifact"
	agentOutput     = ghaw.EnvAgentOutput
	agentConclusion = ghaw.EnvAgentConclusion
	keepResult      = "keep-result"
	resultsFolder   = "${{ runner.temp }}/safe-outputs/"
)

var (
	neutralName = lazy.Regexp(`^(Setup Scripts|Checkout actions folder|Restore actions folder|Mask OTLP .*|` +
		`Configure GH_HOST .*|Upload SARIF artifact|Invalidate .*App token.*)$`)
	plumbingName = lazy.Regexp(`^(` + agentDownload + `|` + patchDownload + `|Download upload-artifact staging|` +
		`Setup agent output environment variable|Extract base branch from agent output|Build checkout manifest.*)$`)
	tokenName    = lazy.Regexp(`^(Generate GitHub App token|Derive GitHub App owner)`)
	checkoutName = lazy.Regexp(`^(Checkout |Configure Git credentials|Fetch additional refs|Clear partial clone markers)`)
	handlerFile  = lazy.Regexp(`\b(assign_to_agent|create_agent_session|create_agent_task|safe_output_project_handler_manager)\.cjs`)
)

func label(step entry) string {
	firstLine, _, _ := strings.Cut(step.At("run").Text(), "\n")
	return cmp.Or(step.At("name").Text(), step.At("id").Text(), step.At("uses").Text(), firstLine)
}

func uses(step entry, action string) bool {
	return strings.HasPrefix(step.At("uses").Text(), action+"@")
}

// runsHandlers reports whether a step runs gh-aw's handlers. Its action may be a mirror under any name, as action_pins maps it.
func runsHandlers(step entry) bool {
	script := step.At("with", "script")
	return script.Exists() && uses(step, "actions/github-script") ||
		script.Mentions("process_safe_outputs.cjs", "safe_output_handler_manager.cjs")
}

// makesToken reports whether a step is one of those that make a GitHub App's token.
func makesToken(step entry) bool {
	return tokenName().MatchString(step.At("name").Text()) || uses(step, "actions/create-github-app-token")
}

// isRead reports whether one of the readers names a result of the step.
func isRead(step entry, readers []entry) bool {
	id := step.At("id").Text()
	return id != "" && slices.ContainsFunc(readers, func(reader entry) bool {
		return reader != step && reader.Mentions("steps."+id+".", "steps['"+id+"']")
	})
}

func roleOf(step entry) role {
	switch name := step.At("name").Text(); {
	case neutralName().MatchString(name), makesToken(step):
		return neutral
	case plumbingName().MatchString(name):
		return plumbing
	case checkoutName().MatchString(name) && step.At("if").Mentions("needs.agent.outputs.output_types"):
		// Only gh-aw makes a checkout depend on what the agent proposed.
		return plumbing
	case (uses(step, "actions/upload-artifact") || strings.EqualFold(name, "Upload Safe Outputs Items")) &&
		step.At("with", "path").Mentions("safe-output-items.jsonl") && !step.At("with").IsInline():
		return resultsUpload
	case handlerFile().MatchString(step.At("with", "script").Text()):
		return handler
	}
	return own
}

// rewireSteps gives our step its inputs, and fits the other steps to it.
func (a *adoption) rewireSteps() error {
	if a.adopted {
		return nil
	}
	at := slices.Index(a.steps, a.step)
	earlier, later := a.steps[:at], a.steps[at+1:]
	if found := withRole(later, handler); len(found) > 0 {
		return fmt.Errorf("its step %q applies outputs by itself. Recompile it with gh-aw v0.70 or later", label(found[0]))
	}
	download := named(earlier, agentDownload)
	artifact, err := artifactName(download, named(earlier, patchDownload))
	if err != nil {
		return err
	}
	inputs := []string{"artifact-name: " + strconv.Quote(artifact)}
	// An earlier step may filter the agent's output, and GitHub Enterprise Server has only the old artifact service.
	handsOver := len(withRole(earlier, own)) > 0 || usesVersion3(download)
	if handsOver {
		inputs = append(inputs, a.handOver(download))
	} else {
		a.dropPlumbing(earlier, later)
	}
	if len(withRole(later, resultsUpload)) > 0 {
		inputs = append(inputs, keepResult+`: "false"`)
	}
	if err := a.setInputs(inputs); err != nil {
		return err
	}
	a.redirectResults(later)
	return nil
}

func withRole(steps []entry, wanted role) []entry {
	return slices.DeleteFunc(slices.Clone(steps), func(step entry) bool { return roleOf(step) != wanted })
}

func named(steps []entry, name string) entry {
	if at := slices.IndexFunc(steps, func(step entry) bool { return step.At("name").Text() == name }); at >= 0 {
		return steps[at]
	}
	return entry{}
}

func usesVersion3(step entry) bool {
	action := step.At("uses")
	return action.Mentions("@v3") || action.Exists() && strings.HasPrefix(action.Value.LineComment, "# v3")
}

// artifactName is the name of the agent's artifact, with the prefix that it has in a reusable workflow.
func artifactName(download, patches entry) (string, error) {
	name := downloaded(download)
	switch {
	case name == "":
		return "", fmt.Errorf("it has no step %q that names one artifact. Recompile it with a current gh-aw", agentDownload)
	case patches.Exists() && downloaded(patches) != name:
		return "", errors.New("it keeps patches in an artifact of their own. Recompile it with gh-aw v0.70 or later")
	}
	return name, nil
}

// downloaded is the one artifact that a step downloads, apart from its fallback, or else empty.
func downloaded(step entry) string {
	const fallback = "-output-fallback"
	pattern := step.At("with", "pattern").Text()
	if prefix, ok := strings.CutSuffix(pattern, "{agent,agent"+fallback+"}"); ok {
		return prefix + "agent"
	}
	if name, _, _ := strings.Cut(strings.TrimPrefix(pattern, "{"), ","); pattern == "{"+name+","+name+fallback+"}" {
		return name
	}
	return step.At("with", "name").Text()
}

func (a *adoption) setInputs(inputs []string) error {
	for _, input := range a.step.At("with").Entries() {
		if name := input.Key.Value; name != "github-token" && name != "script" {
			return fmt.Errorf("its step %q has the input %s, which our action lacks", label(a.step), name)
		}
	}
	a.editor.Replace(a.step.At("with", "script"), inputs...)
	// The path is on the runner. The agent job's result explains an artifact that is missing.
	if variable := a.step.At("env", agentOutput); variable.Exists() {
		a.editor.Remove(variable)
		if a.job.At("if").Mentions("needs.agent.") && !a.step.At("env", agentConclusion).Exists() {
			a.editor.Before(variable, agentConclusion+": ${{ needs.agent.result }}")
		}
	}
	return nil
}

// copyStep is a step that copies a folder's content. It leaves a missing file for the next step to report.
func copyStep(name, condition, from, to string) []string {
	lines := []string{"- name: " + name}
	if condition != "" {
		lines = append(lines, "  if: "+condition)
	}
	return append(lines, "  shell: bash", "  run: |", `    mkdir -p "`+from+`" "`+to+`"`, `    cp -R "`+from+`/." "`+to+`"`)
}

// handOver makes our step read what the earlier steps left on the runner, and gives the input that says so.
func (a *adoption) handOver(download entry) string {
	folder := path.Clean(cmp.Or(download.At("with", "path").Text(), "."))
	a.editor.Before(a.step, copyStep("Hand the agent's output to safe-outputs", "", folder, "$RUNNER_TEMP/safe-outputs-input")...)
	a.changed("A new step hands over the agent's output as the earlier steps leave it.")
	return "agent-output: ${{ runner.temp }}/safe-outputs-input/agent_output.json"
}

func (a *adoption) dropPlumbing(earlier, later []entry) {
	if needy := withRole(later, own); len(needy) > 0 {
		a.note("The downloads and checkouts stay for the step %q. Code changes are not applied to the checkout.", label(needy[0]))
		return
	}
	needless := withRole(earlier, plumbing)
	readers := slices.Concat(withRole(earlier, neutral), later, []entry{
		a.job.At("outputs"), a.step.At("if"), a.step.At("with", "github-token"),
	},
		slices.DeleteFunc(a.step.At("env").Entries(), func(variable entry) bool { return variable.Key.Value == agentOutput }))
	for _, step := range needless {
		if isRead(step, readers) {
			a.note("The downloads and checkouts stay, since the job reads the result of the step %q.", label(step))
			return
		}
	}
	// A token that only the checkouts read need not be made. Each such step is read only by later ones.
	for _, step := range slices.Backward(earlier) {
		if strings.HasPrefix(step.At("id").Text(), "checkout-app-token-") && makesToken(step) && !isRead(step, readers) {
			needless = append(needless, step)
			readers = slices.DeleteFunc(readers, func(reader entry) bool { return reader == step })
		}
	}
	for _, step := range needless {
		a.editor.Remove(step)
		a.changed("The step %q is dropped.", label(step))
	}
}

func (a *adoption) redirectResults(later []entry) {
	for _, upload := range withRole(later, resultsUpload) {
		a.editor.Replace(upload.At("with", "path"), "path: "+resultsFolder)
		a.changed("The step %q uploads our result files.", label(upload))
	}
	for _, step := range withRole(later, own) {
		if step.Mentions("/tmp/gh-aw/safe-output-", "/tmp/gh-aw/temporary-id-map.json") {
			a.editor.Before(step,
				copyStep("Put the result files where gh-aw does", "always()", "$RUNNER_TEMP/safe-outputs", "/tmp/gh-aw")...)
			a.changed("A new step copies the result files to /tmp/gh-aw for the step %q.", label(step))
			return
		}
	}
}
