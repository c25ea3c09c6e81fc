package cli

import (
	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/report"
	"github.com/safeoutputs/safe-outputs/internal/runner"
	"github.com/safeoutputs/safe-outputs/internal/vault"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		return &cobra.Command{
			Use:   "check POLICY...",
			Short: "Load each policy, and say what it lets an agent do",
			Long: `Load each policy, and print what it lets an agent do and the permissions that the job needs.
A policy is a .yml file, a workflow's .md, or gh-aw's compiled .json or .lock.yml. Expressions are accepted, not evaluated.`,
			Example: "  safe-outputs check policy.yml .github/workflows/*.lock.yml",
			Args:    cobra.MinimumNArgs(1),
			RunE:    func(_ *cobra.Command, paths []string) error { return check(w, paths) },
		}
	})
}

func check(w *Process, paths []string) error {
	secrets := vault.New(w.Env)
	var failure error
	for _, path := range paths {
		loaded, err := LoadPolicyFile(policy.Loader{Vault: secrets.Keep}, path)
		if err != nil {
			secrets.Log(w.Stderr).Annotate(runner.Error, err.Error())
			failure = exitBadInput
			continue
		}
		secrets.Log(w.Stdout).Print(path + " is a valid policy.\n" + report.Policy(loaded))
	}
	return failure
}
