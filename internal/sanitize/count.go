package sanitize

import (
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

var urlStart = lazy.Regexp(`(?i)https?://(?:www\.)?|//[a-z0-9-]+\.[a-z0-9]|\bwww\.[a-z0-9]`)

// CountLinks counts the URLs in Markdown, whether or not they are live. One without a scheme doesn't count in a code block,
// where // starts a comment.
func CountLinks(markdown string) int {
	matches := urlStart().FindAllStringIndex(markdown, -1)
	if len(matches) == 0 {
		return 0
	}
	d := cleanedDocument(markdown)
	d.readBlocks()
	count := 0
	for _, match := range matches {
		if d.roles[match[0]] != roleCode || strings.Contains(markdown[match[0]:match[1]], "://") {
			count++
		}
	}
	return count
}
