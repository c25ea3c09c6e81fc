package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/report"
	"github.com/safeoutputs/safe-outputs/internal/vault"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		var format string
		command := &cobra.Command{
			Use:   "diff OLD NEW",
			Short: "Say what an agent gains and loses by a change of policy",
			Long: `Say what an agent gains and loses if NEW replaces OLD. Each is a policy in any spelling, or a workflow that has one.
Exit status: 1 if anything widens, 0 if nothing does, and 2 for a policy with faults. A change in doubt counts as widening.`,
			Example: "  safe-outputs diff contract.yml .github/workflows/triage.yml",
			Args:    withAdvice(cobra.ExactArgs(2), "name two policies, the old one first"),
			RunE:    func(_ *cobra.Command, paths []string) error { return diff(w, paths[0], paths[1], format) },
		}
		command.Flags().StringVar(&format, "format", "text", "text or json")
		return command
	})
}

// exitWider is the status of a diff in which the agent gains something.
const exitWider exitCode = 1

func diff(w *Process, oldPath, newPath, format string) error {
	secrets := vault.New(w.Env)
	loader := policy.Loader{Vault: secrets.Keep}
	before, oldErr := loadPolicies(loader, oldPath)
	after, newErr := loadPolicies(loader, newPath)
	if err := errors.Join(checkFormat(format), oldErr, newErr); err != nil {
		return err
	}
	all := policy.Difference{Gains: []policy.Finding{}, Losses: []policy.Finding{}}
	for i, held := range after {
		d := policy.Compare(counterpart(before, after, i), held.Policy)
		if len(after) > 1 {
			for _, findings := range [][]policy.Finding{d.Gains, d.Losses} {
				for at := range findings {
					findings[at].Key = held.use.Job + ": " + findings[at].Key
				}
			}
		}
		all.Gains, all.Losses = append(all.Gains, d.Gains...), append(all.Losses, d.Losses...)
	}
	if err := printAs(format, secrets, w, all, report.Difference(all)); err != nil || len(all.Gains) == 0 {
		return err
	}
	return exitWider
}

// counterpart is what the policy after[i] replaces: the only one that there was, or else the one in the same place of the same job.
func counterpart(before, after []heldPolicy, i int) *policy.Policy {
	if len(before) == 1 {
		return before[0].Policy
	}
	inOtherJob := func(held heldPolicy) bool { return held.use.Job != after[i].use.Job }
	place := len(slices.DeleteFunc(slices.Clone(after[:i]), inOtherJob))
	if same := slices.DeleteFunc(slices.Clone(before), inOtherJob); place < len(same) {
		return same[place].Policy
	}
	return policy.Nothing()
}
