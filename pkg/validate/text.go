package validate

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// cleanText applies the text rules to every string in the type's fields.
func (c *call) cleanText(ctx context.Context) error {
	var err error
	if c.Text, err = c.layeredTextRules(ctx); err != nil {
		return err
	}
	fields := c.rule.Fields()
	var refusal error
	cleaned := fields.MapText(c.values, "", func(given string, kind shape.Text, path string) string {
		text := c.Clean(given, kind, path)
		switch {
		case strings.TrimSpace(text) == "" && slices.ContainsFunc(fields.Keys, func(key shape.Key) bool {
			return key.Name == path && key.Min != nil
		}):
			refusal = plan.Refuse("invalid-proposal", "%s has no visible text.", path)
		case kind == shape.Markdown && text != given:
			refusal = cmp.Or(refusal, checkSuggestions(given, text, path))
		}
		return text
	})
	if refusal != nil {
		return refusal
	}
	c.values = nil
	c.Fields, err = json.Marshal(cleaned)
	return err
}

// checkSuggestions refuses text whose suggestions cleaning has changed: one click would commit code that nobody wrote.
func checkSuggestions(given, cleaned, path string) error {
	proposed := map[string]bool{}
	for _, code := range sanitize.Suggestions(given) {
		proposed[code] = true
	}
	for _, code := range sanitize.Suggestions(cleaned) {
		switch {
		case proposed[code]:
		case strings.Contains(code, sanitize.Redacted):
			return plan.Refuse("secret-in-suggestion",
				"A suggestion in %s holds a secret, and a suggestion is never altered. Take the secret out, and revoke it.", path)
		default:
			return plan.Refuse("suggestion-altered",
				"A suggestion in %s holds a forged marker or is disguised, and a suggestion is never altered. Propose plain code.", path)
		}
	}
	return nil
}

// cleanedBody is the text that a maintainer may want to post by hand. It is empty until the text is cleaned.
func (c *call) cleanedBody() string {
	var fields struct {
		Body string `json:"body"`
	}
	if c.values == nil {
		_ = json.Unmarshal(c.Fields, &fields) // not every proposal has fields, or a body
	}
	return fields.Body
}
