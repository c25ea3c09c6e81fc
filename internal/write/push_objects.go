package write

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/patch"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	// maxInline is the most file content in one request for a tree. Large ones time out.
	maxInline = 1 << 20
	// fewWrites is how many a first attempt makes without asking which of its objects GitHub has already.
	fewWrites = 20
)

// objectWriter sends the objects of one push. They are named by their content, so one that GitHub holds is passed over.
type objectWriter struct {
	*Job
	repo plan.Repo
	held map[string]bool
}

// writeCommits gives the last commit, and whether GitHub signed them all.
func (j *Job) writeCommits(ctx context.Context, o op.PushCommits) (tip string, signed bool, err error) {
	commits := slices.DeleteFunc(slices.Clone(o.Commits), func(commit op.Commit) bool { return commit.Present })
	for i := range commits {
		commits[i].Changes = j.fillChanges(o, commits[i].Changes)
	}
	w := &objectWriter{Job: j, repo: o.Repo, held: map[string]bool{}}
	if err := w.findHeld(ctx, commits); err != nil {
		return "", false, err
	}
	tip, tree, signed := o.Parent, o.ParentTree, true
	for _, commit := range commits {
		parents := []string{tip}
		if merge := commit.Merge; merge != nil {
			parents, tree = append(parents, merge.Commit), merge.Tree
			if merge.First {
				slices.Reverse(parents)
			}
		}
		if tree, err = w.writeTree(ctx, tree, commit); err != nil {
			return "", false, err
		}
		made, err := j.GitHub.WriteCommit(ctx, o.Repo, parents, tree, o.Key.Sign(j.fill(o, commit.Message), o.Workflow))
		if err != nil {
			return "", false, err
		}
		tip, signed = made.SHA, signed && made.Verification.Verified
		if !signed && o.Signing == op.SigningRequired {
			return "", false, plan.Fail(op.CodeUnsigned, "The policy sets signed-commits, and GitHub did not sign the commit: %s "+
				"No branch was changed.", signingAdvice)
		}
	}
	return tip, signed, nil
}

func (j *Job) fillChanges(o op.PushCommits, changes []op.FileChange) []op.FileChange {
	changes = slices.Clone(changes)
	for i, change := range changes {
		if len(o.Mentions) > 0 && change.Content != nil {
			changes[i].Content = append([]byte{}, j.fill(o, string(change.Content))...)
			changes[i].ID = view.BlobID(changes[i].Content)
		}
	}
	return changes
}

// findHeld asks for what an earlier attempt may have sent, where sending it all again would cost more.
func (w *objectWriter) findHeld(ctx context.Context, commits []op.Commit) error {
	ids := map[string]bool{}
	blobs, inline := 0, 0
	for _, commit := range commits {
		ids[commit.Tree] = true
		for _, change := range commit.Changes {
			switch {
			case change.Content == nil || ids[change.ID]:
				continue
			case travelsInline(change.Content):
				inline += len(change.Content)
			default:
				blobs++
			}
			ids[change.ID] = true
		}
	}
	delete(ids, "")
	spared := blobs + inline/maxInline + len(commits) - 1
	if spared <= 0 || spared <= fewWrites && !w.Run.Repeat && !w.retrying {
		return nil
	}
	var err error
	w.held, err = w.GitHub.Existing(ctx, w.repo, slices.Sorted(maps.Keys(ids)))
	return err
}

// travelsInline reports whether content can go with its tree, byte for byte, which saves a write.
func travelsInline(content []byte) bool {
	return len(content) > 0 && len(content) <= maxInline && utf8.Valid(content) && bytes.IndexByte(content, 0) < 0
}

// writeTree makes a commit's changes to a tree, and gives the result's ID.
func (w *objectWriter) writeTree(ctx context.Context, tree string, commit op.Commit) (string, error) {
	if w.held[commit.Tree] {
		return commit.Tree, nil
	}
	for _, changes := range withoutClashes(commit.Changes) {
		for len(changes) > 0 {
			batch, err := w.nextBatch(ctx, changes)
			if err != nil {
				return "", err
			}
			if tree, err = w.GitHub.WriteTree(ctx, w.repo, tree, batch); err != nil {
				return "", err
			}
			for _, change := range batch {
				w.held[change.ID] = change.ID != ""
			}
			changes = changes[len(batch):]
		}
	}
	if commit.Tree != "" && tree != commit.Tree {
		return "", plan.Fail("tree-differs", "GitHub built the tree %s, where git would build %s. No branch was changed.", tree,
			commit.Tree)
	}
	return tree, nil
}

// nextBatch gives the first changes, as many as one request takes. It sends ahead the blobs that can't go with them.
func (w *objectWriter) nextBatch(ctx context.Context, changes []op.FileChange) ([]op.FileChange, error) {
	batch, size := slices.Clone(changes[:min(len(changes), op.TreeEntriesAtOnce)]), 0
	for i, change := range batch {
		switch {
		case change.Content == nil || w.held[change.ID]:
			batch[i].Content = nil
		case !travelsInline(change.Content):
			if err := w.GitHub.WriteBlob(ctx, w.repo, change.Content); err != nil {
				return nil, err
			}
			batch[i].Content, w.held[change.ID] = nil, true
		case size+len(change.Content) > maxInline:
			return batch[:i], nil
		default:
			size += len(change.Content)
		}
	}
	return batch, nil
}

// withoutClashes sends the deletions ahead where a file and a folder trade places: one request must not name a path as both.
func withoutClashes(changes []op.FileChange) [][]op.FileChange {
	folders, deletions := map[string]bool{}, 0
	for _, change := range changes {
		for _, folder := range patch.Folders(change.Path) {
			folders[folder] = true
		}
		if change.Mode == 0 {
			deletions++
		}
	}
	if slices.ContainsFunc(changes, func(change op.FileChange) bool { return folders[change.Path] }) {
		return [][]op.FileChange{changes[:deletions], changes[deletions:]}
	}
	return [][]op.FileChange{changes}
}
