package adopt

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// entry is a key and its value, or an item of a list, which has no key. The zero entry is one that isn't there.
type entry struct{ key, value *yaml.Node }

func parse(content []byte) (entry, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(content, &document); err != nil || len(document.Content) == 0 {
		return entry{}, err
	}
	return entry{value: document.Content[0]}, nil
}

func (e entry) exists() bool { return e.value != nil }

// entries lists the keys of a map.
func (e entry) entries() []entry {
	var all []entry
	if e.exists() && e.value.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(e.value.Content, 2) {
			all = append(all, entry{key: pair[0], value: pair[1]})
		}
	}
	return all
}

// at descends through maps.
func (e entry) at(names ...string) entry {
	for _, name := range names {
		all := e.entries()
		found := slices.IndexFunc(all, func(inner entry) bool { return inner.key.Value == name })
		if found < 0 {
			return entry{}
		}
		e = all[found]
	}
	return e
}

func (e entry) items() []entry {
	var all []entry
	if e.exists() && e.value.Kind == yaml.SequenceNode {
		for _, item := range e.value.Content {
			all = append(all, entry{value: item})
		}
	}
	return all
}

// text is a scalar's value, and otherwise empty.
func (e entry) text() string {
	if !e.exists() {
		return ""
	}
	return e.value.Value
}

// holds reports whether the value, or a node at any depth in it, passes the test.
func (e entry) holds(test func(*yaml.Node) bool) bool {
	return e.exists() && (test(e.value) || slices.ContainsFunc(e.value.Content, func(inner *yaml.Node) bool { return entry{value: inner}.holds(test) }))
}

func (e entry) mentions(texts ...string) bool {
	return e.holds(func(node *yaml.Node) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(node.Value, text) })
	})
}

// sharesNodes reports whether an edit here could change another part of the file, or miss one.
func (e entry) sharesNodes() bool {
	return e.holds(func(node *yaml.Node) bool { return node.Anchor != "" || node.Kind == yaml.AliasNode })
}

// isInline reports whether a map or list has entries that don't stand on lines of their own.
func (e entry) isInline() bool {
	return e.exists() && e.value.Style&yaml.FlowStyle != 0 && len(e.value.Content) > 0
}
