package policy

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// For most keys, an empty value means the default. This file has the keys for which that would widen the policy.
// They are known by their names, so that a new key gets its rule by being named like the others.
var (
	allowName = regexp.MustCompile(`^allowed(-|$)`)
	guardName = lazy.Regexp(`^(allowed|blocked|excluded|stop)(-|$)|(^|-)required-|(^|-)schema$|^(parent|sub)-title-prefix$`)
	// placeName matches the keys that say where a write goes, and which earlier items it replaces.
	placeName = regexp.MustCompile(`^target(-|$)|(^|-)(repo|branch)$|^(repository|project|base|category|close-older-key)$`)
	// switchName matches the keys that allow more by default than they do with false, beside those whose default is true.
	switchName = regexp.MustCompile(`^(issues|pull-requests|discussions|mentions|allow-context)$`)
)

// An expression can come out empty if it is the whole value, and ends in no fixed fallback.
var (
	oneExpression = regexp.MustCompile(`(?s)^\s*\$\{\{.*\}\}\s*$`)
	fixedFallback = regexp.MustCompile(`\|\|\s*('[^']+'|true|false|\d+)\s*\}\}\s*$`)
)

// IsAllowList reports whether a key lists what is allowed, and allows everything while it is absent. With [], it allows nothing.
func IsAllowList(key shape.Key) bool {
	return key.Kind == shape.List && allowName.MatchString(shape.Kebab(key.Name)) && !key.Is(flagEmptyIsNone)
}

// isGuard reports whether a key holds the agent back only while it has a value.
func isGuard(key shape.Key) bool {
	return key.Is(flagGuard) || key.Kind != shape.Bool && guardName().MatchString(shape.Kebab(key.Name))
}

// EmptyRemedy says what to write in place of an empty value. It is empty itself if such a value may mean the key's default.
func EmptyRemedy(key shape.Key) string {
	switch name := shape.Kebab(key.Name); {
	case name == "staged":
		return "Write true or false, and give an expression a fallback, as in ${{ inputs.dry_run || false }}"
	case key.Kind == shape.Secret:
		return "Check that the secret exists and reaches this step, or leave the key out to use the step's token"
	case IsAllowList(key):
		return "List what is allowed, and give an expression a fallback"
	case isGuard(key) && key.Kind == shape.List:
		return "To mean none, write [], or end an expression with || '[]'"
	case name == "target":
		return "To fall back on the event's item, end an expression with || 'triggering'"
	case isGuard(key), key.Kind != shape.Bool && placeName.MatchString(name):
		return "Give it a value and an expression a fallback, or leave the key out"
	case switchName.MatchString(name), key.Kind == shape.Bool && key.Default == "true" && !key.Is(flagRestricts):
		return "Write true or false, and give an expression a fallback, as in ${{ inputs.name || false }}"
	}
	return ""
}

// checkEmpty judges a key that is present, and was decoded without a fault.
func (d *decoder) checkEmpty(key shape.Key, e entry, path string, value any) {
	remedy := EmptyRemedy(key)
	if remedy == "" || key.Kind == shape.Secret && d.Offline {
		return
	}
	expression, undecided := d.policy.Unevaluated[path]
	text, isText := value.(string)
	list, isList := value.([]any)
	empty := !undecided && (value == nil || isText && strings.TrimSpace(text) == "")
	switch {
	case d.policy.FromGhAw && !isGuard(key):
		if empty || oneExpression.MatchString(expression) && !fixedFallback.MatchString(expression) {
			d.reliesOn(ghaw.EmptyValue, path)
		}
	case empty:
		d.fail(e.key, path, "it is empty, which must not stand for its default. %s", remedy)
	case IsAllowList(key) && isList && len(list) == 0 && e.value.Kind != yaml.SequenceNode:
		d.fail(e.key, path, "it comes out as an empty list. %s", remedy)
	}
}

// withoutEmptyAllowLists reads allowed: [] in one of gh-aw's policies as gh-aw does.
func (d *decoder) withoutEmptyAllowLists(keys []shape.Key, given []entry, path string) []entry {
	return slices.DeleteFunc(given, func(e entry) bool {
		key, known := find(keys, e.name)
		if !d.policy.FromGhAw || !known || !IsAllowList(key) || e.value.Kind != yaml.SequenceNode || len(e.value.Content) > 0 {
			return false
		}
		d.reliesOn(ghaw.EmptyAllowList, join(path, key.Name))
		return true
	})
}

// reliesOn records that the key at path is read in gh-aw's looser way.
func (d *decoder) reliesOn(row ghaw.Default, path string) {
	row.Key = path
	d.policy.LooseDefaults = append(d.policy.LooseDefaults, row)
}
