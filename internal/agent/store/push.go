package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Push is a "git push" that was recorded. Git believes that GitHub has the tip, but it has only the base.
type Push struct {
	Repo plan.Repo `json:"repo"`
	// GitDir is the repository on this machine that holds the commits.
	GitDir string `json:"git_dir"`
	Tip    string `json:"tip"`
	Base   string `json:"base"`
}

// Push is the last recorded push of a branch, or nil.
func (s *Store) Push(branch string) (*Push, error) {
	n, err := s.readNotes()
	return n.Pushes[branch], err
}

// NotePush remembers a push, or with nil forgets it.
func (s *Store) NotePush(branch string, push *Push) error {
	return s.updateNotes(func(n *notes) { n.Pushes[branch] = push })
}

// Unclaimed is the lost work of a new branch that has no pull request. A proposal that delivers the branch withdraws it.
func Unclaimed(branch string) string {
	return fmt.Sprintf("The agent pushed the branch %q and opened no pull request for it, so its commits are not on GitHub.", branch)
}

// claim takes the entry of Unclaimed out of the draft.
func (d *draft) claim(branch string) {
	if at := slices.IndexFunc(d.entries, func(entry Entry) bool { return entry.Fault == Unclaimed(branch) }); at >= 0 {
		d.remove(at)
	}
}

// Commits is the change of the commits under tip that GitHub lacks. It is known to have those that onGitHub names.
func (r Repository) Commits(ctx context.Context, tip string, onGitHub ...string) (*Change, error) {
	n, err := r.store.readNotes()
	if err != nil {
		return nil, err
	}
	c, err := newChange()
	if err != nil {
		return nil, err
	}
	if c.Base, err = r.base(ctx, tip, n, onGitHub...); err == nil {
		err = r.writeWhole(ctx, c, tip, n)
	}
	if err != nil {
		c.Discard()
		return nil, err
	}
	return c, nil
}

// writeWhole refuses foreign files. To leave them out would be silent, and git would believe that they were pushed.
func (r Repository) writeWhole(ctx context.Context, c *Change, tip string, n notes) error {
	foreign, err := r.foreignIn(ctx, n, c.Base, tip)
	if err != nil {
		return err
	}
	if len(foreign) > 0 {
		// The remedy comes first, since git shows only the start of a long reason.
		return fmt.Errorf("the commits add files that are no part of your work and may hold secrets. "+
			"Take them out of each commit that adds them, as with git rm --cached and git commit --amend, and push again. They are: %s",
			someOf(foreign))
	}
	return r.write(ctx, c, tip, nil)
}
