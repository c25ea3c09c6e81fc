package policy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// IgnoreVariable lists, with commas, the unknown keys of a compiled policy that the user has decided to do without.
const IgnoreVariable = "SAFE_OUTPUTS_IGNORE_KEYS"

// KeyPath matches an entry of that list: KEY at the top level, TYPE.KEY, or *.KEY for every type.
var KeyPath = regexp.MustCompile(`^(\*\.)?[\w-]+(\.[\w-]+)*$`)

func (d *decoder) note(format string, args ...any) {
	d.policy.Notes = append(d.policy.Notes, fmt.Sprintf(format, args...))
}

// unused reports whether the entry is one of ghaw.UnusedKeys in a policy of gh-aw's, and records it if so.
func (d *decoder) unused(e entry, known bool, path string) bool {
	at := slices.IndexFunc(ghaw.UnusedKeys, func(row ghaw.UnusedKey) bool {
		return shape.Same(row.Key, e.name) && (row.Type == path || row.Type == ghaw.EveryType && !known && output.Lookup(path) != nil)
	})
	if at < 0 || !d.policy.FromGhAw {
		return false
	}
	switch row := ghaw.UnusedKeys[at]; {
	case row.Note == "":
		d.policy.NotEnforced = append(d.policy.NotEnforced, join(path, row.Key))
	case row.Type == ghaw.TopLevel:
		d.leaveOff(row.Key, row.Note)
	default:
		d.note("%s %s", join(path, row.Key), row.Note)
	}
	return true
}

func (d *decoder) leaveOff(name, reason string) {
	d.policy.LeftOff[name] = name + " " + reason
	d.note("%s", d.policy.LeftOff[name])
}

// predatesGuard reports whether an older compiler wrote a type without the allow list that is now required. The type then stays off.
func (d *decoder) predatesGuard(path string, keys []shape.Key, given []entry) bool {
	at := slices.IndexFunc(keys, func(key shape.Key) bool { return key.Is("required") && IsAllowList(key) && !sets(given, key) })
	if at < 0 || !d.compiled {
		return false
	}
	d.leaveOff(path, "stays off, since it has no "+keys[at].Name+". Add that key to the .md file, and compile it with a current gh-aw.")
	return true
}

// ignored reports whether the user has decided to do without an unknown key, and records it if so.
func (d *decoder) ignored(e entry, path string) bool {
	if !d.compiled {
		return false
	}
	listed := slices.Concat(d.IgnoreKeys, strings.Split(d.Env[IgnoreVariable], ","))
	if variable := d.variable(IgnoreVariable); variable != nil {
		listed = append(listed, strings.Split(variable.Value, ",")...)
	}
	key := join(path, e.name)
	owner, inner, _ := strings.Cut(key, ".")
	for _, name := range listed {
		name = strings.TrimSpace(name)
		inEveryType := output.Lookup(owner) != nil && shape.Same(name, ghaw.EveryType+"."+inner)
		if KeyPath.MatchString(name) && (shape.Same(name, key) || inEveryType) {
			d.policy.IgnoredKeys = append(d.policy.IgnoredKeys, name)
			d.note("The unknown key %s is ignored, as %s says.", key, IgnoreVariable)
			return true
		}
	}
	return false
}

// ignoreAdvice ends the refusal of an unknown key, which a newer compiler may have added.
func (d *decoder) ignoreAdvice(e entry, path string) string {
	key := join(path, e.name)
	if !d.compiled || !KeyPath.MatchString(key) {
		return ""
	}
	return ". If a newer gh-aw wrote it, and it guards nothing that you rely on, run safe-outputs adopt with --ignore-key " + key
}

// capped lowers a limit in a policy of gh-aw's to the most that we accept. A lower limit allows nothing more.
func (d *decoder) capped(s *shape.Shape, number int, path string) int {
	key := path[strings.LastIndex(path, ".")+1:]
	if !d.policy.FromGhAw || !strings.HasPrefix(key, "max") || s.Max == nil || number <= *s.Max {
		return number
	}
	d.note("%s is %d, and is read as %d, the most that this action accepts.", path, number, *s.Max)
	return *s.Max
}

// NeedsRunner reports whether the fault is an expression that only the runner can evaluate.
func (e Error) NeedsRunner() bool { return strings.HasSuffix(e.Message, passThroughEnv) }
