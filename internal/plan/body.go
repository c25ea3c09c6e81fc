package plan

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// MaxBody is the most UTF-16 units that every kind of GitHub body accepts.
const MaxBody = 65536

// Body is Markdown that we post: the agent's cleaned text inside our own.
type Body struct {
	Header string
	Text   string
	// Cites are the temporary IDs in Text, in order.
	Cites  []Cite
	Footer string
	// Key is hidden at the end. The zero Key adds nothing.
	Key Key
}

// Cite is a temporary ID that stands in Body.Text at bytes Start to End.
type Cite struct {
	Start, End int
	ID         TempID
}

// Unresolved is what readers see in place of a reference to something that doesn't exist.
func (id TempID) Unresolved() string { return "#" + string(id) + " (unresolved reference)" }

// Render joins the parts, asking spell what to write for each cited ID.
func (b Body) Render(spell func(TempID) string) string {
	var text strings.Builder
	done := 0
	for _, cite := range b.Cites {
		text.WriteString(b.Text[done:cite.Start])
		text.WriteString(spell(cite.ID))
		done = cite.End
	}
	text.WriteString(b.Text[done:])

	marker := ""
	if b.Key != (Key{}) {
		marker = b.Key.Marker()
	}
	return Paragraphs(b.Header, text.String(), b.Footer, marker)
}

// Draft is the body as the preview shows it, with temporary IDs still in place.
func (b Body) Draft() string {
	return b.Render(func(id TempID) string { return "#" + string(id) })
}

// Fingerprint is a hidden marker that is the same for the same agent text, whichever run posts it.
func Fingerprint(text string) string { return fingerprintOpening + Hash(text)[:32] + " -->" }

const fingerprintOpening = "<!-- safe-outputs-text: v1."

// HasFingerprint reports whether a post carries any.
func HasFingerprint(post string) bool { return sanitize.HasHiddenLine(post, fingerprintOpening) }

// Paragraphs joins the parts that aren't empty with blank lines.
func Paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), "\n\n")
}

// UndeliveredNotice opens a comment that may announce a code change that didn't land.
const UndeliveredNotice = "> [!WARNING]\n> The code change that was proposed with this comment was not applied. " +
	"See the workflow run for the reason."
