package output

import (
	"regexp"
	"strings"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Markdown is text that the sanitizer has cleaned, or that the policy's author wrote. A body is made of nothing else.
type Markdown struct{ text string }

// Title is one line that the sanitizer has cleaned, or that the policy's author wrote.
type Title struct{ text string }

// ShapeText implements shape.Texted.
func (Markdown) ShapeText() shape.Text { return shape.Markdown }

// ShapeText implements shape.Texted.
func (Title) ShapeText() shape.Text { return shape.Title }

func (m Markdown) String() string { return m.text }

func (t Title) String() string { return t.text }

// Blank reports whether there is nothing but white space.
func (m Markdown) Blank() bool { return strings.TrimSpace(m.text) == "" }

// MarshalText implements encoding.TextMarshaler.
func (m Markdown) MarshalText() ([]byte, error) { return []byte(m.text), nil }

// MarshalText implements encoding.TextMarshaler.
func (t Title) MarshalText() ([]byte, error) { return []byte(t.text), nil }

// UnmarshalText is for the decoding of cleaned fields and of policies.
func (m *Markdown) UnmarshalText(text []byte) error {
	m.text = string(text)
	return nil
}

// UnmarshalText is for the decoding of cleaned fields and of policies.
func (t *Title) UnmarshalText(text []byte) error {
	t.text = string(text)
	return nil
}

// Markdown cleans text that a type has put together. field names it in the list of changes.
func (c Context) Markdown(text, field string) Markdown {
	return Markdown{c.Clean(text, shape.Markdown, field)}
}

// Fenced puts code under lead, in a fence of six backticks with our own info string, as gh-aw reads a memory back.
func (c Context) Fenced(lead Markdown, info, code string) Markdown {
	code, _ = c.Text.Code(code) // a field's changes are reported already
	if fenceLike.MatchString(code) {
		c.Warn("Runs of six or more backticks were shortened to five: they would end the block, or start another.")
		code = fenceLike.ReplaceAllString(code, Fence[1:])
	}
	return Markdown{plan.Paragraphs(lead.text, Fence+info+"\n"+code+"\n"+Fence)}
}

// Fence opens and closes the code of Context.Fenced.
const Fence = "``````"

var fenceLike = regexp.MustCompile("`{6,}")

// CleanTitle cleans a title that doesn't come from a field.
func (c Context) CleanTitle(text string) Title { return Title{c.Clean(text, shape.Title, "title")} }

// Clean applies the text rules, and reports the changes. The engine has done so for every field of
// the proposal; a type does it for agent text from elsewhere, such as a commit message.
func (c Context) Clean(text string, kind shape.Text, field string) string {
	var changes []sanitize.Change
	switch kind {
	case shape.Markdown:
		text, changes = c.Text.Markdown(text)
	case shape.Title:
		text, changes = c.Text.Title(text)
	case shape.Code:
		text, changes = c.Text.Code(text)
	case shape.Plain:
		text, changes = c.Text.Plain(text)
	}
	c.noteChanges(field, changes)
	return text
}

func (c Context) noteChanges(field string, changes []sanitize.Change) {
	for _, change := range changes {
		noted := plan.TextChange{Field: field, Rule: change.Rule, Count: change.Count, Detail: change.Detail}
		c.item.TextChanges = append(c.item.TextChanges, noted)
	}
}

// Texts remembers the bodies and titles that were made from cleaned text, so that the check of steps need not clean them again.
type Texts struct{ made sync.Map }

type madeText struct {
	kind shape.Text
	text string
}

func (t *Texts) add(kind shape.Text, text string) { t.made.Store(madeText{kind, text}, true) }

// Has reports whether text was made by Context.Body, for Markdown, or by Context.Title.
func (t *Texts) Has(kind shape.Text, text string) bool {
	_, made := t.made.Load(madeText{kind, text})
	return made
}
