package adopt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// ignoredKeys is the value of policy.IgnoreVariable for this lock file: those of the user's entries that its policy needs.
func (a *adoption) ignoredKeys() string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(a.policy.IgnoredKeys))), ",")
}

// recordIgnoredKeys writes the user's decision into the step, where a reviewer sees it and the run reads it.
func (a *adoption) recordIgnoredKeys() error {
	recorded, keys := a.step.At("env", policy.IgnoreVariable), a.ignoredKeys()
	if keys == "" || keys == recorded.Text() {
		return nil
	}
	line := policy.IgnoreVariable + ": " + strconv.Quote(keys)
	if recorded.Exists() {
		a.editor.Replace(recorded, line)
	} else {
		a.editor.Before(a.step.At("env", policy.CompiledVariable), line)
	}
	a.changed("The step ignores these unknown keys: %s.", keys)
	return nil
}
