package view

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// CodeView reads branches, commits and files.
type CodeView interface {
	// DefaultBranch gives the name and the tip, but not whether it is protected.
	DefaultBranch(ctx context.Context, repo plan.Repo) (*Branch, error)
	// BranchRules lists the types of the ruleset rules on a branch, and ClassicProtection if it has that.
	BranchRules(ctx context.Context, repo plan.Repo, branch string) ([]string, error)
	// BranchCommits lists the newest 100 commits of a branch, its tip first. There are none if there is no such branch.
	BranchCommits(ctx context.Context, repo plan.Repo, branch string) ([]BranchCommit, error)
	// Ancestor gives the full ID of a commit if it is in the history of tip, and is empty otherwise.
	Ancestor(ctx context.Context, repo plan.Repo, commit, tip string) (string, error)
	// PullsFrom lists the pull requests, open or not, whose head is the branch of the repository head.
	PullsFrom(ctx context.Context, repo, head plan.Repo, branch string) ([]Pull, error)
	FileView
}

// FileView reads what a commit holds.
type FileView interface {
	// Folder lists one folder, which is the root for the empty path. It is nil if the path is no folder.
	Folder(ctx context.Context, repo plan.Repo, commit, path string) (*Folder, error)
	Blob(ctx context.Context, repo plan.Repo, id string) ([]byte, error)
}

// ClassicProtection stands for a branch protection rule from before rulesets.
const ClassicProtection = "branch_protection"

// BranchCommit is a commit that GitHub holds. Author is a login, or empty.
type BranchCommit struct {
	SHA, Message, Author string
}

// Folder is a git tree.
type Folder struct {
	ID      string
	Entries map[string]Entry
}

// Entry is a file, a folder or a submodule.
type Entry struct {
	Mode FileMode
	ID   string
	Size int
}

// FileMode is git's mode of an entry. 0 means that there is none.
type FileMode uint32

// The modes that git writes.
const (
	ModeFolder     FileMode = 0o040000
	ModeFile       FileMode = 0o100644
	ModeExecutable FileMode = 0o100755
	ModeSymlink    FileMode = 0o120000
	ModeSubmodule  FileMode = 0o160000
)
