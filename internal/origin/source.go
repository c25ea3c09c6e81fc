package origin

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// source is a run or a check in the repository home.
type source struct {
	*view.SourceRun
	home    plan.Repo
	isCheck bool
}

// branchEvents start a run for the sake of its branch. Others, such as issues, only happen to run on the default branch.
var branchEvents = []string{"", "push", "workflow_dispatch", "dynamic"}

func (s *source) isOfPull() bool { return strings.HasPrefix(s.Event, "pull_request") }

func (s *source) namesFork() bool {
	return s.HeadRepo.Name != "" && !s.HeadRepo.Name.Is(cmp.Or(s.Repo.Name, s.home))
}

// hidesHead reports that the code may be a fork's, although no fork is named. A deleted fork has no name, a check names no
// repository, and no source says which repository a review's run names.
func (s *source) hidesHead() bool {
	switch {
	case s.namesFork(), len(read.ListedPulls(s.SourceRun, s.home)) > 0:
		return false
	case s.isCheck:
		return s.HeadBranch == "" && s.HeadSHA != ""
	}
	return s.isOfPull() && s.HeadRepo.Name == "" || strings.HasPrefix(s.Event, "pull_request_review")
}

// pulls gives the pull requests that the run may be for. GitHub lists none that is closed or comes from a fork.
func (s *source) pulls(ctx context.Context, client *read.Client) ([]view.Pull, error) {
	listed := read.ListedPulls(s.SourceRun, s.home)
	switch {
	case s.hidesHead():
		recent, err := client.RecentPulls(ctx, s.home, "", "")
		return prefer(only(recent, s.isHeadOf), isOpen), err
	case s.namesFork(), s.isOfPull() && len(listed) == 0:
		return s.pullsOfBranch(ctx, client)
	case s.isOfPull(), slices.Contains(branchEvents, s.Event):
		return prefer(listed, s.isHeadOf), nil
	}
	return nil, nil
}

func (s *source) pullsOfBranch(ctx context.Context, client *read.Client) ([]view.Pull, error) {
	pulls, err := client.RecentPulls(ctx, s.home, s.HeadRepo.Name, s.HeadBranch)
	if exact := only(pulls, s.isHeadOf); len(exact) > 0 || err != nil {
		return prefer(exact, isOpen), err
	}
	// The branch has moved on since the run.
	var holding []view.Pull
	for _, pull := range only(pulls, isOpen) {
		if holds, err := client.PullHasCommit(ctx, pull.Ref, s.HeadSHA); err != nil {
			return nil, err
		} else if holds {
			holding = append(holding, pull)
		}
	}
	return holding, nil
}

// fork is nil only if the code is known to be the repository's own.
func (s *source) fork(pulls []view.Pull) *plan.Fork {
	foreign := only(pulls, func(pull view.Pull) bool { return !pull.HeadRepo.Is(pull.Repo) })
	fork := &plan.Fork{}
	switch {
	case s.namesFork():
		fork.Repo = s.HeadRepo.Name
	case len(foreign) > 0:
		fork.Repo = foreign[0].HeadRepo
	case len(pulls) > 0 || !s.hidesHead():
		return nil
	}
	if len(pulls) == 1 {
		fork.Pull = pulls[0].Ref
	}
	return fork
}

// whyUnknown is the verdict on a proposal that needs the pull request. It is nil if the run simply has none.
func (s *source) whyUnknown(pulls []view.Pull, err error) error {
	switch {
	case errors.Is(err, plan.ErrOffline):
		return nil
	case err != nil:
		return plan.Fail("could-not-check", "The pull request of commit %s can't be looked up, which needs pull-requests: read.", s.HeadSHA)
	case len(pulls) > 1:
		return plan.Refuse("target-missing", "Commit %s belongs to %d pull requests, such as %s and %s. Pass one as the target input.",
			s.HeadSHA, len(pulls), pulls[0].Ref, pulls[1].Ref)
	case s.isOfPull() || s.namesFork():
		return plan.Refuse("target-missing",
			"No pull request from the run's branch has commit %s. A force-push may have removed it.", s.HeadSHA)
	}
	return nil
}

func (s *source) isHeadOf(pull view.Pull) bool { return pull.HeadSHA == s.HeadSHA }

func isOpen(pull view.Pull) bool { return !pull.Closed }

func only(pulls []view.Pull, keep func(view.Pull) bool) []view.Pull {
	return slices.DeleteFunc(slices.Clone(pulls), func(pull view.Pull) bool { return !keep(pull) })
}

// prefer narrows a list, unless that would empty it.
func prefer(pulls []view.Pull, keep func(view.Pull) bool) []view.Pull {
	if kept := only(pulls, keep); len(kept) > 0 {
		return kept
	}
	return pulls
}
