package finding

import "github.com/safeoutputs/safe-outputs/internal/plan"

// anchor identifies the code that a finding is on, so that it is found again after a push.
type anchor struct {
	// code is the hash of all span lines, and last that of the last one. They are empty if the diff didn't show the lines.
	code, last string
	span       int
	// above and below are the hashes of the neighbouring lines, where the hunk has any.
	above, below string
	// twinned is set if the diff showed the same code elsewhere too.
	twinned bool
	old     bool
	// base is the line's number in the base branch, for a line that the diff didn't show. It is 0 for a whole file.
	base int
}

func shortHash(parts ...string) string { return plan.Hash(parts...)[:12] }

func (d *Diff) anchor(lines Lines) anchor {
	if !d.Shows(lines) {
		return anchor{old: lines.Old, base: d.baseLine(lines)}
	}
	side := d.side(lines.Old)
	last, _ := search(side, lines.End)
	a := anchorAt(side, last, lines.End-lines.Start+1)
	a.old = lines.Old
	return a
}

// anchorAt is the anchor of the span lines that end at the index last.
func anchorAt(side []diffLine, last, span int) anchor {
	first := last - span + 1
	hashes := make([]string, span)
	for i := range hashes {
		hashes[i] = side[first+i].hash
	}
	a := anchor{code: shortHash(hashes...), last: side[last].hash, span: span}
	if first > 0 && side[first-1].hunk == side[first].hunk {
		a.above = side[first-1].hash
	}
	if last+1 < len(side) && side[last+1].hunk == side[last].hunk {
		a.below = side[last+1].hash
	}
	return a
}

// sharedNeighbours counts the lines around the code that are the same for both. A blank line proves nothing.
func (a anchor) sharedNeighbours(other anchor) int {
	shared := 0
	for _, pair := range [][2]string{{a.above, other.above}, {a.below, other.below}} {
		if pair[0] == pair[1] && pair[0] != "" && pair[0] != shortHash("") {
			shared++
		}
	}
	return shared
}

// occurrence is a place where a diff shows an anchor's code.
type occurrence struct {
	Lines
	sharedNeighbours int
}

func (d *Diff) occurrences(a anchor) []occurrence {
	var found []occurrence
	side := d.side(a.old)
	for last, line := range side {
		if line.hash != a.last || last+1 < a.span {
			continue
		}
		if here := anchorAt(side, last, a.span); here.code == a.code {
			found = append(found, occurrence{Lines{line.number - a.span + 1, line.number, a.old}, a.sharedNeighbours(here)})
		}
	}
	return found
}

// follow gives the lines that an anchor's code has moved to. It gives none if they can't be told from another copy.
func (d *Diff) follow(a anchor) Lines {
	found := d.occurrences(a)
	if len(found) == 1 && !a.twinned {
		return found[0].Lines
	}
	// The code has copies, and the one that is left may be one of those. Only both of its neighbours tell.
	var lines Lines
	for _, candidate := range found {
		if candidate.sharedNeighbours < 2 {
			continue
		}
		if lines.End > 0 {
			return Lines{}
		}
		lines = candidate.Lines
	}
	return lines
}
