package finding

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Lines are some lines of a file, from Start to End. The zero Lines stand for none.
type Lines struct {
	Start, End int
	// Old is set for lines of the text that the pull request replaces.
	Old bool
}

func (l Lines) overlaps(other Lines) bool {
	return l.End > 0 && l.Old == other.Old && l.Start <= other.End && other.Start <= l.End
}

// Diff is what a pull request shows of one file. A nil Diff is one that isn't known.
type Diff struct{ before, after []diffLine }

// diffLine is a line on one side of a diff.
type diffLine struct {
	number, hunk int
	// text has no indentation, which changes when code is wrapped in a block.
	text, hash string
}

var hunkHeader = regexp.MustCompile(`^@@ -(\d+)(?:,\d+)? \+(\d+)`)

// ParseDiff reads the hunks that GitHub gives for a file. Without any, it is the diff of an unchanged file.
func ParseDiff(patch string) *Diff {
	d := &Diff{}
	var hunk, before, after int
	for line := range strings.Lines(patch) {
		if header := hunkHeader.FindStringSubmatch(line); header != nil {
			hunk++
			before, _ = strconv.Atoi(header[1])
			after, _ = strconv.Atoi(header[2])
			continue
		}
		text := strings.TrimSpace(line[1:])
		hash := shortHash(text)
		if line[0] == ' ' || line[0] == '-' {
			d.before = append(d.before, diffLine{before, hunk, text, hash})
			before++
		}
		if line[0] == ' ' || line[0] == '+' {
			d.after = append(d.after, diffLine{after, hunk, text, hash})
			after++
		}
	}
	return d
}

func (d *Diff) side(old bool) []diffLine {
	switch {
	case d == nil:
		return nil
	case old:
		return d.before
	}
	return d.after
}

// search gives the index of the first line that has this number or a higher one.
func search(side []diffLine, number int) (int, bool) {
	return slices.BinarySearchFunc(side, number, func(line diffLine, number int) int { return cmp.Compare(line.number, number) })
}

// Shows reports whether one hunk holds all of the lines, as GitHub demands of an inline comment.
func (d *Diff) Shows(lines Lines) bool {
	side := d.side(lines.Old)
	first, hasFirst := search(side, lines.Start)
	last, hasLast := search(side, lines.End)
	return hasFirst && hasLast && first <= last && side[first].hunk == side[last].hunk
}

// code is as much of the lines as the diff shows.
func (d *Diff) code(lines Lines) string {
	side := d.side(lines.Old)
	var code strings.Builder
	for i, _ := search(side, lines.Start); i < len(side) && side[i].number <= lines.End; i++ {
		code.WriteString(side[i].text + "\n")
	}
	return code.String()
}

// baseLine gives the number that a line outside the hunks has in the base branch, which no push changes.
func (d *Diff) baseLine(lines Lines) int {
	after := d.side(false)
	next, _ := search(after, lines.End)
	if lines.Old || next == 0 {
		return lines.End
	}
	above := after[next-1]
	end, _ := slices.BinarySearchFunc(d.before, above.hunk+1, func(line diffLine, hunk int) int { return cmp.Compare(line.hunk, hunk) })
	if end == 0 {
		return lines.End - above.number
	}
	return lines.End - above.number + d.before[end-1].number
}
