package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

// The workflow moves to a repository with the same numbers, and target-repo points back at the scenario's.
func TestEveryTypeWritesOnlyToItsTargetRepo(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		if !s.definition.Repos {
			return
		}
		tr := s.setUp(t)
		tr.env["INPUT_STAGED"] = "true"
		for _, item := range tr.mustPass(tr.run()).result.Items {
			if definition := output.Lookup(item.Type); definition != nil && definition.Repos {
				keys := tr.keys(definition)
				keys["target-repo"] = githubtest.Home
				if len(definition.Target.Kinds) > 0 && item.Number != 0 && keys["target"] != "*" {
					keys["target"] = item.Number
				}
			}
		}
		if err := tr.github.Seed("repos: {acme/side: {issues: {7: {}, 8: {}, 12: {pull: {}}}, discussions: {20: {}}}}"); err != nil {
			t.Fatal(err)
		}
		side := func() (state string) {
			tr.github.Inspect(func(all *githubtest.State) { state = show(all.Repos["acme/side"]) })
			return state
		}
		before := side()
		tr.env["INPUT_STAGED"], tr.env["GITHUB_REPOSITORY"] = "false", "acme/side"
		o := tr.mustPass(tr.run())
		if o.result.Count(plan.Applied, plan.Recorded) == 0 || side() != before {
			t.Errorf("writes %q\n%s", o.writes(), o.stdout)
		}
	})
}

func TestEveryTypeIsSkippedWithoutATriggeringItem(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		if len(s.definition.Target.Kinds) == 0 {
			return
		}
		tr := s.setUp(t)
		tr.only(s.definition)
		for _, item := range tr.items {
			for _, key := range validate.Shape(s.definition).Keys {
				if key.Name == s.definition.Target.Field {
					for _, name := range append(slices.Clone(key.Aliases), key.Name) {
						delete(item, name)
					}
				}
			}
		}
		tr.keys(s.definition)["target"], tr.env["GITHUB_EVENT_NAME"] = "triggering", "schedule"
		if err := tr.write("event.json", "{}"); err != nil {
			t.Fatal(err)
		}
		for _, item := range tr.mustPass(tr.run()).result.Items {
			if item.Code != "no-triggering-item" || !strings.Contains(item.Message, "target") {
				t.Errorf("%s: %s", item.Outcome, item.Message)
			}
		}
	})
}

// An approver reads the agent's text, so none that is written may change behind the digest.
func TestEveryTypesDigestCoversWhatItWrites(t *testing.T) {
	const addition = "swapped"
	eachScenario(t, func(t *testing.T, s scenario) {
		tr := s.setUp(t)
		tr.env["INPUT_STAGED"] = "true"
		approved := tr.mustPass(tr.runFast(t.Context())).result.Digest
		for i, item := range tr.items {
			if !s.definition.Answers(item["type"].(string)) {
				continue
			}
			// swap changes the nth text of the proposal, and reports its path.
			swap := func(nth int) (field string) {
				tr.items[i] = validate.Shape(s.definition).MapText(item, "", func(text string, _ shape.Text, path string) string {
					nth--
					if nth != -1 {
						return text
					}
					field = fmt.Sprint("/", path)
					return text + addition
				}).(map[string]any)
				return field
			}
			for nth := 0; ; nth++ {
				field := swap(nth)
				if field == "" {
					break
				}
				if o := tr.runFast(t.Context()); o.result.Digest == approved && strings.Contains(described(o.result), addition) {
					t.Errorf("%s of proposal %d changes what is written, and not the digest", field, i)
				}
			}
		}
	})
}
