package write

import (
	"context"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.SetState]{Permission: "issues: write", Find: findState, Write: setState})
	register(Executor[op.ClosingComment]{
		Permission: "issues: write", Additive: true, Find: findClosingComment,
		Write: func(ctx context.Context, j *Job, o op.ClosingComment) (plan.Receipt, error) {
			if err := j.leftAlone(ctx, j.Resolve(o.On), read.StateAspect, ""); err != nil {
				return plan.Receipt{}, err
			}
			return writeComment(ctx, j, o.PostComment)
		},
	})
}

func findClosingComment(ctx context.Context, j *Job, o op.ClosingComment) (*plan.Receipt, error) {
	if found, err := findComment(ctx, j, o.PostComment); found != nil || err != nil {
		return found, err
	}
	if j.Changed[Place(j.Resolve(o.On))] {
		j.GitHub = j.GitHub.Fresh()
	}
	subject, err := j.subject(ctx, o.On)
	if err != nil || !subject.Closed {
		return nil, err
	}
	return &plan.Receipt{Ref: subject.Ref, Kind: subject.Kind, URL: subject.URL,
		Warnings: []string{"The comment was not posted: " + subject.String() + " is closed already."}}, nil
}

func findState(ctx context.Context, j *Job, o op.SetState) (*plan.Receipt, error) {
	subject, err := j.subject(ctx, o.Of)
	if err != nil {
		return nil, err
	}
	original, err := j.original(ctx, o)
	if err != nil {
		return nil, err
	}
	return j.madeOrSuggested(ctx, subject, subject.Closed == o.Closed, o.Intent, "close_issue", about(original.ID))
}

// original is the issue that the closed one duplicates, or the zero Subject.
func (j *Job) original(ctx context.Context, o op.SetState) (*view.Subject, error) {
	if o.DuplicateOf == (plan.Ref{}) {
		return &view.Subject{}, nil
	}
	return j.subject(ctx, o.DuplicateOf)
}

func setState(ctx context.Context, j *Job, o op.SetState) (plan.Receipt, error) {
	subject, err := j.subjectToChange(ctx, o.Of, read.StateAspect, "")
	if err != nil {
		return plan.Receipt{}, err
	}
	original, err := j.original(ctx, o)
	if err != nil {
		return plan.Receipt{}, err
	}
	before, after, change := "closed", "open", "reopen "
	if o.Closed {
		before, after, change = after, before, "close "
	}
	j.changing("state", before, after)
	var closed bool
	intent, err := sendGrounds(o.Intent, func(intent op.Intent) (err error) {
		if intent != (op.Intent{}) {
			closed, err = j.closeWithGrounds(ctx, subject, original, o)
			return err
		}
		request := filled(github.Variables{"state": after}, map[string]string{"state_reason": o.Reason})
		if original.ID != 0 {
			request["duplicate_issue_id"] = original.ID
		}
		reply, err := j.patch(ctx, subject.Ref, request)
		closed = reply.Closed
		return err
	})
	if err == nil && closed != o.Closed {
		return j.heldOrIgnored(subject.Receipt(), intent, change+subject.String())
	}
	return subject.Receipt(), err
}

// closeWithGrounds uses GraphQL, since REST's description has no place for the grounds of a change of state.
func (j *Job) closeWithGrounds(ctx context.Context, issue, original *view.Subject, o op.SetState) (closed bool, err error) {
	const mutation = `mutation CloseIssue($input: CloseIssueInput!) { closeIssue(input: $input) { issue { closed } } }`
	input := filled(github.Variables{"issueId": issue.NodeID},
		map[string]string{"stateReason": strings.ToUpper(o.Reason), "duplicateIssueId": original.NodeID})
	var data struct {
		CloseIssue struct{ Issue struct{ Closed bool } }
	}
	err = j.GitHub.GraphQL(ctx, mutation, github.Variables{"input": intentInput(o.Intent, "isSuggestion", input)}, &data)
	return data.CloseIssue.Issue.Closed, err
}
