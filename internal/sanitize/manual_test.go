package sanitize_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

var (
	manualRule    = regexp.MustCompile("(?m)^### `([a-z-]+)`$")
	manualExample = regexp.MustCompile("(?s)```diff\n(.*?)```\n")
	standIns      = strings.NewReplacer("⟨U+200B⟩", "\u200b", "⟨U+E0041⟩", "\U000E0041", "⟨token⟩", runToken)
)

func side(example, sign string) string {
	var lines []string
	for line := range strings.Lines(example) {
		if rest, ok := strings.CutPrefix(line, sign); ok {
			lines = append(lines, strings.TrimPrefix(rest, " "))
		}
	}
	return standIns.Replace(strings.TrimSuffix(strings.Join(lines, ""), "\n"))
}

func TestTheManualShowsEachRuleAtWork(t *testing.T) {
	page, err := os.ReadFile("../../docs/text.md")
	if err != nil {
		t.Fatal(err)
	}
	manual := sanitize.Rules{
		Domains: []string{"docs.example.com"}, Mentions: []string{"mira"}, MaxMentions: 50, MaxClosing: 1, Commands: []string{"lgtm"},
		MayReference: func(repo string) bool { return repo == "" }, Secrets: rules.Secrets,
	}
	shown := map[string]bool{}
	sections := manualRule.Split(string(page), -1)[1:]
	for i, heading := range manualRule.FindAllStringSubmatch(string(page), -1) {
		rule, clean := heading[1], manual.Markdown
		switch rule {
		case sanitize.RuleLineBreak:
			clean = manual.Title
		case sanitize.RuleSkipCI:
			clean = manual.CommitMessage
		}
		for _, example := range manualExample.FindAllStringSubmatch(sections[i], -1) {
			got, changes := clean(side(example[1], "-"))
			shown[rule] = true
			if got != side(example[1], "+") || !hasRule(changes, rule) {
				t.Errorf("under %s,\n%sgives %q by %v", rule, example[1], got, changes)
			}
		}
	}
	for _, rule := range []string{
		sanitize.RuleSecret, sanitize.RuleMarker, sanitize.RuleHidden, sanitize.RuleMention, sanitize.RuleLink, sanitize.RuleImage,
		sanitize.RuleReference,
		sanitize.RuleClosing, sanitize.RuleCommand, sanitize.RuleHTML, sanitize.RuleUnclosed, sanitize.RuleAmbiguous,
		sanitize.RuleLineBreak,
		sanitize.RuleSkipCI,
	} {
		if !shown[rule] {
			t.Errorf("the manual has no example of %s", rule)
		}
	}
}
