package write

import (
	"context"
	"net/http"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.OpenPull]{Permission: "pull-requests: write", Additive: true, Find: findOpenedPull, Write: openPull})
	register(Executor[op.EnableAutoMerge]{
		Permission: "contents: write",
		Find: func(ctx context.Context, j *Job, o op.EnableAutoMerge) (*plan.Receipt, error) {
			pull, err := j.GitHub.Pull(ctx, j.Resolve(o.Of))
			if err != nil || !pull.AutoMerge && !pull.Merged {
				return nil, err
			}
			return new(pull.Receipt()), nil
		},
		Write: enableAutoMerge,
	})
	register(Executor[op.HandOver]{
		Permission: "issues: write", Additive: true,
		Find: func(ctx context.Context, j *Job, o op.HandOver) (*plan.Receipt, error) {
			return findIssue(ctx, j, o.CreateIssue)
		},
		Write: handOver,
	})
	register(Executor[op.LinkInStatus]{
		Permission: "issues: write",
		Find: func(ctx context.Context, j *Job, o op.LinkInStatus) (*plan.Receipt, error) {
			comment, err := j.GitHub.Comment(ctx, o.Repo, o.Comment)
			if err != nil || !o.Key.In(comment.Body) {
				return nil, err
			}
			return new(comment.Receipt()), nil
		},
		Write: linkInStatus,
	})
}

func findOpenedPull(ctx context.Context, j *Job, o op.OpenPull) (*plan.Receipt, error) {
	pulls, err := j.GitHub.PullsFrom(ctx, o.Repo, o.HeadRepo, o.Head)
	if err != nil {
		return nil, err
	}
	return findPost(ctx, j, pulls, o.Body.Key, (*view.Pull).Receipt)
}

func openPull(ctx context.Context, j *Job, o op.OpenPull) (plan.Receipt, error) {
	request := gogithub.NewPullRequest{Title: &o.Title, Head: &o.Head, Base: &o.Base, Body: new(j.render(o.Body, o.Repo)), Draft: &o.Draft}
	if !o.HeadRepo.Is(o.Repo) {
		request.Head, request.HeadRepo = new(o.HeadRepo.Owner()+":"+o.Head), new(string(o.HeadRepo))
		request.MaintainerCanModify = new(false) // it is on by default, and only an account that may push to the fork can grant it
	}
	var reply gogithub.PullRequest
	err := j.GitHub.Do(ctx, http.MethodPost, github.Path("repos/%s/pulls", o.Repo), request, &reply)
	if github.Says(err, github.PullsDisabled) {
		return plan.Receipt{}, plan.Fail("pull-requests-disabled",
			`%v. Turn on "Allow GitHub Actions to create and approve pull requests" `+
				"in the repository's Actions settings, or give the type a github-token.", github.AsError(err))
	} else if err != nil {
		return plan.Receipt{}, err
	}
	pull := read.PullOf(&reply, o.Repo)
	j.GitHub.Learn(pull)
	return created(pull.Receipt()), nil
}

func enableAutoMerge(ctx context.Context, j *Job, o op.EnableAutoMerge) (plan.Receipt, error) {
	const mutation = `mutation EnableAutoMerge($id: ID!, $method: PullRequestMergeMethod!) {
		enablePullRequestAutoMerge(input: {pullRequestId: $id, mergeMethod: $method}) { clientMutationId } }`
	pull, err := j.GitHub.Pull(ctx, j.Resolve(o.Of))
	if err != nil {
		return plan.Receipt{}, err
	}
	if err := j.leftAlone(ctx, pull.Ref, read.AutoMergeAspect, ""); err != nil {
		return plan.Receipt{}, err
	}
	j.changing("auto-merge", "", o.Method)
	return pull.Receipt(), j.GitHub.GraphQL(ctx, mutation, github.Variables{"id": pull.NodeID, "method": o.Method}, nil)
}

func handOver(ctx context.Context, j *Job, o op.HandOver) (plan.Receipt, error) {
	if o.Reason == "" {
		// GitHub's message may repeat the agent's text, so it is quoted as code, and no marker in it stays whole.
		o.Reason = "GitHub refused it: " + sanitize.Span(strings.ReplaceAll(j.cause(j.Step), "<!--", "<! --"))
	}
	link := ""
	for _, primary := range j.Step.InsteadOf {
		if pull, opens := primary.Op.(op.OpenPull); opens && j.Refused[primary] {
			compare := github.Segments(pull.Base) + "..." + pull.HeadRepo.Owner() + ":" + github.Segments(pull.Head)
			link = "\n>\n> The branch was pushed. [Open the pull request](" + j.Run.ServerURL + "/" + string(pull.Repo) + "/compare/" +
				compare + "?expand=1)."
		}
	}
	o.Body.Header = plan.Paragraphs(o.Body.Header, "> [!WARNING]\n> This issue stands in for a code change that was not delivered. "+
		o.Reason+link)
	return createIssue(ctx, j, o.CreateIssue)
}

func linkInStatus(ctx context.Context, j *Job, o op.LinkInStatus) (plan.Receipt, error) {
	comment, err := j.GitHub.Comment(ctx, o.Repo, o.Comment)
	if err != nil {
		return plan.Receipt{}, err
	}
	receipt := comment.Receipt()
	receipt.Body = plan.Paragraphs(comment.Body, o.Line(*j.Results[o.To].Receipt), o.Key.Marker())
	j.changing("body", comment.Body, receipt.Body)
	return receipt, j.editBody(ctx, receipt, receipt.Body)
}
