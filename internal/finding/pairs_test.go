package finding

import (
	"os"
	"testing"

	"go.yaml.in/yaml/v3"
)

// same reports whether a second run's finding on a line of code is taken for the first's.
func same(code, first, second string) bool {
	diff, line := ParseDiff("@@ -0,0 +1 @@\n+"+code), Lines{Start: 1, End: 1}
	posted := Read(first + "\n\n" + Finding{Lines: line, Text: first}.Marker(diff))
	return Match([]Finding{{Lines: line, Text: second}}, []Posted{posted}, diff)[0] == 0
}

// TestLabelledPairs holds the figures that docs/reviews.md reports. Run it with -v to see them.
func TestLabelledPairs(t *testing.T) {
	for _, half := range []struct {
		name                   string
		leastCaught, mostWrong int
	}{{"tuning", 96, 0}, {"held_out", 83, 1}} {
		content, err := os.ReadFile("testdata/" + half.name + ".yml")
		if err != nil {
			t.Fatal(err)
		}
		var lines []struct {
			Code     string
			Findings [2][2]string
		}
		if err := yaml.Unmarshal(content, &lines); err != nil {
			t.Fatal(err)
		}
		var caught, wrong int
		for _, line := range lines {
			for _, wordings := range line.Findings {
				if same(line.Code, wordings[0], wordings[1]) {
					caught++
				}
			}
			for _, one := range line.Findings[0] {
				for _, other := range line.Findings[1] {
					if same(line.Code, one, other) {
						wrong++
						t.Logf("wrong match: %q and %q", one, other)
					}
				}
			}
		}
		t.Logf("%s: %d of %d rewordings caught, %d of %d different findings matched", half.name, caught, 2*len(lines), wrong, 4*len(lines))
		if caught < half.leastCaught || wrong > half.mostWrong {
			t.Errorf("%s: want at least %d caught and at most %d wrong", half.name, half.leastCaught, half.mostWrong)
		}
	}
}

func TestTerseFindingsStayApart(t *testing.T) {
	for _, pair := range [][2]string{
		{"Missing nil check.", "Missing bounds check."},
		{"Missing error check.", "Missing test."},
		{"Add a test for empty input.", "Add a test for Unicode input."},
		{"This can panic if the map is nil.", "Panics when the index is out of range."},
		{"`ctx` is unused.", "Unused parameter `opts`."},
		{"The limit should be 10.", "The limit should be 100."},
		{"This leaks the token in the log.", "Goroutine leak."},
		{"This should be exported.", "This should not be exported."},
		{"The result of the lookup may be nil.", "Passing nil as the logger silences all warnings."},
		{"The result of `lookupUser` is never checked, so a missing record silently corrupts the audit trail.",
			"The result of `lookupTeam` is never checked, so a missing record silently corrupts the audit trail."},
		{"Rename this.", "Document this."},
		{"👍", "👎"},
	} {
		if same("func load(ctx context.Context, opts Options) error {", pair[0], pair[1]) {
			t.Errorf("%q is taken for %q", pair[1], pair[0])
		}
	}
}

func TestLightRewordingsMatch(t *testing.T) {
	for _, pair := range [][2]string{
		{"The error from `Close` is ignored.", "The error from `Close` is discarded."},
		{"Possible nil dereference: `opts.Log` may be nil here.", "Potential nil pointer dereference, since `opts.Log` can be nil."},
		{"The context is not forwarded to the query, so a cancelled request keeps a database connection busy until it finishes.",
			"The context is not propagated to the query, so a cancelled request keeps a database connection occupied until it finishes."},
	} {
		if !same("func load(ctx context.Context, opts Options) error {", pair[0], pair[1]) {
			t.Errorf("%q is not taken for %q", pair[1], pair[0])
		}
	}
}
