package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// ID names an entry. It derives from the content, so it holds across processes and while other entries come and go.
type ID string

// Entry is a saved proposal, or with a Fault an entry of the envelope's errors.
type Entry struct {
	proposal.Proposal
	ID ID
	// encoded is the entry as the file holds it, and values the number of JSON values in that.
	encoded []byte
	values  int
}

// Text is the value of a field that holds text, or empty.
func (e Entry) Text(name string) string {
	text, _ := e.Fields[name].(string)
	return strings.TrimSpace(text)
}

func newEntry(p proposal.Proposal) Entry {
	var tree any = p.Fault
	if p.Fault == "" {
		item := map[string]any{}
		maps.Copy(item, p.Fields)
		item["type"] = p.Type
		tree = item
	}
	encoded, _ := json.MarshalIndent(tree, entryIndent, "  ") // it was read from JSON
	sum := sha256.Sum256(encoded)
	return Entry{Proposal: p, ID: ID("p" + hex.EncodeToString(sum[:5])), encoded: encoded, values: countValues(tree)}
}

func countValues(tree any) int {
	count := 1
	switch tree := tree.(type) {
	case map[string]any:
		for _, member := range tree {
			count += countValues(member)
		}
	case []any:
		for _, member := range tree {
			count += countValues(member)
		}
	}
	return count
}

// IDOf is the ID that an edit's entry would have, or empty if it can't be read.
func (s *Store) IDOf(edit Edit) ID {
	entry, _ := s.entryOf(edit) // Apply gives the reason
	return entry.ID
}

// entryOf reads an edit as an entry of the file would be read, within the same limits.
func (s *Store) entryOf(edit Edit) (Entry, error) {
	if edit.Lost != "" {
		text, _ := s.Input.GitHub.Secrets().Redact(edit.Lost)
		return newEntry(proposal.Proposal{Fault: text, Lost: true}), nil
	}
	fields := edit.Fields
	if len(fields) == 0 || string(fields) == "null" {
		fields = json.RawMessage("{}")
	}
	read, err := proposal.Read(bytes.NewReader(slices.Concat([]byte(`{"items": [`), fields, []byte("]}"))))
	if err != nil {
		return Entry{}, fmt.Errorf("the arguments can't be used: %w", err)
	}
	p := read[0]
	if p.Fault != "" {
		return Entry{}, errors.New(p.Fault)
	}
	p.Type = edit.Type
	if rule := s.Input.Policy.Rule(p.Type); rule != nil && rule.Delivers {
		namePatch(rule, p)
	}
	return newEntry(s.withoutSecrets(p)), nil
}

// withoutSecrets keeps them out of the file, which becomes an artifact that every reader of the repository can download.
func (s *Store) withoutSecrets(p proposal.Proposal) proposal.Proposal {
	anything := &shape.Shape{Kind: shape.JSON}
	p.Fields, _ = anything.MapText(p.Fields, "", func(text string, _ shape.Text, _ string) string {
		text, _ = s.Input.GitHub.Secrets().Redact(text)
		return text
	}).(map[string]any)
	return p
}

// List names the proposals among the entries, so that the agent can choose one to amend or withdraw.
func List(entries []Entry) string {
	const longest = 40
	var names []string
	for _, entry := range slices.Backward(entries) {
		if isLost(entry) {
			continue
		}
		name := fmt.Sprintf("%s (%s)", entry.ID, entry.Type)
		if text := cmp.Or(entry.Text("title"), entry.Text("body"), entry.Text("message")); text != "" {
			name = fmt.Sprintf("%s (%s %.*q)", entry.ID, entry.Type, longest, text)
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		return "Nothing is saved."
	}
	return "Saved, newest first: " + someOf(names) + "."
}
