package patch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// applier applies a patch's commits to a tree, as they are written.
type applier struct {
	repo *Repository
	// start is the commit that messages name.
	start string
	// room is how many bytes binary hunks may still add.
	room      int
	mayFollow func(path string) bool
}

// apply gives the tree after each commit. history has the commits on GitHub from which tree descends.
func (a *applier) apply(ctx context.Context, commits []Commit, tree string, history []string) ([]string, error) {
	var files []File
	var paths []string
	for _, commit := range commits {
		files, paths = append(files, commit.Files...), append(paths, commit.paths()...)
	}
	if err := a.repo.load(ctx, paths, tree); err != nil {
		return nil, err
	}
	var edited []view.Entry
	for _, file := range files {
		if old := a.repo.file(tree, file.From); file.known == nil && file.needsContent(old) {
			edited = append(edited, old)
		}
	}
	if err := a.repo.needBlobs(ctx, edited...); err != nil {
		return nil, err
	}
	var trees []string
	for _, commit := range commits {
		var err error
		if commit.merge == nil {
			tree, err = a.commit(ctx, commit, tree)
		} else {
			tree, err = a.repo.remerge(ctx, commit, tree, history, a.mayFollow)
			history = append(slices.Clip(history), commit.merge.other)
		}
		if err != nil {
			return nil, err
		}
		trees = append(trees, tree)
	}
	return trees, nil
}

// madeOn reports whether the patch names this very blob as the one that it changes.
func (f File) madeOn(old view.Entry) bool {
	return f.diff.OldOIDPrefix != "" && strings.HasPrefix(old.ID, f.diff.OldOIDPrefix)
}

// needsContent reports whether a file's old content must be read. A binary hunk that holds the whole new file does without.
func (f File) needsContent(old view.Entry) bool {
	if f.diff.IsBinary {
		return f.To != "" && strings.Contains(f.text, "\nGIT binary patch\ndelta ")
	}
	return f.hasHunks && (f.To != "" || !f.madeOn(old))
}

func (a *applier) misfit(file File, format string, args ...any) error {
	return plan.Fail(CodeMisfit, "The patch doesn't apply to %q at commit %.12s: %s.",
		cmp.Or(file.From, file.To), a.start, fmt.Sprintf(format, args...))
}

// commit reads every file as it was before the commit, as git does: a commit may swap two names, or copy a file and edit it.
func (a *applier) commit(ctx context.Context, commit Commit, tree string) (string, error) {
	if err := a.repo.load(ctx, commit.paths(), tree); err != nil {
		return "", err
	}
	changes := map[string]view.Entry{}
	for _, file := range commit.Files {
		if file.From == "" || file.diff.IsCopy {
			continue
		}
		if _, twice := changes[file.From]; twice {
			return "", malformed("one commit changes %q twice. Use git format-patch for a series of commits.", file.From)
		}
		changes[file.From] = view.Entry{}
	}
	writers := map[string]File{}
	for _, file := range commit.Files {
		entry, err := a.result(ctx, file, tree)
		if err != nil {
			return "", err
		}
		if file.To == "" {
			continue
		}
		if earlier, changed := changes[file.To]; earlier.Mode != 0 || !changed && a.repo.file(tree, file.To).Mode != 0 {
			return "", a.misfit(file, "%q exists already", file.To)
		}
		changes[file.To], writers[file.To] = entry, file
	}
	for _, file := range commit.Files {
		for _, above := range Folders(file.To) {
			if err := a.checkWay(file, file.To, above, changes[above].Mode); err != nil {
				return "", err
			}
		}
	}
	next, clashes := a.repo.write(tree, changes)
	if len(clashes) == 0 {
		return next, nil
	}
	path := clashes[0]
	above, mode := a.repo.obstacle(next, path)
	return "", cmp.Or(a.checkWay(writers[path], path, above, mode), a.misfit(writers[path], "%q exists already", path))
}

// paths lists all that a commit reads or writes.
func (c Commit) paths() []string {
	var paths []string
	for _, file := range c.Files {
		paths = append(paths, file.From, file.To)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// checkWay objects to a file of the given mode in the place of a folder above path.
func (a *applier) checkWay(file File, path, above string, mode view.FileMode) error {
	switch mode {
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
func (a *applier) source(file File, tree string) (view.Entry, error) {
	if file.From == "" {
		return view.Entry{}, nil
	}
	above, mode := a.repo.obstacle(tree, file.From)
	if err := a.checkWay(file, file.From, above, mode); err != nil {
		return view.Entry{}, err
	}
	old, stated := a.repo.file(tree, file.From), view.FileMode(file.diff.OldMode)
	switch {
	case old.Mode == view.ModeSubmodule:
		return old, submoduleChange(file.From)
	case old.Mode == 0:
		return old, a.misfit(file, "there is no such file")
	case file.known != nil && old != file.known.before:
		return old, a.misfit(file, "the commit was made on other content")
	case file.known != nil:
	case (stated != 0 || file.editsContent()) && (stated == view.ModeSymlink) != (old.Mode == view.ModeSymlink):
		return old, a.misfit(file, "only one of the patch and the repository has a symbolic link there")
	case file.diff.IsBinary && !file.madeOn(old):
		return old, a.misfit(file, "the binary hunk was made for other content")
	case file.To == "" && !file.editsContent() && old.ID != view.BlobID(nil) && !file.madeOn(old):
		return old, a.misfit(file, "the file to delete has other content")
	}
	return old, nil
}

// result is the file's new entry. It means nothing for a file that is deleted.
func (a *applier) result(ctx context.Context, file File, tree string) (view.Entry, error) {
	old, err := a.source(file, tree)
	if err != nil {
		return old, err
	}
	if file.known != nil {
		return file.known.after, nil
	}
	entry := view.Entry{ID: old.ID, Mode: cmp.Or(view.FileMode(file.diff.NewMode), old.Mode, file.statedMode(), view.ModeFile)}
	var before []byte
	switch {
	case file.From == "":
	case file.needsContent(old):
		if err := a.repo.needBlobs(ctx, old); err != nil {
			return entry, err
		}
		before = a.repo.blobs[old.ID]
	case file.To == "" || !file.diff.IsBinary:
		return entry, nil
	}
	content, err := a.edit(file, before)
	if err != nil {
		return entry, err
	}
	if file.To == "" && len(content) > 0 {
		return entry, a.misfit(file, "the file to delete has other content")
	}
	entry.ID, err = a.repo.put(content)
	return entry, err
}
