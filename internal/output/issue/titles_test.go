package issue

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// edits is the distance by its definition.
func edits(a, b []rune, known map[[2]int]int) int {
	if len(a) == 0 || len(b) == 0 {
		return len(a) + len(b)
	}
	key := [2]int{len(a), len(b)}
	if _, done := known[key]; !done {
		change := edits(a[1:], b[1:], known)
		if a[0] != b[0] {
			change++
		}
		known[key] = min(change, edits(a[1:], b, known)+1, edits(a, b[1:], known)+1)
	}
	return known[key]
}

func TestShortcutsAgreeWithTheEditDistance(t *testing.T) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	titles := rapid.StringOfN(rapid.SampledFrom([]rune("abcé ")), 0, 14, -1)
	rapid.Check(t, func(t *rapid.T) {
		a, b := plain(titles.Draw(t, "a")), plain(titles.Draw(t, "b"))
		distance := edits(a.chars, b.chars, map[[2]int]int{})
		for limit := range 16 {
			if got := a.within(limit, b); got != (distance <= limit) {
				t.Fatalf("within(%d) is %v at a distance of %d", limit, got, distance)
			}
		}
	})
}
