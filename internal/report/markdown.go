package report

import (
	"regexp"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

var (
	// linkable matches the words that GitHub links or notifies by even when their punctuation is escaped.
	linkable    = regexp.MustCompile(`(?i)@|://|www\.`)
	punctuation = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~$!]|^[#=+-]|^\\d+[.)]$")
)

// prose writes untrusted text as one line of Markdown that shows it and does nothing else, in a table too.
func prose(text string) string {
	words := strings.Fields(sanitize.OneLine(text))
	for i, word := range words {
		if linkable.MatchString(word) {
			words[i] = cell(word)
			continue
		}
		words[i] = punctuation.ReplaceAllStringFunc(word, func(match string) string {
			return match[:len(match)-1] + `\` + match[len(match)-1:]
		})
	}
	return strings.Join(words, " ")
}

// cell is a code span that can stand in a table, where a bar would end the cell even inside code.
func cell(text string) string { return sanitize.Span(strings.ReplaceAll(text, "|", "¦")) }
