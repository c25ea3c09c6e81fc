package finding

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Earlier is a finding of one of a workflow's reviews, as it stands on GitHub now.
type Earlier struct {
	Posted
	// Thread is nil for a finding in the body of the review.
	Thread *view.ReviewThread
	Review view.Review
	// Fixed is set if its code is gone from the pull request's present diff. See Posted.Changed.
	Fixed bool
}

// Open reports whether nobody has resolved the finding. One in a review's body can't be resolved.
func (e Earlier) Open() bool { return e.Thread == nil || !e.Thread.Resolved }

// Reopened reports whether someone has opened the thread again after we resolved it.
func (e Earlier) Reopened() bool { return e.Open() && e.MarkedFixed }

// Receipt points at the finding.
func (e Earlier) Receipt() plan.Receipt {
	if e.Thread != nil {
		return e.Thread.Receipt()
	}
	return plan.Receipt{Ref: e.Review.Ref, Kind: plan.KindReview, ID: e.Review.ID, URL: e.Review.URL}
}

// Recall lists the findings of some reviews of a pull request, open ones first. The caller vouches that the reviews are ours.
func Recall(ctx context.Context, github view.GitHub, pull plan.Ref, reviews []view.Review) ([]Earlier, error) {
	if len(reviews) == 0 {
		return nil, nil
	}
	threads, err := github.ReviewThreads(ctx, pull)
	if err != nil {
		return nil, err
	}
	var all []Earlier
	byID := map[string]view.Review{}
	for _, review := range reviews {
		byID[review.NodeID] = review
		for _, posted := range ReadAll(review.Body) {
			all = append(all, Earlier{Posted: posted, Review: review})
		}
	}
	for _, thread := range threads {
		if review, ours := byID[thread.Review]; ours {
			all = append(all, ofThread(thread, review))
		}
	}

	diffs := map[string]*Diff{}
	for i, e := range all {
		if e.Lines.End > 0 || !e.Anchored() {
			continue // no diff could show that it has changed
		}
		diff, known := diffs[e.Path]
		if !known {
			file, err := github.PullFile(ctx, pull, e.Path)
			if err != nil {
				return nil, err
			}
			diff = DiffOf(file)
			diffs[e.Path] = diff
		}
		all[i].Fixed = e.Changed(diff)
	}
	open := slices.DeleteFunc(slices.Clone(all), func(e Earlier) bool { return !e.Open() })
	return append(open, slices.DeleteFunc(all, Earlier.Open)...), nil
}

func ofThread(thread view.ReviewThread, review view.Review) Earlier {
	posted := Read(thread.First.Body)
	posted.Path = cmp.Or(thread.Path, posted.Path)
	posted.Lines = Lines{Start: thread.StartLine, End: thread.Line, Old: thread.Left}
	// With a person's token, only our own mark tells our resolving from theirs.
	by := thread.ResolvedBy
	byApp := strings.HasSuffix(by, "[bot]") || strings.EqualFold(by+"[bot]", review.Author)
	byUs := posted.MarkedFixed && strings.EqualFold(by, review.Author)
	posted.Resolved = thread.Resolved && by != "" && !byApp && !byUs
	return Earlier{Posted: posted, Thread: &thread, Review: review}
}

// DiffOf reads a file of a pull request, which is nil if it is unchanged. Without a patch, its diff is not known.
func DiffOf(file *view.PullFile) *Diff {
	switch {
	case file == nil:
		return ParseDiff("")
	case file.Patch == "":
		return nil
	}
	return ParseDiff(file.Patch)
}
