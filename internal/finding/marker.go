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
	// FixedMarker ends the first comment of a thread that we have resolved, since its code had changed.
	FixedMarker = "<!-- safe-outputs-fixed: v1 -->"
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
	set("height", strconv.Itoa(strings.Count(strings.TrimSpace(f.Text), "\n")+1))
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

// ReadAll recognises the findings in a text that we posted, by their markers. The sanitizer takes those out of an agent's text.
func ReadAll(text string) []Posted {
	var all []Posted
	for {
		before, rest, marked := strings.Cut(text, "\n"+markerOpening)
		if !marked {
			return all
		}
		marker, after, _ := strings.Cut(rest, markerClosing)
		all, text = append(all, parse(before, marker)), after
	}
}

// Read recognises the finding in an inline comment that we posted. Earlier versions put no marker there.
func Read(comment string) Posted {
	all := ReadAll(comment)
	if len(all) == 0 {
		text, _, _ := strings.Cut(comment, plan.KeyOpening)
		return Posted{Finding: Finding{Text: strings.TrimSpace(text)}}
	}
	all[0].MarkedFixed = strings.Contains(comment, "\n"+FixedMarker)
	return all[0]
}

// parse reads a marker's values. The finding is the last lines of the text before it: a header may stand above them.
func parse(before, marker string) Posted {
	values, _ := url.ParseQuery(marker) // what someone has garbled counts as absent
	number := func(name string) int {
		value, _ := strconv.Atoi(values.Get(name))
		return max(value, 0)
	}
	lines := strings.Split(strings.TrimSpace(before), "\n")
	text := strings.Join(lines[max(len(lines)-number("height"), 0):], "\n")
	return Posted{
		Finding: Finding{Path: values.Get("path"), ID: values.Get("id"), Text: strings.TrimSpace(text)},
		marked:  true,
		anchor: anchor{
			code: values.Get("code"), last: values.Get("last"), span: max(number("span"), 1),
			above: values.Get("above"), below: values.Get("below"),
			twinned: values.Has("twinned"), old: values.Has("old"), base: number("base"),
		},
	}
}

// Handle is the finding's ID. One that was given none is named after its text, so that an agent can still refer to it.
func (p Posted) Handle() string { return cmp.Or(p.ID, "f-"+shortHash(p.Text)[:8]) }
