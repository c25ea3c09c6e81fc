package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// resultSources say where the results to look back on are.
type resultSources struct {
	paths, runs []string
	// These make a search, which only outcomes has.
	repos      []string
	org, since string
}

func (s resultSources) searches() bool { return len(s.repos) > 0 || s.org != "" }

// addRunFlag gives a command --run.
func (s *resultSources) addRunFlag(command *cobra.Command) {
	command.Flags().StringArrayVar(&s.runs, "run", nil, "the `URL` of a workflow run, whose results are downloaded; repeat it for several")
}

// lookBack reads the results in the files and of the runs that are named, and connects to GitHub.
// It prints what each can't tell of its run, but for the caveats that don't matter to the command.
func (j *job) lookBack(ctx context.Context, from resultSources, needless ...string) ([]plan.Result, error) {
	names, err := findFiles(from.paths, history.FileName, "*/"+history.FileName)
	if err != nil {
		return nil, err
	}
	var results []plan.Result
	for _, path := range names {
		result, err := j.readResult(ctx, path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		results = append(results, result)
	}
	if j.token == "" {
		return nil, errors.New("there is no token, and only GitHub knows what has happened since the run. Set GH_TOKEN or GITHUB_TOKEN")
	}
	if err := errors.Join(j.checkHost(history.Writes(results)), j.connect()); err != nil {
		return nil, err
	}
	for _, address := range from.runs {
		ofRun, err := j.resultsOfRun(ctx, address)
		if err != nil {
			return nil, err
		}
		for _, result := range ofRun {
			results, names = append(results, result), append(names, "A result of "+address)
		}
	}
	for i, result := range results {
		if caveat := history.Caveat(result, results); caveat != "" && !slices.Contains(needless, caveat) {
			j.log.Print(names[i] + ": " + caveat + ".")
		}
	}
	return results, nil
}

func (j *job) readResult(ctx context.Context, path string) (plan.Result, error) {
	if path == "-" {
		return history.ReadResult(untilStopped(ctx, j.Stdin))
	}
	file, err := os.Open(path)
	if err != nil {
		return plan.Result{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return history.ReadResult(file)
}
