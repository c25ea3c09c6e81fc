package review

import (
	"context"
	"slices"
	"strings"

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

// checkApproval refuses an approval with this key while such a request stands.
func checkApproval(ctx context.Context, c output.Context, key plan.Key) error {
	reviews, err := c.View.Reviews(ctx, c.Target)
	if c.Offline(err, "that no change awaits a person's review") {
		return nil
	} else if err != nil || !slices.ContainsFunc(reviews, awaitsPerson) {
		return err
	}
	own, err := view.Ours(ctx, c.View, reviews, view.AnyText)
	if slices.ContainsFunc(own, awaitsPerson) && !slices.ContainsFunc(own, func(review view.Review) bool { return key.In(review.Body) }) {
		return plan.ReviewAwaited(c.Target)
	}
	return err
}
