package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// notes are what the store knows of the agent's checkout. They lie in a hidden file beside the output,
// so that they outlast a restart and reach the other processes. The writer doesn't read them.
type notes struct {
	// Root is the checkout's folder.
	Root string `json:"root,omitempty"`
	// Start is the commit that was checked out before the agent began, and Untracked the files that git didn't track then.
	Start     string   `json:"start,omitempty"`
	Untracked []string `json:"untracked,omitempty"`
	// Pushes has the last recorded push of each branch.
	Pushes map[string]*Push `json:"pushes,omitempty"`
}

func (s *Store) notesPath() string {
	return filepath.Join(s.Folder, "."+filepath.Base(s.Output)+".notes")
}

func (s *Store) readNotes() (notes, error) {
	n := notes{Pushes: map[string]*Push{}}
	content, err := os.ReadFile(s.notesPath())
	if errors.Is(err, fs.ErrNotExist) {
		return n, nil
	} else if err != nil {
		return n, err
	}
	if err := json.Unmarshal(content, &n); err != nil {
		return n, fmt.Errorf("%s is damaged: %w", s.notesPath(), err)
	}
	return n, nil
}

func (s *Store) updateNotes(update func(*notes)) error {
	defer s.lock()()
	n, err := s.readNotes()
	if err != nil {
		return err
	}
	update(&n)
	content, _ := json.Marshal(n) // it holds only strings
	return replaceFile(s.notesPath(), content)
}
