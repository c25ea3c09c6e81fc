package plan

import (
	"slices"
	"strings"
	"unicode"
)

// Without lists the labels or logins among names that others lacks.
func Without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return HasName(others, name) })
}

// Among lists the labels or logins among names that others has too.
func Among(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !HasName(others, name) })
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
