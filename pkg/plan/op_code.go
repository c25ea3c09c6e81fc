package plan

import (
	"context"
	"slices"
	"strings"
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

func (p Patch) fields() []Field {
	return []Field{
		{Name: "Files", Value: strings.Join(p.Files, "\n"), Format: Code},
		{Name: "Diff", Value: p.Diff, Format: Diff}, {Name: "Patch hash", Value: p.Hash},
	}
}

// Commit is one to be made.
type Commit struct {
	Message string
	// Changes has the deletions first.
	Changes []FileChange
	// Tree is the ID that git would give the result, or empty if that can't be known.
	Tree string
}

// FileChange sets a path to a blob, or with the zero Entry deletes it.
type FileChange struct {
	Path string
	Entry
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
	Repo   Repo
	Branch string
	// Extends is the pull request whose branch is moved forward. Without one, the branch is new.
	Extends Ref
	// Replaces is the tip of a branch of the same name, which is deleted first.
	Replaces string
	// Parent is what the first commit sits on, and ParentTree its tree. Onto is the push that makes it, if it is still to come.
	Parent, ParentTree string
	Onto               *Step
	Patch              Patch
	Commits            []Commit
	// Mentions are the items whose temporary IDs are filled in, in text files and messages.
	Mentions []Ref
	// Closes lists the issues that the messages name after a closing keyword, where no new pull request shows them.
	Closes  []string
	Signing Signing
	// Key is a trailer of each commit.
	Key Key
	// Landed is the last commit, if planning found that an earlier attempt pushed it. Commits then have only messages.
	Landed string
}

// Describe implements Op.
func (op PushCommits) Describe() Description {
	d := Description{Kind: "push", Action: "Push commits to", Target: op.Extends, Related: op.Mentions}
	switch {
	case op.Extends == Ref{}:
		d.Kind, d.Action, d.Target = "create-branch", "Create a branch in", Ref{Repo: op.Repo}
	case !op.Extends.Repo.Is(op.Repo):
		d.Target, d.Related = Ref{Repo: op.Repo}, append(slices.Clip(d.Related), op.Extends)
	}
	fields := []Field{
		// A pull request's branch follows from its number, and isn't known offline.
		{Name: "Branch", Value: op.Branch, Incidental: op.Extends != Ref{}},
		{Name: "Deletes the branch at", Value: op.Replaces, Incidental: true},
	}
	if op.Onto == nil {
		fields = append(fields, Field{Name: "Parent commit", Value: op.Parent, Incidental: true})
	}
	for _, commit := range op.Commits {
		fields = append(fields, Field{Name: "Commit", Value: commit.Message, Format: Code})
	}
	fields = append(fields, ListField(closesField, op.Closes))
	for _, ref := range op.Mentions {
		fields = append(fields, Field{Name: "Fills in", Value: "#" + string(ref.Pending)})
	}
	d.Fields = Fields(append(fields, op.Patch.fields()...)...)
	return d
}

// StandsInFor implements Selective: a branch of its own helps only a change that another push overtook.
func (PushCommits) StandsInFor(code string) bool { return code == CodeBranchMoved }

// Find is the newest commit on the branch that the view's login made with the operation's key, or empty.
func (op PushCommits) Find(ctx context.Context, view View) (string, error) {
	commits, err := view.BranchCommits(ctx, op.Repo, op.Branch)
	if err != nil || len(commits) == 0 {
		return "", err
	}
	login, err := view.Login(ctx)
	if err != nil {
		return "", err
	}
	for _, commit := range commits {
		if strings.EqualFold(commit.Author, login) && strings.HasSuffix(strings.TrimSpace(commit.Message), "\n"+op.Key.Trailer()) {
			return commit.SHA, nil
		}
	}
	return "", nil
}
