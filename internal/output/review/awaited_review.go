package review

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/code"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// A push of protected files requests changes, so that a person looks. That review is from our own login,
// so an agent's approval would take its place. No proposal may lift it.

func awaitsPerson(review view.Review) bool {
	return review.State == view.ChangesRequested && strings.Contains(review.Body, code.ProtectedLead)
}

func refuseLifting(c *output.Context) *plan.Verdict {
	return plan.Refuse("review-awaited", "An agent's change to protected files in %s awaits a person's review, and the proposal would lift that. A person must dismiss the request first.", c.Target)
}

// checkApproval refuses an approval with this key while such a request stands.
func checkApproval(ctx context.Context, c *output.Context, key plan.Key) error {
	reviews, err := c.View.Reviews(ctx, c.Target)
	if c.Offline(err, "that no change awaits a person's review") {
		return nil
	} else if err != nil || !slices.ContainsFunc(reviews, awaitsPerson) {
		return err
	}
	login, err := c.View.Login(ctx)
	own := slices.DeleteFunc(slices.Clone(reviews), func(review view.Review) bool { return !strings.EqualFold(review.Author, login) })
	if slices.ContainsFunc(own, awaitsPerson) && !slices.ContainsFunc(own, func(review view.Review) bool { return key.In(review.Body) }) {
		return refuseLifting(c)
	}
	return err
}

// refuseApprovalsOfFlagged does the same for the requests that this run is about to make.
func refuseApprovalsOfFlagged(calls []*output.Context) {
	var flagged []plan.Ref
	for _, c := range calls {
		for _, step := range c.Steps {
			if o, reviews := step.Op.(op.SubmitReview); reviews && c.Type.Delivers {
				flagged = append(flagged, o.On)
			}
		}
	}
	for _, c := range calls {
		if c.Type.Name == summaryType && len(c.Steps) > 0 && output.FieldsOf[summaryFields](c).Event == op.Approve && slices.ContainsFunc(flagged, c.Target.Is) {
			c.Steps = nil
			c.Item.Conclude(refuseLifting(c))
		}
	}
}
