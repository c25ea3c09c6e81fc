package cli

import "github.com/spf13/cobra"

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		return &cobra.Command{
			Use: "action", Short: "Run as a GitHub Action, reading INPUT_* and the runner's variables", Args: cobra.NoArgs,
			RunE: func(command *cobra.Command, _ []string) error {
				return newJob(w, actionOptions(w.Env)).execute(command.Context())
			},
		}
	})
}
