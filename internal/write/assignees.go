package write

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.Assign]{
		Permission: "issues: write",
		Find: func(ctx context.Context, j *Job, o op.Assign) (*plan.Receipt, error) {
			subject, missing, err := missingAssignees(ctx, j, o)
			if err != nil || len(missing) > 0 {
				return nil, err
			}
			return new(subject.Receipt()), nil
		},
		Write: assign,
	})
	register(Executor[op.Unassign]{
		Permission: "issues: write",
		Find: func(ctx context.Context, j *Job, o op.Unassign) (*plan.Receipt, error) {
			return j.subjectIf(ctx, o.From, func(subject *view.Subject) bool { return len(surplusAssignees(subject, o)) == 0 })
		},
		Write: unassign,
	})
}

// missingAssignees are those who are neither assigned nor suggested.
func missingAssignees(ctx context.Context, j *Job, o op.Assign) (*view.Subject, []string, error) {
	subject, err := j.subject(ctx, o.To)
	if err != nil {
		return nil, nil, err
	}
	var missing []string
	for _, login := range plan.Without(o.Logins, subject.Assignees) {
		held := false
		if j.mayAwait(o.Intent) {
			id, err := j.GitHub.UserID(ctx, login)
			if err == nil {
				held, err = j.suggested(ctx, subject.Ref, "add_assignee", about(id))
			}
			if err != nil && !errors.Is(err, plan.ErrNotFound) {
				return nil, nil, err
			}
		}
		if !held {
			missing = append(missing, login)
		}
	}
	return subject, missing, nil
}

func assign(ctx context.Context, j *Job, o op.Assign) (plan.Receipt, error) {
	subject, missing, err := missingAssignees(ctx, j, o)
	if err != nil {
		return plan.Receipt{}, err
	}
	receipt := subject.Receipt()
	if missing, err = withoutLaterChanges(ctx, j, &receipt, read.AssigneeAspect, missing, itself); err != nil {
		return receipt, err
	}
	for _, login := range missing {
		j.changing("assignee", "", login)
	}
	var reply read.Issue
	intent, err := sendGrounds(o.Intent, func(intent op.Intent) error {
		return j.GitHub.Do(ctx, http.MethodPost, github.IssuePath(subject.Ref)+"/assignees", assigneesBody(missing, intent), &reply)
	})
	if err != nil {
		return receipt, err
	}

	absent := plan.Without(missing, read.Logins(reply.Assignees))
	j.Changes = slices.DeleteFunc(j.Changes, func(change plan.Change) bool { return slices.Contains(absent, change.After) })
	if intent != (op.Intent{}) && len(absent) > 0 {
		// The reply is the same for a person who is held for approval and one who can't be assigned.
		_, unheld, err := missingAssignees(ctx, j.Job(j.Step, true), op.Assign{To: o.To, Logins: absent, Intent: intent})
		if err != nil {
			return receipt, err
		}
		if held := plan.Without(absent, unheld); len(held) > 0 && !intent.Suggest {
			receipt.Warnings = append(receipt.Warnings, heldForApproval("the assignment of "+strings.Join(held, ", ")))
		}
		absent = unheld
	}
	warnings := dropped("assignees", absent, nil)
	if len(absent) == len(o.Logins) {
		return receipt, plan.Fail("ignored", "%s", warnings[0])
	}
	receipt.Warnings = append(receipt.Warnings, warnings...)
	return receipt, nil
}

func assigneesBody(logins []string, intent op.Intent) any {
	if intent == (op.Intent{}) {
		return map[string][]string{"assignees": logins}
	}
	type described struct {
		Login string `json:"login"`
		intentBody
	}
	var objects []described
	for _, login := range logins {
		objects = append(objects, described{login, intentOf(intent)})
	}
	return map[string][]described{"assignees": objects}
}

// surplusAssignees are those who have yet to be removed.
func surplusAssignees(subject *view.Subject, o op.Unassign) []string {
	if o.AllBut {
		return plan.Without(subject.Assignees, o.Logins)
	}
	return plan.Among(subject.Assignees, o.Logins)
}

func unassign(ctx context.Context, j *Job, o op.Unassign) (plan.Receipt, error) {
	subject, err := j.subject(ctx, o.From)
	if err != nil {
		return plan.Receipt{}, err
	}
	receipt, surplus := subject.Receipt(), surplusAssignees(subject, o)
	if o.AllBut && len(o.Logins) > 0 && len(surplus) == len(subject.Assignees) {
		return receipt, plan.Skip("no-successor", "The present assignees stay, since none of the new ones is assigned yet.")
	}
	if surplus, err = withoutLaterChanges(ctx, j, &receipt, read.AssigneeAspect, surplus, itself); err != nil {
		return receipt, err
	}
	for _, login := range surplus {
		j.changing("assignee", login, "")
	}
	var reply read.Issue
	err = j.GitHub.Do(ctx, http.MethodDelete, github.IssuePath(subject.Ref)+"/assignees", assigneesBody(surplus, op.Intent{}), &reply)
	if err == nil && len(plan.Without(surplus, read.Logins(reply.Assignees))) < len(surplus) {
		err = ignored("unassign " + strings.Join(surplus, ", "))
	}
	return receipt, err
}
