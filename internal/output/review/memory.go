package review

import (
	"context"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/finding"
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// recall lists the findings that other runs of this workflow have left on the target.
// On a pull request that the workflow hasn't reviewed yet, it reads nothing but the reviews.
func recall(ctx context.Context, c output.Context) ([]finding.Earlier, error) {
	return output.Once(c, c.Target, func() ([]finding.Earlier, error) { return readEarlier(ctx, c) })
}

func readEarlier(ctx context.Context, c output.Context) ([]finding.Earlier, error) {
	reviews, err := c.View.Reviews(ctx, c.Target)
	if err != nil {
		return nil, err
	}
	// What an earlier attempt of this run posted is found by its key.
	postedFor := ghaw.PostedFor(c.Run.Workflow)
	reviews = slices.DeleteFunc(slices.Clone(reviews), func(review view.Review) bool {
		return !postedFor(review.Body) || c.Key.RunIn(review.Body)
	})
	if len(reviews) > 0 {
		output.ReadTogether(ctx, c.View, output.ReadLogin, output.ReadOf(c.Target, view.GitHub.ReviewThreads))
	}
	reviews, err = view.Ours(ctx, c.View, reviews, view.AnyText)
	if err != nil {
		return nil, err
	}
	return finding.Recall(ctx, c.View, c.Target, reviews)
}

// recallIfAllowed is recall for a review, which goes ahead without a memory where a re-run would have none either.
func recallIfAllowed(ctx context.Context, c output.Context) ([]finding.Earlier, error) {
	if c.Target.Pending != "" {
		return nil, nil
	}
	earlier, err := recall(ctx, c)
	switch {
	case c.Offline(err, "which findings the pull request has already"):
	case plan.HasCode(err, plan.CodePermission):
		c.Warn("Findings may be repeated, since the earlier ones could not be read. %v.", err)
	default:
		return earlier, err
	}
	return nil, nil
}

// reported is a finding of this run, with what is needed to recognise it.
type reported struct {
	finding.Finding
	// formerPath is set if the pull request renames the file.
	formerPath string
	// diff is the file's, at the commit that the agent read.
	diff *finding.Diff
	// again is set if the policy wants it posted whatever the pull request has.
	again bool
}

func (r *reported) sameFile(e finding.Earlier) bool {
	return e.Path == r.Path || r.formerPath != "" && e.Path == r.formerPath
}

// findRepeats gives, for each part of a review that repeats a finding, that finding.
func findRepeats(parts []*part) map[*part]finding.Earlier {
	byFile := map[string][]*part{}
	for _, p := range parts {
		if p.reported != nil && !p.reported.again {
			byFile[p.reported.Path] = append(byFile[p.reported.Path], p)
		}
	}
	repeats := map[*part]finding.Earlier{}
	for _, inFile := range byFile {
		first := inFile[0]
		// A thread that we or another app resolved is no one's decision, so its finding is raised again.
		standing := slices.DeleteFunc(slices.Clone(first.earlier), func(e finding.Earlier) bool {
			return !first.reported.sameFile(e) || !e.Open() && !e.Resolved
		})
		var findings []finding.Finding
		var posted []finding.Posted
		for _, p := range inFile {
			findings = append(findings, p.reported.Finding)
		}
		for _, e := range standing {
			posted = append(posted, e.Posted)
		}
		for i, at := range finding.Match(findings, posted, first.reported.diff) {
			if at >= 0 {
				repeats[inFile[i]] = standing[at]
			}
		}
	}
	return repeats
}

// keep stands in for a finding that is not posted again.
func keep(draft *output.Draft, p *part, earlier finding.Earlier) {
	message := "The pull request has this finding already."
	if earlier.Resolved {
		message = earlier.Thread.ResolvedBy + " has resolved this finding, and its code is unchanged."
	}
	if earlier.OnlyWordedLike(p.reported.Finding) {
		message += " Only their wording says that the two are the same."
	}
	draft.RecordData(message, nil)
	draft.Steps = output.Do(op.KeepFinding{Finding: p.Findings[0], Existing: earlier.Receipt()})
}

// stillOpen lists the earlier findings that await an answer. Those that the run repeats come first, in its own words,
// so that a reader sees a different finding that was taken for one of them.
func stillOpen(parts []*part, repeats map[*part]finding.Earlier) []op.OpenFinding {
	var open []op.OpenFinding
	listed := map[string]bool{}
	for _, p := range parts {
		if e, repeated := repeats[p]; repeated && e.Open() {
			open = append(open, op.OpenFinding{Place: p.Findings[0].Place(), URL: e.Receipt().URL, Text: p.reported.Text})
			listed[e.Receipt().URL] = true
		}
	}
	for _, e := range parts[0].earlier {
		if e.Thread != nil && e.Open() && (!e.Fixed || e.Reopened()) && !listed[e.Thread.URL] {
			open = append(open, op.OpenFinding{Place: placeOf(e).Place(), URL: e.Thread.URL, Text: e.Text})
		}
	}
	return open
}

func placeOf(e finding.Earlier) op.Finding {
	place := op.Finding{Path: e.Path, Line: e.Lines.End}
	if e.Lines.Start != e.Lines.End {
		place.StartLine = e.Lines.Start
	}
	if e.Lines.Old {
		place.Side = leftSide
	}
	return place
}
