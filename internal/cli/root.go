// Package cli turns flags, inputs and variables into options, with one file for each command.
package cli

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/clock"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/runner"
	"github.com/safeoutputs/safe-outputs/internal/vault"
)

// Process is all that a command takes from outside, so that tests can replace the clock.
type Process struct {
	Env            runner.Env
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Clock          clock.Clock
}

// exitCode is an error that has been reported already.
type exitCode int

const (
	exitLost     exitCode = 1
	exitBadInput exitCode = 2
)

func (exitCode) Error() string { return "reported already" }

// exitCodeFor is the status of a command that ended before any write. An outage or a signal is no fault of the input.
func exitCodeFor(err error) exitCode {
	if plan.Temporary(err) {
		return exitLost
	}
	return exitBadInput
}

// commands is filled by each command's file.
var commands []func(*Process) *cobra.Command

// groupCommands has help list the commands in the order in which a user meets them.
func groupCommands(root *cobra.Command) {
	for _, group := range []struct {
		title string
		names []string
	}{
		{"Set up a workflow:", []string{"adopt", "check", "diff", "schema"}},
		{"Collect an agent's proposals:", []string{"mcp", "record"}},
		{"Preview and write:", []string{"action", "apply", "plan"}},
		{"Look back at runs:", []string{"outcomes", "undo"}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range root.Commands() {
			if slices.Contains(group.names, command.Name()) {
				command.GroupID = group.title
			}
		}
	}
}

// Run runs the command that args name, and returns the exit status.
func Run(ctx context.Context, w *Process, args []string) int {
	root := &cobra.Command{
		Use:   "safe-outputs",
		Short: "Check an agent's proposed GitHub writes against a policy, then preview or apply them",
		Long: `safe-outputs checks the writes that an AI agent proposes against a policy, then previews or applies them.

Exit status:
  0  No proposed work was lost.
  1  A proposal was refused, failed or was blocked, or GitHub was unavailable.
  2  The usage, the policy or an input file was bad, and nothing was written.`,
		Example: `  safe-outputs check policy.yml
  safe-outputs plan --policy policy.yml --target 7 agent_output.json
  GH_TOKEN=… safe-outputs apply --policy policy.yml --repo acme/app --target 7 agent_output.json`,
		Version: version(), SilenceErrors: true, SilenceUsage: true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	for _, command := range commands {
		root.AddCommand(command(w))
	}
	groupCommands(root)
	makeFlagsStrict(root)
	root.SetArgs(append([]string{}, args...))
	root.SetIn(w.Stdin)
	root.SetOut(w.Stdout)
	root.SetErr(w.Stderr)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return errors.New(err.Error() + ". See " + command.CommandPath() + " --help")
	})

	err := root.ExecuteContext(ctx)
	if code, reported := errors.AsType[exitCode](err); reported || err == nil {
		return int(code)
	}
	vault.New(w.Env).Log(w.Stderr).Annotate(runner.Error, explain(err))
	return int(exitCodeFor(err))
}
