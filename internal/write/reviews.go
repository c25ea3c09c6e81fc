package write

import (
	"context"
	"slices"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.DismissReview]{Permission: "pull-requests: write", Find: findDismissal, Write: dismissReview})
	register(Executor[op.ResolveThread]{
		// Resolving one thread leaves what was read of the others true.
		Permission: "pull-requests: write and contents: write", Additive: true,
		Find: func(ctx context.Context, j *Job, o op.ResolveThread) (*plan.Receipt, error) {
			thread, err := j.GitHub.ReviewThread(ctx, o.Thread)
			if err != nil || !thread.Resolved {
				return nil, err
			}
			return new(thread.Receipt()), nil
		},
		Write: resolveThread,
	})
}

func findDismissal(ctx context.Context, j *Job, o op.DismissReview) (*plan.Receipt, error) {
	reviews, err := j.GitHub.Reviews(ctx, o.Review.Ref)
	if !slices.ContainsFunc(reviews, func(review view.Review) bool { return review.ID == o.Review.ID && review.State == view.Dismissed }) {
		return nil, err
	}
	return new(o.Review.Receipt()), nil
}

func dismissReview(ctx context.Context, j *Job, o op.DismissReview) (plan.Receipt, error) {
	on := o.Review.Ref
	j.changing("review-state", string(o.Review.State), string(view.Dismissed))
	request := &gogithub.PullRequestReviewDismissalRequest{Message: &o.Message}
	review, _, err := j.GitHub.REST.PullRequests.DismissReview(ctx, on.Repo.Owner(), on.Repo.Name(), on.Number, o.Review.ID, request)
	if err == nil && review.GetState() != string(view.Dismissed) {
		err = plan.Fail("ignored", "GitHub accepted the request, but the review is not dismissed.")
	}
	return o.Review.Receipt(), err
}

func resolveThread(ctx context.Context, j *Job, o op.ResolveThread) (plan.Receipt, error) {
	const mutation = `mutation ResolveThread($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { isResolved } } }`
	thread, err := j.GitHub.ReviewThread(ctx, o.Thread)
	if err != nil {
		return plan.Receipt{}, err
	}
	var data struct {
		ResolveReviewThread struct{ Thread struct{ IsResolved bool } }
	}
	j.changing("resolved", "false", "true")
	if err = j.GitHub.GraphQL(ctx, mutation, github.Variables{"id": o.Thread}, &data); err == nil &&
		!data.ResolveReviewThread.Thread.IsResolved {
		err = plan.Fail("ignored", "GitHub accepted the request, but the thread is not resolved.")
	}
	return thread.Receipt(), err
}
