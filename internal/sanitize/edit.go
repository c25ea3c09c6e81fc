package sanitize

import (
	"cmp"
	"slices"
	"strings"
)

// span is a range of bytes.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

// edit replaces a span of the source. One without a rule is part of another, and isn't counted.
type edit struct {
	span
	text, rule, detail string
}

const (
	maxDetails      = 5
	maxDetailLength = 80
)

// changeLog sums up edits by rule, in order of first use.
type changeLog struct {
	counted []Change
	details map[string][]string
}

func (l *changeLog) note(rule string, count int, detail string) {
	if rule == "" || count == 0 {
		return
	}
	at := slices.IndexFunc(l.counted, func(change Change) bool { return change.Rule == rule })
	if at < 0 {
		at, l.counted = len(l.counted), append(l.counted, Change{Rule: rule})
	}
	l.counted[at].Count += count
	if known := l.details[rule]; detail != "" && len(detail) <= maxDetailLength && len(known) < maxDetails &&
		!slices.Contains(known, detail) {
		if l.details == nil {
			l.details = map[string][]string{}
		}
		l.details[rule] = append(known, detail)
	}
}

func (l *changeLog) changes() []Change {
	for i, change := range l.counted {
		l.counted[i].Detail = strings.Join(l.details[change.Rule], ", ")
	}
	return l.counted
}

// apply makes the edits. Of two that overlap, the later is left for the next reading to find again.
func (l *changeLog) apply(source string, edits []edit) string {
	if len(edits) == 0 {
		return source
	}
	slices.SortFunc(edits, func(a, b edit) int {
		return cmp.Or(a.start-b.start, b.end-a.end, strings.Compare(a.text, b.text), strings.Compare(a.rule, b.rule))
	})
	text := make([]byte, 0, len(source)+len(source)/8)
	done := 0
	for _, e := range edits {
		if e.start < done {
			continue
		}
		text = append(text, source[done:e.start]...)
		// A new code span must not run into a backtick or a backslash.
		if strings.HasPrefix(e.text, "`") && len(text) > 0 && isOneOf(text[len(text)-1], "`\\") {
			text = append(text, ' ')
		}
		text = append(text, e.text...)
		done = e.end
		if strings.HasSuffix(e.text, "`") && byteAt(source, done) == '`' {
			text = append(text, ' ')
		}
		l.note(e.rule, 1, e.detail)
	}
	return string(append(text, source[done:]...))
}
