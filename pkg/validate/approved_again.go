package validate

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

// asApproved gives the judgement of the preview, if an earlier job's work on the approved plan has let skipped proposals pass
// their filters. It judges again with those skipped, from the facts that are read already. A matching digest proves that right,
// so no kept result is needed.
func (j *judge) asApproved(ctx context.Context, proposals []proposal.Proposal) *judge {
	if j.ExpectDigest == "" || j.plan.Matches(j.ExpectDigest) {
		return j
	}
	changes := map[string][]plan.Description{}
	for _, step := range j.plan.Steps {
		if d := step.Op.Describe(); !j.plan.IsOnFailure(step) {
			changes[itemID(d.Target)] = append(changes[itemID(d.Target)], d)
		}
	}
	in := j.Input
	in.skippedInPreview = map[int]error{}
	for _, c := range j.calls[:len(proposals)] {
		if plan.HintsAccepted(j.ExpectDigest, c.Index) {
			continue
		}
		if verdict := c.metThrough(changes[itemID(c.Target)]); verdict != nil {
			in.skippedInPreview[c.Index] = verdict
		}
	}
	if len(in.skippedInPreview) == 0 {
		return j
	}
	if again := judgeAll(ctx, in, proposals); again.plan.Matches(j.ExpectDigest) {
		return again
	}
	return j
}

// metThrough gives a verdict that skips the proposal if one of the changes to its target is what a filter asks for.
func (c *call) metThrough(changes []plan.Description) error {
	const message = "The approved plan leaves it out, and itself makes %s meet %s."
	prefix, state := c.Common.RequiredTitlePrefix, c.Common.RequiredState
	labels := func(d plan.Description) bool { return len(plan.Among(c.Common.RequiredLabels, d.Labels)) > 0 }
	retitles := func(d plan.Description) bool { return d.Retitles && strings.HasPrefix(d.Title, prefix) }
	entersState := func(d plan.Description) bool { return state == "closed" && d.Closes || state == "open" && d.Reopens }
	switch {
	case slices.ContainsFunc(changes, labels):
		return plan.Skip("required-labels", message, c.Target, "required-labels")
	case prefix != "" && slices.ContainsFunc(changes, retitles):
		return plan.Skip("required-title-prefix", message, c.Target, "required-title-prefix")
	case slices.ContainsFunc(changes, entersState):
		return plan.Skip("required-state", message, c.Target, "required-state")
	}
	return nil
}
