package plan_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func TestPathPatterns(t *testing.T) {
	for _, c := range []struct{ pattern, fits, misses string }{
		{"docs/**.md", "docs/api/a.md", "docs/a.txt"},
		{"docs/*.md", "docs/a.md", "docs/api/a.md"},
		{"docs/**/*.md", "docs/a.md", "docs.md"},
		{"**/go.mod", "go.mod", "ergo.mod"},
		{"a**/b", "a/x/b", "ab"},
		{"app/[id]/**", "app/[id]/page.tsx", "app/d/page.tsx"},
		{"{a,b}?", "{a,b}?", "a1"},
		{`a\*`, `a\b`, "a*"},
		{"src/**", "src/new\nline", "SRC/a"},
	} {
		if patterns := []string{c.pattern}; !plan.MatchesPath(patterns, c.fits) || plan.MatchesPath(patterns, c.misses) {
			t.Errorf("%q must match %q, and not %q", c.pattern, c.fits, c.misses)
		}
	}
}

func TestOnlyTheStarIsSpecial(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune(`ab/\.[]{}()?+^$|,` + "\n")))
	rapid.Check(t, func(t *rapid.T) {
		head, middle, tail := text.Draw(t, "head"), text.Draw(t, "middle"), text.Draw(t, "tail")
		pattern, name := head+"*"+tail, head+middle+tail
		if !plan.Matches(pattern, strings.ToUpper(name)) || plan.MatchesPath([]string{pattern}, name) == strings.Contains(middle, "/") {
			t.Fatalf("%q against %q", pattern, name)
		}
	})
}
