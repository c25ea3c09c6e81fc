package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/proposal"
)

const maxDepth = 64

// stringOrExpression matches a JSON string, or an expression that stands outside any string.
var stringOrExpression = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\$\{\{.*?\}\}`)

// parseJSON reads strict JSON into the same nodes as YAML, so that one decoder serves both.
// If the text is a value within a file, line is where; otherwise it is 0.
func (d *decoder) parseJSON(text string, line int) *yaml.Node {
	if !d.inline {
		text = stringOrExpression.ReplaceAllStringFunc(text, func(match string) string {
			if match[0] == '"' {
				return match
			}
			quoted, _ := json.Marshal(match) // a string always encodes
			return string(quoted)
		})
	}
	reader := &jsonReader{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: max(line, 1), fixed: line != 0}
	reader.UseNumber()
	root, err := reader.node(0)
	if _, end := reader.Token(); err == nil && !errors.Is(end, io.EOF) {
		err = errors.New("there is more text after the policy")
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		d.fail(&yaml.Node{Line: reader.line}, "", "it is not valid JSON: %v%s", err, jsonHint(text))
		return nil
	}
	return root
}

// jsonHint reads the text a second time, since the tokenizer's offsets are not exact.
func jsonHint(text string) string {
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &json.RawMessage{})); ok {
		return proposal.SyntaxHint(text, int(syntax.Offset)-1)
	}
	return ""
}

type jsonReader struct {
	*json.Decoder
	text    string
	line    int
	counted int64
	fixed   bool
}

func (r *jsonReader) node(depth int) (*yaml.Node, error) {
	token, err := r.Token()
	if !r.fixed {
		r.line += strings.Count(r.text[r.counted:r.InputOffset()], "\n")
		r.counted = r.InputOffset()
	}
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line, Value: fmt.Sprint(token)}
	switch token := token.(type) {
	case string:
		node.Tag = "!!str"
	case nil:
		node.Tag, node.Value = "!!null", ""
	case json.Delim:
		if depth == maxDepth {
			return nil, fmt.Errorf("it nests deeper than the limit of %d", maxDepth)
		}
		node.Kind, node.Value = yaml.SequenceNode, ""
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		for r.More() {
			inner, err := r.node(depth + 1)
			if err != nil {
				return nil, err
			}
			node.Content = append(node.Content, inner)
		}
		_, err = r.Token()
	}
	return node, err
}
