package apply

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/pkg/plan"
)

// ensure makes the step's wanted state hold: it looks, writes, and after an unclear reply looks before it writes again.
func (s *session) ensure(ctx context.Context, step *plan.Step) (receipt plan.Receipt, wrote bool, err error) {
	e := executorOf(step.Op)
	j := s.job(step, false)
	var refs []plan.Ref
	for _, ref := range step.Op.Describe().Refs() {
		refs = append(refs, j.resolve(ref))
	}
	if !e.additive && slices.ContainsFunc(refs, func(ref plan.Ref) bool { return s.changed[place(ref)] }) {
		j.github = j.github.Fresh()
	}
	found, err := e.find(ctx, j, step.Op)
	if err != nil {
		return receipt, false, err
	} else if found != nil {
		return s.bringUpToDate(ctx, step, *found)
	}

	if receipt, err = s.writeOnce(ctx, j, e); err == nil && receipt.Created {
		s.Hub.Created(receipt)
		if receipt.Number != 0 && !receipt.Is(refs[0]) {
			s.created[place(receipt.Ref)] = true
		}
	}
	if !e.additive {
		s.changed[place(refs[0])] = true
	}
	return receipt, true, err
}

// maxSends is how often a write is tried whose replies are unclear, and which never shows.
const maxSends = 3

func (s *session) writeOnce(ctx context.Context, j *job, e executor[plan.Op]) (plan.Receipt, error) {
	var changes []plan.Change
	for sends := 1; ; sends++ {
		receipt, err := e.write(ctx, j, j.step.Op)
		if err == nil {
			receipt.Changes = append(receipt.Changes, j.changes...)
			return receipt, nil
		}
		failure := github.AsError(err)
		unclear := errors.Is(err, context.Canceled) || failure != nil && failure.Unclear()
		if unclear {
			changes = j.changes
		} else if sends == 1 {
			return receipt, err
		}

		// A repeat may be refused just because the first has landed after all, so that too calls for a look.
		var found *plan.Receipt
		var lookErr error
		switch j, found, lookErr = s.watchFor(ctx, j.step, e); {
		case lookErr != nil:
			if verdict, ok := errors.AsType[*plan.Verdict](lookErr); ok {
				lookErr = verdict
			}
			return receipt, plan.Fail(plan.CodeUnsure, "It may have been written: no clear reply came, and the look for it failed (%v). It was not sent again. A re-run will look first.", lookErr)
		case found != nil:
			found.Changes = changes
			return *found, nil
		case !unclear || sends == maxSends:
			return receipt, err
		}
	}
}

// watchFor looks for a write several times, since it may still be under way and GitHub's lists trail its writes.
// It also gives the job that made the last look.
func (s *session) watchFor(ctx context.Context, step *plan.Step, e executor[plan.Op]) (j *job, found *plan.Receipt, err error) {
	for watch := s.Hub.NewWatch(); found == nil && err == nil; {
		if again, err := watch.Wait(ctx); !again {
			return j, nil, err
		}
		j = s.job(step, true)
		found, err = e.find(ctx, j, step.Op)
	}
	return j, found, err
}

// lookAhead starts the looks for earlier work side by side, so that the writes find them made.
// It returns the function that ends them.
func (s *session) lookAhead(ctx context.Context, steps []*plan.Step) func() {
	const sideBySide = 16
	var jobs []*job
	for _, step := range steps {
		pending := slices.ContainsFunc(step.Op.Describe().Refs(), func(ref plan.Ref) bool { return ref.Pending != "" })
		if !pending && len(step.InsteadOf) == 0 {
			jobs = append(jobs, s.Initial().job(step, false))
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		var group errgroup.Group
		group.SetLimit(sideBySide)
		for _, j := range jobs {
			group.Go(func() error {
				_, err := executorOf(j.step.Op).find(ctx, j, j.step.Op)
				return err
			})
		}
		_ = group.Wait() // each step meets its look's failure again
	}()
	return func() {
		cancel()
		<-ended
	}
}

// bringUpToDate amends what an earlier attempt posted, if this one has since made what it lacked.
func (s *session) bringUpToDate(ctx context.Context, step *plan.Step, found plan.Receipt) (plan.Receipt, bool, error) {
	if due, err := s.job(step, false).amendments(ctx, step, found); err != nil || len(due) == 0 {
		return found, false, err
	}
	edit := executor[plan.Op]{
		find: func(context.Context, *job, plan.Op) (*plan.Receipt, error) { return nil, nil },
		write: func(ctx context.Context, j *job, _ plan.Op) (plan.Receipt, error) {
			edited := found
			edited.Body = s.amended(step, found)
			return edited, j.amend(ctx, step, found)
		},
	}
	edited, err := s.writeOnce(ctx, s.job(step, false), edit)
	return edited, true, err
}
