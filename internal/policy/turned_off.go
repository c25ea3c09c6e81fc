package policy

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// sideDoors are the keys that are on by default, and by which one type does the work of another.
// Where a policy turns that other type off, they are off too unless the policy sets them.
var sideDoors = []struct{ off, owner, key string }{
	{"create-issue", "create-discussion", "fallback-to-issue"},
	{"create-issue", "create-pull-request", "fallback-as-issue"},
	{"close-issue", "create-pull-request", "auto-close-issue"},
	{"close-issue", ghaw.TopLevel, "closing-keywords"},
}

// withSideDoorsClosed adds false for those of the owner's keys. gh-aw leaves them on, so for its policies they are only recorded.
func (d *decoder) withSideDoorsClosed(owner string, keys []shape.Key, given []entry) []entry {
	for _, door := range sideDoors {
		key, known := find(keys, door.key)
		if door.owner != owner || !known || sets(given, key) || !d.turnsOff(door.off) {
			continue
		}
		if d.policy.FromGhAw {
			d.reliesOn(ghaw.BesideTypeOff, join(owner, door.key))
			continue
		}
		given = append(given, entry{name: door.key, key: &yaml.Node{}, value: textNode("false", 0), literal: true})
	}
	return given
}

// turnsOff reports whether the policy gives a type the value false.
func (d *decoder) turnsOff(name string) bool {
	value := child(d.top, name)
	return value != nil && strings.EqualFold(value.Value, "false")
}
