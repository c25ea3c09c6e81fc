package sanitize

import (
	"sort"
	"strings"
)

// joined is the lines of a block without the markers of the quotes and lists around them.
type joined struct {
	text  string
	lines []span
	// starts holds the position in text of each line.
	starts []int
}

func join(source string, lines []span) joined {
	j := joined{text: lines[0].of(source), lines: lines, starts: make([]int, len(lines))}
	if len(lines) > 1 {
		var text strings.Builder
		for i, line := range lines {
			if i > 0 {
				text.WriteByte('\n')
			}
			j.starts[i] = text.Len()
			text.WriteString(line.of(source))
		}
		j.text = text.String()
	}
	return j
}

// lineOf is the index of the line that holds a position of the text.
func (j *joined) lineOf(at int) int { return sort.SearchInts(j.starts, at+1) - 1 }

// position turns a position of the text into one of the source.
func (j *joined) position(at int) int {
	line := j.lineOf(at)
	return j.lines[line].start + at - j.starts[line]
}

func (j *joined) inSource(start, end int) span { return span{j.position(start), j.position(end)} }
