package patch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// maxContent bounds the bytes of all files that one patch has us read and build.
const maxContent = 128 << 20

// Base is what a patch is applied to.
type Base struct {
	View   view.FileView
	Repo   plan.Repo
	Commit string
	// Below are commits, not yet pushed, that stand between Commit and the patch.
	Below []op.Commit
}

// Rules govern binary hunks, whose result is known only once they are applied.
type Rules struct {
	// MaxGrowth is how many bytes they may add in all.
	MaxGrowth int
	// Screen may refuse a result.
	Screen func(path string, content []byte) error
}

// Applied is a patch in the form that GitHub's API takes.
type Applied struct {
	// ParentTree is the tree of the base's commit.
	ParentTree string
	// Commits match the patch's, and have no messages.
	Commits []op.Commit
}

type applier struct {
	Base
	Rules
	tree *tree
	// built holds the blobs that the repository may lack, and read those that were fetched, by ID.
	built   map[string][]byte
	read    map[string]bool
	content int
}

// Apply works out each commit's changes. Every hunk must fit exactly where it says.
func (p *Patch) Apply(ctx context.Context, on Base, rules Rules) (Applied, error) {
	var paths []string
	var below []op.FileChange
	for _, commit := range on.Below {
		below = append(below, commit.Changes...)
	}
	for _, change := range below {
		paths = append(paths, change.Path)
	}
	for _, file := range p.Files() {
		paths = append(paths, file.From, file.To)
	}
	loaded, err := loadTree(ctx, on, paths)
	if err != nil {
		return Applied{}, err
	}
	a := &applier{Base: on, Rules: rules, tree: loaded, built: map[string][]byte{}, read: map[string]bool{}}
	applied := Applied{ParentTree: loaded.id}
	for _, change := range below {
		if a.tree.set(change); change.Content != nil {
			a.built[change.ID] = change.Content
		}
	}
	if err := a.prefetch(ctx, p.Files()); err != nil {
		return Applied{}, err
	}
	for _, commit := range p.Commits {
		changes, err := a.commit(ctx, commit)
		if err != nil {
			return Applied{}, err
		}
		applied.Commits = append(applied.Commits, op.Commit{Changes: changes, Tree: a.tree.seal()})
	}
	return applied, nil
}

// prefetch reads side by side the blobs that will be edited. The view remembers them.
func (a *applier) prefetch(ctx context.Context, files []File) error {
	var ids []string
	for _, file := range files {
		old := a.tree.entry(file.From)
		if !isBlob(old.Mode) || !file.needsContent(old) || a.built[old.ID] != nil || a.read[old.ID] {
			continue
		}
		if err := a.spend(file, old.Size); err != nil {
			return err
		}
		a.read[old.ID], ids = true, append(ids, old.ID)
	}
	var group errgroup.Group
	for _, id := range ids {
		group.Go(func() error {
			_, err := a.View.Blob(ctx, a.Repo, id)
			return err
		})
	}
	return group.Wait()
}

func isBlob(mode view.FileMode) bool {
	return mode != 0 && mode != view.ModeFolder && mode != view.ModeSubmodule
}

// madeOn reports whether the patch names this very blob as the one that it changes.
func (f File) madeOn(old view.Entry) bool {
	return f.diff.OldOIDPrefix != "" && strings.HasPrefix(old.ID, f.diff.OldOIDPrefix)
}

func (f File) needsContent(old view.Entry) bool {
	return f.editsContent() && (f.To != "" || !f.madeOn(old))
}

func (a *applier) spend(file File, size int) error {
	if a.content += size; a.content > maxContent {
		return plan.Refuse(CodeTooLarge, "With %q, the files that the patch edits come to more than %d MiB, counting each version. Edit fewer large files, in fewer commits.", file.Name(), maxContent>>20)
	}
	return nil
}

func (a *applier) misfit(file File, format string, args ...any) error {
	return plan.Fail(CodeMisfit, "The patch doesn't apply to %q at commit %.12s: %s.", cmp.Or(file.From, file.To), a.Commit, fmt.Sprintf(format, args...))
}

// commit reads every file as it was before the commit, as git does: a commit may swap two names, or copy a file and edit it.
func (a *applier) commit(ctx context.Context, commit Commit) ([]op.FileChange, error) {
	var deletions, writes []op.FileChange
	var writers []File
	consumed := map[string]bool{}
	for _, file := range commit.Files {
		result, err := a.result(ctx, file)
		if err != nil {
			return nil, err
		}
		if file.From != "" && !file.diff.IsCopy {
			if consumed[file.From] {
				return nil, malformed("one commit changes %q twice. Use git format-patch for a series of commits.", file.From)
			}
			consumed[file.From], deletions = true, append(deletions, op.FileChange{Path: file.From})
		}
		if file.To != "" {
			writes, writers = append(writes, result), append(writers, file)
		}
	}
	for _, deletion := range deletions {
		a.tree.set(deletion)
	}
	for i, write := range writes {
		if err := a.checkWay(writers[i], write.Path); err != nil {
			return nil, err
		}
		if a.tree.entry(write.Path).Mode != 0 {
			return nil, a.misfit(writers[i], "%q exists already", write.Path)
		}
		a.tree.set(write)
		delete(consumed, write.Path)
	}
	return append(slices.DeleteFunc(deletions, func(deletion op.FileChange) bool { return !consumed[deletion.Path] }), writes...), nil
}

// checkWay requires that only folders stand above the path.
func (a *applier) checkWay(file File, path string) error {
	switch above, mode := a.tree.obstacle(path); mode {
	case 0:
		return nil
	case view.ModeSymlink:
		return plan.Refuse(CodeUnsafe, "The patch names the path %q, which passes through the symbolic link %q.", path, above)
	case view.ModeSubmodule:
		return submoduleChange(above)
	default:
		return a.misfit(file, "%q is a file, and not a folder", above)
	}
}

// source is the entry that the change starts from, which for a new file is the zero Entry.
func (a *applier) source(file File) (view.Entry, error) {
	if file.From == "" {
		return view.Entry{}, nil
	}
	if err := a.checkWay(file, file.From); err != nil {
		return view.Entry{}, err
	}
	old, stated := a.tree.entry(file.From), view.FileMode(file.diff.OldMode)
	switch {
	case old.Mode == view.ModeSubmodule:
		return old, submoduleChange(file.From)
	case !isBlob(old.Mode):
		return old, a.misfit(file, "there is no such file")
	case (stated != 0 || file.editsContent()) && (stated == view.ModeSymlink) != (old.Mode == view.ModeSymlink):
		return old, a.misfit(file, "only one of the patch and the repository has a symbolic link there")
	case file.diff.IsBinary && !file.madeOn(old):
		return old, a.misfit(file, "the binary hunk was made for other content")
	case file.To == "" && !file.editsContent() && old.Size > 0 && !file.madeOn(old):
		return old, a.misfit(file, "the file to delete has other content")
	}
	return old, nil
}

func (a *applier) result(ctx context.Context, file File) (op.FileChange, error) {
	old, err := a.source(file)
	if err != nil {
		return op.FileChange{}, err
	}
	change := op.FileChange{Path: file.To, Entry: old, Content: a.built[old.ID]}
	change.Mode = cmp.Or(view.FileMode(file.diff.NewMode), old.Mode, file.statedMode(), view.ModeFile)
	if file.From != "" && !file.needsContent(old) {
		return change, nil
	}
	before := change.Content
	if before == nil && file.From != "" {
		if !a.read[old.ID] {
			a.read[old.ID], err = true, a.spend(file, old.Size)
		}
		if err == nil {
			before, err = a.View.Blob(ctx, a.Repo, old.ID)
		}
		if err != nil {
			return change, err
		}
	}
	if change.Content, err = a.edit(file, before); err != nil {
		return change, err
	} else if file.To == "" && len(change.Content) > 0 {
		return change, a.misfit(file, "the file to delete has other content")
	}
	change.ID, change.Size = objectID("blob", change.Content), len(change.Content)
	a.built[change.ID] = change.Content
	return change, a.spend(file, change.Size)
}
