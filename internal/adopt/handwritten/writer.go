package handwritten

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/adopt"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

const setupID = "safe-outputs"

var (
	setupAction = lazy.Regexp(`^([^/@]+/[^/@]+)/setup@`)
	plainPath   = lazy.Regexp(`^[\w./-]+$`)
)

// setupStep is the step that an earlier adoption added, or that the user wrote.
func (j *job) setupStep() yamlnode.Entry {
	for _, step := range j.steps {
		if setupAction().MatchString(step.At("uses").Text()) && step.At("with", "policy-file").Exists() {
			return step
		}
	}
	return yamlnode.Entry{}
}

// sharedInputs are those on which the setup step and the writer must agree.
func (j *job) sharedInputs() []string {
	file := j.policyFile()
	if !plainPath().MatchString(file) {
		file = strconv.Quote(file)
	}
	inputs := []string{"policy-file: " + file}
	name := "agent"
	// A reusable workflow shares its run's artifacts with its caller.
	if j.several || j.uploads(name) || slices.Contains(j.events(), "workflow_call") {
		name += "-" + j.id
	}
	if j.At("strategy", "matrix").Exists() {
		name += "-${{ strategy.job-index }}"
	}
	if name != "agent" {
		inputs = append(inputs, "artifact-name: "+name)
	}
	if target := j.target(); target != "" {
		inputs = append(inputs, "target: "+target)
	}
	return inputs
}

func (w *workflow) uploads(name string) bool {
	return slices.ContainsFunc(w.root.At("jobs").Entries(), func(job yamlnode.Entry) bool {
		return slices.ContainsFunc(job.At("steps").Items(), func(step yamlnode.Entry) bool {
			return action(step) == "actions/upload-artifact" && step.At("with", "name").Text() == name
		})
	})
}

func indented(depth int, lines []string) []string {
	var all []string
	for _, line := range lines {
		all = append(all, strings.Repeat(" ", depth)+line)
	}
	return all
}

// addSetup starts the recorder before the first step that may write.
func (j *job) addSetup(sources []source, rules *policy.Policy) {
	first := slices.IndexFunc(j.steps, func(step yamlnode.Entry) bool {
		return runsAgent(step) || slices.ContainsFunc(sources, func(s source) bool { return s.step == step && s.writes() })
	})
	if first < 0 {
		first = slices.IndexFunc(j.steps, func(step yamlnode.Entry) bool { return action(step) != "actions/checkout" })
	}
	step := j.steps[max(first, 0)]
	lines := []string{"- name: Record writes as proposals", "  id: " + setupID, "  uses: " + j.Action.Setup(), "  with:"}
	inputs := j.sharedInputs()
	for _, name := range slices.Sorted(maps.Keys(j.recorderInputs)) {
		line, _ := yaml.Marshal(map[string]string{name: strings.Join(strings.Fields(j.recorderInputs[name]), " ")}) // text always encodes
		inputs = append(inputs, strings.TrimSpace(string(line)))
	}
	j.editor.BeforeComments(step, append(lines, indented(4, inputs)...)...)
	j.changed("A new step records the writes of the step %s and all later ones.", label(step))
	// The recorder can't tell such a file from one that a step makes to have it pushed.
	if slices.IndexFunc(j.steps, runsAgent) > max(first, 0) && slices.ContainsFunc(rules.Rules, delivers) {
		j.note("The recorder starts at the step %s, before the agent. If that step or a later one leaves a secret in the checkout, "+
			"the agent can push it. Keep such a file in the runner's temp folder, or add it to .gitignore.", label(step))
	}
}

func delivers(rule *policy.Rule) bool { return rule.Delivers }

// addWriter puts the writer's job below the agent's.
func (j *job) addWriter(rules *policy.Policy) {
	id := j.id + "-write"
	for j.root.At("jobs", id).Exists() {
		id += "r"
	}
	needs, inputs := []string{j.id}, j.sharedInputs()
	var copied []string
	if j.At("strategy", "matrix").Exists() {
		copied = j.editor.Lines(j.At("strategy"))
	}
	if len(j.secrets) == 1 {
		inputs = append(inputs, "github-token: "+j.secrets[0])
		if environment := j.At("environment"); environment.Exists() {
			// The secret may be the environment's.
			copied = append(copied, j.editor.Lines(environment)...)
		}
	} else if len(j.secrets) > 1 {
		j.note("The job %s had several tokens, so the writer uses its own. Pass another as its github-token.", j.id)
	}
	for _, earlier := range scalars(j.At("needs")) {
		if strings.Contains(strings.Join(copied, ""), "needs."+earlier.Text()+".") {
			needs = append(needs, earlier.Text())
		}
	}
	permissions := output.Permissions{"contents": "read"}
	if len(j.secrets) != 1 {
		permissions.Add(rules.Permissions())
	}
	body := slices.Concat([]string{
		"needs: [" + strings.Join(needs, ", ") + "]",
		"if: ${{ !cancelled() && needs." + j.id + ".result != 'skipped' }}",
		"runs-on: ubuntu-latest",
	}, copied, []string{"permissions:"})
	for _, scope := range slices.Sorted(maps.Keys(permissions)) {
		body = append(body, "  "+scope+": "+permissions[scope])
	}
	body = append(body, "steps:", "  - uses: "+j.Action.Writer(j.Runtime), "    with:")
	body = append(body, indented(6, append(inputs, "staged: true # Remove this line to write."))...)
	j.editor.After(j.Entry, append([]string{"", id + ":"}, indented(2, body)...)...)
	j.changed("The new job %s previews the writes in its summary. To make them, remove its line \"staged: true\".", id)
	j.noteNeighbours(id)
}

// noteNeighbours tells of what relies on the job's writes, or decides what the writer may do.
func (j *job) noteNeighbours(writer string) {
	for _, later := range j.dependants() {
		j.note("The job %s may start before the writes are made. If it relies on them, add %s to its needs.", later.Key.Value, writer)
	}
	if slices.Contains(j.events(), "workflow_call") {
		j.note("In a called workflow, the policy is read from the caller's repository, and the caller must grant the writer's permissions.")
	}
	if j.At("runs-on").Mentions("self-hosted") {
		j.note("The job %s runs on ubuntu-latest. If you move it, choose a runner on which no agent runs.", writer)
	}
}

func (j *job) dependants() []yamlnode.Entry {
	return slices.DeleteFunc(j.root.At("jobs").Entries(), func(later yamlnode.Entry) bool {
		return !slices.ContainsFunc(scalars(later.At("needs")), func(need yamlnode.Entry) bool { return need.Text() == j.id })
	})
}

// updateActions moves a job that is adopted already, and its writers, to the action that was asked for.
func (j *job) updateActions() {
	setup := j.setupStep()
	j.use(setup, j.Action.Setup())
	for _, later := range j.dependants() {
		for _, step := range later.At("steps").Items() {
			if action(step) != action(setup) || setupAction().MatchString(step.At("uses").Text()) {
				continue
			}
			runtime := j.Runtime
			if runtime == "" && strings.Contains(step.At("uses").Text(), "/node@") {
				runtime = adopt.Node
			}
			j.use(step, j.Action.Writer(runtime))
		}
	}
	if len(j.writableScopes()) > 0 {
		j.note("The job %s has the setup step, and still holds a token that can write.", j.id)
	}
}

func (j *job) use(step yamlnode.Entry, wanted string) {
	if current := step.At("uses"); current.Text() != wanted {
		j.editor.Set(current, wanted)
		j.changed("The step %s uses %s.", label(step), wanted)
	}
}
