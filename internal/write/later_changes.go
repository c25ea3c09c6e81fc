package write

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// leftAlone gives a verdict that skips the step if an aspect of the item has changed since the proposals were made:
// a re-run must not undo that. name picks a label, a person, a field or a blocker.
//
// Other runs share our login, so an event of ours is this run's only if an earlier step, or on-failure, accounts for it.
func (j *Job) leftAlone(ctx context.Context, ref plan.Ref, aspect read.Aspect, name string) error {
	if !j.Run.CanTellLater() || j.isNew(ref) {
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
	own := j.ownEvents(subject.Ref, aspect, name) + j.reversalEvents(aspect, name)
	for _, event := range events {
		if !strings.EqualFold(event.Name, name) {
			continue
		}
		ours, err := j.isLogin(ctx, event.By)
		if err != nil {
			return err
		}
		own--
		if !ours || own < 0 {
			return changedSince(lastActor(events, name), strings.TrimSpace(string(aspect)+" "+name), subject.Ref)
		}
	}
	return nil
}

func lastActor(events []read.TimelineEvent, name string) (actor string) {
	for _, event := range events {
		if strings.EqualFold(event.Name, name) {
			actor = event.By
		}
	}
	return actor
}

// ownEvents is the most events that the earlier steps can have caused. It is 0 unless the present value is that of one of them.
func (j *Job) ownEvents(ref plan.Ref, aspect read.Aspect, name string) int {
	count, holds := 0, false
	for _, step := range j.Plan.Steps {
		if step == j.Step {
			break
		}
		events := eventsOf(step.Op, aspect, name)
		if events == 0 {
			continue
		}
		target := j.Resolve(step.Op.Describe().Target)
		if receipt := j.Results[step].Receipt; receipt != nil {
			target = receipt.Ref
		}
		if target.Is(ref) {
			count, holds = count+events, holds || j.Holds(step)
		}
	}
	if !holds {
		return 0
	}
	return count
}

// earlierHolds reports whether the wanted state of an earlier step holds, whose operation matches.
func (j *Job) earlierHolds(matches func(plan.Op) bool) bool {
	return slices.ContainsFunc(j.Plan.Steps, func(step *plan.Step) bool { return matches(step.Op) && j.Holds(step) })
}

// eventsOf is the most events of an aspect that an operation causes.
func eventsOf(o plan.Op, aspect read.Aspect, name string) int {
	var causes bool
	switch o := o.(type) {
	case op.CreateIssue:
		causes = aspect == read.LabelAspect && plan.HasName(o.Labels, name) ||
			aspect == read.AssigneeAspect && plan.HasName(o.Assignees, name)
	case op.AddLabels:
		causes = aspect == read.LabelAspect && plan.HasName(o.Describe().Labels, name)
	case op.RemoveLabel:
		causes = aspect == read.LabelAspect && strings.EqualFold(o.Label, name)
	case op.KeepLabels:
		causes = aspect == read.LabelAspect && !plan.HasName(o.Labels, name)
	case op.Assign:
		causes = aspect == read.AssigneeAspect && plan.HasName(o.Logins, name)
	case op.Unassign:
		causes = aspect == read.AssigneeAspect && plan.HasName(o.Logins, name) != o.AllBut
	case op.Retitle:
		causes = aspect == read.TitleAspect
	case op.SetState:
		causes = aspect == read.StateAspect
	case op.SetIssueType:
		causes = aspect == read.TypeAspect
	case op.SetIssueField:
		causes = aspect == read.FieldAspect && strings.EqualFold(o.Field.Name, name)
	case op.SetMilestone:
		if aspect == read.MilestoneAspect {
			return 2 // one for leaving a milestone, and one for joining another
		}
	}
	if causes {
		return 1
	}
	return 0
}

func (j *Job) isLogin(ctx context.Context, actor string) (bool, error) {
	login, err := j.GitHub.Login(ctx)
	return strings.EqualFold(login, actor), err
}

func changedSince(actor, what string, of plan.Ref) error {
	return plan.Skip(plan.CodeChangedSince,
		"%s changed the %s of %s after the proposal was made, and a re-run doesn't undo that.", actor, what, of)
}

// subjectToChange reads an item, unless leftAlone rules the change out.
func (j *Job) subjectToChange(ctx context.Context, ref plan.Ref, aspect read.Aspect, name string) (*view.Subject, error) {
	if err := j.leftAlone(ctx, j.Resolve(ref), aspect, name); err != nil {
		return nil, err
	}
	return j.subject(ctx, ref)
}

// withoutLaterChanges is leftAlone for several labels or people. It keeps those that may be changed, and warns of the others.
func withoutLaterChanges[T any](
	ctx context.Context, j *Job, receipt *plan.Receipt, aspect read.Aspect, members []T, name func(T) string,
) ([]T, error) {
	var kept []T
	for _, member := range members {
		err := j.leftAlone(ctx, receipt.Ref, aspect, name(member))
		switch verdict, known := errors.AsType[*plan.Verdict](err); {
		case err == nil:
			kept = append(kept, member)
		case known && verdict.Code == plan.CodeChangedSince:
			receipt.Warnings = append(receipt.Warnings, verdict.Message)
		default:
			return nil, err
		}
	}
	if len(kept) == 0 && len(members) > 0 {
		return nil, plan.Skip(plan.CodeChangedSince, "%s", strings.Join(receipt.Warnings, " "))
	}
	return kept, nil
}

func itself(name string) string { return name }
