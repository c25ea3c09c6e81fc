package e2e

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// Whatever is proposed, in whatever order and however often it is run, an item has at most one label of a group.
func TestNoItemGetsASecondLabelOfAGroup(t *testing.T) {
	const rules = `{add-labels: {one-of: ["p/*"]}, remove-labels: {}, replace-label: {}, update-issue: {labels: true, max: 5}}`
	label := rapid.SampledFrom([]string{"p/1", "p/2", "p/3", "bug"})
	proposal := rapid.Custom(func(t *rapid.T) map[string]any {
		name := rapid.SampledFrom([]string{"add_labels", "remove_labels", "replace_label", "update_issue"}).Draw(t, "type")
		if name == "replace_label" {
			return map[string]any{"type": name, "label_to_remove": label.Draw(t, "from"), "label_to_add": label.Draw(t, "to")}
		}
		return map[string]any{"type": name, "labels": rapid.SliceOfN(label, 1, 3).Draw(t, "labels")}
	})
	for seed := range 100 {
		tr := newTrial(t, rules, rapid.SliceOfN(proposal, 1, 4).Example(seed)...)
		if err := tr.github.Seed("{labels: [p/1, p/2, p/3, bug], issues: {7: {labels: [" + label.Example(seed) + "]}}}"); err != nil {
			t.Fatal(err)
		}
		for _, attempt := range []string{"1", "2"} {
			tr.env["GITHUB_RUN_ATTEMPT"] = attempt
			o := tr.runFast(t.Context())
			tr.github.Inspect(func(state *githubtest.State) {
				labels := slices.Clone(state.Repos[githubtest.Home].Issues[7].Labels)
				group := slices.DeleteFunc(labels, func(name string) bool { return !strings.HasPrefix(name, "p/") })
				if len(group) > 1 || o.code != 0 {
					t.Errorf("seed %d, attempt %s: %v ends in %v\n%s", seed, attempt, tr.items, group, o.stdout)
				}
			})
		}
	}
}
