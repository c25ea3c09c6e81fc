package patch

import (
	"bytes"
	"context"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// merge is what a merge commit has beyond another.
type merge struct {
	// other is the parent from the base branch, which GitHub holds. otherFirst says that it is the first parent.
	other      string
	otherFirst bool
	// before is the tree of the remaining parent, and after the merge's own.
	before, after string
	// clean is what a merge of the two parents gives before anyone resolves anything.
	clean mergedTree
}

// mergeBase is the newest commit that other shares with any commit of history.
func (r *Repository) mergeBase(ctx context.Context, history []string, other string) (string, error) {
	newest := ""
	for _, commit := range history {
		shared, err := r.view.MergeBase(ctx, r.name, commit, other)
		if err != nil {
			return "", err
		}
		older := ""
		if newest != "" && shared != "" {
			if older, err = r.view.MergeBase(ctx, r.name, newest, shared); err != nil {
				return "", err
			}
		}
		if shared != "" && older == newest {
			newest = shared
		}
	}
	return newest, nil
}

// contains reports whether commit is among the ancestors of any commit of history.
func (r *Repository) contains(ctx context.Context, history []string, commit string) (bool, error) {
	shared, err := r.mergeBase(ctx, history, commit)
	return shared == commit, err
}

// cleanMerge merges the commit other into a tree that descends from history, as git would before anyone resolves anything.
func (r *Repository) cleanMerge(ctx context.Context, tree string, history []string, other string) (mergedTree, error) {
	base, err := r.mergeBase(ctx, history, other)
	if err != nil {
		return mergedTree{}, err
	}
	if base == "" {
		return mergedTree{}, plan.Refuse(CodeMerge, "The change merges commit %.12s, which shares no history with it.", other)
	}
	if err := r.need(ctx, []string{base, other}); err != nil {
		return mergedTree{}, err
	}
	if base == other {
		return mergedTree{tree: tree}, nil
	}
	return r.mergeTrees(ctx, r.commits[base].Tree, tree, r.commits[other].Tree, func(string) bool { return true })
}

// ownEdits lists where a merge differs from a clean merge of its parents, and each conflict that it settles.
func (r *Repository) ownEdits(ctx context.Context, m *merge, history []string) ([]edit, error) {
	clean, err := r.cleanMerge(ctx, m.before, history, m.other)
	if err != nil {
		return nil, err
	}
	m.clean = clean
	edits, err := r.differences(ctx, clean.tree, m.after)
	if err != nil {
		return nil, err
	}
	if err := r.load(ctx, clean.conflicts, m.after); err != nil {
		return nil, err
	}
	edited := map[string]bool{}
	for _, e := range edits {
		edited[e.path] = true
	}
	for _, path := range clean.conflicts {
		if kept := r.file(m.after, path); !edited[path] {
			edits = append(edits, edit{path, kept, kept})
		}
	}
	return edits, nil
}

// remerge makes a merge on a tree. Only the merge's own files, which the file rules have seen, are taken from its author:
// they are carried over from the author's clean merge to a clean merge of this tree. On the tree that the merge was made on,
// that gives the author's tree.
func (r *Repository) remerge(
	ctx context.Context, commit Commit, tree string, history []string, mayFollow func(string) bool,
) (string, error) {
	m, paths := commit.merge, commit.paths()
	clean, err := r.cleanMerge(ctx, tree, history, m.other)
	if err != nil {
		return "", err
	}
	if err := r.load(ctx, paths, m.clean.tree, m.after); err != nil {
		return "", err
	}
	own := map[string]view.Entry{}
	for _, path := range paths {
		own[path] = r.file(m.after, path)
	}
	authored, clashes := r.write(m.clean.tree, own)
	merged, err := r.mergeTrees(ctx, m.clean.tree, authored, clean.tree, mayFollow)
	if err != nil {
		return "", err
	}
	if err := r.load(ctx, clean.conflicts, m.before, m.after, tree, clean.tree, merged.tree); err != nil {
		return "", err
	}
	unsettled := slices.DeleteFunc(clean.conflicts, func(path string) bool {
		_, isOwn := own[path]
		_, wasConflict := slices.BinarySearch(m.clean.conflicts, path)
		// The branch may have added a conflict to a file that had one, or changed a file that a folder displaces.
		addsMarkers := r.markers(merged.tree, path) > r.markers(m.after, path)
		losesChange := r.file(clean.tree, path).Mode == 0 && r.file(tree, path) != r.file(m.before, path)
		return isOwn && wasConflict && !addsMarkers && !losesChange
	})
	if conflicts := slices.Concat(clashes, merged.conflicts, unsettled); len(conflicts) > 0 {
		slices.Sort(conflicts)
		return "", plan.Fail(CodeMisfit, "The merge of commit %.12s leaves a conflict in %s: the branch has changed there since, "+
			"or excluded-files dropped the resolution.", m.other, Quoted(slices.Compact(conflicts)))
	}
	return merged.tree, nil
}

// markers counts the conflicts that mergeText has written into a file.
func (r *Repository) markers(tree, path string) int {
	return bytes.Count(r.blobs[r.file(tree, path).ID], []byte(conflictOpening))
}
