package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// maxKeptResults is as many jobs as a matrix can have.
const maxKeptResults = 256

// recallEarlierJobs tells a re-run what other jobs have done with its proposals. A fork's run can write nothing, so it has nothing to tell.
func (j *job) recallEarlierJobs(ctx context.Context) error {
	if !j.run.CanTellLater() || j.run.Fork != nil {
		return nil
	}
	all, err := j.listArtifacts(ctx)
	if plan.Temporary(err) {
		return err
	}
	kept := slices.DeleteFunc(keptResults(all), func(a artifact.Artifact) bool { return !j.run.IsLater(a.CreatedAt) })
	for _, found := range kept[:min(len(kept), maxKeptResults)] {
		switch result, err := j.readKept(ctx, found); {
		case plan.Temporary(err):
			return err
		case err != nil:
			j.log.Annotate(runner.Warning, "The result in "+found.Name+" is left out of account: "+explain(err))
		case result.ProposalsHash == j.run.ProposalsHash && result.RunID == j.run.Origin:
			j.run.Earlier = append(j.run.Earlier, result)
		}
	}
	return nil
}

// keptResults picks the artifacts in which the action has kept a result, oldest first.
func keptResults(all []artifact.Artifact) []artifact.Artifact {
	kept := slices.DeleteFunc(slices.Clone(all), func(a artifact.Artifact) bool {
		return a.Expired || !strings.HasPrefix(a.Name, history.ArtifactPrefix)
	})
	slices.SortStableFunc(kept, func(a, b artifact.Artifact) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return kept
}

// readKept downloads a kept result, once.
func (j *job) readKept(ctx context.Context, kept artifact.Artifact) (plan.Result, error) {
	return github.Remember(j.hub.Reader(j.token), "the result in "+kept.Name, func() (plan.Result, error) {
		archive, err := j.openArtifact(ctx, kept)
		if err != nil {
			return plan.Result{}, err
		}
		file, err := archive.Open(history.FileName)
		if err != nil {
			return plan.Result{}, err
		}
		defer func() { _ = file.Close() }() // it was only read
		return history.ReadResult(file)
	})
}
