package proposal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// node is a JSON value. One with a fault is valid JSON that we won't use; its siblings may still be fine.
type node struct {
	members map[string]node
	entries []node
	scalar  any
	fault   string
}

// tree gives the plain value, and the first fault within it.
func (n node) tree() (any, string) {
	fault := n.fault
	switch {
	case n.members != nil:
		object := make(map[string]any, len(n.members))
		for _, name := range slices.Sorted(maps.Keys(n.members)) {
			value, inner := n.members[name].tree()
			object[name] = value
			if fault == "" && inner != "" {
				fault = fmt.Sprintf("in %.100q, %s", name, inner)
			}
		}
		return object, fault
	case n.entries != nil:
		list := make([]any, len(n.entries))
		for i, entry := range n.entries {
			value, inner := entry.tree()
			list[i], fault = value, cmp.Or(fault, inner)
		}
		return list, fault
	}
	return n.scalar, fault
}

// parser walks tokens, since decoding into a map would keep the last of two equal keys without a word.
type parser struct {
	*json.Decoder
	text      string
	firstLine int
	// values counts across the parsers of one file.
	values *int
	// path is the length of the keys that lead to the value being read.
	path int
}

func newParser(text string, firstLine int, values *int) *parser {
	text = strings.TrimRight(text, " \t\r\n")
	p := &parser{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, firstLine: firstLine, values: values}
	p.UseNumber()
	return p
}

// next reads one whole value, or gives io.EOF if none is left.
func (p *parser) next() (node, error) {
	start := int(p.InputOffset())
	if start == len(p.text) {
		return node{}, io.EOF
	}
	value, err := p.value(1)
	if _, overLimit := errors.AsType[limitError](err); err == nil || overLimit {
		return value, err
	}
	// The tokenizer's offsets are not exact, so the position comes from a second reading.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(strings.NewReader(p.text[start:])).Decode(&json.RawMessage{})); ok {
		at := start + int(syntax.Offset) - 1
		return node{}, fmt.Errorf("it is not valid JSON at %s: %w%s", p.position(at), syntax, SyntaxHint(p.text, at))
	}
	return node{}, fmt.Errorf("the JSON is cut off at %s", p.position(len(p.text)))
}

func (p *parser) position(offset int) string {
	before := p.text[:offset]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d", p.firstLine+strings.Count(before, "\n"), column)
}

// plainNumber keeps out literals that take long to compare, or crash the schema library.
var plainNumber = lazy.Regexp(`^-?\d{1,40}(\.\d{1,40})?([eE][+-]?\d{1,3})?$`)

func (p *parser) value(depth int) (node, error) {
	*p.values++
	if *p.values > MaxValues {
		return node{}, limitError("250,000 JSON values")
	}
	token, err := p.Token()
	switch token := token.(type) {
	case json.Delim:
		if depth > MaxDepth {
			return node{}, limitError("64 levels of nesting")
		} else if token == '{' {
			return p.object(depth)
		}
		return p.array(depth)
	case string:
		if len(token) > MaxText {
			return node{scalar: "", fault: "a text is over the limit of 1 MiB for one field"}, nil
		}
	case json.Number:
		if !plainNumber().MatchString(token.String()) {
			return node{fault: "a number is over the limit of 40 digits, or 3 in its exponent"}, nil
		}
	}
	return node{scalar: token}, err
}

func (p *parser) array(depth int) (node, error) {
	array := node{entries: []node{}}
	for p.More() {
		entry, err := p.value(depth + 1)
		if err != nil {
			return node{}, err
		}
		array.entries = append(array.entries, entry)
	}
	_, err := p.Token()
	return array, err
}

func (p *parser) object(depth int) (node, error) {
	object, seen := node{members: map[string]node{}}, map[string]string{}
	for p.More() {
		token, err := p.Token()
		if err != nil {
			return node{}, err
		}
		name, _ := token.(string)
		p.path += len(name)
		member, err := p.value(depth + 1)
		p.path -= len(name)
		if err != nil {
			return node{}, err
		}
		// Go's decoder folds case both ways: the Kelvin sign is a k, and the long s an s.
		folded := strings.ToLower(strings.ToUpper(name))
		switch first, twice := seen[folded]; {
		case twice:
			object.fault = cmp.Or(object.fault, fmt.Sprintf("the keys %.100q and %.100q are duplicates, and nothing tells which one counts",
				first, name))
		case p.path+len(name) > MaxPath:
			object.fault = "a key, with the keys around it, is over the limit of 512 bytes"
		default:
			seen[folded], object.members[name] = name, member
		}
	}
	_, err := p.Token()
	return object, err
}

// Decode reads one JSON value from another of the agent's files, under the same limits and the same rule on duplicate keys.
func Decode(content []byte) (any, error) {
	text, err := bounded.Text(bytes.NewReader(content), MaxFileSize, "one file")
	if err != nil {
		return nil, err
	}
	p := newParser(text, 1, new(0))
	value, err := p.next()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("it is empty")
	} else if err != nil {
		return nil, err
	}
	if _, err := p.next(); !errors.Is(err, io.EOF) {
		return nil, errors.New("there is more text after the JSON value")
	}
	tree, fault := value.tree()
	if fault != "" {
		return nil, errors.New(fault)
	}
	return tree, nil
}
