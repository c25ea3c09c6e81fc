// Package store keeps the proposals that an agent has made so far, and judges each change to them with the writer's engine.
// It runs on the agent's side, so it is a help and no guard: the writer checks everything again.
package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

// Config says what is allowed, and where it is saved.
type Config struct {
	// Input is that of an offline plan.
	Input validate.Input
	// Output is the file of proposals, or a folder for agent_output.json. Patches are saved beside it.
	Output string
	// WorkTree is the agent's checkout, and Environ the variables that git runs with there.
	WorkTree string
	Environ  []string
	// AgentUser is the system's user that the agent runs as, if that is not the one that this process runs as.
	AgentUser string
}

// Delivers reports whether the policy takes any change of code.
func (c Config) Delivers() bool {
	return slices.ContainsFunc(c.Input.Policy.Rules, func(rule *policy.Rule) bool { return rule.Delivers })
}

// Store is one file of proposals. Several goroutines can share it, and except on Windows several processes.
type Store struct {
	Config
	// Folder holds the output, and the files that proposals name.
	Folder string

	// sudo is that program's path, where the agent has a user of its own.
	sudo  string
	mutex sync.Mutex
	file  file
}

// Open makes the output if it isn't there, so that an agent that proposes nothing leaves a valid file,
// and a bad path shows before the agent starts.
func Open(config Config) (*Store, error) {
	path, err := outputFile(config.Output)
	if err != nil {
		return nil, err
	}
	s := &Store{Config: config, Folder: filepath.Dir(path), file: file{path: path}}
	s.Output = path
	s.Input.Run.Files, s.Input.Run.Uploads = os.DirFS(s.Folder), os.DirFS(s.Folder)
	if s.AgentUser != "" {
		if err := s.prepareSudo(); err != nil {
			return nil, err
		}
	}

	defer s.lock()()
	if err := s.file.load(); err != nil {
		return nil, err
	}
	if s.file.info != nil {
		return s, nil
	}
	// Notes without an output are left from an earlier job.
	return s, errors.Join(os.RemoveAll(s.notesPath()), s.file.replace(nil))
}

func (s *Store) lock() (unlock func()) {
	s.mutex.Lock()
	unlockFolder := lockFolder(s.Folder)
	return func() {
		unlockFolder()
		s.mutex.Unlock()
	}
}

// Entries lists what is saved. The caller must not change their fields.
func (s *Store) Entries() ([]Entry, error) {
	defer s.lock()()
	err := s.file.load()
	return slices.Clip(s.file.entries), err
}

// Edit is one change to what is saved. Without an ID it adds an entry, and with nothing but an ID it withdraws one.
type Edit struct {
	// ID names the entry that is replaced.
	ID ID
	// Type and Fields, a JSON object, are the new proposal.
	Type   string
	Fields json.RawMessage
	// Code is the change that the proposal delivers. An amendment without one keeps the change that it had.
	Code *Change
	// Whole refuses the proposal if the writer would leave out a part of it.
	Whole bool
	// Lost takes the place of a proposal. It tells of work that the run is to report as lost, unless it is withdrawn.
	Lost string
}

// Saved is how an edit ended. It is empty for a withdrawal.
type Saved struct {
	// ID is the entry's, which changes with its content.
	ID ID
	// Item is the engine's judgement.
	Item plan.Item
	// Repeat is set if the same proposal was saved already, and this one is dropped.
	Repeat bool
}

// Apply judges the edits together, and saves all of them or none. An error tells the agent why it saved none.
func (s *Store) Apply(ctx context.Context, edits ...Edit) ([]Saved, error) {
	defer s.lock()()
	if err := s.file.load(); err != nil {
		return nil, err
	}
	d, err := s.newDraft(edits)
	if err != nil {
		return nil, err
	}
	// The view remembers failures, so one call's end must not become the next one's.
	saved, err := s.judge(context.WithoutCancel(ctx), d, edits)
	if err == nil {
		if err = s.commit(d); err != nil {
			err = fmt.Errorf("it can't be saved in %s: %w", s.Output, err)
		}
	}
	// The session must have seen what is saved, and nothing else.
	if session := s.file.session; session != nil && session.Len() != len(s.file.entries) {
		s.file.session = nil
	}
	return saved, err
}

// commit saves new patches before the proposals that name them, and removes old ones after.
func (s *Store) commit(d *draft) error {
	if err := d.files.keep(); err != nil {
		return err
	}
	var err error
	if d.onlyAdds {
		err = s.file.add(d.entries[len(s.file.entries):])
	} else {
		err = s.file.replace(d.entries)
	}
	if err != nil {
		return err
	}
	return d.files.sweep()
}
