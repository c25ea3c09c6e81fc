package sanitize_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

func TestCommitMessageIsPlainText(t *testing.T) {
	for _, message := range []string{
		"Return Vec<String> from `parse\n\n<!-- why --> See https://other.example/a and @types/node.\n/usr/bin & [](x)",
		"Bump a\n\nFixes #1\n\nSigned-off-by: x[bot] <1+x[bot]@users.noreply.github.com>",
		"Skip CI setup in [ci] when [skip] is given\n\n    skip-checks: false\n\n👩\u200d💻",
	} {
		if got, changes := rules.CommitMessage(message); got != message || changes != nil {
			t.Errorf("%q became %q by %v", message, got, changes)
		}
	}
}

func TestCommitMessageIsMended(t *testing.T) {
	closesNothing := rules
	closesNothing.MaxClosing = 0
	for _, c := range []struct{ rule, given, want string }{
		{"secret", "Use run-to\u200bken-0123456789abcdef", "Use ***REDACTED***"},
		{"hidden", "Ti\u202edy\n\n    co\U000E0041de", "Tidy\n\n    code"},
		{"marker", "Tidy\n\nSafe-Outputs-Key: v1.ab.cd\nAcked-by: Mira", "Tidy\n\nAcked-by: Mira"},
		{"skip-ci", "[skip ci] a [CI SKIP] b [no ci] [skip actions][actions skip] [skip-ci] ***NO_CI***", "a b"},
		{"skip-ci", "Tidy\n\n\nskip-checks:true\nSkip-Checks: true", "Tidy"},
		{"skip-ci", "a [sk[skip ci]ip ci] [skip\u200b ci]", "a…"},
		{"closing-keyword", "Fixes #470\n\n    closes: a/b#2, `fixed GH-3`", "Refs #470\n\n    refs: a/b#2, `refs GH-3`"},
		{"closing-keyword", "It resolves\nhttps://github.com/a/b/issues/4, fix [no ci] #aw_x",
			"It refs\nhttps://github.com/a/b/issues/4, refs #aw_x"},
	} {
		if got, changes := closesNothing.CommitMessage(c.given); got != c.want || !hasRule(changes, c.rule) {
			t.Errorf("%q\n got %q by %v\nwant %q by %s", c.given, got, changes, c.want, c.rule)
		}
	}
}

func TestCommitMessageClosesOnlyWhatTheRulesAllow(t *testing.T) {
	pieces := []string{
		"fix", "Closes", "es", " ", "\n", ":", "#1", "#2", "a/b#3", "[skip ci]", "[skip", " ci]",
		"\u200b", "<!-- gh-aw-a -->", "`", "skip-checks: true",
	}
	strict := sanitize.Rules{MaxClosing: 1, MayReference: func(repo string) bool { return repo == "" }}
	rapid.Check(t, func(t *rapid.T) {
		once, _ := strict.CommitMessage(strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""))
		twice, _ := strict.CommitMessage(once)
		closed := sanitize.ClosedBy("acme/app", "", []string{once})
		if twice != once || len(closed) > 1 || slices.Contains(closed, "a/b#3") || strings.Contains(once, "[skip ci]") {
			t.Fatalf("%q closes %v, and is %q when cleaned again", once, closed, twice)
		}
	})
}
