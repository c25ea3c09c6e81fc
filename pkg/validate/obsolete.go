package validate

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// skipIfObsolete drops the proposals of a run whose pull request was closed while the agent worked.
// gh-aw does so from the version on whose lock files name the job's check run.
// A repeat goes ahead, since an earlier attempt may have closed the pull request itself.
func (j *judge) skipIfObsolete(ctx context.Context) {
	trigger, calls := j.Run.Trigger, j.accepted()
	if j.Run.CheckRunID == "" || j.Run.Repeat || trigger.Kind != plan.KindPullRequest || !trigger.WasOpen || len(calls) == 0 {
		return
	}
	view, _ := j.GitHub.View(plan.DefaultToken)
	// A token that can't read the pull request may still be right for the work.
	if pull, err := view.Issue(ctx, trigger.Ref); err != nil || !pull.Closed {
		return
	}
	for _, c := range calls {
		c.conclude(plan.Skip("pull-request-closed", "%s was closed after this run began. To apply the proposals anyway, re-run the job.",
			trigger.Ref))
	}
}
