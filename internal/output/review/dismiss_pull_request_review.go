package review

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type dismissReviewFields struct {
	Justification output.Markdown `json:"justification" is:"required" min:"20" help:"Why the review no longer holds. GitHub shows it on the pull request."`
	ReviewID      output.Scalar   `json:"review_id" default:"auto" help:"The review's numeric ID, or auto for every verdict that the run's actor gave."`
	Author        string          `json:"author" max:"128" help:"The review's author, who must be the run's actor."`
}

func init() {
	output.Register(output.Spec[output.None, dismissReviewFields]{
		Type: output.Type{
			Name: "dismiss_pull_request_review", Aliases: []string{"dismiss_review"}, Max: 10,
			Help:   "Dismiss an approval or a request for changes that the run's actor gave.",
			Target: output.PullTarget, Repos: true,
			Example: output.Example{
				Policy: `{max: 1}`, Proposal: `{"justification": "The latest commit makes the changes that were asked for."}`,
			},
		},
		Reads: func(c output.Context, _ output.None, _ dismissReviewFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target, view.GitHub.Reviews)}
		},
		Plan: planDismissReview,
	})
}

func planDismissReview(ctx context.Context, c output.Context, _ output.None, f dismissReviewFields) (output.Steps, error) {
	actor := c.Run.Actor
	id, err := strconv.ParseInt(string(f.ReviewID), 10, 64)
	switch {
	case (err != nil || id < 1) && !strings.EqualFold(string(f.ReviewID), "auto"):
		return nil, plan.Refuse("invalid-proposal", "review_id is %q. Give a review's numeric ID, or auto.", f.ReviewID)
	case actor != "" && f.Author != "" && !strings.EqualFold(f.Author, actor):
		return nil, plan.Refuse("review-not-allowed",
			"The proposal is for a review by %s. Only those by the run's actor, %s, may be dismissed.", f.Author, actor)
	case c.Target.Pending != "":
		return nil, plan.Refuse("no-review", "%s is created by this run, and has no review to dismiss.", c.Target)
	}
	reviews, err := reviewsToDismiss(ctx, c, id)
	if c.Offline(err, "which reviews the run's actor gave") {
		reviews = []view.Review{{Ref: c.Target, ID: id, Author: actor}}
	} else if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(reviews, awaitsPerson) {
		return nil, plan.ReviewAwaited(c.Target)
	}
	message, cut := c.Text.Fit(f.Justification.String(), op.MaxReviewBody)
	if cut {
		c.Warn("The justification was cut to fit GitHub's size limit. The result holds all of it.")
		c.KeepText(f.Justification)
	}
	var steps output.Steps
	for _, review := range reviews {
		steps.Do(op.DismissReview{Review: review, Message: message})
	}
	return steps, nil
}

// reviewsToDismiss gives the review with the ID or, for 0, all of the actor's. Dismissed ones count, so that a re-run plans the same.
func reviewsToDismiss(ctx context.Context, c output.Context, id int64) ([]view.Review, error) {
	actor := c.Run.Actor
	reviews, err := c.View.Reviews(ctx, c.Target)
	switch at := slices.IndexFunc(reviews, func(review view.Review) bool { return review.ID == id }); {
	case err != nil:
		return nil, err
	case actor == "":
		return nil, plan.Refuse("review-not-allowed",
			"Only reviews by the run's actor may be dismissed, and there is none. Set GITHUB_ACTOR.")
	case id == 0:
	case at < 0:
		return nil, plan.Refuse("no-review", "%s has no review %d.", c.Target, id)
	case !strings.EqualFold(reviews[at].Author, actor):
		return nil, plan.Refuse("review-not-allowed", "Review %d is by %s. Only those by the run's actor, %s, may be dismissed.",
			id, reviews[at].Author, actor)
	case !reviews[at].GaveVerdict():
		return nil, plan.Refuse("no-review", "Review %d only comments. GitHub dismisses only approvals and requests for changes.", id)
	default:
		return reviews[at : at+1], nil
	}
	reviews, err = reviewsBeforeRun(ctx, c)
	reviews = slices.DeleteFunc(reviews, func(review view.Review) bool {
		return !review.GaveVerdict() || !strings.EqualFold(review.Author, actor)
	})
	if err == nil && len(reviews) == 0 {
		return nil, plan.Refuse("no-review", "The run's actor, %s, has neither approved %s nor asked for changes to it.", actor, c.Target)
	}
	return reviews, err
}
