package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/adopt"
	"github.com/safeoutputs/safe-outputs/internal/adopt/handwritten"
	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/runner"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/vault"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		var action, runtime string
		var jobs, ignoreKeys []string
		var checkOnly, printJob bool
		command := &cobra.Command{
			Use:   "adopt --action OWNER/REPO@REF WORKFLOW...",
			Short: "Move a hand-written workflow or a gh-aw lock file over to this action",
			Long: `Edit each workflow in place. One that can't be moved is left untouched, with the reason.

In a hand-written workflow, the agent's job becomes read-only and records its writes, and a new, staged job previews them.
Its policy is saved in .github/policies. Prompts, comments and other jobs stay as they are.

In a gh-aw lock file, the safe_outputs job runs this action. Run adopt again after each gh aw compile.
Or use --print-job, which edits nothing and prints a job for the .md file that survives a compile.
A folder, or a repository's root, stands for the lock files in it.

Exit status: 0 if every file is adopted; 1 if one is refused or, with --check, would change; 2 for bad usage or a missing file.`,
			Example: `  safe-outputs adopt --action acme/safe-outputs@edge .github/workflows/review.yml
  safe-outputs adopt --action acme/safe-outputs@edge .github/workflows/*.lock.yml`,
			Args: needsFiles("lock file or workflow"),
			RunE: func(_ *cobra.Command, paths []string) error {
				options := adopt.Options{Runtime: adopt.Runtime(runtime), IgnoreKeys: ignoreKeys, ReadFile: readWorkflowFile}
				if options.Runtime != "" && options.Runtime != adopt.Container && options.Runtime != adopt.Node {
					return fmt.Errorf("--runtime is %q. Use container or node", runtime)
				}
				if action == "" {
					return errors.New("--action is missing. Pass this action's repository and a tag or commit of it, as OWNER/REPO@REF")
				}
				for _, key := range ignoreKeys {
					if !policy.KeyPath.MatchString(key) {
						return fmt.Errorf("--ignore-key is %q. Use TYPE.KEY, *.KEY for every type, or KEY for the top level", key)
					}
				}
				var err error
				if options.Action, err = adopt.ParseAction(action); err != nil {
					return fmt.Errorf("--action: %w", err)
				}
				if paths, err = findFiles(paths, "*.lock.yml", ".github/workflows/*.lock.yml"); err != nil {
					return err
				}
				if printJob {
					return printOwnJob(w, paths, options)
				}
				return adoptAll(w, paths, jobs, options, checkOnly)
			},
		}
		flags := command.Flags()
		flags.StringVar(&action, "action", "", "the repository of this action, and its tag or commit")
		flags.StringVar(&runtime, "runtime", "", "container, or node for runners without Docker (default container, or the file's own)")
		flags.StringSliceVar(&jobs, "job", nil, "in a hand-written workflow, the agent's job (default each job that runs a known agent)")
		flags.BoolVar(&checkOnly, "check", false, "write nothing, and fail if a file would change")
		flags.StringSliceVar(&ignoreKeys, "ignore-key", nil, "do without a key that a newer gh-aw wrote, given as `TYPE.KEY` (repeatable)")
		flags.BoolVar(&printJob, "print-job", false, "edit nothing, and print a job for the .md file of one lock file")
		command.MarkFlagsMutuallyExclusive("check", "print-job")
		command.MarkFlagsMutuallyExclusive("job", "print-job")
		return command
	})
}

func adoptAll(w *Process, paths, jobs []string, options adopt.Options, checkOnly bool) error {
	secrets := vault.New(w.Env)
	var failure error
	for _, path := range paths {
		result, err := adoptOne(path, jobs, options)
		headline := "is adopted already."
		switch {
		case errors.Is(err, adopt.ErrNoStep):
			headline, err = "has no step that applies safe outputs, so there is nothing to adopt.", nil
		case errors.Is(err, adopt.ErrOwnJob):
			headline, err = "applies its safe outputs in a job of its own, so there is nothing to adopt.", nil
		case errors.Is(err, handwritten.ErrReadOnly):
			headline, err = "gives its agent no token that can write, so there is nothing to adopt.", nil
		case err != nil || len(result.Changes) == 0:
		case checkOnly:
			headline, failure = "is not adopted as asked. Without --check, this would change:", exitLost
		default:
			headline, err = "is adopted:", saveAdopted(path, result)
		}
		if err != nil {
			secrets.Log(w.Stderr).Print(path + " is refused: " + strings.ReplaceAll(err.Error(), "\n", "\n  "))
			failure = exitLost
			continue
		}
		lines := append([]string{path + " " + headline}, result.Changes...)
		for _, note := range result.Notes {
			lines = append(lines, "Note: "+note)
		}
		secrets.Log(w.Stdout).Print(strings.Join(lines, "\n  "))
	}
	return failure
}

func adoptOne(path string, jobs []string, options adopt.Options) (handwritten.Result, error) {
	if extension := filepath.Ext(path); !strings.HasSuffix(path, ".lock.yml") && (extension == ".yml" || extension == ".yaml") {
		if len(options.IgnoreKeys) > 0 {
			return handwritten.Result{}, errors.New("--ignore-key is only for a lock file")
		}
		return handwritten.Adopt(path, jobs, options)
	}
	if len(jobs) > 0 {
		return handwritten.Result{}, errors.New("--job is only for a hand-written workflow")
	}
	result, err := adopt.Lock(path, options)
	return handwritten.Result{Result: result}, err
}

// saveAdopted writes the workflow last, so that it never names a policy that isn't there.
func saveAdopted(path string, result handwritten.Result) error {
	for file, content := range result.Policies {
		if err := runner.WriteFile(file, content); err != nil {
			return err
		}
	}
	return os.WriteFile(path, result.Content, 0o644)
}

// printOwnJob prints the notes as YAML comments, so that all of the output can be pasted.
func printOwnJob(w *Process, paths []string, options adopt.Options) error {
	if len(paths) != 1 {
		return fmt.Errorf("--print-job takes one lock file, and there are %d", len(paths))
	}
	secrets := vault.New(w.Env)
	result, err := adopt.Job(paths[0], options)
	if err != nil {
		secrets.Log(w.Stderr).Print(paths[0] + " is refused: " + strings.ReplaceAll(err.Error(), "\n", "\n  "))
		return exitLost
	}
	lines := []string{"# Add this to the frontmatter of the workflow's .md file, and run gh aw compile."}
	for _, note := range result.Notes {
		lines = append(lines, "# Note: "+sanitize.OneLine(note))
	}
	secrets.Log(w.Stdout).Print(strings.Join(append(lines, strings.TrimSpace(string(result.Content))), "\n"))
	return nil
}

func readWorkflowFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	content, err := bounded.Read(file, policy.MaxSize, "a workflow")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return []byte(content), nil
}
