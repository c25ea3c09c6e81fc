package proposal

import (
	"slices"
	"strings"
)

// SyntaxHint names the slip at which a JSON decoder stopped, where its own message leaves that obscure.
// at is the offset of the byte that it refused. The hint starts with a full stop, or is empty.
func SyntaxHint(text string, at int) string {
	at = min(max(at, 0), len(text))
	before, rest := strings.TrimSpace(text[:at]), text[at:]
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(rest, prefix) })
	}
	switch {
	case startsWith("}", "]") && strings.HasSuffix(before, ","):
		return ". Remove the comma after the last entry"
	case startsWith("//", "/*", "#"):
		return ". JSON has no comments"
	case startsWith("```"):
		return ". Take the Markdown fence off"
	case startsWith("'", "“", "”", "‘"):
		return `. Use straight double quotes (")`
	case startsWith("NaN", "Infinity", "None", "True", "False"):
		return ". JSON's only bare words are true, false and null"
	case startsWith("\u00a0"):
		return ". Replace the no-break space (U+00A0) with a plain one"
	}
	return ""
}
