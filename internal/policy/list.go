package policy

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// listAsText matches what is meant as a list in brackets, and not a name such as [bot].
var listAsText = regexp.MustCompile(`(?s)^\[(\s*["']|\s*\]$|[^\[\]]*,[^\[\]]*\]$)`)

func (d *decoder) list(elem *shape.Shape, node *yaml.Node, at place) (any, bool) {
	nodes, ok := d.listEntries(node, at.path)
	if !ok {
		return nil, false
	}
	values := []any{}
	for _, inner := range nodes {
		value, ok := d.value(elem, inner, at)
		text, isText := value.(string)
		if isText && elem.Kind == shape.String {
			// A stray blank must not keep an entry of a block list from matching.
			text = strings.TrimSpace(text)
			value = text
		}
		switch slip := entrySlip(text); {
		case at.guard && slip != "":
			d.fail(inner, at.path, "the entry %q would match nothing. %s", text, slip)
		case !ok && elem.Kind != shape.Object && inner.Value == "" && inner.Kind == yaml.ScalarNode, at.guard && isText && text == "":
			// Dropping it could empty a block list or a filter.
			d.fail(inner, at.path, "an entry of the list is empty. Put quotes around one that starts with #, "+
				"and give an expression a fallback")
		case ok:
			values = append(values, value)
		}
	}
	return values, true
}

// joined reads a list for a key that holds one text.
func (d *decoder) joined(s *shape.Shape, node *yaml.Node, at place) (any, bool) {
	at.orList = false
	if node.Kind == yaml.ScalarNode {
		node = textNode(strings.Trim(node.Value, "[] \n"), node.Line)
	}
	faults := len(d.errors)
	list, _ := d.list(s, node, at)
	values, _ := list.([]any)
	if len(values) == 0 && len(d.errors) == faults {
		d.fail(node, at.path, "the list is empty. Name at least one, or skip the step where there is none")
	}
	entries := make([]string, len(values))
	for i, value := range values {
		entries[i], _ = value.(string)
	}
	return strings.Join(entries, ", "), len(values) > 0
}

// listEntries also takes a list that is one text: as JSON, or with commas or line breaks between its entries.
func (d *decoder) listEntries(node *yaml.Node, path string) ([]*yaml.Node, bool) {
	text := strings.TrimSpace(node.Value)
	switch {
	case node.Kind == yaml.SequenceNode:
		return node.Content, true
	case node.Kind == yaml.MappingNode:
		d.fail(node, path, "expected a list, and found a map")
		return nil, false
	case d.unevaluated(text):
		return []*yaml.Node{node}, true
	case listAsText.MatchString(text):
		// One expression can stand for a whole list, which then arrives as text.
		parsed := d.parseJSON(text, max(node.Line, 1))
		if parsed == nil {
			return nil, false
		}
		return parsed.Content, true
	}
	var nodes []*yaml.Node
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '\n' || r == '\r' }) {
		part = strings.TrimSpace(part)
		if part != "" {
			nodes = append(nodes, textNode(part, node.Line))
		}
	}
	return nodes, len(nodes) > 0
}

var (
	curlyQuoted = regexp.MustCompile(`^[“”‘’„].*[“”‘’]$`)
	listDash    = regexp.MustCompile(`^-[\s\x{a0}]|^-\S+ -\S`)
)

// entrySlip names what copying or typing has left in an entry, which would silently take it out of a block list.
func entrySlip(entry string) string {
	switch {
	case strings.ContainsAny(entry, "\u00a0\u200b\ufeff"):
		return "Remove its no-break or zero-width space, as copying from a web page leaves"
	case curlyQuoted.MatchString(entry):
		return "Replace its curly quotes with straight ones"
	case listDash.MatchString(entry):
		return "Write a YAML list, with a space after each dash and no | before it"
	}
	return ""
}
