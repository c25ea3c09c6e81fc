package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
)

const (
	idProperty     = `"id": {"type": "string", "description": "The ID that the reply to your earlier call gave."}`
	withdrawSchema = `{"type": "object", "required": ["id"], "additionalProperties": false, "properties": {` + idProperty + `}}`
	amendSchema    = `{"type": "object", "required": ["id", "fields"], "additionalProperties": false, "properties": {` + idProperty + `,
		"fields": {"type": "object", "description": "The fields to change, as the first tool takes them. null removes a field."}}}`
)

// offerRevisions adds the tools that change what is saved.
func (s *server) offerRevisions() {
	s.offer(&mcp.Tool{
		Name: "amend_proposal", InputSchema: json.RawMessage(amendSchema),
		Description: "Change fields of a proposal that you have made. The other fields, and any code change, stay as they are.",
	}, s.amend)
	s.offer(&mcp.Tool{
		Name: "withdraw_proposal", InputSchema: json.RawMessage(withdrawSchema),
		Description: "Take back a proposal that you have made. It won't be carried out, and no longer counts toward any limit.",
	}, s.withdraw)
}

type revision struct {
	ID     string                     `json:"id"`
	Fields map[string]json.RawMessage `json:"fields"`
}

// find reads a call's arguments, and gives the proposal that they name.
func (s *server) find(arguments json.RawMessage) (revision, store.Entry, error) {
	var r revision
	if err := json.Unmarshal(arguments, &r); err != nil {
		return r, store.Entry{}, fmt.Errorf("id must be a string, and fields an object: %w", err)
	}
	entries, err := s.store.Entries()
	if err != nil {
		return r, store.Entry{}, err
	}
	for _, entry := range entries {
		if entry.Fault == "" && string(entry.ID) == strings.TrimSpace(r.ID) {
			return r, entry, nil
		}
	}
	return r, store.Entry{}, fmt.Errorf("%w. %s", store.ErrUnknown, store.List(entries))
}

func (s *server) withdraw(ctx context.Context, arguments json.RawMessage) (string, error) {
	_, entry, err := s.find(arguments)
	if err != nil {
		return "", err
	}
	_, err = s.store.Apply(ctx, store.Edit{ID: entry.ID})
	return fmt.Sprintf("The %s proposal %s is withdrawn.", entry.Type, entry.ID), err
}

func (s *server) amend(ctx context.Context, arguments json.RawMessage) (string, error) {
	r, entry, err := s.find(arguments)
	if err != nil {
		return "", err
	}
	if len(r.Fields) == 0 {
		return "", fmt.Errorf("fields is empty. Give the fields of %s that are to change", entry.Type)
	}
	fields := maps.Clone(entry.Fields)
	for name, value := range r.Fields {
		fields[name] = value
		if string(value) == "null" {
			delete(fields, name)
		}
	}
	encoded, _ := json.Marshal(fields) // all of it was read from JSON
	return s.propose(ctx, store.Edit{ID: entry.ID, Type: entry.Type, Fields: encoded})
}
