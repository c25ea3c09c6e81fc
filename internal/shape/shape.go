// Package shape describes the keys of a policy or a proposal, as read from the tags of a Go struct.
// Decoding, JSON Schemas, text cleaning and the reference docs all follow that one description.
//
// A struct field takes these tags:
//
//	json      the key's name
//	help      one sentence for the docs and for the agent
//	is        flags: required; shorthand (a bare value for the struct sets this key); null-true (an empty
//	          value means true); lenient (a bad value is dropped with a warning); frontmatter or compiled
//	          (the key exists in that policy spelling only); elsewhere (another job acts on the policy key);
//	          internal (the field is accepted, but not offered to agents); branch (the field names one);
//	          guard, empty-is-none and restricts
//	          (package policy says what an empty value then means)
//	needs     other policy keys, separated by commas: without one of them, this key does nothing
//	key       the name that users write, where two spellings give it different meanings
//	alias     other accepted names, separated by commas
//	default   the value when the key is absent, as JSON or a bare string
//	enum      the accepted values, separated by commas; case is ignored
//	min, max  bounds on an integer, or on a string's length in characters
//	items     the most entries that a list may have
//	pattern   a regular expression that a string must match
//	text      how a string is cleaned: markdown, title or code; without the tag, as one line of plain text
//
// On a list or a map, enum, min, max, pattern and text apply to the entries.
package shape

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Kind is the sort of value that a key holds.
type Kind string

// The kinds that follow from ordinary Go types.
const (
	Bool   Kind = "boolean"
	Int    Kind = "integer"
	Number Kind = "number"
	String Kind = "string"
	List   Kind = "list"
	Map    Kind = "map"
	Object Kind = "object"
	// JSON is any value, held in a json.RawMessage.
	JSON Kind = "JSON"
)

// The kinds that a type claims by implementing Kinded.
const (
	// Scalar is a string, number or boolean, kept as its text.
	Scalar Kind = "scalar"
	// Item is an item's number or a temporary ID, kept as text.
	Item Kind = "item number"
	// Duration is a number of hours, which the two policy spellings write differently.
	Duration Kind = "duration"
	// Secret is a token. The decoder keeps it and stores only a name for it.
	Secret Kind = "token"
)

// Kinded is implemented by types whose kind doesn't follow from their Go type.
type Kinded interface{ ShapeKind() Kind }

// Texted is implemented by types that hold a string which is cleaned in a certain way.
type Texted interface{ ShapeText() Text }

// Text says how a string is cleaned.
type Text string

// The values of the text tag.
const (
	Plain    Text = ""
	Markdown Text = "markdown"
	Title    Text = "title"
	Code     Text = "code"
)

// Shape describes a value.
type Shape struct {
	Kind Kind
	// Elem describes the entries of a List or Map, and the further keys of an Object that takes any.
	Elem *Shape
	// Keys are those of an Object.
	Keys     []Key
	Enum     []string
	Min, Max *int
	MaxItems int
	Pattern  string
	Text     Text

	compile   sync.Once
	validator *Validator
}

// Key describes one key of an Object.
type Key struct {
	*Shape
	// Name is what users write, and JSON what the struct decodes.
	Name, JSON string
	Aliases    []string
	Help       string
	Default    string
	Flags      []string
	Needs      []string
}

// Is reports whether the key has a flag of the "is" tag.
func (k Key) Is(flag string) bool { return slices.Contains(k.Flags, flag) }

// DefaultValue is the decoded default, or nil.
func (k Key) DefaultValue() any {
	var value any
	if k.Default != "" && (k.Kind == String || k.Kind == Scalar || json.Unmarshal([]byte(k.Default), &value) != nil) {
		return k.Default
	}
	return value
}

// Answers reports whether name is one of the key's names.
func (k Key) Answers(name string) bool {
	return Same(k.Name, name) || slices.ContainsFunc(k.Aliases, func(alias string) bool { return Same(alias, name) })
}

// Snake spells a name with underscores.
func Snake(name string) string { return strings.ReplaceAll(name, "-", "_") }

// Kebab spells a name with dashes.
func Kebab(name string) string { return strings.ReplaceAll(name, "_", "-") }

// Same compares names, taking - and _ as equal.
func Same(a, b string) bool { return Snake(a) == Snake(b) }

// Shorthand is the key of an Object that a bare value sets.
func (s *Shape) Shorthand() (Key, bool) {
	for _, key := range s.Keys {
		if key.Is("shorthand") {
			return key, true
		}
	}
	return Key{}, false
}

// Member is the enum's own spelling of value.
func (s *Shape) Member(value string) (string, bool) {
	for _, member := range s.Enum {
		if strings.EqualFold(Snake(member), Snake(strings.TrimSpace(value))) {
			return member, true
		}
	}
	return value, false
}

// Of describes T.
func Of[T any]() *Shape { return describe(reflect.TypeFor[T](), "") }

// Lazy describes the type that pointer points to, once and only when asked.
func Lazy(pointer any) func() *Shape {
	return sync.OnceValue(func() *Shape { return describe(reflect.TypeOf(pointer), "") })
}

func describe(t reflect.Type, tag reflect.StructTag) *Shape {
	if t.Kind() == reflect.Pointer {
		return describe(t.Elem(), tag)
	}
	s := &Shape{Kind: kindOf(t)}
	switch s.Kind {
	case List, Map:
		s.Elem = describe(t.Elem(), tag)
		if limit := intTag(tag, "items"); limit != nil {
			s.MaxItems = *limit
		}
	case Object:
		s.Keys = keysOf(t)
	default:
		s.Enum, s.Pattern, s.Text = listTag(tag, "enum"), tag.Get("pattern"), Text(tag.Get("text"))
		s.Min, s.Max = intTag(tag, "min"), intTag(tag, "max")
		if texted, ok := reflect.Zero(t).Interface().(Texted); ok {
			s.Text = texted.ShapeText()
		}
		if slices.Contains(listTag(tag, "is"), "temporary-id") {
			s.Pattern = `^#?` + plan.TempIDGrammar + `$`
		}
	}
	return s
}

func kindOf(t reflect.Type) Kind {
	if kinded, ok := reflect.Zero(t).Interface().(Kinded); ok {
		return kinded.ShapeKind()
	}
	if t.Implements(reflect.TypeFor[Texted]()) {
		return String
	}
	if t == reflect.TypeFor[json.RawMessage]() {
		return JSON
	}
	kind, ok := map[reflect.Kind]Kind{
		reflect.Bool: Bool, reflect.Int: Int, reflect.Int64: Int, reflect.Float64: Number, reflect.String: String,
		reflect.Slice: List, reflect.Map: Map, reflect.Struct: Object,
	}[t.Kind()]
	if !ok {
		panic("shape: no kind for " + t.String())
	}
	return kind
}

func keysOf(t reflect.Type) []Key {
	var keys []Key
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		key := Key{
			Shape: describe(field.Type, field.Tag), Name: name, JSON: name, Aliases: listTag(field.Tag, "alias"),
			Help: field.Tag.Get("help"), Default: field.Tag.Get("default"), Flags: listTag(field.Tag, "is"),
			Needs: listTag(field.Tag, "needs"),
		}
		if written := field.Tag.Get("key"); written != "" {
			key.Name = written
		}
		keys = append(keys, key)
	}
	return keys
}

func listTag(tag reflect.StructTag, name string) []string {
	return strings.FieldsFunc(tag.Get(name), func(r rune) bool { return r == ',' })
}

func intTag(tag reflect.StructTag, name string) *int {
	if value, err := strconv.Atoi(tag.Get(name)); err == nil {
		return &value
	}
	return nil
}

// Fill decodes a tree of JSON values that has the struct's shape into the struct.
func Fill(target, tree any) error {
	encoded, err := json.Marshal(tree)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, target)
}
