package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/finding"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// reviewKeys are taken by both types of a review.
type reviewKeys struct {
	commitKey
	ResolveFixed bool `json:"resolve-fixed" help:"Resolve this workflow's threads whose lines have changed and that the run no longer reports. Once none is open, a noop also dismisses its request for changes."`
}

func (k reviewKeys) permissions() output.Permissions {
	if k.ResolveFixed {
		// GitHub lets only those who could push resolve a thread.
		return output.Permissions{"pull-requests": "write", "contents": "write"}
	}
	return output.Permissions{"pull-requests": "write"}
}

// chores resolves what is fixed on each pull request that the run reviews, or with a noop finds nothing wrong with.
func (k reviewKeys) chores(accepted []*output.Draft) []output.Chore {
	if !k.ResolveFixed {
		return nil
	}
	var pulls []plan.Ref
	var parts []*part
	noop := false
	for _, draft := range accepted {
		switch p := partOf(draft); {
		case p != nil:
			parts = append(parts, p)
			if !slices.ContainsFunc(pulls, p.On.Is) {
				pulls = append(pulls, p.On)
			}
		case draft.Type.Name == "noop":
			noop = true
		case draft.Type.Implicit:
			return nil // the agent reports that it couldn't do all of its work
		}
	}
	if noop && len(pulls) == 0 {
		pulls = []plan.Ref{{}}
	}
	var chores []output.Chore
	for _, pull := range pulls {
		own := slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return !p.On.Is(pull) })
		chores = append(chores, output.Chore{
			Name: "resolve_fixed", On: pull,
			Plan: func(ctx context.Context, c output.Context) (output.Steps, error) {
				return resolveFixed(ctx, c, k.commitKey, own)
			},
		})
	}
	return chores
}

// resolveFixed plans the chore for one pull request. parts are the run's review of it, and are empty after a noop.
func resolveFixed(ctx context.Context, c output.Context, key commitKey, parts []*part) (output.Steps, error) {
	output.ReadTogether(ctx, c.View, output.ReadOf(c.Target, view.GitHub.Pull), output.ReadOf(c.Target, view.GitHub.Reviews))
	pin, err := pin(ctx, c, key)
	if err != nil {
		return nil, err
	}
	// An agent that read an older commit says nothing of the present one.
	if pin.MovedTo != "" || slices.ContainsFunc(parts, func(p *part) bool { return p.Pin.MovedTo != "" }) {
		return nil, nil
	}
	earlier, err := recall(ctx, c)
	if err != nil {
		return nil, err
	}

	var steps, resolutions output.Steps
	stillReported, anyOpen := reportedAgain(parts), false
	for _, e := range earlier {
		switch {
		case e.Thread == nil:
			anyOpen = anyOpen || e.Anchored() && !e.Fixed
		case !e.Fixed || e.Reopened() || stillReported(e):
			anyOpen = anyOpen || e.Open()
		case e.Open() || !e.MarkedFixed && strings.EqualFold(e.Thread.ResolvedBy, e.Review.Author):
			// One that we have resolved and not marked is the work of an attempt that was cut short.
			var own output.Steps
			resolutions = append(resolutions, own.Do(op.ResolveThread{On: c.Target, Thread: e.Thread.NodeID, URL: e.Thread.URL}))
			own.FollowUp(op.MarkFixed{Thread: *e.Thread, Note: fixedNote(pin.Commit)})
			steps = append(steps, own...)
		}
	}
	if len(parts) > 0 || anyOpen {
		return steps, nil
	}
	requests, err := ownRequestsForChanges(ctx, c)
	if c.Run.Fork != nil && len(requests) > 0 {
		c.Warn("The request for changes stays, since a fork's run may not dismiss a review.")
		return steps, err
	}
	for _, review := range requests {
		if review.Commit != pin.Commit && !overtakes(c, pin, review) {
			message := fmt.Sprintf("The same workflow finds nothing to report on commit %s.", pin.Commit)
			dismissal := op.DismissReview{Review: review, Message: message}
			steps = append(steps, &plan.Step{Op: dismissal, Role: plan.Main, After: slices.Clone(resolutions)})
		}
	}
	return steps, err
}

func fixedNote(commit string) string {
	return fmt.Sprintf("*Resolved: these lines have changed, and the review of %s no longer reports this.*", commit)
}

// reportedAgain tests whether the run repeats an earlier finding, or may be saying the same of the code that took its place.
func reportedAgain(parts []*part) func(finding.Earlier) bool {
	repeats, comparer := findRepeats(parts), finding.NewComparer()
	return func(e finding.Earlier) bool {
		return slices.ContainsFunc(parts, func(p *part) bool {
			if repeated, found := repeats[p]; found {
				return repeated.Receipt().URL == e.Thread.URL
			}
			return p.reported != nil && p.reported.sameFile(e) && comparer.MayRepeat(e.Posted, p.reported.Finding, p.reported.diff)
		})
	}
}
