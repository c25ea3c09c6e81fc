package write

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Job is what an executor works with.
type Job struct {
	*State
	Step *plan.Step
	// GitHub remembers what it reads. It is a fresh client whenever an earlier read could be stale.
	// It can write only in the job that package apply hands to a Write.
	GitHub *read.Client
	// retrying is set after a write of this step got no clear reply.
	retrying bool
	Changes  []plan.Change
	// patched is the item as GitHub gave it back after the job's edit.
	patched *view.Subject
}

// Job is what a step's executor works with. With retrying, it remembers nothing, and looks only for recent work.
func (s *State) Job(step *plan.Step, retrying bool) *Job {
	j := &Job{State: s, Step: step, GitHub: s.Readers[step.Credential], retrying: retrying}
	if retrying {
		j.GitHub = j.GitHub.Fresh()
	}
	return j
}

// Resolve gives a pending reference its number. The order of steps ensures that it has one by now.
func (j *Job) Resolve(ref plan.Ref) plan.Ref {
	if receipt, bound := j.receiptOf(ref.Pending); bound {
		return receipt.Ref
	}
	return ref
}

// isNew reports whether this attempt created the item, so that there is no earlier work on it to look for.
func (j *Job) isNew(ref plan.Ref) bool { return !j.retrying && j.Created[Place(j.Resolve(ref))] }

// changing records a value that is about to change. Call it before the write, so that a lost reply doesn't lose it.
// A result is shared with this repository's readers, so what people wrote elsewhere is concealed.
func (j *Job) changing(field, before, after string) {
	switch {
	case j.Step.Op.Describe().Target.Repo.Is(j.Run.Repo):
	case field == "body":
		before, after = plan.Conceal(before), plan.Conceal(after)
	case field == "title", strings.Contains(field, "field "):
		before = plan.Conceal(before)
	}
	j.Changes = append(j.Changes, plan.Change{Field: field, Before: before, After: after})
}

// undelivered reports whether the step's text may announce a code change that didn't land.
func (j *Job) undelivered() bool {
	return slices.ContainsFunc(j.Step.Watches, func(index int) bool { return !j.Delivered(index) })
}

// render is the body as it is posted in the repository here.
func (j *Job) render(body plan.Body, here plan.Repo) string {
	if j.undelivered() {
		body.Header = plan.Paragraphs(plan.UndeliveredNotice, body.Header)
	}
	return body.Render(func(id plan.TempID) string {
		if receipt, bound := j.receiptOf(id); bound {
			return receipt.Cite(here)
		}
		return id.Unresolved()
	})
}

// findPost gives the receipt of what our login posted with this key, or nil. The posts come newest first, and the
// oldest match counts: a later one could only be a copy.
func findPost[P view.Post](ctx context.Context, j *Job, posts []P, key plan.Key, receipt func(*P) plan.Receipt) (*plan.Receipt, error) {
	ours, err := view.Ours(ctx, j.GitHub, posts, key.In)
	if len(ours) == 0 {
		return nil, err
	}
	return new(created(receipt(&ours[len(ours)-1]))), nil
}

// created marks a receipt as that of a thing which the operation made.
func created(receipt plan.Receipt) plan.Receipt {
	receipt.Created = true
	return receipt
}
