// Package narrow knows, for each key of a policy, which of two values allows less. A ceiling and a diff both rest on it:
// a value is no wider than another if narrowing it by that one leaves it as it is.
package narrow

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Values are the settled keys of a type, or of a policy's top level. A key of an inner object goes by its dotted path.
type Values map[string]json.RawMessage

// Change is a key whose value allows something that its bound doesn't.
type Change struct {
	// Path names the key as a policy does, and Help is its help text.
	Path, Help string
	// A nil Bound stands for an entry that the bound lacks. Narrowed is nil where no value is within both.
	Value, Bound, Narrowed json.RawMessage
}

// Comparison holds values to their bounds, and collects the changes.
type Comparison struct {
	// Ceiling is set if the bounds are a ceiling's. It leaves to the policy what it has no reason to decide.
	Ceiling bool
	// BlockedLabels are those that the ceiling blocks for every type.
	BlockedLabels []string
	Changes       []Change
}

// Narrow gives the values that are within both. It reports false if a key has none. owner is a type's key, or empty.
func (c *Comparison) Narrow(owner string, keys []shape.Key, values, bounds Values) (Values, bool) {
	return c.narrow(owner, owner, keys, values, bounds)
}

// narrow takes the path as it is shown, and as the table has it: without the names that a policy gives to entries.
func (c *Comparison) narrow(shown, owner string, keys []shape.Key, values, bounds Values) (Values, bool) {
	narrowed, possible := maps.Clone(values), true
	for _, key := range Leaves(keys) {
		path, value, bound := join(shown, key.Name), values[key.JSON], bounds[key.JSON]
		if hasEntries(key) {
			narrowed[key.JSON] = c.entries(path, join(owner, key.JSON), key, value, bound)
			continue
		}
		d, _ := directionOf(join(owner, key.JSON))
		switch {
		case d.folded:
			narrowed[key.JSON] = null
			continue
		case bytes.Equal(value, bound), d.idle != nil && d.idle(bounds):
			continue
		case c.Ceiling && (d.apart || d.free && isUnset(key, bound)), !c.Ceiling && d.cosmetic:
			continue
		case d.idle != nil && d.idle(values):
			narrowed[key.JSON] = bound
			continue
		}
		limit := bound
		if c.Ceiling && d.admits != nil {
			limit = d.admits(c, value, bound, bounds)
		}
		result, ok := d.narrow(value, limit)
		if !ok || !c.Ceiling && d.unsure {
			result, possible = nil, false
		}
		narrowed[key.JSON] = result
		if !bytes.Equal(result, value) {
			c.Changes = append(c.Changes, Change{Path: path, Help: key.Help, Value: value, Bound: bound, Narrowed: result})
		}
	}
	return narrowed, possible
}

// entries narrows a map of named declarations. One that the bound lacks, or that it rules out, is left out.
func (c *Comparison) entries(shown, owner string, key shape.Key, value, bound json.RawMessage) json.RawMessage {
	kept, bounds := Values{}, map[string]json.RawMessage{}
	for name, entry := range decode[Values](bound) {
		bounds[shape.Snake(name)] = entry
	}
	all, keys := decode[Values](value), key.Elem.Keys
	for _, name := range slices.Sorted(maps.Keys(all)) {
		limit, declared := bounds[shape.Snake(name)]
		if !declared {
			c.Changes = append(c.Changes, Change{Path: join(shown, name), Help: key.Help, Value: all[name]})
		} else if entry, ok := c.narrow(join(shown, name), owner, keys, Flatten(keys, all[name]), Flatten(keys, limit)); ok {
			kept[name] = entry.Nested()
		}
	}
	return encode(kept)
}

func hasEntries(key shape.Key) bool {
	return key.Is("declares") && key.Kind == shape.Map && key.Elem.Kind == shape.Object
}

// Leaves lists the keys that hold a value which we act on, with those of inner objects under dotted names.
func Leaves(keys []shape.Key) []shape.Key {
	var leaves []shape.Key
	for _, key := range keys {
		switch {
		case key.Is("elsewhere"), key.Is("unsupported"):
		case slices.ContainsFunc(leaves, func(other shape.Key) bool { return other.JSON == key.JSON }):
		case key.Kind != shape.Object:
			leaves = append(leaves, key)
		default:
			for _, inner := range Leaves(key.Keys) {
				inner.Name, inner.JSON = join(key.Name, inner.Name), join(key.JSON, inner.JSON)
				leaves = append(leaves, inner)
			}
		}
	}
	return leaves
}

// Undirected lists the paths of the keys that the table gives no direction. Any change to one counts as widening.
func Undirected(owner string, keys []shape.Key) []string {
	var paths []string
	for _, key := range Leaves(keys) {
		path := join(owner, key.JSON)
		if hasEntries(key) {
			paths = append(paths, Undirected(path, key.Elem.Keys)...)
		} else if _, known := directionOf(path); !known {
			paths = append(paths, path)
		}
	}
	return paths
}

// Flatten reads the keys from JSON objects. A later object overrides an earlier one, and a key that none has is null.
func Flatten(keys []shape.Key, objects ...json.RawMessage) Values {
	top, values := Values{}, Values{}
	for _, object := range objects {
		maps.Copy(top, decode[Values](object))
	}
	for _, key := range Leaves(keys) {
		names := strings.Split(key.JSON, ".")
		value := top[names[0]]
		for _, name := range names[1:] {
			value = decode[Values](value)[name]
		}
		values[key.JSON] = value
		if value == nil {
			values[key.JSON] = null
		}
	}
	return values
}

// Nested is the JSON object that Flatten would read these values from.
func (v Values) Nested() json.RawMessage {
	top, objects := Values{}, map[string]Values{}
	for path, value := range v {
		switch name, rest, inner := strings.Cut(path, "."); {
		case value == nil || bytes.Equal(value, null):
		case !inner:
			top[name] = value
		case objects[name] == nil:
			objects[name] = Values{rest: value}
		default:
			objects[name][rest] = value
		}
	}
	for name, object := range objects {
		top[name] = object.Nested()
	}
	return encode(top)
}

// isUnset reports whether a key has the value that it has when a policy leaves it out.
func isUnset(key shape.Key, value json.RawMessage) bool {
	if key.Default != "" {
		return bytes.Equal(value, encode(key.DefaultValue()))
	}
	return isZero(value)
}

func isZero(value json.RawMessage) bool {
	return slices.Contains([]string{"", "null", "false", "0", `""`, "[]", "{}"}, string(value))
}

func join(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

var null = json.RawMessage("null")

func decode[T any](value json.RawMessage) (decoded T) {
	_ = json.Unmarshal(value, &decoded) // the loader has checked its shape, and an absent value is the zero one
	return decoded
}

func encode[T any](value T) json.RawMessage {
	encoded, _ := json.Marshal(value) // it was decoded from JSON
	return encoded
}
