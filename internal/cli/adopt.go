package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/adopt"
	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		var action, runtime string
		var checkOnly bool
		command := &cobra.Command{
			Use:   "adopt --action OWNER/REPO@REF LOCK...",
			Short: "Make gh-aw lock files run this action in place of their Process Safe Outputs step",
			Long: `Edit the safe_outputs job of each gh-aw lock file, in place, to run this action. Run it again after each gh aw compile.
LOCK may be a folder of lock files, or a repository's root.
A file whose policy or job can't be honoured is left untouched, with the reason.

Exit status: 0 if every file is adopted; 1 if one is refused or, with --check, would change; 2 for bad usage or a missing file.`,
			Example: "  safe-outputs adopt --action acme/safe-outputs@v1 .github/workflows/*.lock.yml",
			Args:    needsFiles("lock file"),
			RunE: func(_ *cobra.Command, paths []string) error {
				options := adopt.Options{Runtime: adopt.Runtime(runtime), ReadFile: readWorkflowFile}
				if options.Runtime != "" && options.Runtime != adopt.Container && options.Runtime != adopt.Node {
					return fmt.Errorf("--runtime is %q. Use container or node", runtime)
				}
				if action == "" {
					return errors.New("--action is missing. Pass this action's repository and a tag or commit of it, as OWNER/REPO@REF")
				}
				var err error
				if options.Action, err = adopt.ParseAction(action); err != nil {
					return fmt.Errorf("--action: %w", err)
				}
				if paths, err = findFiles(paths, "*.lock.yml", ".github/workflows/*.lock.yml"); err != nil {
					return err
				}
				return adoptAll(w, paths, options, checkOnly)
			},
		}
		flags := command.Flags()
		flags.StringVar(&action, "action", "", "the repository of this action, and its tag or commit")
		flags.StringVar(&runtime, "runtime", "", "container, or node for runners without Docker (default container, or what an adopted file has)")
		flags.BoolVar(&checkOnly, "check", false, "write nothing, and fail if a file would change")
		return command
	})
}

func adoptAll(w *Process, paths []string, options adopt.Options, checkOnly bool) error {
	secrets := newVault(w.Env)
	var failure error
	for _, path := range paths {
		result, err := adopt.Lock(path, options)
		headline := "is adopted already."
		switch {
		case errors.Is(err, adopt.ErrNoStep):
			headline, err = "has no step that applies safe outputs, so there is nothing to adopt.", nil
		case err != nil || len(result.Changes) == 0:
		case checkOnly:
			headline, failure = "is not adopted as asked. Without --check, this would change:", exitLost
		default:
			headline, err = "is adopted:", os.WriteFile(path, result.Content, 0o644)
		}
		if err != nil {
			secrets.log(w.Stderr).Print(path + " is refused: " + strings.ReplaceAll(err.Error(), "\n", "\n  "))
			failure = exitLost
			continue
		}
		lines := append([]string{path + " " + headline}, result.Changes...)
		for _, note := range result.Notes {
			lines = append(lines, "Note: "+note)
		}
		secrets.log(w.Stdout).Print(strings.Join(lines, "\n  "))
	}
	return failure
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
