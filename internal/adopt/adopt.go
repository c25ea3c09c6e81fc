// Package adopt rewires the safe_outputs job of a gh-aw lock file to run our action.
// It edits lines of text, so that every other byte of the file stays as it was.
package adopt

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

// ErrNoStep means that the workflow applies no safe outputs, or only in jobs of its own.
var ErrNoStep = errors.New("it has no step that applies safe outputs")

// Options say what to adopt.
type Options struct {
	Action Action
	// Runtime may be empty: an adopted file then keeps its own, and any other gets Container.
	Runtime Runtime
	// IgnoreKeys are unknown keys of the policy that the user has decided to do without, each a policy.KeyPath.
	IgnoreKeys []string
	// ReadFile reads the lock file, the workflow's .md beside it and that file's imports.
	ReadFile func(path string) ([]byte, error)
}

// Result is an adopted lock file.
type Result struct {
	Content []byte
	// Changes is empty if the file was adopted already.
	Changes []string
	// Notes tell of what the user should look at.
	Notes []string
}

type entry = yamlnode.Entry

// adoption is the work on one lock file.
type adoption struct {
	Options
	Result
	path   string
	editor *yamlnode.Editor
	root   entry
	job    entry
	steps  []entry
	// step applies the outputs. It is gh-aw's or, if adopted is set, ours.
	step    entry
	adopted bool
	// policy is the lock file's, as it was before any edit.
	policy *policy.Policy
	// carried names the limits that were added to it from the .md file.
	carried []string
}

func (a *adoption) changed(format string, args ...any) {
	a.Changes = append(a.Changes, fmt.Sprintf(format, args...))
}

func (a *adoption) note(format string, args ...any) {
	a.Notes = append(a.Notes, fmt.Sprintf(format, args...))
}

// Lock adopts the lock file at path, and writes nothing. An error says why it can't be adopted.
func Lock(path string, options Options) (Result, error) {
	a, _, err := open(path, options)
	if err != nil {
		return Result{}, err
	}
	if a.hasOwnJob() {
		return Result{}, ErrOwnJob
	}
	for _, edit := range []func() error{a.useAction, a.rewireSteps, a.recordIgnoredKeys, a.rewritePolicy} {
		if err := edit(); err != nil {
			return Result{}, err
		}
	}
	a.Content = a.editor.Apply()
	a.listAction()
	loaded, err := a.loadPolicy(a.Content)
	if err != nil {
		return Result{}, fmt.Errorf("with the limits of its .md file, %w", err)
	}
	a.notePermissions(loaded)
	for _, row := range loaded.LooseDefaults {
		a.note("The policy relies on gh-aw's looser default %s. %s", row, row.Allows)
	}
	a.noteDifferences(loaded)
	return a.Result, nil
}

// open reads a lock file, and finds its step and its policy.
func open(path string, options Options) (*adoption, []byte, error) {
	if !strings.HasSuffix(path, lockSuffix) {
		return nil, nil, errors.New("its name doesn't end in " + lockSuffix + ". Pass the file that gh aw compile writes")
	}
	content, err := options.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	if !utf8.Valid(content) {
		return nil, nil, errors.New("it is not UTF-8 text, which GitHub needs. Recompile it")
	}
	a := &adoption{Options: options, path: path, editor: yamlnode.NewEditor(content)}
	if err := a.findStep(content); err != nil {
		return nil, nil, err
	}
	a.policy, err = a.loadPolicy(content)
	return a, content, err
}

const lockSuffix = ".lock.yml"

func (a *adoption) loadPolicy(lock []byte) (*policy.Policy, error) {
	loaded, err := policy.Loader{IgnoreKeys: a.IgnoreKeys}.Load(policy.Source{Name: a.path, Content: bytes.NewReader(lock)})
	if err != nil {
		return nil, fmt.Errorf("its policy can't be honoured:\n%w", err)
	}
	return loaded, nil
}

func (a *adoption) findStep(content []byte) error {
	var err error
	if a.root, err = yamlnode.Parse(content); err != nil {
		return fmt.Errorf("it is not valid YAML: %w", err)
	}
	if !a.root.At("jobs").Exists() {
		return errors.New("it has no jobs. Pass the file that gh aw compile writes")
	}
	a.job = a.root.At("jobs", "safe_outputs")
	if !a.job.Mentions("github-script@", "setup_globals.cjs", policy.CompiledVariable) {
		return ErrNoStep
	}
	a.steps = a.job.At("steps").Items()
	appliers := slices.DeleteFunc(slices.Clone(a.steps), func(step entry) bool { return !step.At("env", policy.CompiledVariable).Exists() })
	if len(appliers) != 1 {
		return fmt.Errorf("%d steps of its safe_outputs job set %s, and exactly one must. Recompile it with a current gh-aw",
			len(appliers), policy.CompiledVariable)
	}
	a.step = appliers[0]
	a.adopted = a.step.At("with", "artifact-name").Exists()
	if !a.adopted && !runsHandlers(a.step) {
		return fmt.Errorf("its step %q is neither gh-aw's nor one that adopt wrote. Recompile it", label(a.step))
	}
	edited := slices.Concat(a.steps, []entry{a.job, a.job.At("env"), a.job.At("steps"), a.step.At("env"), a.step.At("with")})
	if a.job.SharesNodes() || slices.ContainsFunc(edited, entry.IsInline) {
		return errors.New("its safe_outputs job uses YAML anchors or {…} style, which gh-aw doesn't write. Recompile it")
	}
	return nil
}

// notePermissions tells of what the job's own token lacks. Granting it is left to the user.
func (a *adoption) notePermissions(loaded *policy.Policy) {
	granted, token := a.job.At("permissions"), a.step.At("with", "github-token").Text()
	if granted.Text() != "" || token != "" && !strings.Contains(token, "secrets.GITHUB_TOKEN") && !strings.Contains(token, "github.token") {
		return
	}
	var lacking []string
	for scope, level := range loaded.Permissions() {
		if has := granted.At(scope).Text(); has != level && has != "write" {
			lacking = append(lacking, scope+": "+level)
		}
	}
	slices.Sort(lacking)
	if len(lacking) > 0 {
		a.note("The job's permissions lack %s. A proposal that needs it will fail, unless the step gets another token.",
			strings.Join(lacking, ", "))
	}
}
