package write

import (
	"context"
	"net/http"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.MarkReady]{
		Permission: "pull-requests: write and contents: write",
		Find: func(ctx context.Context, j *Job, o op.MarkReady) (*plan.Receipt, error) {
			pull, err := j.GitHub.Pull(ctx, j.Resolve(o.Of))
			if err != nil || pull.Draft {
				return nil, err
			}
			return new(pull.Receipt()), nil
		},
		Write: markReady,
	})
	register(Executor[op.MergePull]{Permission: "contents: write", Find: findMerge, Write: mergePull})
	register(Executor[op.ApproveRun]{
		Permission: "actions: write", Additive: true,
		Find: func(ctx context.Context, j *Job, o op.ApproveRun) (*plan.Receipt, error) {
			run, err := j.GitHub.PullRun(ctx, o.Repo, o.RunID)
			if err != nil || run.Waiting {
				return nil, err
			}
			return new(run.Receipt()), nil
		},
		Write: approveRun,
	})
}

func markReady(ctx context.Context, j *Job, o op.MarkReady) (plan.Receipt, error) {
	const mutation = `mutation MarkReady($id: ID!) {
			markPullRequestReadyForReview(input: {pullRequestId: $id}) { pullRequest { isDraft } } }`
	pull, err := j.GitHub.Pull(ctx, j.Resolve(o.Of))
	if err != nil {
		return plan.Receipt{}, err
	}
	if err := j.leftAlone(ctx, pull.Ref, read.DraftAspect, ""); err != nil {
		return plan.Receipt{}, err
	}
	var data struct {
		MarkPullRequestReadyForReview struct{ PullRequest struct{ IsDraft bool } }
	}
	j.changing("draft", "true", "false")
	if err = j.GitHub.GraphQL(ctx, mutation, github.Variables{"id": pull.NodeID}, &data); err == nil &&
		data.MarkPullRequestReadyForReview.PullRequest.IsDraft {
		err = plan.Fail("ignored", "GitHub accepted the request, but %s is still a draft.", pull.Ref)
	}
	return pull.Receipt(), err
}

func findMerge(ctx context.Context, j *Job, o op.MergePull) (*plan.Receipt, error) {
	pull, err := j.GitHub.Pull(ctx, o.Of)
	if err != nil || !pull.Merged {
		return nil, err
	}
	receipt := pull.Receipt()
	receipt.SHA = pull.MergeSHA
	if pull.HeadSHA != o.Head {
		return nil, plan.Fail("merged-otherwise", "%s was merged by someone else, at commit %s and not at %s, which was judged.",
			o.Of, pull.HeadSHA, o.Head)
	}
	return &receipt, nil
}

// settledPull reads a pull request anew until GitHub has worked out whether it has conflicts. The client has read nothing else.
func (j *Job) settledPull(ctx context.Context, ref plan.Ref) (*view.Pull, *read.Client, error) {
	for retry := j.Hub.NewWatch(); ; {
		fresh := j.GitHub.Fresh()
		pull, err := fresh.Pull(ctx, ref)
		if err != nil || pull.Mergeable != nil || pull.Closed {
			return pull, fresh, err
		}
		if again, err := retry.Wait(ctx); err != nil {
			return nil, nil, err
		} else if !again {
			return nil, nil, plan.Fail(plan.CodeUnavailable,
				"GitHub has not yet worked out whether %s has conflicts. Re-run the job to merge it.", ref)
		}
	}
}

// mergePull names the head that was judged, so GitHub merges that commit or none, however often it is asked.
func mergePull(ctx context.Context, j *Job, o op.MergePull) (plan.Receipt, error) {
	pull, fresh, err := j.settledPull(ctx, o.Of)
	if err != nil {
		return plan.Receipt{}, err
	}
	if err := o.Gate.Check(ctx, fresh); err != nil {
		return plan.Receipt{}, err
	}
	j.changing("merged", "false", "true")
	options := &gogithub.PullRequestOptions{SHA: o.Head, MergeMethod: o.Method, CommitTitle: o.Title}
	result, _, err := j.GitHub.REST.PullRequests.Merge(ctx, o.Of.Repo.Owner(), o.Of.Repo.Name(), o.Of.Number, o.Message, options)
	if err == nil && !result.GetMerged() {
		err = plan.Fail("ignored", "GitHub accepted the request, but did not merge %s.", o.Of)
	}
	receipt := pull.Receipt()
	receipt.SHA = result.GetSHA()
	return receipt, err
}

func approveRun(ctx context.Context, j *Job, o op.ApproveRun) (plan.Receipt, error) {
	run, err := j.GitHub.PullRun(ctx, o.Repo, o.RunID)
	if err != nil {
		return plan.Receipt{}, err
	}
	if err := o.Gate.Check(ctx, j.GitHub.Fresh()); err != nil {
		return plan.Receipt{}, err
	}
	j.changing("approved", "false", "true")
	return run.Receipt(), j.GitHub.Do(ctx, http.MethodPost, github.Path("repos/%s/actions/runs/%d/approve", o.Repo, o.RunID), nil, nil)
}
