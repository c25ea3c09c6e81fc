package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/report"
	"github.com/safeoutputs/safe-outputs/pkg/apply"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		o := Options{token: shellToken(w.Env)}
		var from resultSources
		var logins []string
		var confirmed bool
		command := &cobra.Command{
			Use:   "undo [RESULT...]",
			Short: "Take back what runs wrote",
			Long: `Take back what runs wrote: remove the labels that they added, hide their comments,
close their issues and pull requests, and restore the text that they edited.
Name a run with --run, or give result.json files (or folders that hold one, or - for standard input).
Without --yes it only shows what it would do. It leaves what a person has changed since, and is safe to repeat.`,
			Example: `  GH_TOKEN=… safe-outputs undo --login 'github-actions[bot]' --run https://github.com/acme/app/actions/runs/4242`,
			RunE: func(command *cobra.Command, paths []string) error {
				from.paths = paths
				if len(from.paths)+len(from.runs) == 0 {
					return errors.New("give --run, or name at least one result.json. See safe-outputs undo --help")
				}
				return newJob(w, o).undo(command.Context(), from, logins, confirmed)
			},
		}
		from.addRunFlag(command)
		command.Flags().BoolVar(&confirmed, "yes", false, "write, in place of previewing")
		command.Flags().StringArrayVar(&logins, "login", nil,
			"an account that the runs wrote as; repeat it for several (default the token's own, if that is an app's)")
		command.Flags().StringVar(&o.format, "format", "text", "text, or json in the form of result.json")
		return command
	})
}

func (j *job) undo(ctx context.Context, from resultSources, logins []string, confirmed bool) error {
	if err := checkFormat(j.format); err != nil {
		return err
	}
	results, err := j.lookBack(ctx, from)
	if err != nil {
		return err
	}
	writes := history.Writes(results)
	view := read.With(j.hub.Reader(j.token))
	if len(logins) == 0 && len(writes) > 0 {
		own, err := view.Login(ctx)
		if err != nil {
			return fmt.Errorf("the token's account is unknown: %w", err)
		}
		// A person's own change may look just like the run's.
		if !op.IsApp(own) {
			return fmt.Errorf(
				"the token is %s's, a person's. Name the account that the runs wrote as, such as --login 'github-actions[bot]'", own)
		}
		logins = []string{own}
	}
	reversal := history.Undo(ctx, view, logins, writes)
	for _, step := range reversal.Steps {
		step.Staged = !confirmed
	}
	reversal.Run, reversal.Staged = j.run, !confirmed
	// The result lists every write, so the progress only counts them.
	progress, done := progressOn(j.Stderr), 0
	result := apply.Apply(ctx, j.github, reversal, func(string) {
		done++
		progress("Undoing", done, len(reversal.Steps))
	})
	if j.format == "json" {
		err = printJSON(j.Process, result)
	} else {
		j.vault.Log(j.Stdout).Print(undoText(result))
	}
	if err == nil && result.Lost() {
		return exitLost
	}
	return err
}

func undoText(result plan.Result) string {
	switch text := report.Text(plan.Result{Items: result.Items}); {
	case len(result.Items) == 0:
		return "These results hold no write."
	case result.Count(plan.Previewed) > 0:
		return text + " Nothing was written. To go ahead, add --yes."
	default:
		return text
	}
}
