package policy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

func TestLooseDefaultsApplyOnlyToGhAwPoliciesThatLeaveTheKeyOut(t *testing.T) {
	table := ghaw.Defaults
	t.Cleanup(func() { ghaw.Defaults = table })
	ghaw.Defaults = []ghaw.Default{
		{Type: ghaw.TopLevel, Key: "max-bot-mentions", Value: "77"},
		{Type: ghaw.EveryType, Key: "target", Value: `"*"`},
		{Type: "add-comment", Key: "max", Value: "9"},
		{Type: "add-labels", Key: "max", Value: "9"},
	}
	const loose = `77 * 9 [max-bot-mentions: 77 add-comment.target: "*" add-comment.max: 9]`
	const strict = "10 triggering 1 []"
	for _, c := range []struct{ name, text, want string }{
		{"p.md", "---\nsafe-outputs:\n  add-comment:\n---\n", loose},
		{"p.json", `{"add_comment": {}}`, loose},
		{policy.CompiledVariable, `{"add_comment": {}}`, loose},
		{"p.lock.yml", "jobs: {safe_outputs: {steps: [{env: {" + policy.CompiledVariable + `: '{"add_comment": {}}'}}]}}`, loose},
		{"p.json", `{"add_comment": {"max": 1, "target": "triggering"}, "max_bot_mentions": 10}`, strict},
		{"p.yml", "add-comment:", strict},
		{"policy", "safe-outputs:\n  add-comment:", strict},
	} {
		loaded, err := load(policy.Loader{}, c.name, c.text)
		if err != nil {
			t.Fatal(err)
		}
		rule := loaded.Rule("add_comment")
		if got := fmt.Sprint(loaded.MaxBotMentions, " ", rule.Common.Target, " ", rule.Max, " ", loaded.LooseDefaults); got != c.want {
			t.Errorf("%s %q gives %s, want %s", c.name, c.text, got, c.want)
		}
	}
}

func TestEveryLooseDefaultNamesAKeyAndSaysWhatItAllows(t *testing.T) {
	for _, row := range ghaw.Defaults {
		var keys []shape.Key
		if row.Type == ghaw.TopLevel {
			keys = policy.SettingKeys()
		}
		for _, definition := range output.All() {
			if row.Type == definition.Key() || row.Type == ghaw.EveryType {
				keys = append(keys, slices.Concat(policy.TypeKeys(definition))...)
			}
		}
		if !slices.ContainsFunc(keys, func(key shape.Key) bool { return key.Name == row.Key }) {
			t.Errorf("%s: there is no such key", row)
		}
		if !strings.HasSuffix(row.Allows, ".") {
			t.Errorf("%s: %q is not a sentence", row, row.Allows)
		}
	}
}
