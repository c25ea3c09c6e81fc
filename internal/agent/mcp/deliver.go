package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
)

const aboutCode = " Edit the files first: all that you have changed in the work tree, committed or not, is taken as the change." +
	" Edits that you make afterwards are added when you finish. Repeat the call to have them checked at once." +
	" Before you start on a separate change, take this one out of the work tree."

// delivery is the last proposal that was made of the work tree.
type delivery struct {
	id store.ID
	// change is discarded, and only says what the work tree held.
	change *store.Change
	// mixed is set once the agent has tried to make another proposal of the work tree, whose edits are not this one's.
	mixed bool
}

func (s *server) take(ctx context.Context, fields json.RawMessage) (*store.Change, error) {
	var named struct{ Title, Message string }
	_ = json.Unmarshal(fields, &named) // the store says what is wrong with the fields
	return s.tree.Take(ctx, cmp.Or(strings.TrimSpace(named.Title), strings.TrimSpace(named.Message), "Apply the agent's changes"))
}

// deliver proposes the work tree's changes.
func (s *server) deliver(ctx context.Context, edit store.Edit) (string, error) {
	change, err := s.take(ctx, edit.Fields)
	if err != nil {
		return "", err
	}
	defer change.Discard()
	edit.Code = change
	reply, err := s.propose(ctx, edit)
	if err != nil && s.delivered != nil && s.store.IDOf(edit) != s.delivered.id {
		s.delivered.mixed = true
	}
	return reply, err
}

// follow keeps track of the last delivery through the agent's amendments.
func (s *server) follow(edit store.Edit, saved store.Saved) {
	switch {
	case saved.Repeat:
	case edit.Code != nil:
		s.delivered = &delivery{id: saved.ID, change: edit.Code}
	case s.delivered != nil && s.delivered.id == edit.ID:
		s.delivered.id = saved.ID
	}
}

// addLaterEdits brings the last delivery up to date when the session ends. Edits that it can't take are reported as lost.
func (s *server) addLaterEdits(ctx context.Context) error {
	if s.delivered == nil {
		return nil
	}
	entries, err := s.store.Entries()
	at := slices.IndexFunc(entries, func(entry store.Entry) bool { return entry.ID == s.delivered.id })
	if at < 0 {
		return err // it was withdrawn
	}
	entry, then := entries[at], s.delivered.change
	fields, _ := json.Marshal(entry.Fields) // they were read from JSON
	now, err := s.take(ctx, fields)
	if err == nil {
		defer now.Discard()
		// Without any of its files, the change has been taken out of the work tree.
		if now.Tree == then.Tree || !slices.ContainsFunc(then.Files, func(file string) bool { return slices.Contains(now.Files, file) }) {
			return nil
		}
		err = errors.New("they may belong to another change, which was not accepted")
		if !s.delivered.mixed && now.Base == then.Base {
			_, err = s.store.Apply(ctx, store.Edit{ID: entry.ID, Type: entry.Type, Fields: fields, Code: now})
		}
	}
	if err != nil {
		lost := fmt.Sprintf("The agent edited files after its %s call, and those edits are left out: %v", entry.Type, err)
		_, err = s.store.Apply(ctx, store.Edit{Lost: lost})
	}
	return err
}
