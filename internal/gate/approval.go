package gate

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/protect"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Approval is all that must hold of a pull request's workflow run for it to be let start.
type Approval struct {
	Run view.PullRun
	// Workflows and Forks are patterns, and Pulls are numbers in the run's repository.
	Workflows, Forks []string
	Pulls            []int
	Protected        protect.Keys
}

func withYML(name string) string {
	if base, cut := strings.CutSuffix(strings.ToLower(name), ".yaml"); cut {
		return base + ".yml"
	}
	return name
}

// Check refuses a run unless all that it would execute comes from allowed pull requests that leave protected files alone.
func (g Approval) Check(ctx context.Context, reader view.GitHub) error {
	run := g.Run
	var closed reasons
	allowed := slices.ContainsFunc(g.Workflows, func(pattern string) bool {
		return plan.Matches(withYML(pattern), withYML(path.Base(run.Workflow)))
	})
	closed.addIf(!allowed, "its workflow, %s, is not in allowed-workflows", run.Workflow)
	closed.addIf(run.Event != "pull_request" || len(run.Pulls) == 0, "it is not the run of an open pull request")
	for _, ref := range run.Pulls {
		if !ref.Repo.Is(run.Repo) || !slices.Contains(g.Pulls, ref.Number) {
			closed = append(closed, ref.String()+" is neither the triggering pull request nor in allowed-pull-requests")
			continue
		}
		go func() { _, _ = reader.PullFiles(ctx, ref) }() // its result is picked up below
		pull, pullErr := reader.Pull(ctx, ref)
		files, filesErr := reader.PullFiles(ctx, ref)
		if err := errors.Join(pullErr, filesErr); err != nil {
			return err
		}
		// The files are those of the present head, so they say nothing of a run of another commit.
		closed.addIf(pull.HeadSHA != run.HeadSHA, "it is of commit %s, and %s is at %s", run.HeadSHA, ref, pull.HeadSHA)
		closed.addIf(pull.HeadRepo == "", "the fork of %s is gone", ref)
		closed.addIf(pull.HeadRepo != "" && !pull.HeadRepo.Is(ref.Repo) && !plan.MatchesAny(g.Forks, string(pull.HeadRepo)),
			"%s comes from %s, which is not in allowed-repos", ref, pull.HeadRepo)
		for _, reason := range fileGates(g.Protected, pull, files) {
			closed = append(closed, fmt.Sprintf("as for %s, %s", ref, reason))
		}
	}
	if len(closed) > 0 {
		return plan.Refuse(CodeApproval, "Run %d may not be approved: %s.", run.ID, strings.Join(closed, "; "))
	}
	return nil
}
