package plan

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestOverlapMatchesOnlyWhatBothDo(t *testing.T) {
	words := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 4), func(parts []string) string { return strings.Join(parts, "") })
	}
	patterns, names := words("a", "b", "/", "*", "**", "**/"), rapid.SliceOfN(words("a", "b", "/", "a/"), 30, 30)
	rapid.Check(t, func(t *rapid.T) {
		first, second := []string{patterns.Draw(t, "first")}, []string{patterns.Draw(t, "second")}
		for _, name := range names.Draw(t, "names") {
			if MatchesPath(Overlap(first, second, CoversPath), name) && (!MatchesPath(first, name) || !MatchesPath(second, name)) {
				t.Fatalf("the path %s fits only the overlap", name)
			}
			if MatchesAny(Overlap(first, second, Covers), name) && (!MatchesAny(first, name) || !MatchesAny(second, name)) {
				t.Fatalf("the name %s fits only the overlap", name)
			}
		}
	})
	if both := Overlap([]string{"docs/**", "a.go"}, []string{"**/*.md"}, CoversPath); !slices.Equal(both, []string{"docs/**/*.md"}) {
		t.Errorf("got %q", both)
	}
}
