package write

import (
	"context"
	"errors"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const codeChangedSince = "changed-since"

// leftAlone gives a verdict that skips the step if someone else has changed an aspect of the item since the
// proposals were made: a re-run must not undo that. name picks a label, a person or a field.
func (j *Job) leftAlone(ctx context.Context, ref plan.Ref, aspect read.Aspect, name string) error {
	if !j.canTellLaterChanges() || j.isNew(ref) {
		return nil
	}
	subject, err := j.subject(ctx, ref)
	if err != nil {
		return err
	}
	events, err := j.GitHub.EventsSince(ctx, subject, aspect, j.Run.Began)
	if err != nil {
		return err
	}
	for _, event := range events {
		if !strings.EqualFold(event.Name, name) {
			continue
		}
		if err := j.unlessOurs(ctx, event.By, strings.TrimSpace(string(aspect)+" "+name), ref); err != nil {
			return err
		}
	}
	return nil
}

// canTellLaterChanges is true for a re-run that knows when the proposals were made, as it does from their artifact.
func (j *Job) canTellLaterChanges() bool { return j.Run.Repeat && j.Run.Began.Before(j.Run.Now) }

func (j *Job) unlessOurs(ctx context.Context, actor, what string, ref plan.Ref) error {
	login, err := j.GitHub.Login(ctx)
	if err != nil || strings.EqualFold(login, actor) {
		return err
	}
	return plan.Skip(codeChangedSince, "%s changed the %s of %s after the proposal was made, and a re-run doesn't undo that.", actor, what, ref)
}

// subjectToChange reads an item, unless leftAlone rules the change out.
func (j *Job) subjectToChange(ctx context.Context, ref plan.Ref, aspect read.Aspect, name string) (*view.Subject, error) {
	if err := j.leftAlone(ctx, j.Resolve(ref), aspect, name); err != nil {
		return nil, err
	}
	return j.subject(ctx, ref)
}

// withoutLaterChanges is leftAlone for several labels or people. It keeps those that may be changed, and warns of the others.
func withoutLaterChanges[T any](ctx context.Context, j *Job, receipt *plan.Receipt, aspect read.Aspect, members []T, name func(T) string) ([]T, error) {
	var kept []T
	for _, member := range members {
		err := j.leftAlone(ctx, receipt.Ref, aspect, name(member))
		switch verdict, known := errors.AsType[*plan.Verdict](err); {
		case err == nil:
			kept = append(kept, member)
		case known && verdict.Code == codeChangedSince:
			receipt.Warnings = append(receipt.Warnings, verdict.Message)
		default:
			return nil, err
		}
	}
	if len(kept) == 0 && len(members) > 0 {
		return nil, plan.Skip(codeChangedSince, "%s", strings.Join(receipt.Warnings, " "))
	}
	return kept, nil
}

func itself(name string) string { return name }
