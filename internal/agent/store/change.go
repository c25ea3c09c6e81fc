package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/patch"
)

// Change is code that a proposal can deliver. It lies in a temporary folder until it is discarded.
type Change struct {
	// Base is the commit on GitHub that the change starts from.
	Base string
	// Tree is the ID of the files as the agent has them, where the change is that of the work tree.
	Tree string
	// Files are those that it changes, and LeftOut those that the agent added to git but that were there before it.
	Files, LeftOut []string

	scratch, path string
	isBundle      bool
}

func newChange() (*Change, error) {
	scratch, err := os.MkdirTemp("", "safe-outputs-")
	return &Change{scratch: scratch, path: filepath.Join(scratch, "draft.patch")}, err
}

// Discard frees the change. A proposal that was saved with it has its own copy.
func (c *Change) Discard() {
	_ = os.RemoveAll(c.scratch) // it is in the system's temporary folder
}

// Summary lets the agent see a stray file, or an earlier change, that has come along.
func (c *Change) Summary() string {
	text := "It changes: " + someOf(c.Files)
	if len(c.LeftOut) > 0 {
		text += "\nThese files are left out, since they were there before you started and git didn't track them: " + someOf(c.LeftOut)
	}
	return text
}

func someOf(names []string) string {
	const most = 30
	text := strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		text += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return text
}

// Rewrite changes the text of the patch, which holds the commits' messages and their lines. A bundle stays as it is.
func (c *Change) Rewrite(rewrite func(string) string) error {
	if c.isBundle {
		return nil
	}
	content, err := os.ReadFile(c.path)
	if err != nil {
		return err
	}
	return os.WriteFile(c.path, []byte(rewrite(string(content))), 0o600)
}

// write saves the commits from the change's base to tip, without the files in skip.
func (r Repository) write(ctx context.Context, c *Change, tip string, skip []string) error {
	switch merges, err := r.Git(ctx, "rev-list", "--merges", "--first-parent", "--parents", c.Base+".."+tip); {
	case err != nil:
		return err
	case merges != "":
		return r.writeBundle(ctx, c, tip, merges, skip)
	}
	paths := []string{"--", ":/"}
	for _, file := range skip {
		paths = append(paths, ":(top,exclude,literal)"+file)
	}
	// Each option overrides a setting of the user's that would change the format. Commits that change nothing are left out.
	mail, err := r.output(ctx, "", append([]string{
		"format-patch", "--stdout", "--add-header=" + patch.BaseHeader + ": " + c.Base, "--binary", "--full-index", "--unified=3",
		"--src-prefix=a/", "--dst-prefix=b/", "--no-numbered", "--no-cover-letter", "--no-attach", "--no-signature", "--no-base",
		"--no-notes", "--no-signoff", "--no-from", "--encoding=UTF-8", "--subject-prefix=PATCH", c.Base + ".." + tip,
	}, paths...)...)
	if err != nil {
		return err
	}
	c.Files, err = r.paths(ctx, append([]string{"diff-tree", "-r", "-z", "--name-only", c.Base, tip}, paths...)...)
	return errors.Join(err, os.WriteFile(c.path, []byte(mail), 0o600))
}
