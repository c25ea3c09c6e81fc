package write

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// staysCurrent is how long what was read of an item may stand in for a new read, in an edit that builds on it.
const staysCurrent = 3 * time.Second

// reading is an item as it was at some time after planning. get may have to wait for it.
type reading struct {
	at  time.Time
	get func() (*view.Subject, error)
}

// subject reads an issue or pull request.
func (j *Job) subject(ctx context.Context, ref plan.Ref) (*view.Subject, error) {
	ref = j.Resolve(ref)
	if latest, known := j.latest[Place(ref)]; known && !j.retrying {
		return latest.get()
	}
	return j.GitHub.Issue(ctx, ref)
}

// current reads an item for an edit that builds on its text. GitHub has no conditional edit,
// so a read just before the write leaves a person's edit the least time to be lost in.
func (j *Job) current(ctx context.Context, ref plan.Ref) (*view.Subject, error) {
	ref = j.Resolve(ref)
	if latest, known := j.latest[Place(ref)]; known && !j.retrying && j.Hub.Now().Sub(latest.at) < staysCurrent {
		return latest.get()
	}
	return j.GitHub.Fresh().Issue(ctx, ref)
}

// ReadAhead starts the read that the next step's edit builds on, so that it runs beside the step before.
func (s *State) ReadAhead(ctx context.Context, before, next *plan.Step) {
	edit, edits := next.Op.(op.EditBody)
	j := s.Job(next, true)
	ref := j.Resolve(edit.Of)
	sameItem := func(other plan.Ref) bool { return j.Resolve(other).Is(ref) }
	if !edits || ref.Number == 0 || slices.ContainsFunc(before.Op.Describe().Refs(), sameItem) {
		return
	}
	get := sync.OnceValues(func() (*view.Subject, error) { return j.GitHub.Issue(ctx, ref) })
	s.latest[Place(ref)] = reading{s.Hub.Now(), get}
	go get() //nolint:errcheck // the step meets the failure
}

// Wrote makes earlier reads of an item stale. GitHub's reply to the job's edit of it, if there was one, takes their place.
func (j *Job) Wrote(ref plan.Ref) {
	j.Changed[Place(ref)] = true
	delete(j.latest, Place(ref))
	if subject := j.patched; subject != nil && subject.Is(ref) {
		j.latest[Place(ref)] = reading{j.Hub.Now(), func() (*view.Subject, error) { return subject, nil }}
	}
}
