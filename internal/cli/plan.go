package cli

import "github.com/spf13/cobra"

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		return jobCommand(w, true, &cobra.Command{
			Use:   "plan [FILE]",
			Short: "Check the proposals in FILE, and show what apply would write",
			Long: `Check the proposals in FILE (- for standard input), and show what apply would write. It writes nothing.
Without GH_TOKEN or GITHUB_TOKEN it works offline, and lists the checks that it could not make.`,
			Example: `  safe-outputs plan --policy policy.yml --target 7 agent_output.json`,
		})
	})
}
