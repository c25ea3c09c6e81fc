package sanitize

import "strings"

// suggestion is the lines of a block that GitHub offers to commit.
type suggestion []span

func isSuggestion(info string) bool {
	return hasPrefixFold(strings.TrimLeft(info, blanks), "suggestion")
}

func suggestionsOf(markdown string) []suggestion {
	if !strings.Contains(strings.ToLower(markdown), "suggestion") {
		return nil
	}
	d := cleanedDocument(markdown)
	d.readBlocks()
	return d.suggestions
}

// Suggestions lists the code of each suggestion block.
func Suggestions(markdown string) []string {
	var codes []string
	for _, lines := range suggestionsOf(markdown) {
		var code strings.Builder
		for _, line := range lines {
			code.WriteString(line.of(markdown) + "\n")
		}
		codes = append(codes, code.String())
	}
	return codes
}
