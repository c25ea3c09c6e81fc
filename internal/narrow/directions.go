package narrow

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// direction says which of a key's values allow less.
type direction struct {
	// narrow gives the widest value that is within both, and value itself if that is within bound. It reports false if there is none.
	narrow func(value, bound json.RawMessage) (json.RawMessage, bool)
	// In a diff, any change to an unsure key widens, and none to a cosmetic one does.
	unsure, cosmetic bool
	// A ceiling that doesn't set a free key leaves it to the policy.
	free bool
	// apart marks a key whose meaning depends on the run. The engine holds a proposal to the ceiling's value too.
	apart bool
	// folded marks a key that only repeats another, and is dropped.
	folded bool
	// idle reports whether the other keys leave this one without effect.
	idle func(Values) bool
	// admits widens a ceiling's value by what its other keys would let the agent itself choose.
	admits func(c *Comparison, value, bound json.RawMessage, bounds Values) json.RawMessage
}

func (d direction) orUnsure() direction {
	d.unsure = true
	return d
}

func (d direction) ifSet() direction {
	d.free = true
	return d
}

func (d direction) inEngine() direction {
	d.apart = true
	return d
}

func (d direction) unless(key, value string) direction {
	d.idle = func(values Values) bool { return string(values[key]) == value }
	return d
}

// by makes a direction of a function on decoded values.
func by[T any](narrow func(value, bound T) (T, bool)) direction {
	return direction{narrow: func(value, bound json.RawMessage) (json.RawMessage, bool) {
		narrowed, ok := narrow(decode[T](value), decode[T](bound))
		if encoded := encode(narrowed); !bytes.Equal(encoded, encode(decode[T](value))) {
			return encoded, ok
		}
		return value, ok
	}}
}

// ranked is the direction of a key whose values can be put in order. The higher its rank, the more a value allows.
func ranked(rank func(value string) int) direction {
	return by(func(value, bound json.RawMessage) (json.RawMessage, bool) {
		if rank(strings.Trim(string(value), `"`)) > rank(strings.Trim(string(bound), `"`)) {
			return bound, true
		}
		return value, true
	})
}

// ordered takes the values from the one that allows least. Any other allows more than these.
func ordered(values ...string) direction {
	return ranked(func(value string) int { return slices.Index(append(slices.Clip(values), value), value) })
}

const noLimit = 1 << 62

// limit is a number that allows more as it grows. The value none, or a negative one, sets no limit, and null stands for unset.
func limit(none string, unset int) direction {
	return ranked(func(value string) int {
		number, err := strconv.Atoi(value)
		switch {
		case value == none, number < 0:
			return noLimit
		case err != nil:
			return unset
		}
		return number
	})
}

// unlessAny is for a key with one value that allows every other. Two others have nothing in common.
func unlessAny(widest ...string) direction {
	return by(func(value, bound json.RawMessage) (json.RawMessage, bool) {
		switch {
		case slices.Contains(widest, string(bound)):
			return value, true
		case slices.Contains(widest, string(value)):
			return bound, true
		}
		return value, bytes.Equal(value, bound)
	})
}

// prefix is for text that something must start with. If joins is set, two that differ are put one before the other.
func prefix(joins bool) direction {
	return by(func(value, bound string) (string, bool) {
		switch {
		case strings.HasPrefix(value, bound):
			return value, true
		case strings.HasPrefix(bound, value):
			return bound, true
		}
		return bound + value, joins
	})
}

var (
	// same is for a key of which no value is known to be within another.
	same = unlessAny()
	// filter restricts once it is set, and star until it is "*".
	filter = unlessAny("null", `""`, "[]", "{}")
	star   = unlessAny(`"*"`)
	// choice is the author's, unless a ceiling makes it. So is wording, which changes nothing that the agent can do.
	choice  = by(func(_, bound json.RawMessage) (json.RawMessage, bool) { return bound, true }).ifSet().orUnsure()
	wording = direction{narrow: choice.narrow, free: true, cosmetic: true}
	// folded keys are other names, which Configure or the loader has merged into a key with a direction.
	folded = direction{narrow: same.narrow, folded: true}

	// enables allows more when it is on. Any value but a zero one turns it on.
	enables = by(func(value, bound json.RawMessage) (json.RawMessage, bool) {
		if isZero(bound) && !isZero(value) {
			return bound, true
		}
		return value, true
	})
	enabledIfUnset = ordered("false")
	restrains      = ordered("true")
	most           = limit("", noLimit)
	least          = ranked(func(value string) int { return -decode[int](json.RawMessage(value)) })
)

// delay is the time until something is done unasked. With 0 it never is.
var delay = ranked(func(value string) int { return -cmp.Or(decode[int](json.RawMessage(value)), noLimit) })

// distance is that of deduplicate-by-title: the greater it is, the more is skipped.
var distance = ranked(func(value string) int {
	if value == "" || strings.EqualFold(value, "false") {
		return 1
	}
	return -decode[int](json.RawMessage(value))
})

var schemaReference = regexp.MustCompile(`"\$(ref|dynamicRef|recursiveRef)"`)

// schema is a JSON Schema that must be met. A reference in one would resolve differently once the two are joined.
var schema = by(func(value, bound Values) (Values, bool) {
	switch onlyType := len(bound) == 1 && bound["type"] != nil; {
	case len(bound) == 0, onlyType && bytes.Equal(bound["type"], value["type"]):
		return value, true
	case len(value) == 0:
		return bound, true
	}
	both := maps.Clone(value)
	both["allOf"] = encode(append(decode[[]json.RawMessage](value["allOf"]), encode(bound)))
	return both, !schemaReference.Match(encode(both))
})

// data is a schema without which the field is refused.
var data = direction{narrow: func(value, bound json.RawMessage) (json.RawMessage, bool) {
	if isZero(value) || isZero(bound) {
		return null, true
	}
	return schema.narrow(value, bound)
}}

// requirements is a map of which each entry must be met.
var requirements = by(func(value, bound Values) (Values, bool) {
	both := Values{}
	maps.Copy(both, value)
	for name, required := range bound {
		if given, set := both[name]; set && !bytes.Equal(given, required) {
			return nil, false
		}
		both[name] = required
	}
	if len(both) == len(value) {
		return value, true
	}
	return both, true
})

// place says where a write goes. A ceiling also admits one that fits its list of the places that a proposal may name.
func place(list string, covers dialect) direction {
	d := same
	d.admits = func(_ *Comparison, value, bound json.RawMessage, bounds Values) json.RawMessage {
		// Where the policy names no place, the run decides, and only a pattern for any is sure to fit.
		name := cmp.Or(decode[string](value), "**")
		if covers.some(decode[[]string](bounds[list]), name) {
			return value
		}
		return bound
	}
	return d
}

// footer is on unless it is false. A ceiling has a say only if it sets the key.
var footer = ranked(func(value string) int { return slices.Index([]string{"false"}, value) }).ifSet()

// category is a filter by a name whose case doesn't count.
var category = by(func(value, bound string) (string, bool) {
	return cmp.Or(value, bound), value == "" || bound == "" || strings.EqualFold(value, bound)
})
