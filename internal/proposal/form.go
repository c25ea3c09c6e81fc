package proposal

import (
	"encoding/json"
	"errors"
	"strings"
)

// unfence gives what stands inside the text's one Markdown fence, and the number of its first line.
// Text without a fence comes back whole. No line of valid JSON can start like one.
func unfence(text string) (inside string, firstLine int, err error) {
	var fences []int
	firstLine, offset, number := 1, 0, 0
	for line := range strings.Lines(text) {
		number++
		if isFence(line) {
			if fences == nil {
				firstLine = number + 1
			}
			fences = append(fences, offset, offset+len(line))
			if len(fences) > 4 {
				break
			}
		}
		offset += len(line)
	}
	switch {
	case fences == nil, strings.HasPrefix(strings.TrimSpace(text), "{"):
		return text, 1, nil
	case len(fences) == 2:
		return "", 0, errors.New("its Markdown fence is never closed, so it may be cut off")
	case len(fences) > 4:
		return "", 0, errors.New("it holds more than one Markdown fence, and nothing tells which has the proposals. Keep one")
	}
	return text[fences[1]:fences[2]], firstLine, nil
}

func isFence(line string) bool {
	bare := strings.TrimLeft(line, " \t")
	return strings.HasPrefix(bare, "```") || strings.HasPrefix(bare, "~~~")
}

// isLines tells JSON Lines from one document. A document that is cut off must not pass for lines,
// even though some of its lines may be whole objects.
func isLines(text string) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	first = strings.TrimSpace(first)
	if rest == "" || strings.HasPrefix(first, "[") {
		return false
	}
	if strings.HasPrefix(first, "{") && json.Valid([]byte(first)) {
		return true
	}
	if strings.Contains(first, `"items"`) || strings.ContainsAny(first[len(first)-1:], "{[,:") {
		return false
	}
	second, _, _ := strings.Cut(strings.TrimLeft(rest, "\r\n"), "\n")
	return strings.HasPrefix(second, "{") && strings.Contains(second, `"type"`) && json.Valid([]byte(second))
}
