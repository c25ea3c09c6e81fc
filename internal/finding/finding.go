// Package finding tells whether a review's finding is one that a pull request already has, although pushes
// have moved its code and another run of the agent has put it in other words. In doubt it says no,
// since a lost finding is worse than a repeated one.
package finding

import (
	"cmp"
	"slices"
	"strings"
)

// Finding is a comment on some lines of a file, or on all of it.
type Finding struct {
	Path  string
	Lines Lines
	// ID is the name that the agent gave it, if any.
	ID   string
	Text string
}

// Posted is a finding that a pull request has. Its Lines are where GitHub shows its thread now,
// and are zero if it has no thread or an outdated one.
type Posted struct {
	Finding
	// Resolved is set if a person has resolved its thread.
	Resolved bool
	// MarkedFixed is set if its comment has the FixedMarker.
	MarkedFixed bool

	anchor anchor
	marked bool
}

// Anchored reports whether the finding's code is known, so that a change of it would show.
func (p Posted) Anchored() bool { return p.anchor.code != "" }

// Locate gives the lines of the diff that hold the finding's code, or none.
func (p Posted) Locate(diff *Diff) Lines {
	if !p.Anchored() || diff == nil || diff.anchor(p.Lines).code == p.anchor.code {
		return p.Lines
	}
	return diff.follow(p.anchor)
}

// Changed reports whether the finding's code is known to be gone from the diff: GitHub no longer shows
// it on a line, and the diff has it nowhere else. A copy between other lines doesn't count if it was there before.
func (p Posted) Changed(diff *Diff) bool {
	if !p.Anchored() || diff == nil || p.Lines.End > 0 {
		return false
	}
	return !slices.ContainsFunc(diff.occurrences(p.anchor), func(o occurrence) bool { return !p.anchor.twinned || o.sharedNeighbours > 0 })
}

// Match pairs the findings of a review on one file with those that the file has. For each finding it gives
// an index in posted, or -1. No two findings get the same one: if both resemble it, the closer does.
func Match(findings []Finding, posted []Posted, diff *Diff) []int {
	type candidate struct {
		finding, posted int
		score           float64
	}
	anchors := make([]anchor, len(findings))
	for i, f := range findings {
		anchors[i] = diff.anchor(f.Lines)
	}
	var pairs []candidate
	comparer := NewComparer()
	for j, p := range posted {
		lines, changed := p.Locate(diff), p.Changed(diff)
		for i, f := range findings {
			// An open thread also serves for lines that were edited in place. A resolved one doesn't: the decision was about other code.
			edited := changed && !p.Resolved && anchors[i].sharedNeighbours(p.anchor) == 2
			if !lines.overlaps(f.Lines) && !edited && !p.sharesBase(anchors[i]) {
				continue
			}
			if score := comparer.resemblance(p, f, diff); score >= closeEnough {
				pairs = append(pairs, candidate{i, j, score})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })

	matches := slices.Repeat([]int{-1}, len(findings))
	taken := map[int]bool{}
	for _, c := range pairs {
		if matches[c.finding] < 0 && !taken[c.posted] {
			matches[c.finding], taken[c.posted] = c.posted, true
		}
	}
	return matches
}

// OnlyWordedLike reports whether a match with f rests on close wording, and so may be wrong.
func (p Posted) OnlyWordedLike(f Finding) bool {
	return f.ID != p.Handle() && strings.TrimSpace(f.Text) != p.Text
}

// sharesBase reports whether both are on the same line outside the diff, or both on the whole file.
func (p Posted) sharesBase(a anchor) bool {
	return p.marked && !p.Anchored() && a.code == "" && p.anchor.base == a.base && p.anchor.old == a.old
}
