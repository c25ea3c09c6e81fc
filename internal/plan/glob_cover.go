package plan

import (
	"slices"
	"strings"
)

// In a pattern that is read as a name, these stand for its wildcards. Only a wildcard at least as wide matches one.
const (
	anySegment = "\x01"
	anyText    = "\x00"
)

var asName = strings.NewReplacer("**", anyText, "*", anySegment)

// Covers reports whether every name that fits inner fits outer too, as Matches reads them. In doubt, it reports false.
func Covers(outer, inner string) bool {
	return Matches(outer, strings.ReplaceAll(inner, "*", anyText))
}

// CoversPath is Covers for the patterns of MatchesPath.
func CoversPath(outer, inner string) bool {
	const maxFolderWildcards = 6
	if start, _, _ := strings.Cut(outer, "*"); !strings.HasPrefix(inner, start) {
		return false // most pairs of two long lists end here
	}
	parts := strings.Split("/"+inner, "/**/")
	if outer == inner || len(parts) > maxFolderWildcards {
		return outer == inner
	}
	// A **/ may stand for no folder at all, so both readings must fit.
	readings := parts[:1]
	for _, part := range parts[1:] {
		var longer []string
		for _, start := range readings {
			longer = append(longer, start+"/"+part, start+"/**/"+part)
		}
		readings = longer
	}
	fits := compiled(glob{pattern: outer, forPatterns: true})
	return !slices.ContainsFunc(readings, func(reading string) bool { return !fits.MatchString(asName.Replace(reading[1:])) })
}

// Overlap gives patterns for what fits both lists, and first itself if second covers it. In doubt, it leaves a name out.
func Overlap(first, second []string, covers func(outer, inner string) bool) []string {
	both := []string{}
	for _, a := range first {
		if slices.Contains(second, a) && covers(a, a) || slices.ContainsFunc(second, func(b string) bool { return covers(b, a) }) {
			both = append(both, a)
			continue
		}
		for _, b := range second {
			// The last two join a start and an end, such as docs/** and **/*.md.
			candidates := []string{b, strings.TrimRight(a, "*") + b, strings.TrimRight(b, "*") + a}
			at := slices.IndexFunc(candidates, func(pattern string) bool { return covers(a, pattern) && covers(b, pattern) })
			if at >= 0 {
				both = append(both, candidates[at])
			}
		}
	}
	return both
}
