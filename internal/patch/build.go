package patch

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Target says where a patch's commits are to sit.
type Target struct {
	Commit string
	// Below are commits, not yet pushed, that stand between Commit and the patch.
	Below []op.Commit
	// Base is the commit that the patch was made on, or empty. If it is another, the patch is merged three ways.
	Base string
	// Later are the trees of the commits that the branch has gained since Base.
	Later []string
}

// Rules govern what is known only once a patch is applied.
type Rules struct {
	// MaxSize is max-patch-size, in bytes.
	MaxSize int
	// Screen may refuse the content of a binary file.
	Screen func(path string, content []byte) error
	// MayFollow reports whether an edit may follow its file to the name that the branch has since given it.
	MayFollow func(path string) bool
}

// Built is a patch in the form that GitHub's API takes.
type Built struct {
	// ParentTree is the tree of the target's commit.
	ParentTree string
	// Commits match the patch's.
	Commits  []op.Commit
	Warnings []string
}

// Build works out the patch's commits on a target.
func (p *Patch) Build(ctx context.Context, r *Repository, on Target, rules Rules) (Built, error) {
	if err := r.Open(ctx, p, on.Base, on.Commit); err != nil {
		return Built{}, err
	}
	parent := r.commits[on.Commit]
	if parent == nil {
		return Built{}, plan.Fail(plan.CodeNotFound, "%s has no commit %s.", r.name, on.Commit)
	}
	b := &builder{Patch: p, Rules: rules, repo: r, on: on, start: parent.Tree, history: []string{parent.ID}}
	if err := b.stack(ctx); err != nil {
		return Built{}, err
	}
	trees, err := b.trees(ctx)
	if err != nil {
		return Built{}, err
	}
	built := Built{ParentTree: parent.Tree, Warnings: b.warnings}
	tree := b.start
	for i, commit := range p.Commits {
		made, err := r.commitOf(ctx, commit, tree, trees[i])
		if err != nil {
			return Built{}, err
		}
		built.Commits = append(built.Commits, made)
		tree = cmp.Or(trees[i], tree)
	}
	return built, nil
}

// builder holds one call of Build.
type builder struct {
	*Patch
	Rules
	repo *Repository
	on   Target
	// start is the tree that the first commit sits on, and history the commits on GitHub from which it descends.
	start    string
	history  []string
	warnings []string
}

// stack moves start up to the last of the commits below.
func (b *builder) stack(ctx context.Context) error {
	for _, commit := range b.on.Below {
		if commit.Merge != nil {
			b.start, b.history = commit.Merge.Tree, append(b.history, commit.Merge.Commit)
		}
		files := map[string]view.Entry{}
		var paths []string
		for _, change := range commit.Changes {
			files[change.Path], paths = change.Entry, append(paths, change.Path)
			if change.Content != nil {
				b.repo.blobs[change.ID] = change.Content
			}
		}
		if err := b.repo.load(ctx, paths, b.start); err != nil {
			return err
		}
		b.start, _ = b.repo.write(b.start, files)
	}
	return nil
}

// trees gives the tree after each commit. It is empty for a commit whose work the target holds already.
func (b *builder) trees(ctx context.Context) ([]string, error) {
	base := b.repo.commits[b.on.Base]
	if base != nil && base.ID == b.history[0] && len(b.on.Below) == 0 {
		return b.applyAt(ctx, b.Commits, b.on.Commit, b.start, b.history)
	}
	var baseErr error
	if base != nil {
		var written []string
		if written, baseErr = b.applyAt(ctx, b.Commits, base.ID, base.Tree, []string{base.ID}); baseErr == nil {
			return b.replay(ctx, slices.Insert(written, 0, base.Tree))
		}
		if !plan.HasCode(baseErr, CodeMisfit) {
			return nil, baseErr
		}
	}
	// Without a base, or with one that the patch wasn't made on after all, its hunks must find their own places.
	present, err := b.presentByIndex(ctx)
	if err != nil {
		return nil, err
	}
	trees, err := b.applyAt(ctx, b.Commits[present:], b.on.Commit, b.start, b.history)
	if plan.HasCode(err, CodeMisfit) {
		err = cmp.Or(baseErr, err)
	}
	return append(make([]string, present), trees...), err
}

func (b *builder) applyAt(ctx context.Context, commits []Commit, id, tree string, history []string) ([]string, error) {
	a := &applier{repo: b.repo, start: id, room: b.MaxSize, mayFollow: b.MayFollow}
	for _, file := range b.Files() {
		if !file.diff.IsBinary {
			a.room -= len(file.text)
		}
	}
	trees, err := a.apply(ctx, commits, tree, history)
	if err != nil {
		return nil, err
	}
	b.warnings, err = b.repo.inspect(ctx, commits, trees, b.Screen)
	return trees, err
}

// presentByIndex counts the first commits whose results, as the patch's index lines name them, are in the target.
func (b *builder) presentByIndex(ctx context.Context) (int, error) {
	if err := b.repo.load(ctx, b.Paths(), b.start); err != nil {
		return 0, err
	}
	absent, present, proven := map[string]bool{}, 0, false
	note := func(path string, holds bool) {
		absent[path] = true
		if holds {
			delete(absent, path)
		}
	}
	for i, commit := range b.Commits {
		if commit.merge != nil {
			break
		}
		for _, file := range commit.Files {
			if file.From != "" && !file.diff.IsCopy {
				note(file.From, b.repo.file(b.start, file.From).Mode == 0)
			}
		}
		for _, file := range commit.Files {
			if entry, id := b.repo.file(b.start, file.To), file.diff.NewOIDPrefix; file.To != "" {
				sameMode := file.diff.NewMode == 0 || view.FileMode(file.diff.NewMode) == entry.Mode
				holds := id != "" && strings.HasPrefix(entry.ID, id) && sameMode
				note(file.To, holds)
				proven = proven || holds
			}
		}
		if proven && len(absent) == 0 {
			present = i + 1
		}
	}
	return present, nil
}

// commitOf states the step from one tree to the next. A merge is stated as a change to the commit that it brings in,
// so that what the base branch changed needn't be sent.
func (r *Repository) commitOf(ctx context.Context, commit Commit, before, after string) (op.Commit, error) {
	made := op.Commit{Message: commit.Message, Present: after == ""}
	if made.Present {
		return made, nil
	}
	if m := commit.merge; m != nil {
		before = r.commits[m.other].Tree
		made.Merge = &op.Merge{Commit: m.other, Tree: before, First: m.otherFirst}
	}
	if !r.inexact[after] {
		made.Tree = after
	}
	edits, err := r.differences(ctx, before, after)
	var writes []op.FileChange
	for _, e := range edits {
		change := op.FileChange{Path: e.path, Entry: e.after}
		if e.after.Mode == 0 {
			made.Changes = append(made.Changes, change)
			continue
		}
		if isBlob(e.after) && !r.held(e.after.ID) {
			change.Content = r.blobs[e.after.ID]
		}
		writes = append(writes, change)
	}
	made.Changes = append(made.Changes, writes...)
	return made, err
}

// MadeOn reports whether each file that the patch's index lines name is that very blob in a commit.
func (p *Patch) MadeOn(ctx context.Context, r *Repository, commit string) (bool, error) {
	if err := r.Open(ctx, p, commit); err != nil || r.commits[commit] == nil {
		return false, err
	}
	tree := r.commits[commit].Tree
	if err := r.load(ctx, p.Paths(), tree); err != nil {
		return false, err
	}
	touched := map[string]bool{"": true}
	for _, file := range p.Files() {
		if !touched[file.From] && file.diff.OldOIDPrefix != "" && !file.madeOn(r.file(tree, file.From)) {
			return false, nil
		}
		touched[file.From], touched[file.To] = true, true
	}
	return true, nil
}
