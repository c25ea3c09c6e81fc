package patch

import (
	"bytes"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/rogpeppe/go-internal/diff"
)

// maxLines is the most in a file that is compared line by line. A longer one is treated as binary.
const maxLines = 500_000

func hasLines(content []byte) bool {
	return bytes.IndexByte(content, 0) < 0 && bytes.Count(content, newline) <= maxLines
}

// diffCost is in the steps of Repository.afford.
func diffCost(before, after []byte) int {
	return 4*(bytes.Count(before, newline)+bytes.Count(after, newline)) + (len(before)+len(after))/bytesPerStep
}

// unifiedHunks compares two texts in time that is close to linear, whatever they hold.
func unifiedHunks(before, after []byte) string {
	text := string(diff.Diff("a", before, "b", after))
	return text[max(lineAt(text, "@@ -"), 0):]
}

// lineEdit replaces the lines from start up to end.
type lineEdit struct {
	start, end int
	lines      []string
	ours       bool
}

// lineEdits lines the texts up by their unique lines, and then finds the fewest edits between those.
func lineEdits(before []string, hunks string) []lineEdit {
	var edits []lineEdit
	diffs, _ := parseDiffs("--- a\n+++ a\n" + hunks) // they were just written
	if len(diffs) == 0 {
		return nil
	}
	for _, hunk := range diffs[0].TextFragments {
		at := int(hunk.OldPosition)
		if hunk.OldLines > 0 {
			at--
		}
		var removed, added []string
		for _, line := range append(hunk.Lines, gitdiff.Line{Op: gitdiff.OpContext}) {
			switch line.Op {
			case gitdiff.OpDelete:
				removed = append(removed, line.Line)
			case gitdiff.OpAdd:
				added = append(added, line.Line)
			case gitdiff.OpContext:
				if len(removed)+len(added) > 0 {
					for _, d := range lcs.DiffLines(removed, added) {
						edits = append(edits, lineEdit{start: at + d.Start, end: at + d.End,
							lines: slices.Clip(added[d.ReplStart:d.ReplEnd])})
					}
				}
				at += len(removed) + 1
				removed, added = nil, nil
			}
		}
	}
	slideDown(before, edits)
	return edits
}

// slideDown moves each insertion or deletion among equal lines to its last place, as git does.
// Two sides that made the same edit then state it alike.
func slideDown(before []string, edits []lineEdit) {
	limit := len(before)
	for i := range slices.Backward(edits) {
		e := &edits[i]
		for e.end < limit {
			if e.start == e.end && e.lines[0] == before[e.end] {
				e.lines = append(e.lines[1:], e.lines[0])
			} else if len(e.lines) > 0 || before[e.start] != before[e.end] {
				break
			}
			e.start, e.end = e.start+1, e.end+1
		}
		limit = e.start
	}
}

const conflictOpening = "<<<<<<< ours\n"

// mergeText merges three ways by git's rule: edits that overlap or touch conflict, unless they come to the same.
// A conflict is written out between markers.
func mergeText(base, ours, theirs []byte) (merged []byte, clean bool) {
	lines := slices.Collect(strings.Lines(string(base)))
	edits := lineEdits(lines, unifiedHunks(base, ours))
	for i := range edits {
		edits[i].ours = true
	}
	edits = append(edits, lineEdits(lines, unifiedHunks(base, theirs))...)
	slices.SortStableFunc(edits, func(a, b lineEdit) int { return a.start - b.start })

	merged, clean = []byte{}, true
	done := 0
	for len(edits) > 0 {
		start, end, count := edits[0].start, edits[0].end, 1
		for ; count < len(edits) && edits[count].start <= end; count++ {
			end = max(end, edits[count].end)
		}
		version := func(ours bool) string {
			var text strings.Builder
			at := start
			for _, e := range edits[:count] {
				if e.ours == ours {
					text.WriteString(strings.Join(lines[at:e.start], "") + strings.Join(e.lines, ""))
					at = e.end
				}
			}
			return text.String() + strings.Join(lines[at:end], "")
		}
		text, settled := pick(strings.Join(lines[start:end], ""), version(true), version(false))
		if !settled {
			clean = false
			text = conflictOpening + endLine(text) + "=======\n" + endLine(version(false)) + ">>>>>>> theirs\n"
		}
		merged = append(append(merged, strings.Join(lines[done:start], "")...), text...)
		done, edits = end, edits[count:]
	}
	return append(merged, strings.Join(lines[done:], "")...), clean
}

func endLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
