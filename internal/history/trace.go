package history

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

var (
	errUntraceable = errors.New("this kind of write isn't followed")
	errUnsure      = errors.New("it may have been written: no clear reply came")
	errGone        = errors.New("it has been deleted")
)

// trace is what GitHub knows of a write.
type trace struct {
	*resource
	// writer is who made it, and is empty if GitHub has no record of it.
	writer string
	at     time.Time
	// before is the value that a change replaced.
	before string
	// later are the edits since: to the same value after a change, and to any after a creation.
	later    []view.Edit
	hiddenAs string
}

// follow finds a write on GitHub. Where the very same change was made several times, it takes one by a likely account,
// an app before a person, and then the nearest in time.
func follow(ctx context.Context, view view.GitHub, w Write, likely func(login string) bool) (*trace, error) {
	if w.unsure {
		return nil, errUnsure
	} else if !followed(w) {
		return nil, errUntraceable
	}
	found, err := readers[w.receipt.Kind](ctx, view, w.receipt)
	if err != nil {
		return nil, orGone(ctx, view, w.Repo, err)
	}
	t := &trace{resource: found}
	if w.changes == nil {
		return t, t.followCreation(ctx, view, w)
	}
	return t, t.followChange(ctx, view, w, likely)
}

// followed reports whether a write is of a kind that can be found on GitHub.
func followed(w Write) bool {
	return readers[w.receipt.Kind] != nil && w.Repo != "" && (w.changes == nil && w.receipt.Created || w.changes != nil && traceable(w))
}

// orGone gives errGone for a thing that wasn't found, unless the token can't see its repository, which gets the same answer.
func orGone(ctx context.Context, reader view.GitHub, repo plan.Repo, err error) error {
	if !errors.Is(err, plan.ErrNotFound) {
		return err
	}
	_, err = reader.Repository(ctx, repo)
	return cmp.Or(err, errGone)
}

func (t *trace) followCreation(ctx context.Context, view view.GitHub, w Write) error {
	text, err := view.Text(ctx, t.NodeID)
	if err != nil {
		return err
	}
	if w.key.RunIn(t.Body) || len(text.Edits) > 0 && w.key.RunIn(text.Edits[0].Before) {
		t.writer, t.at = t.author, t.created
	}
	events, err := t.events(ctx, view)
	t.later, t.hiddenAs = slices.Concat(text.Edits, events), text.HiddenAs
	return err
}

func (t *trace) followChange(ctx context.Context, reader view.GitHub, w Write, likely func(login string) bool) error {
	edits, err := t.editsOf(ctx, reader, w.changes[0])
	if err != nil {
		return err
	}
	changes, err := t.asRecorded(ctx, reader, w.changes)
	for start := 0; start+len(changes) <= len(edits) && len(changes) > 0; start++ {
		made := edits[start : start+len(changes)]
		between := t.later[:max(len(t.later)-len(edits[start:]), 0)]
		better := cmp.Or(rank(made[0].Actor, likely)-rank(t.writer, likely), w.prefer(made[0].At, t.at, between)) > 0
		if (better || t.writer == "") && slices.EqualFunc(made, changes, func(edit view.Edit, change plan.Change) bool {
			return edit.Actor == made[0].Actor && records(edit, change)
		}) {
			t.writer, t.at, t.before, t.later = made[0].Actor, made[0].At, made[0].Before, edits[start+len(made):]
		}
	}
	return err
}

// prefer is positive if the later of two like changes is more likely this write. between are the edits that separate them.
// In doubt it is the earlier, so that a later run's work is left alone.
func (w Write) prefer(later, earlier time.Time, between []view.Edit) int {
	if w.receipt.ChangedAt.IsZero() {
		return -1
	}
	// Both clocks give whole seconds, so one second is no distance.
	distance := func(at time.Time) time.Duration { return max(at.Sub(w.receipt.ChangedAt).Abs(), time.Second) }
	if order := cmp.Compare(distance(earlier), distance(later)); order != 0 {
		return order
	}
	if slices.ContainsFunc(between, func(edit view.Edit) bool { return !op.IsApp(edit.Actor) }) {
		return -1
	}
	return 1
}

func rank(login string, likely func(login string) bool) int {
	switch {
	case !likely(login):
		return 0
	case !op.IsApp(login):
		return 1
	}
	return 2
}

// isPerson tells a person from the writer and from other automation.
func (t *trace) isPerson(login string) bool {
	return !strings.EqualFold(login, t.writer) && !op.IsApp(login)
}

// byPerson finds the last later edit that a person made, to any of the fields if some are named.
func (t *trace) byPerson(fields ...string) *view.Edit {
	return lastEdit(t.later, func(edit view.Edit) bool {
		return t.isPerson(edit.Actor) && (fields == nil || slices.Contains(fields, edit.Field))
	})
}

func lastEdit(edits []view.Edit, wanted func(view.Edit) bool) *view.Edit {
	for _, edit := range slices.Backward(edits) {
		if wanted(edit) {
			return &edit
		}
	}
	return nil
}

// hasForeignCommits reports whether a pull request's head has moved on from what the run pushed.
func hasForeignCommits(pull *view.Pull, w Write) bool {
	return len(w.commits) > 0 && !slices.Contains(w.commits, pull.HeadSHA)
}

// sideBySide calls look for each of count things.
func sideBySide(count int, look func(index int)) {
	var group errgroup.Group
	group.SetLimit(16)
	for index := range count {
		group.Go(func() error {
			look(index)
			return nil
		})
	}
	_ = group.Wait() // each look keeps its own failure
}

// reason words a failed read without the request's URL.
func reason(err error) string {
	if verdict, ok := errors.AsType[*plan.Verdict](err); ok {
		return verdict.Message
	}
	return err.Error() + "."
}
