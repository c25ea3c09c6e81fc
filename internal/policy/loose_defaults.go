package policy

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// looseDefaults gives gh-aw's looser defaults for the keys that one of its policies leaves out, and records them in the policy.
// owner is a type's key, or ghaw.TopLevel.
func (d *decoder) looseDefaults(owner string, keys []shape.Key, given []entry) []entry {
	if !d.policy.FromGhAw {
		return nil
	}
	keys = d.inSpelling(keys)
	var added []entry
	for _, row := range ghaw.Defaults {
		if row.Type != owner && (row.Type != ghaw.EveryType || owner == ghaw.TopLevel) {
			continue
		}
		at := slices.IndexFunc(keys, func(key shape.Key) bool { return key.Answers(row.Key) })
		if at < 0 || sets(given, keys[at]) || sets(added, keys[at]) || d.handsDown(keys[at]) {
			continue
		}
		row.Type = owner
		d.policy.LooseDefaults = append(d.policy.LooseDefaults, row)
		if value := d.parseYAML(row.Value); value != nil {
			added = append(added, entry{name: row.Key, key: &yaml.Node{}, value: value, literal: true})
		}
	}
	return added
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
