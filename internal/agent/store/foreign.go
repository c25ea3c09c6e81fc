package store

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// googleCredentials is what google-github-actions/auth leaves in the checkout. Its step may come after the recorder has started.
const googleCredentials = "gha-creds-*.json"

// NoteUntracked is for the recorder what OpenWorkTree is for the MCP server. Any earlier notes stay, since the agent may have begun.
// A folder that is no checkout has nothing to note.
func (s *Store) NoteUntracked(ctx context.Context) error {
	t := s.findWorkTree(ctx)
	if t.fault != nil {
		return nil //nolint:nilerr // the agent may push from a clone of its own
	}
	// Git would fetch an ignore file that it lacks, with any program that the checkout names. An agent may have been there before.
	untracked, err := t.with("GIT_ALLOW_PROTOCOL=").untracked(ctx)
	if err != nil {
		return err
	}
	return s.updateNotes(func(n *notes) {
		if n.Root == "" {
			n.Root, n.Untracked = t.folder, untracked
		}
	})
}

// isForeign knows the files that are no part of the agent's work.
func (s *Store) isForeign(n notes, file string) bool {
	_, wasThere := slices.BinarySearch(n.Untracked, file)
	return wasThere || plan.MatchesPath([]string{googleCredentials}, filepath.Base(file)) || s.isOurs(n, file)
}

// isOurs knows the files that the store has saved inside the checkout.
func (s *Store) isOurs(n notes, file string) bool {
	path := filepath.Join(n.Root, filepath.FromSlash(file))
	isPatch := plan.MatchesPath([]string{"aw-*.patch", "aw-*.bundle"}, filepath.Base(path))
	return path == s.Output || path == s.notesPath() || isPatch && filepath.Dir(path) == s.Folder
}

// foreignIn lists the foreign files that any commit from base to tip adds, as the agent's own "git add --all" does.
func (r Repository) foreignIn(ctx context.Context, n notes, base, tip string) ([]string, error) {
	added, err := r.paths(ctx, "log", "-z", "--format=", "--name-only", "--no-renames", "--diff-filter=A",
		"--first-parent", "--diff-merges=first-parent", base+".."+tip)
	return slices.DeleteFunc(added, func(file string) bool { return !r.store.isForeign(n, file) }), err
}
