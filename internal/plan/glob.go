package plan

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// Every pattern in a policy is in one dialect, which is gh-aw's: only * is special, so brackets, braces and ? stand for themselves.

// Matches reports whether a name, such as a label's or a repository's, fits a pattern in which * stands for any text. Case is ignored.
func Matches(pattern, name string) bool {
	// An accent may be saved as part of its letter, or as a character of its own.
	pattern, name = norm.NFC.String(pattern), norm.NFC.String(name)
	if !strings.Contains(pattern, "*") {
		return strings.EqualFold(pattern, name)
	}
	return compiled(glob{pattern: pattern, forNames: true}).MatchString(name)
}

// MatchesAny reports whether name fits one of the patterns.
func MatchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Matches(pattern, name) })
}

// MatchesPath reports whether a file's path or a branch fits one of the patterns. There * stops at a slash, ** doesn't,
// and **/ may stand for no folder at all. Case counts.
func MatchesPath(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return compiled(glob{pattern: norm.NFC.String(pattern)}).MatchString(norm.NFC.String(path))
	})
}

type glob struct {
	pattern  string
	forNames bool
	// forPatterns is for matching a pattern of paths, whose ** no single * may stand for.
	forPatterns bool
}

var (
	globs         sync.Map
	pathWildcards = strings.NewReplacer(`/\*\*/`, `/(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`)
)

func compiled(g glob) *regexp.Regexp {
	if known, _ := globs.Load(g); known != nil {
		expression, _ := known.(*regexp.Regexp)
		return expression
	}
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(g.pattern, "\ufffd"))
	// The slash in front lets a leading **/ be read like any other.
	text := pathWildcards.Replace("/" + quoted)[1:]
	if g.forNames {
		text = "(?i)" + strings.ReplaceAll(quoted, `\*`, ".*")
	}
	if g.forPatterns {
		text = strings.ReplaceAll(text, `[^/]*`, `[^/\x00]*`)
	}
	expression := regexp.MustCompile("(?s)^" + text + "$")
	globs.Store(g, expression)
	return expression
}
