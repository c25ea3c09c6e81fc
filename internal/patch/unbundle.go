package patch

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// fewBases is how many objects outside the pack are read at once, without asking whether the change needs them.
const fewBases = 100

// Patch states the bundle's own commits as a patch. Its base is the newest commit under them that GitHub has.
// A merge's other parent must be in the history of baseTip. maxSize is max-patch-size, in bytes.
func (b *Bundle) Patch(ctx context.Context, r *Repository, baseTip string, maxSize int) (*Patch, error) {
	if err := b.pack.readUntil(""); err != nil {
		return nil, err
	}
	r.pack = b.pack
	p, err := b.ownCommits(ctx, r, baseTip)
	if err != nil || len(p.Commits) == 0 {
		return p, err
	}
	first := []string{p.Base}
	if bases := b.pack.bases(); len(bases) <= fewBases {
		first = append(first, bases...)
	}
	if err := r.download(ctx, first); err != nil {
		return nil, err
	}
	edits, err := r.editsOf(ctx, p)
	if err != nil {
		return nil, err
	}
	if err := r.describe(ctx, p, edits, maxSize); err != nil {
		return nil, err
	}
	p.Commits = slices.DeleteFunc(p.Commits, Commit.empty)
	return p, nil
}

// ownCommits walks down from the tip. The commits have no files yet.
func (b *Bundle) ownCommits(ctx context.Context, r *Repository, baseTip string) (*Patch, error) {
	p := &Patch{Base: b.Tip}
	onGitHub := map[string]bool{}
	for {
		if _, asked := onGitHub[p.Base]; !asked {
			if err := b.lookDown(ctx, r, p.Base, onGitHub); err != nil {
				return nil, err
			}
		}
		if onGitHub[p.Base] {
			slices.Reverse(p.Commits)
			return p, nil
		}
		commit, err := b.commit(p.Base)
		switch {
		case err != nil:
			return nil, err
		case commit == nil || len(commit.Parents) == 0:
			return nil, plan.Fail(CodeMisfit, "The bundle starts from commit %.12s, which %s doesn't have. "+
				"Make it on a commit that has been pushed there.", p.Base, r.name)
		case commit.Tree == "":
			return nil, badBundle("commit %.12s has no tree.", p.Base)
		case len(p.Commits) == MaxCommits:
			return nil, tooManyCommits()
		}
		own := Commit{ID: commit.ID, Message: commit.message}
		r.commits[commit.ID], p.Base = commit.Object, commit.Parents[0]
		if len(commit.Parents) > 1 {
			if own.merge, p.Base, err = r.sides(ctx, commit, baseTip); err != nil {
				return nil, err
			}
		}
		p.Commits = append(p.Commits, own)
	}
}

// lookDown asks in one request which of a commit and its first parents GitHub has.
func (b *Bundle) lookDown(ctx context.Context, r *Repository, id string, onGitHub map[string]bool) error {
	ids := []string{id}
	for len(ids) < MaxCommits {
		commit, err := b.commit(ids[len(ids)-1])
		if err != nil {
			return err
		}
		if commit == nil || len(commit.Parents) == 0 {
			break
		}
		ids = append(ids, commit.Parents[0])
	}
	existing, err := r.view.Existing(ctx, r.name, ids)
	for _, id := range ids {
		onGitHub[id] = existing[id]
	}
	return err
}

// sides tells a merge's parent on the base branch from the one that the author's work goes on from.
func (r *Repository) sides(ctx context.Context, commit *bundled, baseTip string) (m *merge, own string, err error) {
	if len(commit.Parents) > 2 {
		return nil, "", plan.Refuse(CodeMerge, "Commit %.12s has %d parents. Merge only the base branch.", commit.ID, len(commit.Parents))
	}
	for _, other := range []int{1, 0} {
		inBase, err := r.contains(ctx, []string{baseTip}, commit.Parents[other])
		if inBase || err != nil {
			return &merge{other: commit.Parents[other], otherFirst: other == 0, after: commit.Tree}, commit.Parents[1-other], err
		}
	}
	return nil, "", plan.Refuse(CodeMerge, "Commit %.12s merges %.12s, which is not in the history of the base branch. "+
		"Merge only the base branch, and rebase or cherry-pick other work.", commit.ID, commit.Parents[1])
}

// editsOf lists what each commit does on its author's own account.
func (r *Repository) editsOf(ctx context.Context, p *Patch) ([][]edit, error) {
	if r.commits[p.Base] == nil {
		return nil, badBundle("it names %.12s as a commit, which it isn't.", p.Base)
	}
	pairs := make([][2]string, len(p.Commits))
	before := r.commits[p.Base].Tree
	for i, commit := range p.Commits {
		after := r.commits[commit.ID].Tree
		if commit.merge == nil {
			pairs[i] = [2]string{before, after}
		} else {
			commit.merge.before = before
		}
		before = after
	}
	edits, err := r.differencesOf(ctx, pairs)
	history := []string{p.Base}
	for i, commit := range p.Commits {
		if err == nil && commit.merge != nil {
			edits[i], err = r.ownEdits(ctx, commit.merge, history)
			history = append(history, commit.merge.other)
		}
	}
	return edits, err
}

// describe gives each commit the files that a patch would have, so that the same rules judge both.
func (r *Repository) describe(ctx context.Context, p *Patch, edits [][]edit, maxSize int) error {
	var contents []view.Entry
	for i := range p.Commits {
		files, err := r.filesOf(ctx, edits[i])
		if err != nil {
			return err
		}
		for _, file := range files {
			if err := file.checkSafe(); err != nil {
				return err
			}
			// What is deleted needn't be read: the preview names the file.
			if file.To != "" && file.known.before.ID != file.known.after.ID {
				contents = append(contents, file.known.before, file.known.after)
			}
		}
		p.Commits[i].Files = files
	}
	if err := r.needBlobs(ctx, contents...); err != nil {
		return err
	}
	size := 0
	for _, commit := range p.Commits {
		for i := range commit.Files {
			file := &commit.Files[i]
			if err := r.addHunks(file); err != nil {
				return err
			}
			size += file.expandedSize()
			if size > maxSize {
				return plan.Refuse(CodeTooLarge, "With %q, the bundle's own changes pass the %d KiB of max-patch-size. "+
					"Make the change smaller, or raise the limit.", file.Name(), maxSize>>10)
			}
		}
	}
	return nil
}

// filesOf joins the two halves of each rename.
func (r *Repository) filesOf(ctx context.Context, edits []edit) ([]File, error) {
	deleted, after := map[string]bool{}, map[string]view.Entry{}
	for _, e := range edits {
		after[e.path] = e.after
		if e.after.Mode == 0 {
			deleted[e.path] = true
		}
	}
	renamed, err := r.renames(ctx, edits, deleted)
	arrivals := map[string]bool{}
	for _, to := range renamed {
		arrivals[to] = true
	}
	var files []File
	for _, e := range edits {
		if arrivals[e.path] {
			continue
		}
		to := cmp.Or(renamed[e.path], e.path)
		e.after = after[to]
		files = append(files, knownFile(e, to))
	}
	return files, err
}

func knownFile(e edit, to string) File {
	file := File{From: e.path, To: to, known: &e}
	file.diff = &gitdiff.File{OldMode: os.FileMode(e.before.Mode), IsRename: to != e.path}
	if e.after.Mode != e.before.Mode {
		file.diff.NewMode = os.FileMode(e.after.Mode)
	}
	switch {
	case e.after.Mode == 0:
		file.To, file.diff.IsDelete = "", true
	case e.before.Mode == 0:
		file.From, file.diff.IsNew = "", true
	}
	file.diff.OldName, file.diff.NewName = file.From, file.To
	return file
}

func (r *Repository) addHunks(file *File) error {
	before, after := r.blobs[file.known.before.ID], r.blobs[file.known.after.ID]
	switch {
	case file.To == "" || file.known.before.ID == file.known.after.ID || len(before)+len(after) == 0:
		file.text = file.diff.String()
	case !hasLines(before) || !hasLines(after):
		file.diff.IsBinary, file.binarySize = true, len(after)
		file.text = file.diff.String()
	case !r.afford(diffCost(before, after)):
		return errTooIntricate
	default:
		file.text, file.hasHunks = withFileNames(*file.diff)+unifiedHunks(before, after), true
	}
	return nil
}
