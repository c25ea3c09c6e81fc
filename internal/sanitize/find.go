package sanitize

import (
	"regexp"
	"slices"
	"strings"
)

// FindInProse locates the matches of pattern that can be replaced by a reference or a URL without waking anything:
// those in prose that no mention, tag, URL or code span runs into, and those that are the whole destination of a link.
func FindInProse(source string, pattern *regexp.Regexp) [][]int {
	matches := pattern.FindAllStringIndex(source, -1)
	if len(matches) == 0 {
		return nil
	}
	d := cleanedDocument(source).read()
	return slices.DeleteFunc(matches, func(at []int) bool { return !d.replaceable(span{at[0], at[1]}) })
}

// maxWord bounds how far the word around a match is followed.
const maxWord = 256

func (d *document) replaceable(match span) bool {
	is := func(at int, r role) bool { return at >= 0 && at < len(d.roles) && d.roles[at] == r }
	if is(match.start, roleDestination) {
		return !is(match.start-1, roleDestination) && is(match.end-1, roleDestination) && !is(match.end, roleDestination)
	}
	if !is(match.start, roleProse) || !is(match.end-1, roleProse) {
		return false
	}
	before := d.source[max(match.start-maxWord, 0):match.start]
	start := skipWordBack(before, len(before), "_./:+-\\")
	word := before[start:]
	if len(word) == maxWord || isOneOf(byteAt(before, start-1), "@<&;") || strings.HasPrefix(word, "/") ||
		strings.Contains(word, "//") || strings.Contains(word, "www.") || strings.Contains(word, `\`) {
		return false
	}
	// A URL would take in the rest of the word, and with it the start of any markup there.
	after := d.source[match.end:min(match.end+maxWord, len(d.source))]
	after = after[:until(after, 0, "<"+whitespace)]
	return len(after) < maxWord && !strings.ContainsAny(after, "`[\\")
}

// Separator ends any list or quote above it, and shows nothing.
const Separator = "<!-- -->"

// NeedsSeparator reports whether cleaned Markdown would read differently under a list, or with its start trimmed.
func NeedsSeparator(cleaned string) bool {
	text := strings.TrimLeft(cleaned, whitespace)
	return text != "" && isOneOf(byteAt(cleaned, len(cleaned)-len(text)-1), blanks)
}
