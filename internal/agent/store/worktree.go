package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// WorkTree is the agent's checkout, with all that it has changed there, committed or not.
type WorkTree struct {
	Repository
	index, objects string
	// start is the commit that was checked out when it was opened.
	start string
	// fault says why there is no checkout. Only a call that needs one hears of it.
	fault error
}

// OpenWorkTree must come before the agent's first edit. It notes the files that git doesn't track, such as the
// credentials that an earlier step left, since they are no part of the agent's work. A restart keeps the first notes.
func (s *Store) OpenWorkTree(ctx context.Context) *WorkTree {
	t := s.findWorkTree(ctx)
	if t.fault != nil {
		return t
	}
	untracked, err := t.untracked(ctx)
	t.fault = errors.Join(err, s.updateNotes(func(n *notes) {
		if n.Start == "" && err == nil {
			// Steps may have left more since the recorder took its notes.
			n.Root, n.Start = t.folder, t.start
			n.Untracked = slices.Compact(slices.Sorted(slices.Values(append(untracked, n.Untracked...))))
		}
	}))
	return t
}

func (s *Store) findWorkTree(ctx context.Context) *WorkTree {
	t := &WorkTree{Repository: s.Repository(s.WorkTree)}
	t.user = "" // the agent's user may not exist yet
	lines, err := t.Git(ctx, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-path", "index", "--git-path", "objects",
		"HEAD")
	parts := strings.Split(lines, "\n")
	if err != nil || len(parts) != 4 {
		t.fault = fmt.Errorf("a code change needs a git checkout with a commit at %s: %w. Start the server there, or with --work-tree",
			s.WorkTree, cmp.Or(err, errors.New("git is older than 2.31")))
		return t
	}
	t.folder, t.index, t.objects, t.start = parts[0], parts[1], parts[2], parts[3]
	return t
}

// untracked is sorted. A repository inside the checkout is one entry.
func (r Repository) untracked(ctx context.Context) ([]string, error) {
	files, err := r.paths(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	for i, file := range files {
		files[i] = strings.TrimSuffix(file, "/")
	}
	slices.Sort(files)
	return files, err
}

// Take gives the agent's commits, and after them one more, with the message, for all that it hasn't committed.
func (t *WorkTree) Take(ctx context.Context, message string) (*Change, error) {
	if t.fault != nil {
		return nil, t.fault
	}
	c, err := newChange()
	if err != nil {
		return nil, err
	}
	message, _ = t.store.Input.GitHub.Secrets().Redact(message)
	message = strings.ReplaceAll(message, "\x00", "") // no argument of a program can hold one
	if err := t.take(ctx, c, message); err != nil {
		c.Discard()
		return nil, err
	}
	return c, nil
}

func (t *WorkTree) take(ctx context.Context, c *Change, message string) error {
	n, err := t.store.readNotes()
	if err != nil {
		return err
	}
	head, err := t.Git(ctx, "rev-parse", "HEAD")
	if err != nil {
		return err
	}
	if c.Base, err = t.base(ctx, head, n); err != nil {
		return err
	}
	index := filepath.Join(c.scratch, "index")
	if err := copyIndex(t.index, index); err != nil {
		return err
	}
	aside := t.with(
		"GIT_INDEX_FILE="+index, "GIT_OBJECT_DIRECTORY="+c.scratch, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+t.objects,
		"GIT_AUTHOR_NAME=agent", "GIT_AUTHOR_EMAIL=agent@localhost", "GIT_COMMITTER_NAME=agent", "GIT_COMMITTER_EMAIL=agent@localhost",
	)
	foreign := func(file string) bool { return t.store.isForeign(n, file) }
	if c.Tree, err = aside.writeTree(ctx, foreign); err != nil {
		return err
	}
	commit := []string{"commit-tree", "--no-gpg-sign", "-m", message, c.Tree, "-p", head}
	if other, err := t.pendingMerge(ctx); err != nil {
		return err
	} else if other != "" {
		commit = append(commit, "-p", other)
	}
	tip, err := aside.Git(ctx, commit...)
	if err != nil {
		return err
	}
	skip, err := aside.foreignIn(ctx, n, c.Base, tip)
	if err != nil {
		return err
	}
	c.LeftOut = slices.DeleteFunc(slices.Clone(skip), func(file string) bool { return t.store.isOurs(n, file) })
	return aside.write(ctx, c, tip, skip)
}

// writeTree stores all files but the skipped ones that git doesn't track. It needs an index and an object directory of its own.
func (r Repository) writeTree(ctx context.Context, skip func(file string) bool) (string, error) {
	untracked, err := r.untracked(ctx)
	if err != nil {
		return "", err
	}
	if _, err := r.Git(ctx, "add", "--update"); err != nil {
		return "", err
	}
	added := strings.Join(slices.DeleteFunc(untracked, skip), "\x00")
	if _, err := r.feed(ctx, added, "update-index", "--add", "--replace", "-z", "--stdin"); err != nil {
		return "", err
	}
	return r.Git(ctx, "write-tree")
}

// copyIndex keeps the time, by which git tells the files that may have changed just after they were indexed.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	return errors.Join(err, os.WriteFile(to, content, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
