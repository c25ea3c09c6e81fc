package op

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// The codes with which a push fails, where its fallback depends on them.
const (
	CodeBranchMoved = "branch-moved"
	CodeUnsigned    = "unsigned-commit"
)

// Selective is a fallback's Op that answers only some refusals.
type Selective interface {
	StandsInFor(code string) bool
}

// Patch is a code change as the agent stated it, which is the same wherever and whenever it is applied.
type Patch struct {
	// Hash covers the whole patch, of which Diff may show only the start.
	Hash  string
	Files []string
	Diff  string
}

func (p Patch) fields() []plan.Field {
	return []plan.Field{
		{Name: "Files", Value: strings.Join(p.Files, "\n"), Format: plan.Code},
		{Name: "Diff", Value: p.Diff, Format: plan.Diff}, {Name: "Patch hash", Value: p.Hash},
	}
}

// Commit is one to be made.
type Commit struct {
	Message string
	// Changes are to the tree of the commit before, or for a merge to that of the commit it brings in. The deletions come first.
	Changes []FileChange
	// Tree is the ID that git would give the result, or empty if that can't be known.
	Tree  string
	Merge *Merge
	// Present says that the branch holds the commit's work already, so that it isn't made.
	Present bool
}

// Merge is a commit's other parent, with its tree. First puts it ahead of the commit before.
type Merge struct {
	Commit, Tree string
	First        bool
}

// FileChange sets a path to a blob, or with the zero Entry deletes it.
type FileChange struct {
	Path string
	view.Entry
	// Content is nil for a blob that the repository holds already.
	Content []byte
}

// Signing says what to do when GitHub doesn't sign a commit.
type Signing int

// From the most lenient to the strictest.
const (
	SigningOff Signing = iota
	SigningWanted
	SigningRequired
)

// PushCommits makes commits, and then starts a branch at the last or moves one forward to it.
type PushCommits struct {
	Repo   plan.Repo
	Branch string
	// Extends is the pull request whose branch is moved forward. Without one, the branch is new.
	Extends plan.Ref
	// Replaces is the tip of a branch of the same name, which is deleted first.
	Replaces string
	// Parent is what the first commit sits on, and ParentTree its tree. Onto is the push that makes it, if it is still to come.
	Parent, ParentTree string
	Onto               *plan.Step
	Patch              Patch
	Commits            []Commit
	// Mentions are the items whose temporary IDs are filled in, in text files and messages.
	Mentions []plan.Ref
	// Closes lists the issues that the messages name after a closing keyword, where no new pull request shows them.
	Closes  []string
	Signing Signing
	// Key is a trailer of each commit. So is Workflow, where a budget counts the workflow's pushes.
	Key      plan.Key
	Workflow string
	// Landed is the last commit, if planning found that an earlier attempt pushed it. Commits then have only messages.
	Landed string
}

// Describe implements Op.
func (o PushCommits) Describe() plan.Description {
	d := plan.Description{Kind: "push", Action: "Push commits to", Target: o.Extends, Related: o.Mentions}
	switch {
	case o.Extends == plan.Ref{}:
		d.Kind, d.Action, d.Target = "create-branch", "Create a branch in", plan.Ref{Repo: o.Repo}
		d.Reviewable = o.Replaces == ""
	case !o.Extends.Repo.Is(o.Repo):
		d.Target, d.Related = plan.Ref{Repo: o.Repo}, append(slices.Clip(d.Related), o.Extends)
		d.Alters = []plan.Ref{o.Extends}
	}
	if o.Extends != (plan.Ref{}) && len(o.Commits) > 0 {
		d.Gist = o.Commits[0].Message
	}
	fields := []plan.Field{
		// A pull request's branch follows from its number, and isn't known offline.
		{Name: "Branch", Value: o.Branch, Incidental: o.Extends != plan.Ref{}},
		{Name: "Deletes the branch at", Value: o.Replaces, Incidental: true},
	}
	if o.Onto == nil {
		fields = append(fields, plan.Field{Name: "Parent commit", Value: o.Parent, Incidental: true})
	}
	for _, commit := range o.Commits {
		fields = append(fields, plan.Field{Name: "Commit", Value: commit.Message, Format: plan.Code})
		switch {
		case commit.Present:
			fields = append(fields, plan.Field{Name: "That commit", Value: "is left out, since the branch has it already",
				Incidental: true})
		case commit.Merge != nil:
			fields = append(fields, plan.Field{Name: "That commit merges", Value: commit.Merge.Commit, Incidental: true})
		}
	}
	fields = append(fields, plan.ListField(closesField, o.Closes))
	for _, ref := range o.Mentions {
		fields = append(fields, plan.Field{Name: "Fills in", Value: "#" + string(ref.Pending)})
	}
	d.Fields = plan.Fields(append(fields, o.Patch.fields()...)...)
	return d
}

// StandsInFor implements Selective: a branch of its own helps only a change that another push overtook.
func (PushCommits) StandsInFor(code string) bool { return code == CodeBranchMoved }

// Find is the newest commit on the branch that the view's login made with the operation's key, or empty.
func (o PushCommits) Find(ctx context.Context, from view.GitHub) (string, error) {
	commits, err := from.BranchCommits(ctx, o.Repo, o.Branch)
	if err != nil {
		return "", err
	}
	return o.FindAmong(ctx, from, commits)
}

// FindAmong is Find in a list of commits that has the newest first.
func (o PushCommits) FindAmong(ctx context.Context, from view.GitHub, commits []view.BranchCommit) (string, error) {
	own, err := view.Ours(ctx, from, commits, o.Key.InCommit)
	if len(own) == 0 {
		return "", err
	}
	return own[0].SHA, nil
}

// TreeEntriesAtOnce is the most changes in one request for a tree. GitHub times out on large ones.
const TreeEntriesAtOnce = 100

// LeastWrites is how many writes one attempt must make, however many objects earlier attempts have left on GitHub.
func (o PushCommits) LeastWrites() int {
	writes, largest := 0, 0
	for _, commit := range o.Commits {
		trees := (len(commit.Changes) + TreeEntriesAtOnce - 1) / TreeEntriesAtOnce
		writes, largest = writes+1, max(largest, trees)
		if commit.Tree == "" {
			writes += trees // a tree can't be looked for without its ID
		}
	}
	return writes + largest
}
