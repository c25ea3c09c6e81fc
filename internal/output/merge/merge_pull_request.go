package merge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/gate"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/review"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/protect"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type mergeOptions struct {
	protect.Keys
	BaseBranches []string         `json:"allowed-base-branches" is:"required,no-wildcard" help:"The branches that may be merged into. * stands for any text within a segment, and ** for any at all."`
	HeadBranches []string         `json:"allowed-branches" is:"no-wildcard" help:"If set, the only branches that may be merged."`
	Checks       []string         `json:"required-checks" help:"The names of check runs that must have succeeded on the head commit."`
	CheckApps    map[string]int64 `json:"required-check-apps" min:"1" help:"For a required check, the ID of the app that must have run it."`
	Approvers    []string         `json:"required-approvers" help:"If set, one of these people must have approved the head commit."`
}

type mergeFields struct {
	Title   string `json:"commit_title" help:"The title of the merge commit, in place of GitHub's."`
	Message string `json:"commit_message" text:"code" help:"The rest of its message."`
	Method  string `json:"merge_method" default:"merge" enum:"merge,squash,rebase" help:"How to merge."`
	Head    string `json:"expected_head_sha" pattern:"^([0-9a-fA-F]{40}|[0-9a-fA-F]{64})?$" help:"If set, the full ID of the commit that must be the head."`
}

const maxMerges = 10

func init() {
	output.Register(output.Spec[mergeOptions, mergeFields]{
		Type: output.Type{
			Name: "merge_pull_request", Help: "Merge a pull request that passes every gate, into a branch that is neither the default " +
				"one nor protected.", Max: 1,
			Target: output.PullTarget, Repos: true, Merges: true,
			Example: output.Example{
				Policy: `{allowed-base-branches: ["agent-work/*"], required-checks: [test]}`, Proposal: `{"merge_method": "squash"}`,
			},
		},
		Configure: func(o *mergeOptions, _ *output.Common) error { return o.check() },
		Permissions: func(o mergeOptions, _ output.Common) output.Permissions {
			permissions := output.Permissions{"contents": "write", "pull-requests": "write"}
			if len(o.Checks) > 0 {
				permissions["checks"] = "read"
			}
			return permissions
		},
		Reads: func(c output.Context, _ mergeOptions, _ mergeFields) []output.Read { return mergeReads(c.Target) },
		Plan:  planMerge,
		Admit: func(_ *output.Draft, _ mergeOptions, earlier []*output.Draft) error {
			if len(earlier) >= maxMerges {
				return plan.Refuse("over-max", "A run merges at most %d pull requests, whatever max says.", maxMerges)
			}
			return nil
		},
	})
}

func (o *mergeOptions) check() error {
	if len(o.BaseBranches) == 0 {
		return errors.New("allowed-base-branches is empty. List the branches that may be merged into, such as agent-work/*")
	}
	for _, pattern := range o.BaseBranches {
		if strings.Trim(pattern, "*/") == "" {
			return fmt.Errorf(
				"allowed-base-branches holds %q, which names no branch. Use a pattern with a fixed part, such as agent-work/*", pattern)
		}
	}
	for name := range o.CheckApps {
		if !slices.Contains(o.Checks, name) {
			return fmt.Errorf("required-check-apps names %q, and required-checks doesn't. Add it there", name)
		}
	}
	if policy := o.ProtectionOr(protect.Blocked); policy != protect.Blocked && policy != protect.Allowed {
		return fmt.Errorf("protected-files is %s, which a merge can't do. Use blocked or allowed", policy)
	}
	return nil
}

func planMerge(ctx context.Context, c output.Context, o mergeOptions, f mergeFields) (output.Steps, error) {
	if c.Target.Pending != "" {
		return nil, plan.Refuse(gate.CodeMerge, "%s is created by this run, so it has had no checks or reviews. Merge it in a later run.",
			c.Target)
	}
	operation := op.MergePull{
		Of: c.Target, Method: f.Method, Title: commitText(c, f.Title, maxCommitTitle), Message: commitText(c, f.Message, maxCommitMessage),
	}
	switch pull, err := c.View.Pull(ctx, c.Target); {
	case c.Offline(err, "the gates that a merge must pass"):
	case err != nil:
		return nil, err
	case pull.Merged:
		operation.Head = pull.HeadSHA
	default:
		operation.Head = pull.HeadSHA
		operation.Gate = &gate.Merge{
			Of: c.Target, Head: pull.HeadSHA, Base: pull.BaseBranch, Protected: o.ForRun(c.Run),
			Read: review.CommitRead(c), Expected: strings.ToLower(f.Head),
			BaseBranches: o.BaseBranches, HeadBranches: o.HeadBranches, Checks: o.Checks, CheckApps: o.CheckApps, Approvers: o.Approvers,
			RequiredLabels: c.Common.RequiredLabels, RequiredTitlePrefix: c.Common.RequiredTitlePrefix,
		}
		if err := operation.Gate.Check(ctx, c.View); err != nil {
			return nil, err
		}
		if pull.Mergeable == nil {
			c.Unchecked("that it has no conflicts, which GitHub must have worked out by the time of the merge")
		}
	}
	return output.Do(operation), nil
}

func mergeReads(pull plan.Ref) []output.Read {
	return []output.Read{
		output.ReadOf(pull, view.GitHub.Pull), output.ReadOf(pull, view.GitHub.PullFiles), output.ReadOf(pull, view.GitHub.Reviews),
		output.ReadOf(pull, view.GitHub.ReviewThreads), output.ReadOf(pull.Repo, view.GitHub.Repository),
	}
}

// The most bytes that are kept of the merge commit's title, and of the rest of its message.
const (
	maxCommitTitle   = 1 << 10
	maxCommitMessage = 64_000
)

// commitText cuts a part of the merge commit's message, and cleans it as the plain text that it is.
func commitText(c output.Context, text string, limit int) string {
	if len(text) > limit {
		c.Warn("A part of the commit message was cut to %d bytes.", limit)
	}
	return c.CommitMessage(sanitize.Clip(text, limit))
}
