package sanitize

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// layoutWords are the values of the attributes that take one of a few words.
var layoutWords = map[string][]string{
	"align":  {"left", "center", "right", "justify", "top", "middle", "bottom"},
	"dir":    {"ltr", "rtl", "auto"},
	"open":   {"", "open", "true"},
	"rel":    {"nofollow", "noopener", "noreferrer", "noopener noreferrer"},
	"scope":  {"row", "col", "rowgroup", "colgroup"},
	"target": {"_blank"},
	"type":   {"1", "a", "i"},
	"valign": {"top", "middle", "bottom", "baseline"},
}

var (
	measure     = lazy.Regexp(`^(?:\d{1,5}(?:\.\d{1,2})?(?:%|px)?|auto)$`)
	languageTag = lazy.Regexp(`^[a-z]{2}(?:-[a-z]{2}|-han[st])?$`)
	codeLabel   = lazy.Regexp(`^[a-z0-9+#-]{1,16}$`)
)

// mayStay reports whether an attribute only arranges what is shown, and so has no room for words that nobody sees.
// The one exception is an image's description, which screen readers need.
func mayStay(tag, name, value string) bool {
	value = strings.ToLower(value)
	switch name {
	case "alt":
		return tag == "img" && !strings.Contains(value, "&#")
	case "border", "colspan", "height", "rowspan", "start", "width":
		return measure().MatchString(value)
	case "lang":
		return languageTag().MatchString(value) || tag == "pre" && codeLabel().MatchString(value)
	}
	return slices.Contains(layoutWords[name], value)
}
