package policy

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/custom"
)

// ExtensionSettings declare output types of the user's own. Once loaded, Custom, Jobs and Actions are keyed by their rules' names.
type ExtensionSettings struct {
	Custom  map[string]custom.Type   `json:"custom" is:"declares" help:"Data types of your own, by name. They are checked, cleaned and handed to later steps."`
	Jobs    map[string]custom.Job    `json:"jobs" is:"declares" help:"Types that jobs of your own carry out, by name. They are checked and recorded."`
	Actions map[string]custom.Action `json:"actions" is:"declares" help:"Types whose fields become the inputs of a later step, by name."`

	JobTypes    map[string]string `json:"job-types" is:"declares" help:"What gh-aw's compiler leaves of jobs: a map whose keys are their names."`
	ActionTypes map[string]string `json:"action-types" is:"declares" help:"What gh-aw's compiler leaves of actions: a map whose keys are their names."`
}

var extensionVariables = []settingVariable{
	{variable: ghaw.EnvJobs, key: "job-types", isJSON: true},
	{variable: ghaw.EnvActions, key: "action-types", isJSON: true},
}

// rules gives the rules of the types that the settings declare.
func (s *ExtensionSettings) rules(d *decoder) []*Rule {
	// Only the agent's job knows a compiled job's max, and has enforced it.
	s.Jobs = withNamed(s.Jobs, s.JobTypes, custom.Job{Max: Unlimited})
	s.Actions = withNamed(s.Actions, s.ActionTypes, custom.Action{})

	var rules []*Rule
	s.Custom = declare(d, "custom", s.Custom, &rules)
	for _, rule := range rules {
		rule.Staged = s.Custom[rule.Name].Staged
	}
	s.Jobs = declare(d, "jobs", s.Jobs, &rules)
	s.Actions = declare(d, "actions", s.Actions, &rules)
	return rules
}

var (
	typeNamePattern = lazy.Regexp(`^[a-z][a-z0-9_]{0,63}$`)
	separators      = strings.NewReplacer("-", "_", ".", "_")
)

// typeName is what a proposal calls a declared type.
func typeName(declared string) string { return separators.Replace(strings.ToLower(declared)) }

// withNamed adds the types of which only a name is known.
func withNamed[T any](declared map[string]T, names map[string]string, bare T) map[string]T {
	all, taken := map[string]T{}, map[string]bool{}
	for name, declaration := range declared {
		all[name], taken[typeName(name)] = declaration, true
	}
	for name := range names {
		if !taken[typeName(name)] {
			all[name] = bare
		}
	}
	return all
}

type declaration interface {
	Define(name string) (*output.Definition, error)
}

// declare adds a rule for each declaration under a top-level key, and returns them by the rules' names.
func declare[T declaration](d *decoder, key string, declared map[string]T, rules *[]*Rule) map[string]T {
	byName := map[string]T{}
	for _, given := range slices.Sorted(maps.Keys(declared)) {
		name, path, at := typeName(given), join(key, given), cmp.Or(child(child(d.top, key), given), d.top)
		if slices.ContainsFunc(d.errors, func(fault Error) bool { return strings.HasPrefix(fault.Message, path+":") }) {
			continue
		}
		switch definition, err := declared[given].Define(name); {
		case !typeNamePattern().MatchString(name):
			d.fail(at, path, "a type's name starts with a letter, and has up to 64 letters, digits, - and _")
		case output.Lookup(name) != nil || slices.ContainsFunc(*rules, func(rule *Rule) bool { return rule.Name == name }):
			d.fail(at, path, "there is a type of that name already. Choose another")
		case err != nil:
			d.fail(at, path, "%v", err)
		case definition.Max == 0:
			d.fail(at, path+".max", "0 is not a limit. Use 1 or more, or -1 for no limit")
		default:
			rule := &Rule{Definition: definition, Max: definition.Max, Values: json.RawMessage("{}")}
			rule.Handler, _ = definition.Configure(rule.Values, &rule.Common) // it has no keys to get wrong
			byName[name], *rules = declared[given], append(*rules, rule)
		}
	}
	return byName
}
