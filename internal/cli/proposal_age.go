package cli

import (
	"context"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
)

// date tells a re-run when the proposals were made, so that it can leave what has been done since.
func (j *job) date(made time.Time) {
	if j.run.Repeat && !made.IsZero() {
		j.run.Began = made
	}
}

// dateLocalProposals dates a file or an answer, which each attempt gets anew. If nothing tells, they count as made just now.
func (j *job) dateLocalProposals(ctx context.Context) error {
	if !j.run.Repeat || j.service == nil && j.runID == "" {
		return nil
	}
	all, err := j.listArtifacts(ctx)
	if plan.Temporary(err) {
		return err
	}
	if found, exists := artifact.Newest(all, j.outputNames()...); exists {
		j.date(found.CreatedAt)
		return nil
	}
	made, err := j.firstRead(ctx, keptResults(all))
	// A replay keeps its results in a run of its own.
	if keeps, _ := j.keepsResult(); made.IsZero() && err == nil && j.answer != "" && (!keeps || j.run.ID != j.run.Executing) {
		made, err = read.With(j.hub.Reader(j.token)).RunCreated(ctx, j.run.Repo, j.run.ID)
	}
	if plan.Temporary(err) {
		return err
	}
	j.date(made)
	return nil
}

// firstRead is when the first job began that read the very same proposals, or the zero time.
func (j *job) firstRead(ctx context.Context, kept []artifact.Artifact) (time.Time, error) {
	const longestJob = 5 * 24 * time.Hour
	for _, found := range kept[:min(len(kept), maxKeptResults)] {
		switch result, err := j.readKept(ctx, j.artifactSource(), found); {
		case plan.Temporary(err):
			return time.Time{}, err
		case err != nil, result.ProposalsHash != j.run.ProposalsHash:
		case result.Time.Before(j.run.Now) && found.CreatedAt.Sub(result.Time) < longestJob: // any job of the run could have written it
			return result.Time, nil
		}
	}
	return time.Time{}, nil
}
