package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// writeBundle saves a change that holds merges, which a patch can't carry. merges has a line for each, with its parents.
// git bundle create takes only a reference, and the checkout must not get one, so the header is written here.
func (r Repository) writeBundle(ctx context.Context, c *Change, tip, merges string, skip []string) error {
	if len(skip) > 0 {
		return fmt.Errorf("the commits hold a merge, and also %s, which is no part of your work. Take that out of them, and try again",
			someOf(skip))
	}
	onGitHub := []string{c.Base}
	for line := range strings.Lines(merges) {
		for _, parent := range strings.Fields(line)[2:] {
			local, err := r.Git(ctx, "rev-list", "--ignore-missing", "--max-count=1", parent, "--not", "--remotes", "FETCH_HEAD", "--")
			if err != nil {
				return err
			}
			if local != "" {
				return fmt.Errorf("a merge commit brings in %.12s, which was not fetched from GitHub. "+
					"Merge only the base branch, and rebase or cherry-pick other work", parent)
			}
			onGitHub = append(onGitHub, parent)
		}
	}
	pack, err := r.output(ctx, tip+"\n^"+strings.Join(onGitHub, "\n^")+"\n", "pack-objects", "--revs", "--stdout", "--quiet")
	if err != nil {
		return err
	}
	c.path, c.isBundle = filepath.Join(c.scratch, "draft.bundle"), true
	header := "# v2 git bundle\n-" + strings.Join(onGitHub, "\n-") + "\n" + tip + " HEAD\n\n"
	// For a merge, --cc names the files that are as in neither parent.
	files, err := r.paths(ctx, "log", "-z", "--format=", "--name-only", "--first-parent", "--cc", c.Base+".."+tip)
	c.Files = slices.Compact(slices.Sorted(slices.Values(files)))
	return errors.Join(err, os.WriteFile(c.path, []byte(header+pack), 0o600))
}

// pendingMerge is the commit that a merge which isn't committed yet brings in, or empty.
func (r Repository) pendingMerge(ctx context.Context) (string, error) {
	other, err := r.Git(ctx, "rev-list", "--ignore-missing", "--max-count=1", "MERGE_HEAD", "--")
	if err != nil || other == "" {
		return "", err
	}
	conflicts, err := r.paths(ctx, "diff-files", "-z", "--name-only", "--diff-filter=U")
	if len(conflicts) > 0 {
		return "", fmt.Errorf("the merge still has conflicts in %s. Resolve them, run git add, and try again",
			someOf(slices.Compact(conflicts)))
	}
	return other, err
}
