package finding

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// A marker's format is stored data, which every later version must read. Its values are in the form of a URL's query,
// which has no character that could end the comment.
const (
	markerOpening = "<!-- safe-outputs-finding: v1 "
	markerClosing = " -->"
)

// Marker is the hidden comment that follows a finding's text, and lets later runs recognise the finding.
// diff is that of its file, at the commit that was reviewed.
func (f Finding) Marker(diff *Diff) string {
	a := diff.anchor(f.Lines)
	values := url.Values{}
	set := func(name, value string) {
		if value != "" && value != "0" && value != "false" {
			values.Set(name, value)
		}
	}
	values.Set("path", f.Path)
	if f.ID != "" {
		values.Set("id", f.ID)
	}
	set("code", a.code)
	set("last", a.last)
	set("span", strconv.Itoa(a.span))
	set("above", a.above)
	set("below", a.below)
	set("twinned", strconv.FormatBool(a.code != "" && len(diff.occurrences(a)) > 1))
	set("old", strconv.FormatBool(a.old))
	set("base", strconv.Itoa(a.base))
	return markerOpening + values.Encode() + markerClosing
}

// Read recognises the finding in the text of a comment that we posted. The comment need not have a marker.
func Read(comment string) Posted {
	text, marker, marked := strings.Cut(comment, markerOpening)
	text, _, _ = strings.Cut(text, plan.KeyOpening)
	marker, _, _ = strings.Cut(marker, markerClosing)
	values, _ := url.ParseQuery(marker) // what someone has garbled counts as absent
	span, _ := strconv.Atoi(values.Get("span"))
	base, _ := strconv.Atoi(values.Get("base"))
	return Posted{
		Finding: Finding{Path: values.Get("path"), ID: values.Get("id"), Text: strings.TrimSpace(text)},
		marked:  marked,
		anchor: anchor{
			code: values.Get("code"), last: values.Get("last"), span: max(span, 1), above: values.Get("above"), below: values.Get("below"),
			twinned: values.Has("twinned"), old: values.Has("old"), base: base,
		},
	}
}

// Handle is the finding's ID. One that was given none is named after its text, so that an agent can still refer to it.
func (p Posted) Handle() string { return cmp.Or(p.ID, "f-"+shortHash(p.Text)[:8]) }
