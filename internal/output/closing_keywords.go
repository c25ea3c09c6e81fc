package output

import (
	"regexp"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

type ClosingKeywordsKey struct {
	NormalizeClosingKeywords bool "json:\"normalize-closing-keywords\" help:\"Take the backticks off a line such as `Closes #1`, so that GitHub acts on it.\""
}

var quotedClosing = regexp.MustCompile("(?im)^((?:[-*] )?)`?((?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?)`? `?((?:[\\w.-]+/[\\w.-]+)?#\\d+)`?(\\.?\r?)$")

// Normalize cleans the text again afterwards, since the limits on references apply to what it lays bare.
func (k ClosingKeywordsKey) Normalize(c Context, text Markdown) Markdown {
	if !k.NormalizeClosingKeywords {
		return text
	}
	bare := sanitize.ReplaceLines(text.text, quotedClosing, "$1$2 $3$4")
	if bare == text.text {
		return text
	}
	return c.Markdown(bare, "body")
}
