package proposal

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
)

// Form describes the type that an answer stands for, unless it names its own. The zero Form stands for none.
type Form struct {
	Type string
	// Text is the field that plain text fills, or empty if the type has none.
	Text string
	// Has reports whether the type has a field.
	Has func(field string) bool
	// IsType reports whether a name is that of an output type. Every Form needs it.
	IsType func(name string) bool
}

// ErrNoForm means that an answer names no type, and that there is none to assume.
var ErrNoForm = errors.New("it doesn't say which type of output it is")

// jsonStart tells JSON, even if it is broken further on, from Markdown that starts with a link or a brace.
var jsonStart = regexp.MustCompile(`^\s*(\[\s*)?(\{\s*("|'|\}|\w+\s*:|$)|\]\s*$)`)

// ReadAnswer parses an agent's final answer: plain text, the fields of the form's type, or anything that Read takes.
func ReadAnswer(source io.Reader, form Form) ([]Proposal, error) {
	text, err := bounded.Text(source, MaxText, "an answer")
	if err != nil {
		return nil, err
	}
	r := reader{form: &form}
	inside, firstLine, err := unfence(text)
	switch {
	case jsonStart.MatchString(text):
		err = r.readText(text, 1)
	case opensWithJSON(text), form.Text == "" && err == nil && jsonStart.MatchString(inside):
		if err == nil {
			err = r.readText(inside, firstLine)
		}
	case err == nil && jsonStart.MatchString(inside) && r.readText(inside, firstLine) == nil && form.fits(r.proposals):
		// Other JSON amid prose is an example in the text.
	default:
		return form.ofText(text)
	}
	if err != nil {
		return nil, err
	}
	for i, read := range r.proposals {
		if read.Type != "" || read.Fault != "" {
			continue
		} else if form.Type == "" {
			return nil, ErrNoForm
		}
		r.proposals[i].Type = form.Type
	}
	return r.proposals, nil
}

// opensWithJSON reports whether the text is one fence of JSON and nothing else. The fence may be cut off.
func opensWithJSON(text string) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	for line := range strings.Lines(rest) {
		if isFence(line) && strings.HasSuffix(line, "\n") {
			return false
		}
	}
	return isFence(first) && jsonStart.MatchString(rest)
}

// fits reports whether each proposal names a type, or holds the form's text and no field that the form lacks.
func (f Form) fits(proposals []Proposal) bool {
	for _, read := range proposals {
		if f.IsType(read.Type) {
			continue
		}
		if read.Type != "" || read.Fields[f.Text] == nil {
			return false
		}
		for name := range read.Fields {
			if !f.Has(name) {
				return false
			}
		}
	}
	return len(proposals) > 0
}

func (f Form) ofText(text string) ([]Proposal, error) {
	switch {
	case f.Type == "":
		return nil, ErrNoForm
	case f.Text == "":
		fault := fmt.Sprintf("The answer is plain text, and %s has no body. Have the agent answer with its fields, as JSON.", f.Type)
		return []Proposal{{Type: f.Type, Fault: fault}}, nil
	}
	return []Proposal{{Type: f.Type, Fields: map[string]any{f.Text: text}}}, nil
}

// owns reports whether an object with no type is a proposal of the form, and not an envelope.
func (f *Form) owns(value node) bool {
	_, enveloped := value.members["items"]
	return f != nil && value.members != nil && (!enveloped || f.Type != "" && f.Has("items"))
}
