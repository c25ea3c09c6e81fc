package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/read"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		o := Options{token: shellToken(w.Env)}
		command := &cobra.Command{
			Use:   "outcomes RESULT...",
			Short: "Say whether people kept, changed or rejected what runs wrote",
			Long: `For each write in the result.json files (or folders that hold one, or - for standard input), ask GitHub whether
people kept it, changed it, rejected it or haven't yet acted. It needs a token that can read, and writes nothing.`,
			Example: "  GH_TOKEN=… safe-outputs outcomes results/*/result.json",
			Args:    needsFiles("result.json"),
			RunE: func(command *cobra.Command, paths []string) error {
				return newJob(w, o).survey(command.Context(), paths)
			},
		}
		command.Flags().StringVar(&o.format, "format", "text", "text or json")
		return command
	})
}

func (j *job) survey(ctx context.Context, paths []string) error {
	writes, err := j.lookBack(ctx, paths)
	if err != nil {
		return err
	}
	survey := history.Outcomes(ctx, read.With(j.hub.Reader(j.token)), writes)
	if j.format == "json" {
		err = printJSON(j.Process, survey)
	} else {
		j.vault.Log(j.Stdout).Print(survey.Table())
	}
	if err == nil && survey.Counts[history.Unread] > 0 {
		return exitLost
	}
	return err
}
