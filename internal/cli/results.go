package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// lookBack reads what the results say was written, and connects to GitHub.
func (j *job) lookBack(ctx context.Context, paths []string) ([]history.Write, error) {
	if err := checkFormat(j.format); err != nil {
		return nil, err
	}
	paths, err := findFiles(paths, "result.json", "*/result.json")
	if err != nil {
		return nil, err
	}
	results := make([]plan.Result, len(paths))
	for i, path := range paths {
		if results[i], err = j.readResult(ctx, path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if j.token == "" {
		return nil, errors.New("there is no token, and only GitHub knows what has happened since the run. Set GH_TOKEN or GITHUB_TOKEN")
	}
	for i, result := range results {
		if caveat := history.Caveat(result, results); caveat != "" {
			j.log.Print(paths[i] + ": " + caveat + ".")
		}
	}
	writes := history.Writes(results)
	return writes, errors.Join(j.checkHost(writes), j.connect())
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
