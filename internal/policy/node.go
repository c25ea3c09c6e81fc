package policy

import (
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/yamlnode"
)

// entry is one key of a mapping.
type entry struct {
	name       string
	key, value *yaml.Node
	// literal marks a value that must not be searched for expressions.
	literal bool
}

// entries lists a mapping's keys, reporting those that are there twice.
func (d *decoder) entries(mapping *yaml.Node, path string) []entry {
	var entries []entry
	seen := map[string]*yaml.Node{}
	for _, pair := range (yamlnode.Entry{Value: mapping}).Entries() {
		key, value := pair.Key, pair.Value
		if first, twice := seen[shape.Snake(key.Value)]; twice {
			d.fail(key, path, "the key %q is there twice, first on line %d. Keep one", key.Value, first.Line)
			continue
		}
		seen[shape.Snake(key.Value)] = key
		entries = append(entries, entry{name: key.Value, key: key, value: value})
	}
	return entries
}

// child is the value of a mapping's key, spelled with - or _. It is nil if there is no such key, or no mapping.
func child(mapping *yaml.Node, name string) *yaml.Node {
	return yamlnode.Entry{Value: mapping}.Find(func(key string) bool { return shape.Same(key, name) }).Value
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

func textNode(text string, line int) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text, Line: line}
}

func describe(node *yaml.Node) string {
	const shown = 60
	switch {
	case node.Kind == yaml.MappingNode:
		return "a map"
	case node.Kind == yaml.SequenceNode:
		return "a list"
	case isNull(node):
		return "nothing"
	case len(node.Value) > shown:
		return "a long text"
	}
	return strconv.Quote(node.Value)
}
