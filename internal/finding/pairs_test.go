package finding

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// matchAt reports whether a second run's finding on a line of code is taken for the first's.
func matchAt(code string, number int, first, second string) bool {
	diff := ParseDiff(fmt.Sprintf("@@ -0,0 +1,%d @@\n+%s", strings.Count(code, "\n")+1, strings.ReplaceAll(code, "\n", "\n+")))
	line := Lines{Start: number, End: number}
	posted := Read(first + "\n\n" + Finding{Lines: line, Text: first}.Marker(diff))
	return Match([]Finding{{Lines: line, Text: second}}, []Posted{posted}, diff)[0] == 0
}

func same(code, first, second string) bool { return matchAt(code, 1, first, second) }

// score counts pairs. Two texts that are the very same are no rewording, and don't count.
type score struct{ caught, rewordings, wrong, different int }

// add counts the pairs on one line, whose findings each come in several wordings.
func (s *score) add(t *testing.T, code string, line int, findings [][]string) {
	for i, wordings := range findings {
		for k, one := range wordings {
			for _, other := range slices.DeleteFunc(slices.Clone(wordings[k+1:]), func(other string) bool { return other == one }) {
				s.rewordings++
				if matchAt(code, line, one, other) {
					s.caught++
				}
			}
			for _, other := range slices.Concat(findings[i+1:]...) {
				s.different++
				if matchAt(code, line, one, other) {
					s.wrong++
					t.Logf("wrong match: %q and %q", one, other)
				}
			}
		}
	}
}

// TestLabelledPairs holds the figures that docs/findings.md reports. Run it with -v to see them.
func TestLabelledPairs(t *testing.T) {
	for name, want := range map[string]score{
		"reviews_tuning":    {caught: 2276},
		"reviews_held_out":  {caught: 573},
		"reworded_tuning":   {caught: 71},
		"reworded_held_out": {caught: 1},
	} {
		t.Run(name, func(t *testing.T) {
			content, err := os.ReadFile("testdata/" + name + ".yml")
			if err != nil {
				t.Fatal(err)
			}
			var files []struct {
				Code     string
				Findings [][]string
				Lines    map[int][][]string
			}
			if err := yaml.Unmarshal(content, &files); err != nil {
				t.Fatal(err)
			}
			var s score
			for _, file := range files {
				s.add(t, file.Code, 1, file.Findings)
				for line, findings := range file.Lines {
					s.add(t, file.Code, line, findings)
				}
			}
			t.Logf("%d of %d rewordings caught, %d of %d different findings matched", s.caught, s.rewordings, s.wrong, s.different)
			if s.caught < want.caught || s.wrong > want.wrong {
				t.Errorf("want at least %d caught and at most %d wrong", want.caught, want.wrong)
			}
		})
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

func TestLooseRewordingKeepsAThreadFromBeingTakenForFixed(t *testing.T) {
	const (
		first = "The sleep ignores `ctx`, so cancellation has to wait for it."
		loose = "On shutdown the worker keeps blocking in this sleep, though it is cancelled and others wait."
	)
	posted := Posted{Finding: Finding{Text: first}}
	mayRepeat := func(text string) bool { return NewComparer().MayRepeat(posted, Finding{Text: text}, ParseDiff("")) }
	if same("wait()", first, loose) || !mayRepeat(loose) {
		t.Error("a loose rewording must be posted, and must keep the earlier thread open")
	}
	if mayRepeat("A fixed delay makes all clients retry in lockstep.") {
		t.Error("another finding keeps the earlier thread open")
	}
}
