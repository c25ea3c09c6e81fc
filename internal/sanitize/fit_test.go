package sanitize_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

const notice = "\n\n*Cut to fit GitHub's size limit.*"

func TestFitClosesWhatItCuts(t *testing.T) {
	long := strings.Repeat("😀", 400)
	for _, c := range []struct {
		given string
		room  int
		want  string
	}{
		{"´´´\n" + long + "\n´´´", 4 + 2*300 + 4, "´´´\n" + long[:4*300] + "\n´´´"},
		{"<details>\n\none two\n" + long + "\n\n</details>", 60, "<details>\n\none two\n\n</details>"},
		{"´a @b c" + long + "´", 20, "\\´a ´@b´"},
		{"Look:\n´´´suggestion\none\n" + long + "\n´´´", 60, "Look:"},
	} {
		limit := c.room + len(notice)
		got, cut := rules.Fit(ticks(c.given), limit)
		if got != ticks(c.want)+notice || !cut || sanitize.Length(got) > limit {
			t.Errorf("got %q\nwant %q", got, ticks(c.want)+notice)
		}
	}
}

func TestFitTitleLeavesNoMentionBare(t *testing.T) {
	if got, cut := rules.FitTitle("Ask `@someone` about it", 12); got != "Ask '`@som`…" || !cut {
		t.Errorf("got %q", got)
	}
}

func TestFindInProse(t *testing.T) {
	for text, want := range map[string]int{
		"#aw_a, (#aw_b) **#aw_c** #aw_d/#aw_e <td>#aw_f</td>":                  6,
		"![x](#aw_a) [#aw_b](#aw_c) <img src=\"#aw_d\"> [r]\n\n[r]: #aw_e":     5,
		"´#aw_a´\n\n    #aw_b\n´´´#aw_c\n#aw_d\n´´´":                           0,
		"[x](https://github.com/#aw_a) https://github.com#aw_b [x](#aw_c.png)": 0,
		"@#aw_a @login-a#aw_b &#aw_c; <#aw_d &#64;#aw_e //#aw_f #aw_g´a @b´":   0,
	} {
		if got := sanitize.FindInProse(ticks(text), regexp.MustCompile(`#aw_\w`)); len(got) != want {
			t.Errorf("%q has %v", text, got)
		}
	}
}

func TestSuggestions(t *testing.T) {
	text := ticks("´´´suggestion\n  a\n´´´\n> ~~~ suggestion\n> b\n\n´´´´md\n´´´suggestion\nquoted\n´´´\n´´´´\n´´´suggestion\n´´´")
	if got := sanitize.Suggestions(text); !slices.Equal(got, []string{"  a\n", "b\n", ""}) {
		t.Errorf("got %q", got)
	}
	if got := sanitize.Suggestions("A suggestion: `suggestion`"); got != nil {
		t.Errorf("a code span gave %q", got)
	}
}

func TestUnquoteClosingLeavesCodeBlocksAlone(t *testing.T) {
	given, want := ticks("´Fixes #1´\n´´´\n´Fixes #2´\n´´´"), ticks("Fixes #1\n´´´\n´Fixes #2´\n´´´")
	if got := sanitize.UnquoteClosing(given); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
