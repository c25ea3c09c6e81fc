package review

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/finding"
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// The types whose proposals for one pull request become one review.
const (
	findingType = "create_pull_request_review_comment"
	summaryType = "submit_pull_request_review"
)

// commitKey lets the workflow say which commit a review is of.
type commitKey struct {
	CommitID string `json:"commit-id" pattern:"^([0-9a-fA-F]{40}|[0-9a-fA-F]{64})?$" help:"The commit that the agent read, in place of the head-sha input."`
}

// CommitRead is the commit of the target that the agent read, or empty if the workflow doesn't say.
func CommitRead(c output.Context) string {
	run, trigger := c.Run, c.Run.Trigger
	ofAnotherPull := trigger.Kind == plan.KindPullRequest && !trigger.Is(c.Target) || trigger.Given && trigger.Number != c.Target.Number
	ofDefaultBranch := run.EventName == "workflow_run" && run.HeadSHA == run.SHA
	if ofAnotherPull || ofDefaultBranch {
		return ""
	}
	return run.HeadSHA
}

// pin settles the commit that a review is attached to. The proposal has no say in it.
func pin(ctx context.Context, c output.Context, key commitKey) (op.Pin, error) {
	if c.Target.Pending != "" {
		return op.Pin{}, nil
	}
	pin := op.Pin{Commit: cmp.Or(strings.ToLower(key.CommitID), CommitRead(c)), ByPolicy: key.CommitID != ""}
	pull, err := c.View.Pull(ctx, c.Target)
	if c.Offline(err, "whether the pull request's head has moved") {
		return pin, nil
	} else if err != nil {
		return pin, err
	}
	pin.Commit = cmp.Or(pin.Commit, pull.HeadSHA)
	if pin.Commit != pull.HeadSHA {
		pin.MovedTo = pull.HeadSHA
	}
	return pin, nil
}

// reviewLayout frames the body of a review. taken is the room that a finding's heading and marker need there.
func reviewLayout(c output.Context, taken int) output.Layout {
	layout := output.Layout{Limit: op.MaxReviewBody - op.ReviewNotesRoom - taken}
	if id := c.Run.Workflow.CallerID; id != "" {
		layout.Markers = []string{"\n" + ghaw.ReviewCallMarker(id)}
	}
	return layout
}

// part is what one proposal adds to a review. It stands in the proposal's step until mergeReviews has joined them all.
type part struct {
	op.SubmitReview
	// reported is nil for the summary.
	reported *reported
	// earlier are the findings that the pull request has from this workflow.
	earlier []finding.Earlier
}

func partOf(draft *output.Draft) *part {
	if len(draft.Steps) == 0 {
		return nil
	}
	p, _ := draft.Steps[0].Op.(*part)
	return p
}

// mergeReviews makes one review of all that is proposed for a pull request. Both types call it, and the first does the work.
func mergeReviews[O any](_ O, _, all []*output.Draft) {
	byPull := map[string][]*output.Draft{}
	for _, draft := range all {
		if partOf(draft) != nil {
			name := "review " + strings.ToLower(draft.Target.String())
			byPull[name] = append(byPull[name], draft)
		}
	}
	for name, drafts := range byPull {
		mergeReview(name, drafts)
	}
}

func mergeReview(name string, drafts []*output.Draft) {
	parts := make([]*part, len(drafts))
	for i, draft := range drafts {
		parts[i] = partOf(draft)
	}
	repeats := findRepeats(parts)
	review := op.SubmitReview{On: drafts[0].Target, Event: op.CommentOnly, StillOpen: stillOpen(parts, repeats)}
	var first *output.Draft
	for i, p := range parts {
		if !review.Pin.ByPolicy || p.Pin.ByPolicy && p.HasSummary() {
			review.Pin = p.Pin
		}
		if earlier, repeated := repeats[p]; repeated {
			keep(drafts[i], p, earlier)
			continue
		}
		review.Findings = append(review.Findings, p.Findings...)
		if p.HasSummary() {
			review.Event, review.Body = p.Event, p.Body
		}
		drafts[i].Steps[0].Op, drafts[i].Steps[0].Shared = p.SubmitReview, name
		first = cmp.Or(first, drafts[i])
	}

	empty := len(review.Findings) == 0 && review.Event == op.CommentOnly && strings.TrimSpace(review.Body.Text) == ""
	switch {
	case first == nil:
	case empty && len(repeats) > 0:
		first.Verdict = plan.Skip("nothing-new", "The review has no body, no verdict and no finding that the pull request lacks.")
	case empty:
		first.Verdict = plan.Refuse("empty-review", "The review has no body, no verdict and no accepted comment. Give it a body.")
	default:
		first.Steps[0].Op = review
		if review.Pin.MovedTo != "" {
			first.Warn("%s", review.Pin.Note())
		}
	}
	for i, p := range parts {
		if p.HasSummary() && review.Pin.MovedTo != "" && p.Pin.Commit != review.Pin.Commit {
			// The findings' commit-id names an older commit than the one that superseding was planned for.
			drafts[i].Steps = drafts[i].Steps[:1]
		}
	}
}

// lockedOutput is gh-aw's word to later steps that a review was left out.
func lockedOutput[O any](_ O, _ *plan.Run, items []plan.Item) map[string]string {
	if !slices.ContainsFunc(items, func(item plan.Item) bool { return item.Code == plan.CodeLocked }) {
		return nil
	}
	return map[string]string{"pr_locked": "true"}
}
