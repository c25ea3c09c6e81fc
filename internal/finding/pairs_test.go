package finding

import (
	"os"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"
)

// same reports whether a second run's finding on a line of code is taken for the first's.
func same(code, first, second string) bool {
	diff, line := ParseDiff("@@ -0,0 +1 @@\n+"+code), Lines{Start: 1, End: 1}
	posted := Read(first + "\n\n" + Finding{Lines: line, Text: first}.Marker(diff))
	return Match([]Finding{{Lines: line, Text: second}}, []Posted{posted}, diff)[0] == 0
}

// score counts pairs. Two texts that are the very same are no rewording, and don't count.
type score struct{ caught, rewordings, wrong, different int }

func scorePairs(t *testing.T, name string) (s score) {
	content, err := os.ReadFile("testdata/" + name + ".yml")
	if err != nil {
		t.Fatal(err)
	}
	var lines []struct {
		Code     string
		Findings [][]string
	}
	if err := yaml.Unmarshal(content, &lines); err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		for i, wordings := range line.Findings {
			for k, one := range wordings {
				for _, other := range slices.DeleteFunc(slices.Clone(wordings[k+1:]), func(other string) bool { return other == one }) {
					s.rewordings++
					if same(line.Code, one, other) {
						s.caught++
					}
				}
				for _, other := range slices.Concat(line.Findings[i+1:]...) {
					s.different++
					if same(line.Code, one, other) {
						s.wrong++
						t.Logf("wrong match: %q and %q", one, other)
					}
				}
			}
		}
	}
	return s
}

// TestLabelledPairs holds the figures that docs/findings.md reports. Run it with -v to see them.
func TestLabelledPairs(t *testing.T) {
	for _, half := range []struct {
		name                   string
		leastCaught, mostWrong int
	}{{"reviews_tuning", 575, 0}, {"reworded_tuning", 104, 0}} {
		s := scorePairs(t, half.name)
		t.Logf("%s: %d of %d rewordings caught, %d of %d different findings matched", half.name, s.caught, s.rewordings, s.wrong, s.different)
		if s.caught < half.leastCaught || s.wrong > half.mostWrong {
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
