package policy

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// withLooseDefaults adds gh-aw's looser defaults for the keys that one of its policies leaves out, and records them in the policy.
// owner is a type's key, or ghaw.TopLevel.
func (d *decoder) withLooseDefaults(owner string, keys []shape.Key, given []entry) []entry {
	given = d.withSideDoorsClosed(owner, keys, given)
	if !d.policy.FromGhAw {
		return given
	}
	keys = d.inSpelling(keys)
	given = d.withoutEmptyAllowLists(keys, given, owner)
	for _, row := range ghaw.Defaults {
		if row.Type != owner && (row.Type != ghaw.EveryType || owner == ghaw.TopLevel) {
			continue
		}
		key, known := find(keys, row.Key)
		if !known || sets(given, key) || d.handsDown(key) || !takesEffect(key, keys, given) || d.compiled && key.Is(flagWrittenOut) {
			continue
		}
		row.Type = owner
		d.policy.LooseDefaults = append(d.policy.LooseDefaults, row)
		if value := d.parseYAML(row.Value); value != nil {
			given = append(given, entry{name: row.Key, key: &yaml.Node{}, value: value, literal: true})
		}
	}
	return given
}

// takesEffect reports whether one of the keys that a key needs is given, if it needs any.
func takesEffect(key shape.Key, keys []shape.Key, given []entry) bool {
	return len(key.Needs) == 0 || slices.ContainsFunc(key.Needs, func(name string) bool {
		needed, known := find(keys, name)
		return known && sets(given, needed)
	})
}

// find gives the key that answers to a name.
func find(keys []shape.Key, name string) (shape.Key, bool) {
	if at := slices.IndexFunc(keys, func(key shape.Key) bool { return key.Answers(name) }); at >= 0 {
		return keys[at], true
	}
	return shape.Key{}, false
}

// sets reports whether one of the entries is for the key.
func sets(given []entry, key shape.Key) bool {
	return slices.ContainsFunc(given, func(e entry) bool { return key.Answers(e.name) })
}

// handsDown reports whether a top-level key of the policy stands in for a type's key.
func (d *decoder) handsDown(key shape.Key) bool {
	return slices.ContainsFunc(shape.Of[inherited]().Keys, func(global shape.Key) bool {
		return key.Answers(global.Name) && child(d.top, global.Name) != nil
	})
}

// inSpelling leaves out the keys that only the other spelling has.
func (d *decoder) inSpelling(keys []shape.Key) []shape.Key {
	return slices.DeleteFunc(slices.Clone(keys), func(key shape.Key) bool {
		return d.compiled && key.Is("frontmatter") || !d.compiled && key.Is("compiled")
	})
}
