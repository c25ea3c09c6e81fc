package apply

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/write"
)

// ensure makes the step's wanted state hold: it looks, writes, and after an unclear reply looks before it writes again.
func (s *session) ensure(ctx context.Context, step *plan.Step) (receipt plan.Receipt, wrote bool, err error) {
	e := write.ExecutorOf(step.Op)
	j := s.Job(step, false)
	var refs []plan.Ref
	for _, ref := range step.Op.Describe().Refs() {
		refs = append(refs, j.Resolve(ref))
	}
	if !e.Additive && slices.ContainsFunc(refs, func(ref plan.Ref) bool { return s.Changed[write.Place(ref)] }) {
		j.GitHub = j.GitHub.Fresh()
	}
	found, err := e.Find(ctx, j, step.Op)
	if err != nil {
		return receipt, false, err
	} else if found != nil {
		return s.bringUpToDate(ctx, step, *found)
	}
	if err := s.takenBack(step); err != nil {
		return receipt, false, s.byWhom(ctx, step, err)
	}

	warnings := j.EarlierWording(ctx)
	began := s.Hub.Now().UTC().Truncate(time.Second)
	receipt, err = s.writeOnce(ctx, j, e)
	if len(receipt.Changes) > 0 {
		receipt.ChangedAt = began
	}
	receipt.Warnings = append(receipt.Warnings, warnings...)
	if err == nil && receipt.Created {
		s.Hub.Created(receipt)
		if receipt.Number != 0 && !receipt.Is(refs[0]) {
			s.Created[write.Place(receipt.Ref)] = true
		}
	}
	if !e.Additive {
		j.Wrote(refs[0])
	}
	return receipt, true, err
}

// maxSends is how often a write is tried whose replies are unclear, and which never shows.
const maxSends = 3

func (s *session) writeOnce(ctx context.Context, j *write.Job, e write.Executor[plan.Op]) (plan.Receipt, error) {
	var changes []plan.Change
	for sends := 1; ; sends++ {
		j.GitHub = read.With(s.writers[j.Step.Credential].Knowing(j.GitHub.Client))
		receipt, err := e.Write(ctx, j, j.Step.Op)
		if err == nil {
			receipt.Changes = append(receipt.Changes, j.Changes...)
			return receipt, nil
		}
		failure := github.AsError(err)
		unclear := errors.Is(err, context.Canceled) || failure != nil && failure.Unclear()
		if unclear {
			changes = j.Changes
			s.doubts[j.Step] = doubt{lastUnclear: s.Hub.Now(), repeated: sends > 1}
		} else if sends == 1 || plan.Temporary(err) {
			return receipt, err
		}

		// A repeat may be refused just because the first has landed after all, so that too calls for a look.
		var found *plan.Receipt
		var lookErr error
		switch j, found, lookErr = s.watchFor(ctx, j.Step, e); {
		case lookErr != nil:
			if verdict, ok := errors.AsType[*plan.Verdict](lookErr); ok {
				lookErr = verdict
			}
			return receipt, plan.Fail(plan.CodeUnsure, "It may have been written: no clear reply came, and the look for it failed (%v). "+
				"It was not sent again. A re-run will look first.", lookErr)
		case found != nil:
			found.Changes = changes
			return *found, nil
		case !unclear || sends == maxSends:
			return receipt, err
		}
		s.doubts[j.Step] = doubt{lastUnclear: s.doubts[j.Step].lastUnclear, repeated: true}
	}
}

// repeatable is the executor of a write that needs no find, since making it again is harmless.
func repeatable(send func(*write.Job) error) write.Executor[plan.Op] {
	return write.Executor[plan.Op]{
		Find:  func(context.Context, *write.Job, plan.Op) (*plan.Receipt, error) { return nil, nil },
		Write: func(_ context.Context, j *write.Job, _ plan.Op) (plan.Receipt, error) { return plan.Receipt{}, send(j) },
	}
}

// sideBySide is how many looks run at once.
const sideBySide = 16

// watchFor looks for a write several times, since it may still be under way and GitHub's lists trail its writes.
// It also gives the job that made the last look.
func (s *session) watchFor(ctx context.Context, step *plan.Step, e write.Executor[plan.Op]) (j *write.Job, found *plan.Receipt, err error) {
	for watch := s.Hub.NewWatch(); found == nil && err == nil; {
		if again, err := watch.Wait(ctx); !again {
			return j, nil, err
		}
		j = s.Job(step, true)
		found, err = e.Find(ctx, j, step.Op)
	}
	return j, found, err
}

// lookAhead starts the looks for earlier work side by side, so that the writes find them made.
// It returns the function that ends them.
func (s *session) lookAhead(ctx context.Context, steps []*plan.Step) func() {
	var jobs []*write.Job
	for _, step := range steps {
		pending := slices.ContainsFunc(step.Op.Describe().Refs(), func(ref plan.Ref) bool { return ref.Pending != "" })
		if !pending && len(step.InsteadOf) == 0 {
			jobs = append(jobs, s.Initial().Job(step, false))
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
				_, err := write.ExecutorOf(j.Step.Op).Find(ctx, j, j.Step.Op)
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
	if due, err := s.Job(step, false).Amendments(ctx, step, found); err != nil || len(due) == 0 {
		return found, false, err
	}
	_, err := s.writeOnce(ctx, s.Job(step, false), repeatable(func(j *write.Job) error { return j.Amend(ctx, step, found) }))
	found.Body = s.Amended(step, found)
	return found, true, err
}
