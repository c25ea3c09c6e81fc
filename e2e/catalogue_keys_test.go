package e2e

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

const typeToken = "person-token-0123456789"

// sharedKeyEffects has a value for each key that types share, and the sign that the value took effect.
var sharedKeyEffects = map[string]struct {
	value any
	shows func(o outcome) bool
}{
	"github-token": {typeToken, func(o outcome) bool {
		return slices.ContainsFunc(o.requests, func(r githubtest.Logged) bool { return r.Token == typeToken })
	}},
	"body-footer": {"A footer of our own.", func(o outcome) bool {
		return slices.ContainsFunc(o.requests, func(r githubtest.Logged) bool { return strings.Contains(r.Body, "A footer of our own.") })
	}},
	"target-repo":           {"acme/elsewhere", func(o outcome) bool { return strings.Contains(o.stdout+o.resultJSON, "acme/elsewhere") }},
	"required-labels":       {"absent-label", func(o outcome) bool { return strings.Contains(o.resultJSON, "absent-label") }},
	"required-title-prefix": {"absent-prefix", func(o outcome) bool { return strings.Contains(o.resultJSON, "absent-prefix") }},
}

// A type gets the shared keys without asking for each, so it could accept one and do nothing with it.
func TestEveryTypeActsOnTheSharedKeysThatItTakes(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		if s.name != s.definition.Name {
			return
		}
		_, shared := policy.TypeKeys(s.definition)
		for name, effect := range sharedKeyEffects {
			if !slices.ContainsFunc(shared, func(key shape.Key) bool { return key.Name == name && !key.Is(policy.FlagElsewhere) }) {
				continue
			}
			tr := s.setUp(t)
			tr.keys(s.definition)[name] = effect.value
			o := tr.runFast(t.Context())
			if refused := o.code == 2 && strings.Contains(o.stdout, "would do nothing"); !refused && !effect.shows(o) {
				t.Errorf("%s has no effect. The exit status is %d", name, o.code)
			}
		}
	})
}

// listedFields are what a scenario's proposals need so that an allow list has something to judge.
var listedFields = map[string]map[string]any{
	"allowed-labels":     {"labels": []any{"bug"}},
	"allowed-operations": {"operation": "prepend"},
}

func TestEveryEmptyAllowListAllowsNothing(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		for _, key := range s.definition.Options().Keys {
			judged := cmp.Or(listScenarios[s.definition.Name+"."+key.Name], s.definition.Name)
			if !policy.IsAllowList(key) || key.Is("compiled") || s.name != judged {
				continue
			}
			open, closed := s.previewWithList(t, key, false), s.previewWithList(t, key, true)
			narrowed := closed.result.Digest != open.result.Digest || strings.Contains(closed.stdout, "the allowed list is empty")
			if open.code == 2 || !narrowed {
				t.Errorf("%s: [] gives the same plan as no list.\n%s", key.Name, closed.stdout)
			}
		}
	})
}

// previewWithList stages the scenario without an allow list, or with an empty one.
func (s scenario) previewWithList(t *testing.T, key shape.Key, empty bool) outcome {
	tr := s.setUp(t)
	tr.env["INPUT_STAGED"] = "true"
	for _, item := range tr.items {
		if s.definition.Answers(item["type"].(string)) {
			maps.Copy(item, listedFields[key.Name])
		}
	}
	keys := tr.keys(s.definition)
	if !key.Is("required") {
		maps.DeleteFunc(keys, func(name string, _ any) bool { return key.Answers(name) })
	}
	if empty {
		keys[key.Name] = []any{}
	}
	return tr.runFast(t.Context())
}

// listScenarios names the scenario that uses an allow list, where the type's plain one doesn't.
var listScenarios = map[string]string{"create_issue.allowed-fields": "create_issue.details"}
