package output

import (
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// ClosingKeywordsKey is the policy key of the types that can take the backticks off closing keywords.
type ClosingKeywordsKey struct {
	NormalizeClosingKeywords bool "json:\"normalize-closing-keywords\" help:\"Take the backticks off a line such as `Closes #1`, so that GitHub acts on it.\""
}

// Normalize cleans the text again afterwards, since the limits on references apply to what it lays bare.
func (k ClosingKeywordsKey) Normalize(c Context, text Markdown) Markdown {
	if !k.NormalizeClosingKeywords {
		return text
	}
	bare := sanitize.UnquoteClosing(text.text)
	if bare == text.text {
		return text
	}
	return c.Markdown(bare, "body")
}
