package plan

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Without lists the labels or logins among names that others lacks.
func Without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return HasName(others, name) })
}

// Among lists the labels or logins among names that others has too.
func Among(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !HasName(others, name) })
}

// Matches reports whether name fits a pattern in which * stands for any text. Case is ignored.
func Matches(pattern, name string) bool {
	// An accent may be saved as part of its letter, or as a character of its own.
	pattern, name = norm.NFC.String(pattern), norm.NFC.String(name)
	parts := strings.Split(Folded(pattern), "*")
	rest, ok := strings.CutPrefix(Folded(name), parts[0])
	if !ok || len(parts) == 1 {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}

// Folded is the same for names that strings.EqualFold takes for equal, by which a name is then looked up.
// Lower case is not: it leaves ſ apart from s.
func Folded(name string) string {
	return strings.Map(func(char rune) rune {
		least := char
		for other := unicode.SimpleFold(char); other != char; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		return least
	}, name)
}

// MatchesAny reports whether name fits one of the patterns.
func MatchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Matches(pattern, name) })
}
