package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// maxKeptResults is as many jobs as a matrix can have.
const maxKeptResults = 256

// recallEarlierJobs tells a re-run what other jobs have done with its proposals.
func (j *job) recallEarlierJobs(ctx context.Context) error {
	if !j.run.CanTellLater() {
		return nil
	}
	// A fork's run can write nothing, so it has nothing to tell.
	if j.run.Fork == nil {
		all, err := j.listArtifacts(ctx)
		if err := cmp.Or(err, j.recallFrom(ctx, j.artifactSource(), all)); plan.Temporary(err) {
			return err
		}
	}
	// A replay keeps its results in a run of its own.
	if j.service != nil && j.run.ID != j.run.Executing && cmp.Or(j.run.Attempt, "1") != "1" {
		rest := artifact.OtherRun{Client: j.hub.Reader(j.token), Repo: j.run.Repo, RunID: j.run.Executing}
		source := artifact.OwnRun{Service: j.service, REST: rest}
		all, err := source.List(ctx)
		if err := cmp.Or(err, j.recallFrom(ctx, source, all)); plan.Temporary(err) {
			return err
		}
	}
	return nil
}

// recallFrom reads the results among a run's artifacts. It fails only in an outage.
func (j *job) recallFrom(ctx context.Context, source artifact.Source, all []artifact.Artifact) error {
	kept := slices.DeleteFunc(keptResults(all), func(a artifact.Artifact) bool { return !j.run.IsLater(a.CreatedAt) })
	for _, found := range kept[:min(len(kept), maxKeptResults)] {
		switch result, err := j.readKept(ctx, source, found); {
		case plan.Temporary(err):
			return err
		case errors.Is(err, fs.ErrNotExist): // gh-aw's own step uploads no result under that name
		case err != nil:
			j.log.Annotate(runner.Warning, "The result in "+found.Name+" is left out of account: "+explain(err))
		case result.ProposalsHash == j.run.ProposalsHash && result.RunID == j.run.Origin:
			j.run.Earlier = append(j.run.Earlier, result)
		}
	}
	return nil
}

// keptResults picks the artifacts in which the action or an adopted job has kept a result, oldest first.
func keptResults(all []artifact.Artifact) []artifact.Artifact {
	kept := slices.DeleteFunc(slices.Clone(all), func(a artifact.Artifact) bool { return a.Expired || !history.MayHoldResult(a.Name) })
	slices.SortStableFunc(kept, func(a, b artifact.Artifact) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return kept
}

// readKept downloads a kept result, once.
func (j *job) readKept(ctx context.Context, source artifact.Source, kept artifact.Artifact) (plan.Result, error) {
	return github.Remember(j.hub.Reader(j.token), fmt.Sprint("the result in ", kept.Name, kept.ID), func() (plan.Result, error) {
		archive, err := j.openArtifactOf(ctx, source, kept)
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
