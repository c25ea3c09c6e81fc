package write

import (
	"context"
	"net/http"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.Retitle]{
		Permission: "issues: write",
		Find: func(ctx context.Context, j *Job, o op.Retitle) (*plan.Receipt, error) {
			return j.subjectIf(ctx, o.Of, func(subject *view.Subject) bool { return subject.Title == o.Title })
		},
		Write: retitle,
	})
	register(Executor[op.EditBody]{Permission: "issues: write", Find: findBodyEdit, Write: editDescription})
	register(Executor[op.UpdateBranch]{Permission: "contents: write", Find: findUpdatedBranch, Write: updateBranch})
}

func retitle(ctx context.Context, j *Job, o op.Retitle) (plan.Receipt, error) {
	subject, err := j.subjectToChange(ctx, o.Of, read.TitleAspect, "")
	if err != nil {
		return plan.Receipt{}, err
	}
	j.changing("title", subject.Title, o.Title)
	_, err = j.patch(ctx, subject.Ref, map[string]any{"title": o.Title})
	return subject.Receipt(), err
}

// findBodyEdit goes by the key alone, as a description keeps its author. Whoever pastes the key into
// a description that they may edit only keeps our text out of it, which they could as well delete.
func findBodyEdit(ctx context.Context, j *Job, o op.EditBody) (*plan.Receipt, error) {
	subject, err := j.subject(ctx, o.Of)
	switch {
	case err != nil:
		return nil, err
	case o.Body.Key.In(subject.Body):
		return new(subject.Receipt()), nil
	}
	return nil, j.textLeftAlone(ctx, subject.Receipt(), "description", o.Edit)
}

func editDescription(ctx context.Context, j *Job, o op.EditBody) (plan.Receipt, error) {
	subject, err := j.current(ctx, o.Of)
	if err != nil {
		return plan.Receipt{}, err
	}
	receipt := subject.Receipt()
	if o.Body.Key.In(subject.Body) {
		return receipt, nil
	}
	receipt.Body = o.Edit.Apply(subject.Body, j.render(o.Body, subject.Repo))
	if sanitize.Length(receipt.Body) > plan.MaxBody {
		return receipt, plan.Fail("body-full",
			"The description of %s has grown, and the text no longer fits within GitHub's %d characters. "+
				"Re-run the job to have it cut to fit.", subject.Ref, plan.MaxBody)
	}
	j.changing("body", subject.Body, receipt.Body)
	_, err = j.patch(ctx, subject.Ref, map[string]any{"body": receipt.Body})
	return receipt, err
}

func findUpdatedBranch(ctx context.Context, j *Job, o op.UpdateBranch) (*plan.Receipt, error) {
	pull, err := j.GitHub.Pull(ctx, j.Resolve(o.Of))
	if err != nil {
		return nil, err
	} else if pull.Closed {
		return nil, plan.Skip("closed", "%s is closed, so its branch stays as it is.", pull.Ref)
	}
	if behind, err := j.GitHub.Behind(ctx, pull); behind || err != nil {
		return nil, err
	}
	return new(pull.Receipt()), nil
}

func updateBranch(ctx context.Context, j *Job, o op.UpdateBranch) (plan.Receipt, error) {
	pull, err := j.GitHub.Pull(ctx, j.Resolve(o.Of))
	if err != nil {
		return plan.Receipt{}, err
	}
	err = j.GitHub.Do(ctx, http.MethodPut, github.PullPath(pull.Ref)+"/update-branch", struct{}{}, nil)
	switch {
	case github.Says(err, github.UpToDate):
		err = nil // someone else was quicker
	case github.Says(err, github.Stacked) && o.SyncStack:
		err = plan.Fail("unsupported",
			"%s is part of a stack, and GitHub's API has no call to sync one. Sync it on GitHub, or set sync-stack: false to skip stacks.",
			pull.Ref)
	case github.Says(err, github.Stacked), github.Says(err, github.NotUpdatable):
		err = plan.Skip("branch-not-updated", "The branch has to be updated by hand. %v.", github.AsError(err))
	}
	return pull.Receipt(), err
}
