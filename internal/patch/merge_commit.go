package patch

import (
	"context"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// merge is what a merge commit has beyond another.
type merge struct {
	// other is the parent from the base branch, which GitHub holds. otherFirst says that it is the first parent.
	other      string
	otherFirst bool
	// before is the tree of the remaining parent, and after the merge's own.
	before, after string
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
// all the rest is a clean merge. On the tree that it was made on, that gives the author's tree.
func (r *Repository) remerge(ctx context.Context, commit Commit, tree string, history []string) (string, error) {
	m, own := commit.merge, slices.Compact(slices.Sorted(slices.Values(commit.paths())))
	clean, err := r.cleanMerge(ctx, tree, history, m.other)
	if err != nil {
		return "", err
	}
	if err := r.load(ctx, own, m.before, m.after, tree, clean.tree); err != nil {
		return "", err
	}
	var files []versions
	for _, path := range own {
		files = append(files, versions{path: path, base: r.file(m.before, path), ours: r.file(m.after, path), theirs: r.file(tree, path)})
	}
	merged, err := r.mergeFiles(ctx, clean.tree, files)
	if err != nil {
		return "", err
	}
	unresolved := slices.DeleteFunc(clean.conflicts, func(path string) bool {
		_, resolved := slices.BinarySearch(own, path)
		return resolved
	})
	if conflicts := append(unresolved, merged.conflicts...); len(conflicts) > 0 {
		return "", plan.Fail(CodeMisfit, "The merge of commit %.12s leaves a conflict in %s: the branch has changed there since, "+
			"or excluded-files dropped the resolution.", m.other, Quoted(conflicts))
	}
	return merged.tree, nil
}
