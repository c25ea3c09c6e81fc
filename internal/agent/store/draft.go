package store

import (
	"errors"
	"fmt"
	"slices"
)

// ErrUnknown means that an edit names no saved entry.
var ErrUnknown = errors.New("no saved proposal has that ID. It may have been amended or withdrawn")

// draft is what would be saved after some edits.
type draft struct {
	entries []Entry
	// places has each edit's index in entries, or -1 for a withdrawal.
	places []int
	// onlyAdds is set if entries starts with all that is saved, unchanged.
	onlyAdds bool
	files    *overlay
}

func (s *Store) newDraft(edits []Edit) (*draft, error) {
	d := &draft{entries: s.file.entries, places: make([]int, len(edits)), files: newOverlay(s.Folder)}
	d.onlyAdds = !slices.ContainsFunc(edits, func(edit Edit) bool { return edit.ID != "" || edit.Code != nil })
	if !d.onlyAdds {
		d.entries = slices.Clone(d.entries)
	}
	for i := range edits {
		d.places[i] = -1
	}
	for i, edit := range edits {
		if err := s.edit(d, i, edit); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (s *Store) edit(d *draft, i int, edit Edit) error {
	at, oldPatch := len(d.entries), ""
	if edit.ID != "" {
		at = d.find(edit.ID)
		if at < 0 {
			return ErrUnknown
		}
		oldPatch = s.patchName(d.entries[at])
		d.files.remove(oldPatch)
	}
	if edit.Type == "" && edit.Lost == "" {
		d.remove(at)
		return nil
	}
	entry, err := s.entryOf(edit)
	if err != nil {
		return err
	}
	if name := s.patchName(entry); name != "" {
		owner := slices.IndexFunc(d.entries, func(other Entry) bool { return s.patchName(other) == name })
		switch {
		case owner < 0 || owner == at:
		case edit.ID == "" && d.entries[owner].ID == entry.ID:
			at = owner // the same call again brings its patch up to date
		default:
			return fmt.Errorf("proposal %s has that branch already. Choose another branch, or amend that proposal", d.entries[owner].ID)
		}
		d.files.put(name, edit.Code, oldPatch)
	}
	if at == len(d.entries) {
		d.entries = append(d.entries, entry)
	} else {
		d.entries[at] = entry
	}
	d.places[i] = at
	if edit.Code != nil {
		d.claim(entry.Text("branch"))
	}
	return nil
}

func (d *draft) find(id ID) int {
	return slices.IndexFunc(d.entries, func(entry Entry) bool { return entry.ID == id })
}

func (d *draft) remove(at int) {
	d.entries = slices.Delete(d.entries, at, at+1)
	for i, place := range d.places {
		if place == at {
			d.places[i] = -1
		} else if place > at {
			d.places[i]--
		}
	}
}
