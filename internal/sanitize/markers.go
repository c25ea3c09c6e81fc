package sanitize

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// forgery is a form of what we and gh-aw write to recognise our own work. Their readers
// go by substrings, so these count in code too.
type forgery struct {
	// hint is in every match, in lower case. Most text has none, and is spared the pattern.
	hint    string
	pattern func() *regexp.Regexp
	// defused is what a match is replaced by.
	defused string
}

// wholeMarker matches a comment or a link definition whose name starts with prefix.
func wholeMarker(prefix string) func() *regexp.Regexp {
	return lazy.Regexp(`(?i)<!--\s*` + prefix + "\\w[^`\n]*?" + `\s*-->|\[` + prefix + `[\w-]+\]:[ \t]*#(?:[ \t]*"[^"\n]*")?`)
}

var forgeries = []forgery{
	{"gh-aw-", wholeMarker("gh-aw-"), ""},
	{"safe-outputs-", wholeMarker("safe-outputs-"), ""},
	// Text may speak of a marker's start. Without its colon, no reader takes it for one, whatever follows.
	{"<!--", lazy.Regexp(`(?i)(<!--\s*(?:gh-aw|safe-outputs)-[\w-]*):`), "$1 :"},
	{"gh-aw-", lazy.Regexp(`(?i)(gh-aw-(?:agentic-workflow|workflow-id|workflow-call-id|tracker-id|close-key|expires|comment-memory)):`),
		"$1 :"},
	{"safe-outputs-", lazy.Regexp(`(?i)(safe-outputs-(?:key|text)):`), "$1 :"},
	// A later attempt replaces this note wherever it stands.
	{"(unresolved reference)", lazy.Regexp(`(#aw_\w+ \(unresolved) reference\)`), "$1)"},
	{"expires", lazy.Regexp(`(?im)^([> \t]*-[ \t]*)\[x\]([ \t]+expires[ \t]+on\b.*UTC)`), "$1[ ]$2"},
}

func removeMarkers(text string) (string, int) {
	text, count := defuseForgeries(text, "")
	if count == 0 {
		return text, 0
	}
	// Taking one out may have joined the halves of another. What then takes its place can't be part of a third.
	text, joined := defuseForgeries(text, "…")
	return text, count + joined
}

func defuseForgeries(text, filler string) (string, int) {
	count, lower := 0, strings.ToLower(text)
	for _, f := range forgeries {
		if !strings.Contains(lower, f.hint) {
			continue
		}
		if found := len(f.pattern().FindAllStringIndex(text, -1)); found > 0 {
			text, count = f.pattern().ReplaceAllString(text, cmp.Or(f.defused, filler)), count+found
		}
	}
	return text, count
}
