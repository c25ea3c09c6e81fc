// Package yamlnode walks parsed YAML, for the policy loader and for the code that edits workflows.
package yamlnode

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Entry is a key and its value, or an item of a list, which has no key. The zero Entry is one that isn't there.
type Entry struct{ Key, Value *yaml.Node }

// Parse reads the first document of the content. An empty one gives the zero Entry.
func Parse(content []byte) (Entry, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(content, &document); err != nil || len(document.Content) == 0 {
		return Entry{}, err
	}
	return Entry{Value: document.Content[0]}, nil
}

var frontmatter = regexp.MustCompile(`(?s)^(\s*---[ \t]*[\r\n](?:.*?[\r\n])??)---[ \t]*(?:[\r\n]|$)`)

// Frontmatter gives the YAML between the two lines of --- that start a Markdown file.
// It keeps the first of them, so that the parser's line numbers are the file's.
func Frontmatter(markdown string) (string, bool) {
	match := frontmatter.FindStringSubmatch(markdown)
	if match == nil {
		return "", false
	}
	return match[1], true
}

// Resolve follows an alias to the node that it stands for.
func Resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// Exists reports whether the entry is there.
func (e Entry) Exists() bool { return e.Value != nil }

// Entries lists the keys of a map, with aliases resolved.
func (e Entry) Entries() []Entry {
	var all []Entry
	if e.Exists() && e.Value.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(e.Value.Content, 2) {
			all = append(all, Entry{Key: Resolve(pair[0]), Value: Resolve(pair[1])})
		}
	}
	return all
}

// Items lists the items of a list, with aliases resolved.
func (e Entry) Items() []Entry {
	var all []Entry
	if e.Exists() && e.Value.Kind == yaml.SequenceNode {
		for _, item := range e.Value.Content {
			all = append(all, Entry{Value: Resolve(item)})
		}
	}
	return all
}

// Find gives the first entry of a map whose key passes the test.
func (e Entry) Find(test func(key string) bool) Entry {
	for _, inner := range e.Entries() {
		if test(inner.Key.Value) {
			return inner
		}
	}
	return Entry{}
}

// At descends through maps.
func (e Entry) At(names ...string) Entry {
	for _, name := range names {
		e = e.Find(func(key string) bool { return key == name })
	}
	return e
}

// Text is a scalar's value, and otherwise empty.
func (e Entry) Text() string {
	if !e.Exists() {
		return ""
	}
	return e.Value.Value
}

// Holds reports whether the value, or a node at any depth in it, passes the test. It follows no alias.
func (e Entry) Holds(test func(*yaml.Node) bool) bool {
	if !e.Exists() {
		return false
	}
	return test(e.Value) || slices.ContainsFunc(e.Value.Content, func(inner *yaml.Node) bool { return Entry{Value: inner}.Holds(test) })
}

// Mentions reports whether a node at any depth in the value contains one of the texts.
func (e Entry) Mentions(texts ...string) bool {
	return e.Holds(func(node *yaml.Node) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(node.Value, text) })
	})
}

// SharesNodes reports whether an edit here could change another part of the file, or miss one.
func (e Entry) SharesNodes() bool {
	return e.Holds(func(node *yaml.Node) bool { return node.Anchor != "" || node.Kind == yaml.AliasNode })
}

// IsInline reports whether a map or list has entries that don't stand on lines of their own.
func (e Entry) IsInline() bool {
	return e.Exists() && e.Value.Style&yaml.FlowStyle != 0 && len(e.Value.Content) > 0
}
