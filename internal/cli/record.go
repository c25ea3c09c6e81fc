package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/agent/record"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		var o recordOptions
		command := &cobra.Command{
			Use:   "record --policy FILE --output FILE [-- COMMAND...]",
			Short: "Run an agent, and save its gh, git push and API writes as proposals",
			Long: `Run COMMAND with a GitHub API of its own on loopback, and exit with its status. Reads are passed on to GitHub.
A write is never passed on: it is checked as an offline plan would check it, and if it passes, is added to the output file.

Without a command, print the variables that lead clients to this API as NAME=value lines, then an empty line,
and serve until SIGTERM or SIGINT.`,
			Example: `  safe-outputs record --policy policy.yml --output out/ -- gh issue comment 7 --body "Thanks!"`,
			Args: func(command *cobra.Command, args []string) error {
				if len(args) > 0 && command.ArgsLenAtDash() != 0 {
					return fmt.Errorf("%s is no flag. Pass the policy as --policy FILE, and the command after --", args[0])
				} else if len(args) == 0 && command.ArgsLenAtDash() == 0 {
					return errors.New("there is no command after --. Name one, or leave -- out to serve until stopped")
				}
				return nil
			},
			RunE: func(command *cobra.Command, args []string) error {
				return newJob(w, o.Options).record(command.Context(), o, args)
			},
		}
		addRecordFlags(command, &o)
		return command
	})
}

type recordOptions struct {
	agentOptions
	writerLogin, agentUser string
}

func addRecordFlags(command *cobra.Command, o *recordOptions) {
	addAgentFlags(command, &o.agentOptions)
	flags := command.Flags()
	flags.StringVar(&o.writerLogin, "writer-login", "", "the account that the writer posts as (default github-actions[bot])")
	flags.StringVar(&o.agentUser, "agent-user", "", "the system's user that the agent runs as, if it is another and has no token")
}

func (j *job) record(ctx context.Context, o recordOptions, args []string) error {
	config, err := j.storeConfig(ctx, o.agentOptions)
	if err != nil {
		return err
	}
	config.AgentUser = o.agentUser
	if o.repo == "" && j.Env["GITHUB_REPOSITORY"] == "" {
		return errors.New("no repository is named. Pass --repo owner/name, or set GITHUB_REPOSITORY")
	}
	token := shellToken(j.Env)
	recorder, err := record.Start(ctx, record.Config{
		Config: config, Env: j.Env, GraphQLURL: j.hub.GraphQLURL(), Token: token, Writer: o.writerLogin,
		Log: func(message string) { j.log.Print("safe-outputs: " + message) },
	})
	if err != nil {
		return err
	}
	j.cleanups = append(j.cleanups, recorder.Close)
	defer j.cleanUp()
	if len(args) > 0 {
		environ := os.Environ()
		if o.agentUser != "" {
			// The command that enters the sandbox may pass all of its variables on.
			environ = slices.DeleteFunc(environ, func(variable string) bool { return strings.Contains(variable, token) })
		}
		return j.runAgent(ctx, args, append(environ, recorder.Variables...))
	}
	if _, err := fmt.Fprintf(j.Stdout, "%s\n\n", strings.Join(recorder.Variables, "\n")); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// The statuses that a shell gives to a command that it can't start, and adds to the number of a fatal signal.
const (
	exitNotStarted exitCode = 127
	exitSignal     exitCode = 128
)

// runAgent passes a request to stop on to the command, whose last writes are still recorded.
func (j *job) runAgent(ctx context.Context, args, environ []string) error {
	agent := exec.CommandContext(ctx, args[0], args[1:]...)
	agent.Env = environ
	agent.Stdin, agent.Stdout, agent.Stderr = j.Stdin, j.Stdout, j.Stderr
	agent.Cancel = func() error { return agent.Process.Signal(syscall.SIGTERM) }
	if err := agent.Run(); agent.ProcessState == nil {
		j.log.Annotate(runner.Error, "the command can't be started: "+err.Error())
		return exitNotStarted
	}
	if status, ok := agent.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitSignal + exitCode(status.Signal())
	}
	return exitCode(agent.ProcessState.ExitCode())
}
