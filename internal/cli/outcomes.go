package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/history/search"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/report"
)

func init() {
	commands = append(commands, func(w *Process) *cobra.Command {
		o := Options{token: shellToken(w.Env)}
		var from resultSources
		command := &cobra.Command{
			Use:   "outcomes [RESULT...]",
			Short: "Say whether people kept, changed or rejected what runs wrote",
			Long: `Report, for each workflow, whether people kept, changed or rejected what its runs wrote, what was refused and why,
and how often people did what its staged runs previewed. It finds the results that runs have kept as artifacts, or reads
result.json files (or folders that hold one, or - for standard input). It needs a token that can read, and writes nothing.`,
			Example: `  GH_TOKEN=… safe-outputs outcomes --repo acme/app
  GH_TOKEN=… safe-outputs outcomes --org acme --since 30d --format markdown`,
			RunE: func(command *cobra.Command, paths []string) error {
				from.paths = paths
				switch named := len(from.paths)+len(from.runs) > 0; {
				case !named && !from.searches():
					return errors.New("give --repo, --org or --run, or name at least one result.json. See safe-outputs outcomes --help")
				case named && (from.searches() || command.Flags().Changed("since")):
					return errors.New("--repo, --org and --since search for results, so they don't go with a file or --run")
				case !slices.Contains([]string{"text", "markdown", "json"}, o.format):
					return fmt.Errorf("--format is %q. Use text, markdown or json", o.format)
				}
				return newJob(w, o).survey(command.Context(), from)
			},
		}
		flags := command.Flags()
		flags.SortFlags = false
		flags.StringArrayVar(&from.repos, "repo", nil, "a repository to search, as `owner/name`; repeat it for several")
		flags.StringVar(&from.org, "org", "", "an organisation, all of whose repositories are searched")
		flags.StringVar(&from.since, "since", "7d", "how far back to search: a period such as 12h, 7d or 4w, or a date")
		from.addRunFlag(command)
		flags.StringVar(&o.format, "format", "text", "text, markdown or json")
		command.MarkFlagsMutuallyExclusive("repo", "org")
		return command
	})
}

func (j *job) survey(ctx context.Context, from resultSources) error {
	var found search.Found
	var err error
	if found.Results, err = j.lookBack(ctx, from, history.StagedCaveat); err != nil {
		return err
	}
	if from.searches() {
		if found, err = j.searchResults(ctx, from); err != nil {
			return err
		}
	}
	survey := history.Look(ctx, read.With(j.hub.Reader(j.token)).Preload, found.Results)
	survey.Notes = gapNotes(found.Gaps)
	if j.format == "json" {
		err = printJSON(j.Process, survey)
	} else {
		j.vault.Log(j.Stdout).Print(report.Survey(survey, report.SurveyStyle{Markdown: j.format == "markdown", Brief: from.searches()}))
	}
	if err == nil && (survey.Incomplete() || slices.ContainsFunc(found.Gaps, func(gap search.Gap) bool { return !gap.Harmless() })) {
		return exitLost
	}
	return err
}
