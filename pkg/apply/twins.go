package apply

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/write"
)

// GitHub has no conditional create. Two jobs that apply one run can both look, find nothing and write, and so can one job
// whose first write is slow to show. So wherever a twin is possible, a job looks once more, and only the oldest copy stays.

// doubt is how a step's write went, if it got an unclear reply.
type doubt struct {
	// lastUnclear is when the last such reply came. repeated says that the write was sent more than once.
	lastUnclear time.Time
	repeated    bool
}

// mayHaveTwin is false for a clean first attempt, which therefore pays nothing.
func (s *session) mayHaveTwin(step *plan.Step) bool {
	_, posts := write.PostKey(step.Op)
	_, unclear := s.doubts[step]
	result := s.Results[step]
	return posts && result.Outcome.Holds() && result.Receipt.Created && (unclear || s.Run.Repeat)
}

// settleAtOnce doesn't wait for the end if later steps would build on a copy that is then closed.
func (s *session) settleAtOnce(ctx context.Context, step *plan.Step) {
	if !s.mayHaveTwin(step) || step.Defines == "" || s.Results[step].Outcome != plan.Applied {
		return
	}
	builtOn := slices.ContainsFunc(s.Plan.Steps, func(later *plan.Step) bool {
		return slices.Contains(later.After, step) || slices.Contains(later.Op.Describe().Cites(), step.Defines)
	})
	if builtOn {
		s.settleTwins(ctx, []*plan.Step{step})
	}
}

// settleTwins looks for the copies of what the steps posted, side by side, and withdraws all but the oldest of each.
func (s *session) settleTwins(ctx context.Context, steps []*plan.Step) {
	steps = slices.DeleteFunc(slices.Clone(steps), func(step *plan.Step) bool { return !s.mayHaveTwin(step) })
	jobs, copies, errs := make([]*write.Job, len(steps)), make([][]write.Post, len(steps)), make([]error, len(steps))
	fresh := map[plan.Credential]*read.Client{}
	for i, step := range steps {
		if doubt := s.doubts[step]; doubt.repeated {
			errs[i] = s.Hub.Settle(ctx, doubt.lastUnclear)
		}
		// For what an earlier attempt posted, the list in which it was found will do.
		wrote := s.Results[step].Outcome == plan.Applied
		jobs[i] = s.Job(step, wrote)
		if wrote {
			fresh[step.Credential] = cmp.Or(fresh[step.Credential], jobs[i].GitHub)
			jobs[i].GitHub = fresh[step.Credential]
		}
	}
	var group errgroup.Group
	group.SetLimit(sideBySide)
	for i, j := range jobs {
		group.Go(func() (err error) {
			copies[i], err = j.Copies(ctx)
			errs[i] = cmp.Or(errs[i], err)
			return nil
		})
	}
	_ = group.Wait() // each look keeps its own failure

	for i, j := range jobs {
		if err := cmp.Or(s.keepOldest(ctx, j, copies[i]), errs[i]); err != nil {
			s.unsettled(j.Step, err, len(copies[i]) > 1)
		}
	}
}

func (s *session) keepOldest(ctx context.Context, j *write.Job, copies []write.Post) error {
	receipt := s.Results[j.Step].Receipt
	// The lists may not show yet what this job has just posted.
	listed := slices.ContainsFunc(copies, func(post write.Post) bool { return post.NodeID == receipt.NodeID })
	if !listed {
		copies = append(copies, write.Post{Receipt: *receipt})
	}
	if len(copies) < 2 {
		return nil
	}
	oldest := copies[0].Receipt
	oldest.Warnings = receipt.Warnings
	*receipt = oldest
	if j.Step.Defines != "" {
		s.Bound[j.Step.Defines] = oldest
	}
	for _, twin := range copies[1:] {
		if twin.Closed || twin.InUse {
			continue
		}
		if _, err := s.writeOnce(ctx, j, repeatable(func(j *write.Job) error { return j.Withdraw(ctx, twin) })); err != nil {
			return err
		}
		receipt.Warnings = append(receipt.Warnings, "It was posted twice, so the younger copy was withdrawn: "+twin.URL+".")
	}
	return nil
}

// unsettled fails a step that a re-run should look at again. Where a twin is unlikely, or can't be removed, a warning will do.
func (s *session) unsettled(step *plan.Step, err error, seen bool) {
	result, failed := s.Results[step], s.failure(step, err)
	const lead = "It was posted, but a second copy may remain. "
	if plan.Temporary(err) && (seen || s.doubts[step].repeated) {
		result.Outcome, result.Code, result.Message = failed.Outcome, failed.Code, lead+failed.Message
	} else {
		result.Receipt.Warnings = append(result.Receipt.Warnings, lead+failed.Message)
	}
	s.Results[step], s.Refused[step] = result, false
}
