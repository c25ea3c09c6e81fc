// Package handwritten moves the writes of an agent's job in a hand-written workflow to a writer's job.
// The agent's job becomes read-only and records its writes. Prompts, comments and other jobs keep their bytes.
package handwritten

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/adopt"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

// ErrReadOnly means that no agent of the workflow holds a token that can write.
var ErrReadOnly = errors.New("its agent's job can't write")

// Result is an adopted workflow.
type Result struct {
	adopt.Result
	// Policies holds the content of each new policy file, by its path.
	Policies map[string][]byte
}

// workflow is the work on one file.
type workflow struct {
	adopt.Options
	Result
	// repository is the folder that holds .github, and stem is the file's name without its extension.
	repository, stem string
	editor           *yamlnode.Editor
	root             yamlnode.Entry
	// several is set if more than one job runs an agent, so that each needs names of its own.
	several bool
}

// job is the work on one job that runs an agent.
type job struct {
	*workflow
	yamlnode.Entry
	id    string
	steps []yamlnode.Entry
	// agents are the steps that run one.
	agents []yamlnode.Entry
	// secrets are the expressions of the tokens that the job gave up.
	secrets []string
	// recorderInputs are those that the setup step gets, and the writer doesn't.
	recorderInputs map[string]string
}

func (w *workflow) changed(format string, args ...any) {
	w.Changes = append(w.Changes, fmt.Sprintf(format, args...))
}

func (w *workflow) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(w.Notes, note) {
		w.Notes = append(w.Notes, note)
	}
}

// Adopt adopts the workflow at path, and writes nothing. An error says why it can't be adopted.
// With no job IDs, it takes each job that runs an agent that it knows.
func Adopt(path string, jobIDs []string, options adopt.Options) (Result, error) {
	w, err := open(path, options)
	if err != nil {
		return Result{}, err
	}
	jobs, err := w.agentJobs(jobIDs)
	if err != nil {
		return Result{}, err
	}
	idle := 0
	for _, j := range jobs {
		if err := j.adopt(); errors.Is(err, ErrReadOnly) {
			idle++
		} else if err != nil {
			return Result{}, fmt.Errorf("in its job %s, %w", j.id, err)
		}
	}
	if idle == len(jobs) {
		return Result{}, ErrReadOnly
	}
	w.Content = w.editor.Apply()
	if _, err := yamlnode.Parse(w.Content); err != nil {
		return Result{}, fmt.Errorf("its layout can't be edited line by line (%w). Make the change by hand", err)
	}
	return w.Result, nil
}

func open(path string, options adopt.Options) (*workflow, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(filepath.ToSlash(filepath.Dir(absolute)), "/.github/workflows") {
		return nil, errors.New("it is not in a folder .github/workflows. Its prompts and its policy are found from there")
	}
	content, err := options.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(content) {
		return nil, errors.New("it is not UTF-8 text, which GitHub needs")
	}
	root, err := yamlnode.Parse(content)
	if err != nil {
		return nil, fmt.Errorf("it is not valid YAML: %w", err)
	}
	if len(root.At("jobs").Entries()) == 0 {
		return nil, errors.New("it has no jobs. Pass a workflow")
	}
	return &workflow{
		Options: options, Result: Result{Policies: map[string][]byte{}}, editor: yamlnode.NewEditor(content), root: root,
		repository: filepath.Join(filepath.Dir(path), "..", ".."), stem: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)),
	}, nil
}

func (w *workflow) agentJobs(ids []string) ([]*job, error) {
	for _, id := range ids {
		if len(w.root.At("jobs", id, "steps").Items()) == 0 {
			return nil, fmt.Errorf("it has no job %s with steps of its own", id)
		}
	}
	var jobs []*job
	count := 0
	for _, entry := range w.root.At("jobs").Entries() {
		j := &job{workflow: w, Entry: entry, id: entry.Key.Value, steps: entry.At("steps").Items(), recorderInputs: map[string]string{}}
		j.agents = slices.DeleteFunc(slices.Clone(j.steps), func(step yamlnode.Entry) bool { return !runsAgent(step) })
		known, named := len(j.agents) > 0 || j.setupStep().Exists(), slices.Contains(ids, j.id)
		if known || named {
			count++
		}
		if named || known && len(ids) == 0 {
			jobs = append(jobs, j)
		}
	}
	if len(jobs) == 0 {
		return nil, errors.New("none of its jobs runs an agent that adopt knows. Name the agent's job with --job")
	}
	w.several = count > 1
	return jobs, nil
}

func (j *job) adopt() error {
	if j.setupStep().Exists() {
		j.updateActions()
		return nil
	}
	had := j.writableScopes()
	if len(had) == 0 {
		return ErrReadOnly
	}
	for _, check := range []func() error{j.checkLayout, j.checkSteps, j.replaceTokens} {
		if err := check(); err != nil {
			return err
		}
	}
	j.dropWritePermissions()
	sources := j.sources()
	if err := cmp.Or(j.checkUnmovable(sources), j.redirectScripts(sources)); err != nil {
		return err
	}
	rules, err := j.choosePolicy(sources, had)
	if err != nil {
		return err
	}
	j.leadTend()
	j.noteIdentity(sources)
	j.addSetup(sources, rules)
	j.addWriter(rules)
	return nil
}

func (j *job) checkLayout() error {
	switch {
	case j.SharesNodes():
		return errors.New("YAML anchors tie it to other parts of the file. Write it out in full")
	case j.root.At("jobs").IsInline(), j.IsInline(), j.At("steps").IsInline(), slices.ContainsFunc(j.agents, yamlnode.Entry.IsInline):
		return errors.New("the steps are in {…} style. Give each key a line of its own")
	case slices.ContainsFunc(j.steps, func(step yamlnode.Entry) bool { return step.At("id").Text() == setupID }):
		return errors.New("a step has the id " + setupID + ", which the new step needs. Rename it")
	}
	return nil
}

// label names a step as the run's page does.
func label(step yamlnode.Entry) string {
	for _, key := range []string{"name", "id", "uses", "run"} {
		if first, _, _ := strings.Cut(strings.TrimSpace(step.At(key).Text()), "\n"); first != "" {
			return fmt.Sprintf("%.60q", first)
		}
	}
	return `""`
}
