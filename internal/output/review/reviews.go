package review

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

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
	if pin.Commit = cmp.Or(pin.Commit, pull.HeadSHA); pin.Commit != pull.HeadSHA {
		pin.MovedTo = pull.HeadSHA
	}
	return pin, nil
}

// reviewLayout frames the body of a review. taken is the room that a finding's heading needs there.
func reviewLayout(c output.Context, taken int) output.Layout {
	layout := output.Layout{Limit: op.MaxReviewBody - op.ReviewNotesRoom - taken}
	if id := c.Run.Workflow.CallerID; id != "" {
		layout.Markers = []string{"\n" + reviewCallMarker(id)}
	}
	return layout
}

const reviewCallOpening = "[gh-aw-workflow-call-id]: # "

// asURIComponent turns Go's query escaping into JavaScript's encodeURIComponent, which gh-aw's marker is spelt in.
var asURIComponent = strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")

func reviewCallMarker(callerID string) string {
	return reviewCallOpening + `"` + asURIComponent.Replace(url.QueryEscape(callerID)) + `"`
}

// reviewByWorkflow is ByWorkflow for a review, where gh-aw names the caller on a line of its own. The last such line counts.
func reviewByWorkflow(body string, workflow plan.Workflow) bool {
	for _, line := range slices.Backward(strings.Split(body, "\n")) {
		if workflow.CallerID != "" && strings.HasPrefix(line, reviewCallOpening) {
			return strings.TrimSpace(line) == reviewCallMarker(workflow.CallerID)
		}
	}
	return ghaw.ByWorkflow(body, workflow)
}

// mergeReviews makes one review of all that is proposed for a pull request. Both types call it, and the first does the work.
func mergeReviews[O any](_ O, _, all []*output.Draft) {
	byPull := map[string][]*output.Draft{}
	for _, c := range all {
		if (c.Type.Name == findingType || c.Type.Name == summaryType) && len(c.Steps) > 0 && c.Steps[0].Shared == "" {
			name := "review " + strings.ToLower(c.Target.String())
			c.Steps[0].Shared, byPull[name] = name, append(byPull[name], c)
		}
	}
	for _, drafts := range byPull {
		review, first := joinReview(drafts), drafts[0]
		if len(review.Findings) == 0 && review.Event == op.CommentOnly && strings.TrimSpace(review.Body.Text) == "" {
			first.Verdict = plan.Refuse("empty-review", "The review has no body, no verdict and no accepted comment. Give it a body.")
			continue
		}
		first.Steps[0].Op = review
		if review.Pin.MovedTo != "" {
			first.Warn("%s", review.Pin.Note())
		}
	}
}

func joinReview(drafts []*output.Draft) op.SubmitReview {
	review := op.SubmitReview{On: drafts[0].Target, Event: op.CommentOnly}
	for _, c := range drafts {
		part, _ := c.Steps[0].Op.(op.SubmitReview)
		review.Findings = append(review.Findings, part.Findings...)
		if part.HasSummary() {
			review.Event, review.Body = part.Event, part.Body
		}
		if !review.Pin.ByPolicy || part.Pin.ByPolicy && part.HasSummary() {
			review.Pin = part.Pin
		}
	}
	return review
}

// lockedOutput is gh-aw's word to later steps that a review was left out.
func lockedOutput[O any](_ O, _ *plan.Run, items []plan.Item) map[string]string {
	if !slices.ContainsFunc(items, func(item plan.Item) bool { return item.Code == plan.CodeLocked }) {
		return nil
	}
	return map[string]string{"pr_locked": "true"}
}
