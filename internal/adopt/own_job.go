package adopt

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// ErrOwnJob means that the workflow has the job that Job prints, so its safe_outputs job needs no edit.
var ErrOwnJob = errors.New("a job of its own applies its safe outputs")

const (
	ownJobName = "apply_safe_outputs"
	verdict    = ghaw.EnvDetectionConclusion
)

// Job gives frontmatter for the .md file of the lock at path. It switches gh-aw's safe_outputs job off, and adds a job
// that runs our action with the lock as its policy. Unlike an edit of the lock, that survives a compile.
func Job(path string, options Options) (Result, error) {
	a, content, err := open(path, options)
	if err != nil {
		return Result{}, err
	}
	if a.adopted || a.hasOwnJob() {
		return Result{}, errors.New("it runs this action already. Take that out, run gh aw compile, and try again")
	}
	if err := cmp.Or(a.checkOwnSteps(), a.checkDependents(), a.checkExpressions(content)); err != nil {
		return Result{}, fmt.Errorf("%w. Adopt it without --print-job", err)
	}
	job, err := a.ownJob()
	if err != nil {
		return Result{}, err
	}
	// gh-aw joins this condition to the job's own with &&, and takes it only as a string.
	off := mapping(field("if", "false"))
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(mapping(nested("jobs", nested("safe_outputs", off.Entries()...),
		nested(ownJobName, job...))).Value); err != nil {
		return Result{}, err
	}
	a.Content = text.Bytes()
	a.note("gh-aw's last job can't read this job's outputs, so it reports no failed push, and the status comment keeps no link.")
	if err := a.noteDroppedLimits(); err != nil {
		return Result{}, err
	}
	a.noteDifferences(a.policy)
	return a.Result, nil
}

// hasOwnJob reports whether gh-aw's job is switched off, and another takes the lock file as its policy.
func (a *adoption) hasOwnJob() bool {
	condition := strings.NewReplacer(" ", "", "(", "", ")", "", "\n", "", "${{", "", "}}", "").Replace(a.job.At("if").Text())
	if condition != "false" && !strings.HasSuffix(condition, "&&false") {
		return false
	}
	return slices.ContainsFunc(a.root.At("jobs").Entries(), func(job entry) bool {
		return slices.ContainsFunc(job.At("steps").Items(), func(step entry) bool {
			return filepath.Base(step.At("with", "policy-file").Text()) == filepath.Base(a.path)
		})
	})
}

func (a *adoption) checkOwnSteps() error {
	if usesVersion3(named(a.steps, agentDownload)) {
		return errors.New("it uses the artifact service of GitHub Enterprise Server, which this action can't download from")
	}
	for _, step := range a.steps {
		if role := roleOf(step); step != a.step && (role == own || role == handler) {
			return fmt.Errorf("its step %q would no longer run", label(step))
		}
	}
	return nil
}

// checkDependents refuses a workflow in which something waits for gh-aw's job. The conclusion job does without it.
func (a *adoption) checkDependents() error {
	for _, job := range a.root.At("jobs").Entries() {
		waits := job.At("needs").Holds(func(node *yaml.Node) bool { return node.Value == "safe_outputs" })
		runsAnyway := job.At("if").Mentions("always()", "cancelled()") && !job.Mentions("needs.safe_outputs.")
		if waits && !runsAnyway && job.Key.Value != "conclusion" {
			return fmt.Errorf("its job %s needs the result of gh-aw's safe_outputs job", job.Key.Value)
		}
	}
	if slices.Contains(a.events(), "workflow_call") {
		return errors.New("it is a reusable workflow, whose lock file the job would look for in the caller's repository")
	}
	return nil
}

// checkExpressions refuses a policy that we can't evaluate from a file, where the runner replaces nothing.
func (a *adoption) checkExpressions(lock []byte) error {
	loader := policy.Loader{Env: map[string]string{}, IgnoreKeys: a.IgnoreKeys}
	_, err := loader.Load(policy.Source{Name: a.path, Content: bytes.NewReader(lock)})
	faults, _ := errors.AsType[policy.Errors](err)
	if at := slices.IndexFunc(faults, policy.Error.NeedsRunner); at >= 0 {
		key, _, _ := strings.Cut(faults[at].Message, ":")
		return fmt.Errorf("its policy has an expression in %s that only the runner can evaluate", key)
	}
	return nil
}

func (a *adoption) noteDroppedLimits() error {
	lifted, err := (&values{}).lift(a.step.At("env", policy.CompiledVariable).Text())
	if err == nil {
		_, err = a.carryLimits(lifted)
	}
	if len(a.carried) > 0 {
		a.note("The compiler leaves %s out of the lock file, so this job doesn't enforce that.", strings.Join(a.carried, ", "))
	}
	a.Changes = nil
	return err
}

func (a *adoption) ownJob() ([]entry, error) {
	runner := a.job.At("runs-on")
	if err := a.chooseRunner(); err != nil {
		return nil, err
	}
	if runner.Text() == slimRunner && a.Runtime != Node {
		runner = field("runs-on", fullRunner)
	}
	permissions := a.job.At("permissions").Entries()
	if !a.job.At("permissions", "contents").Exists() {
		permissions = append(permissions, field("contents", "read")) // for reading the lock file
	}
	steps, err := a.ownSteps()
	if err != nil {
		return nil, err
	}
	return []entry{
		a.job.At("needs"), a.job.At("if"), runner, a.job.At("environment"), a.job.At("concurrency"),
		nested("permissions", permissions...), a.job.At("timeout-minutes"), list("steps", steps),
	}, nil
}

// ownSteps are those that make a GitHub App's token, ours, and the upload of the results.
func (a *adoption) ownSteps() ([]entry, error) {
	artifact, err := artifactName(named(a.steps, agentDownload), named(a.steps, patchDownload))
	if err != nil {
		return nil, err
	}
	var keep entry
	if len(withRole(a.steps, resultsUpload)) > 0 {
		keep = field(keepResult, "false")
	}
	ours := mapping(
		a.step.At("name"), a.step.At("id"), field("uses", a.Action.Writer(a.Runtime)), nested("env", a.ownVariables()...),
		nested("with",
			field("policy-file", ".github/workflows/"+filepath.Base(a.path)), field("artifact-name", artifact), keep,
			a.step.At("with", "github-token")))
	steps := []entry{ours}
	for _, step := range slices.Backward(a.steps[:slices.Index(a.steps, a.step)]) {
		if !isRead(step, steps) {
			continue
		}
		if !makesToken(step) {
			return nil, fmt.Errorf("its step %q reads the result of the step %q. Adopt it without --print-job", label(a.step), label(step))
		}
		steps = slices.Insert(steps, 0, step)
	}
	for _, upload := range withRole(a.steps, resultsUpload) {
		inputs := nested("with", upload.At("with", "name"), field("path", resultsFolder), upload.At("with", "if-no-files-found"))
		steps = append(steps, mapping(upload.At("name"), upload.At("if"), upload.At("uses"), inputs))
	}
	return steps, nil
}

// ownVariables are those of gh-aw's job and step, without the ones that the loader reads from the lock file.
func (a *adoption) ownVariables() []entry {
	var variables []entry
	for _, variable := range slices.Concat(a.job.At("env").Entries(), a.step.At("env").Entries()) {
		name := variable.Key.Value
		if name != agentOutput && !policy.ReadsFromLock(name) && a.variable(name) == variable {
			variables = append(variables, variable)
		}
	}
	if a.job.At("if").Mentions("needs.agent.") && !a.variable(agentConclusion).Exists() {
		variables = append(variables, field(agentConclusion, "${{ needs.agent.result }}"))
	}
	// An older lock passes no verdict. Its job's condition, which ours copies, holds only after a clean one.
	if a.job.At("if").Mentions("detection") && !a.variable(verdict).Exists() {
		variables = append(variables, field(verdict, "success"))
	}
	if keys := a.ignoredKeys(); keys != "" {
		variables = append(variables, field(policy.IgnoreVariable, keys))
	}
	return variables
}

// variable finds a variable as the step sees it.
func (a *adoption) variable(name string) entry {
	return cmp.Or(a.step.At("env", name), a.job.At("env", name))
}

func scalar(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

func field(key, value string) entry { return entry{Key: scalar(key), Value: scalar(value)} }

// mapping makes a map of those entries that exist.
func mapping(entries ...entry) entry {
	node := &yaml.Node{Kind: yaml.MappingNode}
	for _, inner := range entries {
		if inner.Exists() {
			node.Content = append(node.Content, scalar(inner.Key.Value), inner.Value)
		}
	}
	return entry{Value: node}
}

func nested(key string, entries ...entry) entry {
	return entry{Key: scalar(key), Value: mapping(entries...).Value}
}

func list(key string, items []entry) entry {
	node := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		node.Content = append(node.Content, item.Value)
	}
	return entry{Key: scalar(key), Value: node}
}
