package patch

import (
	"context"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// replay carries the commits over to the target, each by a three-way merge. written has the tree of the patch's base,
// and then the tree after each commit.
func (b *builder) replay(ctx context.Context, written []string) ([]string, error) {
	present, err := b.lastPresent(ctx, func(count int) (bool, error) {
		return slices.Contains(b.on.Later, written[count]), nil
	})
	if err != nil {
		return nil, err
	}
	trees, conflict := b.replayFrom(ctx, written, present)
	if !plan.HasCode(conflict, CodeMisfit) {
		return trees, conflict
	}
	// A commit conflicts with a later one of its own series, if the branch holds both.
	more, err := b.lastPresent(ctx, func(count int) (bool, error) {
		merged, err := b.repo.mergeTrees(ctx, written[0], written[count], b.start, b.MayFollow)
		return merged.tree == b.start && len(merged.conflicts) == 0, err
	})
	if err != nil {
		return nil, err
	}
	if more <= present {
		return nil, conflict
	}
	return b.replayFrom(ctx, written, more)
}

// lastPresent is the largest number of commits, from the first on, whose work the target holds, along with what they merge.
func (b *builder) lastPresent(ctx context.Context, holds func(count int) (bool, error)) (int, error) {
	for count := len(b.Commits); count > 0; count-- {
		present, err := holds(count)
		for _, commit := range b.Commits[:count] {
			if present && err == nil && commit.merge != nil {
				present, err = b.repo.contains(ctx, b.history, commit.merge.other)
			}
		}
		if present || err != nil {
			return count, err
		}
	}
	return 0, nil
}

func (b *builder) replayFrom(ctx context.Context, written []string, first int) ([]string, error) {
	trees, tree, history := make([]string, len(b.Commits)), b.start, b.history
	merges := false
	for i := first; i < len(b.Commits); i++ {
		next, err := b.replayOne(ctx, b.Commits[i], written[i], written[i+1], tree, history)
		if err != nil {
			return nil, err
		}
		needed := next != tree
		if m := b.Commits[i].merge; m != nil {
			merged, err := b.repo.contains(ctx, history, m.other)
			if err != nil {
				return nil, err
			}
			needed, merges = needed || !merged, merges || !merged
			history = append(slices.Clip(history), m.other)
		}
		if needed {
			trees[i], tree = next, next
		}
	}
	if tree == b.start && !merges {
		clear(trees)
	}
	return trees, nil
}

func (b *builder) replayOne(ctx context.Context, commit Commit, before, after, onto string, history []string) (string, error) {
	if commit.merge != nil {
		return b.repo.remerge(ctx, commit, onto, history, b.MayFollow)
	}
	merged, err := b.repo.mergeTrees(ctx, before, after, onto, b.MayFollow)
	if err == nil && len(merged.conflicts) > 0 {
		err = plan.Fail(CodeMisfit, "The change was made on commit %.12s, and conflicts with commit %.12s in %s.",
			b.on.Base, b.on.Commit, Quoted(merged.conflicts))
	}
	return merged.tree, err
}
