package cli

import "github.com/spf13/cobra"

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		return jobCommand(w, false, &cobra.Command{
			Use:   "apply [FILE]",
			Short: "Check the proposals in FILE, and write those that the policy allows",
			Long: `Check the proposals in FILE (- for standard input), and write those that the policy allows.
The token comes from GH_TOKEN or GITHUB_TOKEN. Running it again finishes what is missing, and repeats nothing.`,
			Example: `  safe-outputs apply --policy policy.yml --repo acme/app --target 7 agent_output.json
  safe-outputs apply --policy policy.yml --repo acme/app --target 7 --run-id 123456`,
		})
	})
}
