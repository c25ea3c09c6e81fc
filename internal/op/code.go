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
	// Changes has the deletions first.
	Changes []FileChange
	// Tree is the ID that git would give the result, or empty if that can't be known.
	Tree string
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
	// Key is a trailer of each commit.
	Key plan.Key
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
func (o PushCommits) Find(ctx context.Context, view view.GitHub) (string, error) {
	commits, err := view.BranchCommits(ctx, o.Repo, o.Branch)
	if err != nil || len(commits) == 0 {
		return "", err
	}
	login, err := view.Login(ctx)
	if err != nil {
		return "", err
	}
	for _, commit := range commits {
		if strings.EqualFold(commit.Author, login) && strings.HasSuffix(strings.TrimSpace(commit.Message), "\n"+o.Key.Trailer()) {
			return commit.SHA, nil
		}
	}
	return "", nil
}
