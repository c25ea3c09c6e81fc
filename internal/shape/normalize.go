package shape

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Normalizer rewrites what agents really send into a shape's canonical form: "7" or "#7" for 7, an enum in
// another case, an alias for a key, one value for a list of one. What it can't read it leaves for the schema to refuse.
type Normalizer struct {
	// Unknown lists the keys that were dropped because the shape has no such key.
	Unknown []string
	// Invalid lists the lenient keys that were dropped because of their value.
	Invalid []string
	// Conflicts lists the keys that were given under two names with different values.
	Conflicts []string
}

// Normalize returns the canonical form of a tree of JSON values, which it doesn't change.
func (n *Normalizer) Normalize(s *Shape, value any, path string) any {
	switch s.Kind {
	case Object:
		return n.object(s, value, path)
	case List:
		list, isList := value.([]any)
		if !isList {
			list = []any{value}
		}
		entries := make([]any, len(list))
		for i, entry := range list {
			entries[i] = n.Normalize(s.Elem, entry, Join(path, strconv.Itoa(i)))
		}
		return entries
	case Map:
		object, isObject := value.(map[string]any)
		if !isObject {
			return value
		}
		entries := make(map[string]any, len(object))
		for name, entry := range object {
			entries[name] = n.Normalize(s.Elem, entry, Join(path, name))
		}
		return entries
	default:
		return s.scalar(value)
	}
}

func (n *Normalizer) object(s *Shape, value any, path string) any {
	given, isObject := value.(map[string]any)
	if !isObject {
		key, ok := s.Shorthand()
		if !ok {
			return value
		}
		given = map[string]any{key.Name: value}
	}
	object := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		at := slices.IndexFunc(s.Keys, func(key Key) bool { return key.Answers(name) })
		if at < 0 && s.Elem != nil {
			object[name] = n.Normalize(s.Elem, given[name], Join(path, name))
			continue
		} else if at < 0 {
			n.Unknown = append(n.Unknown, Join(path, name))
			continue
		}
		key := s.Keys[at]
		// Structured output fills every optional field, with null.
		if given[name] == nil && key.Kind != JSON {
			continue
		}
		entry := n.Normalize(key.Shape, given[name], Join(path, key.Name))
		if key.Is("lenient") && key.Validate(entry) != nil {
			n.Invalid = append(n.Invalid, Join(path, name))
			continue
		}
		if earlier, twice := object[key.Name]; twice && fmt.Sprint(earlier) != fmt.Sprint(entry) {
			n.Conflicts = append(n.Conflicts, Join(path, key.Name))
		}
		object[key.Name] = entry
	}
	for _, key := range s.Keys {
		if _, set := object[key.Name]; !set && key.Default != "" {
			object[key.Name] = key.DefaultValue()
		}
	}
	return object
}

func (s *Shape) scalar(value any) any {
	var text string
	switch value := value.(type) {
	case string:
		text = value
	case json.Number:
		text = value.String()
	case bool:
		text = strconv.FormatBool(value)
	default:
		return value
	}
	bare := strings.TrimPrefix(strings.TrimSpace(text), "#")
	switch s.Kind {
	case Bool:
		if strings.EqualFold(bare, "true") || strings.EqualFold(bare, "false") {
			return strings.EqualFold(bare, "true")
		}
	case Int:
		if whole, ok := wholeNumber(bare); ok {
			return json.Number(whole)
		}
	case Item:
		if whole, ok := wholeNumber(bare); ok {
			return whole
		}
		return strings.ToLower(bare)
	case Scalar:
		return text
	case String:
		if member, ok := s.Member(text); ok {
			return member
		}
	default:
	}
	return value
}

// wholeNumber also reads 7.0, as some JSON writers print it.
func wholeNumber(text string) (string, bool) {
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return strconv.FormatInt(whole, 10), true
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || !json.Valid([]byte(text)) || number != math.Trunc(number) || math.Abs(number) > 1<<53 {
		return "", false
	}
	return strconv.FormatInt(int64(number), 10), true
}

// Join extends the path of a field.
func Join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "/" + name
}

// MapText returns a copy of a valid tree with edit applied to every free string in it, map keys included.
func (s *Shape) MapText(value any, path string, edit func(text string, kind Text, path string) string) any {
	inner := s
	if s.Elem != nil {
		inner = s.Elem
	}
	switch value := value.(type) {
	case string:
		if s.Kind == Item || len(s.Enum) > 0 {
			return value
		}
		return edit(value, s.Text, path)
	case []any:
		entries := make([]any, len(value))
		for i, entry := range value {
			entries[i] = inner.MapText(entry, Join(path, strconv.Itoa(i)), edit)
		}
		return entries
	case map[string]any:
		entries := make(map[string]any, len(value))
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if at := slices.IndexFunc(s.Keys, func(key Key) bool { return key.Name == name }); at >= 0 {
				entries[name] = s.Keys[at].MapText(value[name], Join(path, name), edit)
				continue
			}
			cleaned := edit(name, Plain, path)
			entries[cleaned] = inner.MapText(value[name], Join(path, cleaned), edit)
		}
		return entries
	}
	return value
}
