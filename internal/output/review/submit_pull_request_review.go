package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type summaryOptions struct {
	reviewKeys
	AllowedEvents  []string      `json:"allowed-events" default:"[\"COMMENT\",\"REQUEST_CHANGES\"]" enum:"APPROVE,REQUEST_CHANGES,COMMENT" help:"The verdicts that may be given."`
	SupersedeOlder bool          `json:"supersede-older-reviews" help:"After posting, dismiss this workflow's earlier requests for changes."`
	Footer         output.Scalar `json:"footer" default:"always" help:"When to add the line that names the workflow: always (or true), none (or false), or if-body."`
}

type summaryFields struct {
	Body  output.Markdown `json:"body" help:"The summary, in Markdown. REQUEST_CHANGES needs one."`
	Event op.ReviewEvent  `json:"event" default:"COMMENT" enum:"APPROVE,REQUEST_CHANGES,COMMENT" help:"The verdict."`
}

var footerModes = map[string]output.Scalar{
	"": "always", "always": "always", "true": "always", "none": "none", "false": "none", "if-body": "if-body",
}

func init() {
	output.Register(output.Spec[summaryOptions, summaryFields]{
		Type: output.Type{
			Name: summaryType, Help: "Give the summary and the verdict of a review of a pull request.", Max: 1,
			Target: output.PullTarget, Repos: true, Footer: true, Reviewable: true, PartOf: plan.KindReview,
			Example: output.Example{
				Policy: `{allowed-events: [COMMENT, REQUEST_CHANGES]}`, Proposal: `{"event": "COMMENT", "body": "No findings."}`,
			},
		},
		Configure: func(o *summaryOptions, _ *output.Common) error {
			mode, known := footerModes[strings.ToLower(string(o.Footer))]
			if !known && !strings.Contains(string(o.Footer), "${{") {
				return fmt.Errorf("footer is %q. Use always, none or if-body", o.Footer)
			}
			o.Footer = mode
			return nil
		},
		Permissions: func(o summaryOptions, _ output.Common) output.Permissions { return o.permissions() },
		Reads: func(c output.Context, _ summaryOptions, _ summaryFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target, view.GitHub.Pull), output.ReadOf(c.Target, view.GitHub.Reviews)}
		},
		Plan: planSummary,
		Admit: func(c *output.Draft, _ summaryOptions, earlier []*output.Draft) error {
			if at := slices.IndexFunc(earlier, func(other *output.Draft) bool { return other.Target.Is(c.Target) }); at >= 0 {
				return plan.Refuse("second-review",
					"Proposal %d already reviews %s, and a run gives a pull request one review. Join the two.", earlier[at].Index, c.Target)
			}
			return nil
		},
		Chores:  summaryOptions.chores,
		Merge:   mergeReviews[summaryOptions],
		Outputs: lockedOutput[summaryOptions],
	})
}

func planSummary(ctx context.Context, c output.Context, o summaryOptions, f summaryFields) (output.Steps, error) {
	bodyless := f.Body.Blank()
	switch {
	case !slices.Contains(o.AllowedEvents, string(f.Event)):
		return nil, plan.Refuse("event-not-allowed", "The verdict is %s, and allowed-events is [%s]. Give one of those, or add it there.",
			f.Event, strings.Join(o.AllowedEvents, ", "))
	case f.Event == op.RequestChanges && bodyless:
		return nil, plan.Refuse("empty-review", "The verdict is REQUEST_CHANGES, and the review has no body. Say in it what must change.")
	}
	if err := c.CheckUnlocked(); err != nil {
		return nil, err
	}
	pin, err := pin(ctx, c, o.commitKey)
	if err != nil {
		return nil, err
	}
	if f.Event == op.Approve && c.Target.Pending == "" && !pin.ByPolicy && CommitRead(c) == "" {
		c.Warn("The approval is of the present head, since the workflow doesn't say which commit the agent read. " +
			"Pass that as head-sha or commit-id.")
	}
	layout := reviewLayout(c, 0)
	layout.Bare = o.Footer == "none" || o.Footer == "if-body" && bodyless
	body := c.Body(f.Body, layout)
	if f.Event == op.Approve && c.Target.Pending == "" {
		if err := checkApproval(ctx, c, body.Key); err != nil {
			return nil, err
		}
	}
	earlier, err := recallIfAllowed(ctx, c)
	if err != nil {
		return nil, err
	}
	steps := output.Do(&part{SubmitReview: op.SubmitReview{On: c.Target, Event: f.Event, Body: body, Pin: pin}, earlier: earlier})

	if o.SupersedeOlder && c.Target.Pending == "" {
		err = supersedeOlderReviews(ctx, c, pin, &steps)
	}
	return steps, err
}

func supersedeOlderReviews(ctx context.Context, c output.Context, pin op.Pin, steps *output.Steps) error {
	c.Intend("supersede-older-reviews")
	requests, err := ownRequestsForChanges(ctx, c)
	if c.Offline(err, "which earlier reviews this workflow posted") {
		return nil
	}
	for _, review := range requests {
		covered, err := covers(ctx, c, pin, review)
		if err != nil {
			return err
		}
		if covered {
			steps.Tidy(op.DismissReview{Review: review, Message: "Superseded by a newer review from the same workflow."})
		} else {
			c.Warn("The request for changes in %s stands, since it may be of a newer commit than this run read.", review.URL)
		}
	}
	return err
}

// overtakes reports whether a review came while the agent was at work on a commit that the workflow doesn't name.
func overtakes(c output.Context, pin op.Pin, review view.Review) bool {
	began := c.Run.Trigger.CommentedAt
	return !pin.ByPolicy && CommitRead(c) == "" && !began.IsZero() && review.SubmittedAt.After(began)
}

// covers reports whether a review is known to be of no newer commit than the one that the agent read.
func covers(ctx context.Context, c output.Context, pin op.Pin, review view.Review) (bool, error) {
	commit := review.Commit
	switch {
	case overtakes(c, pin, review):
		return false, nil
	case pin.MovedTo == "" || commit == pin.Commit:
		return true, nil
	case commit == pin.MovedTo:
		return false, nil
	}
	ancestor, err := c.View.Ancestor(ctx, c.Target.Repo, commit, pin.Commit)
	if plan.HasCode(err, plan.CodePermission) {
		return false, nil
	}
	return ancestor != "", err
}

// ownRequestsForChanges lists this workflow's standing requests, but for those that only a person may lift.
func ownRequestsForChanges(ctx context.Context, c output.Context) ([]view.Review, error) {
	reviews, err := reviewsBeforeRun(ctx, c)
	if err != nil {
		return nil, err
	}
	reviews = slices.DeleteFunc(reviews, func(review view.Review) bool {
		return review.State != view.ChangesRequested || awaitsPerson(review)
	})
	return view.Ours(ctx, c.View, reviews, ghaw.PostedFor(c.Run.Workflow))
}

// reviewsBeforeRun lists the target's reviews that the agent can have seen. A re-run must leave alone those that came since.
func reviewsBeforeRun(ctx context.Context, c output.Context) ([]view.Review, error) {
	reviews, err := c.View.Reviews(ctx, c.Target)
	if !c.Run.Repeat {
		return slices.Clone(reviews), err
	}
	if later := slices.IndexFunc(reviews, func(review view.Review) bool {
		return c.Key.RunIn(review.Body) || review.SubmittedAt.After(c.Run.Began)
	}); later >= 0 {
		reviews = reviews[:later]
	}
	return slices.Clone(reviews), err
}
