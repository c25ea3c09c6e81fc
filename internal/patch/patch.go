// Package patch reads a code change, as a patch or a git bundle, and works out its commits in memory from the few
// folders and blobs that it touches. Its input is hostile. Its errors are plan.Verdicts.
package patch

import (
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// The codes of this package's verdicts.
const (
	CodeMalformed = "patch-malformed"
	CodeUnsafe    = "patch-unsafe"
	CodeTooLarge  = "patch-too-large"
	CodeMerge     = "patch-has-merge"
	CodeMisfit    = "patch-does-not-apply"
	CodeLFS       = "lfs-object-missing"
)

// BaseHeader names the commit that the patch was made on. It is a header of the first mail, or else the first line.
const BaseHeader = "X-GH-AW-Base-Commit"

// MaxCommits is the most in one patch. Each costs two writes.
const MaxCommits = 100

// Patch is a series of commits.
type Patch struct {
	// Base is only the author's claim. It is empty if there is none.
	Base    string
	Commits []Commit
	// IsMailbox says that git am can read it.
	IsMailbox bool
}

// Commit is one of the author's, or all of a plain diff, which has no ID and no message.
type Commit struct {
	ID, Message string
	// Files, for a merge, are those in which it differs from a clean merge of its parents.
	Files []File
	merge *merge
}

// Merges is the commit of the base branch that this one brings in, or empty.
func (c Commit) Merges() string {
	if c.merge == nil {
		return ""
	}
	return c.merge.other
}

func (c Commit) empty() bool { return len(c.Files) == 0 && c.merge == nil }

func malformed(format string, args ...any) error {
	return plan.Refuse(CodeMalformed, "The patch is malformed: "+format, args...)
}

func tooManyCommits() error {
	return plan.Refuse(CodeTooLarge, "The change has more than %d commits. Squash some.", MaxCommits)
}

// Files lists the changes of all commits, in order.
func (p *Patch) Files() []File {
	var files []File
	for _, commit := range p.Commits {
		files = append(files, commit.Files...)
	}
	return files
}

// Paths lists what any commit writes or deletes, sorted.
func (p *Patch) Paths() []string {
	var paths []string
	for _, file := range p.Files() {
		paths = append(paths, file.Paths()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Exclude drops the changes that involve an excluded path, and the commits that this leaves empty. It lists what they would have changed.
func (p *Patch) Exclude(excluded func(path string) bool) []string {
	var dropped []string
	for i := range p.Commits {
		p.Commits[i].Files = slices.DeleteFunc(p.Commits[i].Files, func(file File) bool {
			drop := file.From != "" && excluded(file.From) || file.To != "" && excluded(file.To)
			if drop {
				dropped = append(dropped, file.Paths()...)
			}
			return drop
		})
	}
	p.Commits = slices.DeleteFunc(p.Commits, Commit.empty)
	slices.Sort(dropped)
	return slices.Compact(dropped)
}

// PassOver drops the commits that a branch holds under their own IDs, and makes the last of them the base.
// It gives their number.
func (p *Patch) PassOver(onBranch func(id string) bool) int {
	for i, commit := range slices.Backward(p.Commits) {
		if commit.ID != "" && onBranch(commit.ID) {
			p.Base, p.Commits = commit.ID, p.Commits[i+1:]
			return i + 1
		}
	}
	return 0
}

// Size is the larger of the patch's length and what it expands to.
func (p *Patch) Size() int {
	length, expanded := 0, 0
	for _, file := range p.Files() {
		length += len(file.text)
		expanded += file.expandedSize()
	}
	return max(length, expanded)
}
