package view

import (
	"context"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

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
	// PullHistory lists the newest commits of a pull request, even if its branch is gone, and those that force-pushes took from it.
	PullHistory(ctx context.Context, pull plan.Ref) (*PullHistory, error)
	FileView
}

// FileView reads git objects.
type FileView interface {
	// Objects reads many objects in few requests. One that doesn't exist is nil.
	Objects(ctx context.Context, repo plan.Repo, names []ObjectName) ([]*Object, error)
	// Existing says which of the IDs the repository has an object for.
	Existing(ctx context.Context, repo plan.Repo, ids []string) (map[string]bool, error)
	// Blob reads any blob whole, in a request of its own. The content is never nil.
	Blob(ctx context.Context, repo plan.Repo, id string) ([]byte, error)
	// MergeBase is the newest commit in the histories of both, or empty if there is none or the repository lacks either.
	// It costs least when commit is in the history of tip.
	MergeBase(ctx context.Context, repo plan.Repo, tip, commit string) (string, error)
}

// ClassicProtection stands for a branch protection rule from before rulesets.
const ClassicProtection = "branch_protection"

// BranchCommit is a commit that GitHub holds. Author is a login, or empty.
type BranchCommit struct {
	SHA, Tree, Message, Author string
	// At is when the commit was first made, which a rebase keeps. Only BranchCommits sets it.
	At time.Time
}

// PullHistory holds the commits that a pull request has, and those that it had before a force-push. Each list has the newest first.
type PullHistory struct {
	Current, Former []BranchCommit
}

// ObjectName is an ID, a revision, or "revision:path". Size is that of a blob, if it is known.
type ObjectName struct {
	Name string
	Size int
}

// ObjectKind is the name of an object's type in GraphQL.
type ObjectKind string

// The kinds of object.
const (
	CommitObject ObjectKind = "Commit"
	TreeObject   ObjectKind = "Tree"
	BlobObject   ObjectKind = "Blob"
)

// Object is a commit, a folder or a blob.
type Object struct {
	Kind ObjectKind
	ID   string
	// Tree and Parents are a commit's.
	Tree    string
	Parents []string
	// Entries are a folder's, by name.
	Entries map[string]Entry
	// Sizes has the blob itself, or the blobs in the folder, by ID.
	Sizes map[string]int
	// Content is a blob's. It is nil unless the blob is short text in UTF-8.
	Content []byte
}

// BlobID is the ID that git gives to content.
func BlobID(content []byte) string {
	return plumbing.ComputeHash(plumbing.BlobObject, content).String()
}

// Entry is a file, a folder or a submodule.
type Entry struct {
	Mode FileMode
	ID   string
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
