package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// JSON encodes a value so that it is also safe to print: it holds no runner command and no control character.
func JSON(value any) ([]byte, error) { return indented(value, "") }

func indented(value any, prefix string) ([]byte, error) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	safe := bytes.NewBuffer(make([]byte, 0, encoded.Len()))
	for _, char := range strings.ReplaceAll(encoded.String(), "##[", `##\u005b`) {
		if char > '~' && unicode.In(char, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(safe, `\u%04x`, char)
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.Bytes(), nil
}

// ResultJSON is JSON for a result. It takes an item at a time, since the encoder holds several copies of what it is given.
func ResultJSON(result plan.Result) ([]byte, error) {
	items := result.Items
	result.Items = []plan.Item{}
	head, err := JSON(result)
	if err != nil || len(items) == 0 {
		return head, err
	}
	parts := [][]byte{bytes.TrimSuffix(head, []byte("]\n}\n"))}
	for i, item := range items {
		encoded, err := indented(item, "    ")
		if err != nil {
			return nil, err
		}
		if i > 0 {
			parts = append(parts, []byte(","))
		}
		parts = append(parts, []byte("\n    "), bytes.TrimSpace(encoded))
	}
	return slices.Concat(append(parts, []byte("\n  ]\n}\n"))...), nil
}
