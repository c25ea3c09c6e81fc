// Package proposal turns the bytes of an agent's output into a bounded list of raw proposals.
// It knows nothing of the policy, and never guesses at broken JSON.
package proposal

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
)

// The limits on an agent's output.
const (
	MaxFileSize  = 32 << 20
	MaxProposals = 5000
	MaxDepth     = 64
	MaxValues    = 250_000
	MaxText      = 1 << 20
	// MaxPath bounds the keys that lead to a value, since every check names each value by them.
	MaxPath = 512
)

// Proposal is one entry of the agent's output, not yet checked.
type Proposal struct {
	// Type is as the agent wrote it.
	Type string
	// Fields holds the other keys as a tree of JSON values, with numbers as json.Number.
	Fields map[string]any
	// Fault says why the entry can't be used. It becomes a refused item.
	Fault string
	// Lost marks an entry of the envelope's errors: a proposal that was dropped before it reached us.
	Lost bool
}

// limitError ends the reading of the whole file, in whichever line it is met.
type limitError string

func (e limitError) Error() string { return "it is over the limit of " + string(e) }

// Read parses an envelope, an array, one object or JSON Lines, bare or inside one Markdown fence.
func Read(source io.Reader) ([]Proposal, error) {
	decoded, err := bounded.Text(source, MaxFileSize, "one file")
	if err != nil {
		return nil, err
	}
	text, firstLine, err := unfence(decoded)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New(`it is empty. A run with nothing to do must write {"items": []}`)
	}
	var r reader
	if err := r.readText(text, firstLine); err != nil {
		return nil, err
	}
	return r.proposals, nil
}

type reader struct {
	proposals []Proposal
	values    int
	// form is set for an answer.
	form *Form
}

func (r *reader) readText(text string, firstLine int) error {
	if isLines(text) {
		return r.readLines(text, firstLine)
	}
	return r.readDocument(text, firstLine)
}

func (r *reader) add(proposal Proposal) error {
	r.proposals = append(r.proposals, proposal)
	if len(r.proposals) > MaxProposals {
		return limitError("5,000 proposals")
	}
	return nil
}

// readLines makes a broken line one refused item, since its neighbours don't depend on it.
func (r *reader) readLines(text string, number int) error {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			before := len(r.proposals)
			err := r.readDocument(line, number)
			if _, overLimit := errors.AsType[limitError](err); err != nil && !overLimit {
				r.proposals = r.proposals[:before]
				err = r.add(Proposal{Fault: fmt.Sprintf("Line %d can't be used: %v.", number, err)})
			}
			if err != nil {
				return err
			}
		}
		number++
	}
	return nil
}

// readDocument takes one value, or several in a row as jq prints them.
func (r *reader) readDocument(text string, firstLine int) error {
	for p := newParser(text, firstLine, &r.values); ; {
		value, err := p.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := r.readValue(value); err != nil {
			return err
		}
	}
}

func (r *reader) readValue(value node) error {
	_, typed := value.members["type"]
	items, enveloped := value.members["items"]
	switch {
	case value.entries != nil:
		return r.readItems(value)
	case typed, r.form.owns(value):
		return r.add(proposalOf(value))
	case !enveloped:
		return errors.New(`expected {"items": […]}, a list of proposals, or an object with a "type"`)
	case value.fault != "":
		return errors.New(value.fault)
	}
	if err := r.readItems(items); err != nil {
		return err
	}
	return r.readErrors(value.members["errors"])
}

func (r *reader) readItems(items node) error {
	switch {
	case items.members != nil:
		// PowerShell writes a list of one as its only entry.
		return r.add(proposalOf(items))
	case items.entries == nil:
		return errors.New(`"items" is not a list`)
	}
	for _, item := range items.entries {
		if err := r.add(proposalOf(item)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readErrors(errs node) error {
	entries := errs.entries
	if entries == nil && (errs.members != nil || errs.scalar != nil && errs.scalar != "") {
		entries = []node{errs}
	}
	for _, entry := range entries {
		text, _ := entry.tree()
		if err := r.add(Proposal{Fault: fmt.Sprint(text), Lost: true}); err != nil {
			return err
		}
	}
	return nil
}

func proposalOf(item node) Proposal {
	tree, fault := item.tree()
	fields, isObject := tree.(map[string]any)
	if !isObject {
		return Proposal{Fault: `The entry is not an object such as {"type": "noop", "message": "…"}.`}
	}
	name, _ := fields["type"].(string)
	delete(fields, "type")
	if fault != "" {
		fault = "The proposal can't be used: " + fault + "."
	}
	return Proposal{Type: name, Fields: fields, Fault: fault}
}
