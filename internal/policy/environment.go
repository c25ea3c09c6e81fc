package policy

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// settingVariable is a variable in which a gh-aw lock file passes a top-level key.
type settingVariable struct {
	variable, key string
	isJSON        bool
	// emptyCounts marks a list for which set-but-empty differs from unset.
	emptyCounts bool
}

var settingVariables = slices.Concat(textVariables, extensionVariables, []settingVariable{
	{variable: ghaw.EnvMessages, key: "messages", isJSON: true},
	{variable: ghaw.EnvScripts, key: "scripts"},
})

// ReadsFromLock reports whether the loader takes this variable from a lock file itself, when the policy comes from one.
func ReadsFromLock(name string) bool {
	isSetting := slices.ContainsFunc(settingVariables, func(v settingVariable) bool { return v.variable == name })
	return isSetting || name == CompiledVariable || name == ghaw.EnvStaged
}

// settingsFromEnv gives the keys that the policy leaves unset and a variable sets.
func (d *decoder) settingsFromEnv(given []entry) []entry {
	variables := settingVariables
	if d.lockEnv != nil {
		variables = append(slices.Clip(variables), settingVariable{variable: ghaw.EnvStaged, key: "staged"})
	}
	var found []entry
	for _, v := range variables {
		value := d.variable(v.variable)
		if value == nil || value.Value == "" && !v.emptyCounts || slices.ContainsFunc(given, func(e entry) bool {
			return shape.Same(e.name, v.key)
		}) {
			continue
		}
		key := &yaml.Node{Line: value.Line}
		if v.isJSON {
			value = d.parseJSON(value.Value, max(value.Line, 1))
		} else if value.Value == "" {
			value = &yaml.Node{Kind: yaml.SequenceNode}
		}
		if value != nil {
			// The runner has replaced the expressions in a job's variables. Beside a compiled policy, they may hold $env.
			literal := d.lockEnv == nil && (!d.compiled || !d.inline)
			found = append(found, entry{name: v.key, key: key, value: value, literal: literal})
		}
	}
	if queue := d.variable(ghaw.EnvWorkQueue); queue != nil && queue.Value == "true" {
		d.fail(queue, "", "GH_AW_WORK_QUEUE_ENABLED is not supported: %s", unsupported()["claim-adapters"])
	}
	return found
}

// variable reads a lock file's own variables when the policy comes from one, and otherwise the job's.
func (d *decoder) variable(name string) *yaml.Node {
	for _, env := range d.lockEnv {
		if value := child(env, name); value != nil {
			return value
		}
	}
	if value, set := d.Env[name]; set && d.lockEnv == nil {
		return textNode(value, 0)
	}
	return nil
}
