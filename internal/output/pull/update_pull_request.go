package pull

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/issue"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type updatePullRequestOptions struct {
	output.OperationKeys
	Title        bool `json:"title" alias:"allow-title" is:"null-true" default:"true" help:"Let a proposal change the title."`
	Body         bool `json:"body" alias:"allow-body" is:"null-true" default:"true" help:"Let a proposal change the description."`
	UpdateBranch bool `json:"update-branch" default:"false" help:"Merge the base branch into the pull request, unless a proposal says not to."`
	SyncStack    bool `json:"sync-stack" alias:"update-branch-stacks" default:"true" help:"GitHub's API can't update the branch of a stacked pull request. With true that is a failure, and with false a skip."`
}

type updatePullRequestFields struct {
	issue.TextFields
	UpdateBranch *bool `json:"update_branch" help:"Whether to merge the base branch in, where the policy allows it."`
	Draft        *bool `json:"draft" is:"internal" help:"It has no effect."`
}

func init() {
	output.Register(output.Spec[updatePullRequestOptions, updatePullRequestFields]{
		Type: output.Type{
			Name: "update_pull_request", Help: "Change a pull request's title or description, or bring its branch up to date.", Max: 1,
			Target: output.PullTarget, Repos: true, Footer: true, Reviewable: true, Merges: true,
			Example: output.Example{Policy: `{title: false, operation: append}`, Proposal: `{"body": "The parser is now twice as fast."}`},
		},
		Permissions: func(o updatePullRequestOptions, _ output.Common) output.Permissions {
			if o.UpdateBranch {
				return output.Permissions{"pull-requests": "write", "contents": "write"}
			}
			return output.Permissions{"pull-requests": "write"}
		},
		Grant: updatePullRequestOptions.Grant,
		Plan: func(_ context.Context, c output.Context, o updatePullRequestOptions, f updatePullRequestFields) (output.Steps, error) {
			u := &issue.Update{Context: c}
			if u.Permits("update_branch", output.IsTrue(f.UpdateBranch) || f.UpdateBranch == nil && o.UpdateBranch, o.UpdateBranch) {
				u.Alone(op.UpdateBranch{Of: c.Target, SyncStack: o.SyncStack})
			}
			if f.Draft != nil {
				u.LeaveOut(plan.Refuse("field-not-permitted",
					"The field draft is not permitted. To take a pull request out of draft, use mark_pull_request_as_ready_for_review."))
			}
			if err := u.EditText(f.TextFields, o.Title, o.Body, o.OperationKeys); err != nil {
				return nil, err
			}
			return u.Finish("title, body or update_branch")
		},
	})
}
