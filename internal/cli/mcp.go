package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/agent/mcp"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		var o Options
		server := mcp.Config{Version: version()}
		command := &cobra.Command{
			Use:   "mcp --policy FILE --output FILE",
			Short: "Serve a policy's output types to an agent, as MCP tools on standard input and output",
			Long: `Serve one MCP tool for each type that the policy declares. A call is checked as an offline plan would check it,
and if it passes, is added to the output file. Nothing is sent to GitHub, and no token is needed.
A call that proposes a code change saves the work tree's changes as a patch beside the output file.`,
			Example: `  safe-outputs mcp --policy policy.yml --output "$RUNNER_TEMP/agent/agent_output.json"`,
			Args:    onlyFlags,
			RunE: func(command *cobra.Command, _ []string) (err error) {
				if server.Output == "" {
					return errors.New("there is nowhere to save proposals. Pass --output FILE")
				}
				if server.Input, err = newJob(w, o).prepareOffline(command.Context()); err != nil {
					return err
				}
				server.Environ = os.Environ()
				return mcp.Serve(command.Context(), server, w.Stdin, w.Stdout)
			},
		}
		flags := command.Flags()
		flags.SortFlags = false
		flags.StringVar(&o.policyFile, "policy", "", "the policy: a .yml, a workflow's .md, or gh-aw's compiled .json or .lock.yml")
		flags.StringVar(&server.Output, "output", "", "the file that accepted proposals are added to, or a folder for agent_output.json")
		flags.StringVar(&o.target, "target", "", `the issue or pull request number that "triggering" means (default from the event)`)
		flags.StringVar(&o.repo, "repo", "", "the repository, as owner/name (default $GITHUB_REPOSITORY)")
		flags.StringVar(&server.WorkTree, "work-tree", ".", "the git checkout that the agent changes")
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

// prepareOffline loads the policy on the agent's side. No token is used there, whatever the variables hold.
func (j *job) prepareOffline(ctx context.Context) (validate.Input, error) {
	j.alwaysStaged, j.agentSide = true, true
	in, err := j.prepare(ctx)
	in.Views = func(plan.Credential) (view.GitHub, bool) { return read.With(j.hub.Reader("")), true }
	return in, err
}
