package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/origin"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// traceOrigin finds the pull request, and the fork, behind the event or run-id.
func (j *job) traceOrigin(ctx context.Context) error {
	inputs := origin.Inputs{RunID: j.runID, HeadSHA: cmp.Or(j.headSHA, j.Env[ghaw.EnvHeadSHA])}
	err := origin.Resolve(ctx, read.With(j.hub.Reader(j.token)), j.run, inputs)
	// Whoever brings the file of a deleted run, or brings one in a shell, vouches for it.
	vouched := j.agentOutput != "" && (!j.inAction || errors.Is(err, plan.ErrNotFound))
	if vouched && errors.Is(err, origin.ErrUnreadable) && !plan.Temporary(err) {
		j.log.Annotate(runner.Warning, "The file is not taken for a fork's, although "+explain(err)+".")
		return nil
	}
	return err
}
