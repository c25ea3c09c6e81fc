package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/agent/mcp"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		var o agentOptions
		command := &cobra.Command{
			Use:   "mcp --policy FILE --output FILE",
			Short: "Serve a policy's output types to an agent, as MCP tools on standard input and output",
			Long: `Serve one MCP tool for each type that the policy declares. A call is checked as an offline plan would check it,
and if it passes, is added to the output file. Nothing is written to GitHub, and no token is needed.
With GH_TOKEN or GITHUB_TOKEN, a reviewer can also list the findings that this workflow has open.
A call that proposes a code change saves the work tree's changes as a patch beside the output file.`,
			Example: `  safe-outputs mcp --policy policy.yml --output "$RUNNER_TEMP/agent/agent_output.json"`,
			Args:    onlyFlags,
			RunE: func(command *cobra.Command, _ []string) error {
				o.token = shellToken(w.Env)
				j := newJob(w, o.Options)
				config, err := j.storeConfig(command.Context(), o)
				if err != nil {
					return err
				}
				served := mcp.Config{Config: config, Version: version()}
				if o.token != "" {
					served.GitHub = func() view.GitHub { return read.With(j.hub.Reader(o.token).Fresh()) }
				}
				return mcp.Serve(command.Context(), served, w.Stdin, w.Stdout)
			},
		}
		addAgentFlags(command, &o)
		command.Flags().StringVar(&o.id, "id", "", "the writer's id input, by which earlier findings are found")
		command.Flags().StringVar(&o.artifactName, "artifact-name", "", "the writer's artifact-name input, if it has no id")
		return command
	})
}

// onlyFlags knows that a bare argument is most likely the policy.
func onlyFlags(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes only flags. If %s is the policy, pass it as --policy %[2]s", command.Name(), args[0])
	}
	return nil
}
