package sanitize

import (
	"iter"
	"slices"
	"strings"
)

// We put each marker on a line of its own, flush left and outside code. Anywhere else, such as in a quote, it is a copy.

// isHiddenLine reports whether a line is one comment, or one link definition that leads nowhere.
func isHiddenLine(line string) bool {
	if strings.HasPrefix(line, commentStart) {
		return strings.HasSuffix(line, "-->") && commentEnd(line, 0) == len(line)
	}
	return strings.HasPrefix(line, "[") && strings.Contains(line, `]: # "`) && strings.HasSuffix(line, `"`)
}

// LastHiddenLines yields, from the end, the hidden lines that nothing visible follows.
func LastHiddenLines(markdown string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := strings.TrimRight(markdown, whitespace); rest != ""; {
			start := strings.LastIndexAny(rest, "\r\n") + 1
			if !isHiddenLine(rest[start:]) || !yield(rest[start:]) {
				return
			}
			rest = strings.TrimRight(rest[:start], whitespace)
		}
	}
}

// HiddenLines yields the hidden lines of a text that others may have added to. The last ones come first, and may come again.
// They count even after a fence that was left open, and a caller who stops among them is spared a reading of the whole.
func HiddenLines(markdown string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range LastHiddenLines(markdown) {
			if !yield(line) {
				return
			}
		}
		roles, at := readForeign(markdown).roles, 0
		for line := range strings.Lines(markdown) {
			bare := strings.TrimRight(line, whitespace)
			if roles[at] != roleCode && isHiddenLine(bare) && !yield(bare) {
				return
			}
			at += len(line)
		}
	}
}

// WithoutHiddenLines is a header or a footer of ours as a reader sees it.
func WithoutHiddenLines(markdown string) string {
	hidden := slices.Collect(HiddenLines(markdown))
	var shown strings.Builder
	for line := range strings.Lines(markdown) {
		if !slices.Contains(hidden, strings.TrimRight(line, whitespace)) {
			shown.WriteString(line)
		}
	}
	return strings.Trim(shown.String(), "\n")
}

// HasHiddenLine reports whether one of the HiddenLines starts with prefix.
func HasHiddenLine(markdown, prefix string) bool {
	if !strings.Contains(markdown, prefix) {
		return false
	}
	for line := range HiddenLines(markdown) {
		if strings.HasPrefix(line, prefix) {
			return true
		}
	}
	return false
}
