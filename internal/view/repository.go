package view

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// RepositoryView reads the facts that many families of output share.
type RepositoryView interface {
	Repository(ctx context.Context, repo plan.Repo) (*Repository, error)
	Pull(ctx context.Context, ref plan.Ref) (*Pull, error)
	// PullFiles lists what a pull request changes. GitHub stops at 3,000 files: compare with Pull.ChangedFiles.
	PullFiles(ctx context.Context, ref plan.Ref) ([]PullFile, error)
	// PullFile is one file of a pull request's diff, by its name or its former name. It is nil if the file is unchanged.
	// A file that may lie beyond the end of GitHub's list comes without a patch.
	PullFile(ctx context.Context, ref plan.Ref, path string) (*PullFile, error)
	// PullFileAt is PullFile for the diff that the pull request had at an earlier commit.
	PullFileAt(ctx context.Context, pull *Pull, commit, path string) (*PullFile, error)
	// ReviewComments lists the comments on a pull request's diff, oldest first.
	ReviewComments(ctx context.Context, ref plan.Ref) ([]Comment, error)
	Branch(ctx context.Context, repo plan.Repo, name string) (*Branch, error)
}

// Repository is a repository's settings.
type Repository struct {
	Name           plan.Repo
	ID             int64
	NodeID         string
	DefaultBranch  string
	HasDiscussions bool
}

// Pull is what a pull request has beyond a Subject.
type Pull struct {
	Subject
	Draft      bool
	Merged     bool
	MergeSHA   string
	AutoMerge  bool
	BaseBranch string
	BaseSHA    string
	// HeadRepo is empty if the fork was deleted.
	HeadRepo   plan.Repo
	HeadBranch string
	HeadSHA    string
	// Mergeable is nil while GitHub is working it out.
	Mergeable      *bool
	MergeableState string
	ChangedFiles   int
	Reviewers      []string
	TeamReviewers  []string
}

// PullFile is one changed file. Patch is empty for binary and very large ones.
type PullFile struct {
	Path         string
	PreviousPath string
	Patch        string
}

// Branch is a branch and its tip.
type Branch struct {
	Name      string
	SHA       string
	Protected bool
}
