package code

import (
	"cmp"
	"context"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/patch"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const codeBranchInUse = "branch-in-use"

// place finds what an earlier attempt left, or else builds the commits where the branch will start.
func (p *newPull) place(ctx context.Context, below *stackLevel) (*view.Pull, error) {
	earlier, err := ownPull(ctx, p.View, p.open)
	if err != nil {
		return nil, err
	}
	if p.push.Landed, err = p.push.Find(ctx, p.head.view); err != nil {
		return nil, err
	}
	if earlier != nil {
		p.push.Landed = cmp.Or(p.push.Landed, earlier.HeadSHA)
	}
	if p.push.Landed != "" {
		return earlier, nil
	}
	on, err := p.start(ctx, below)
	if err != nil {
		return nil, err
	}
	if err := p.vacate(ctx, on); err != nil {
		return nil, err
	}
	stated := p.push.Commits
	if err := p.change.buildOn(ctx, p.Context, &p.push, on); err != nil {
		return nil, err
	}
	switch {
	case len(p.change.Commits) == 0:
		p.push.Commits = stated
	case newCommits(p.push) == 0:
		return nil, plan.Skip("no-changes", "The base branch has all of the change already.")
	}
	return nil, nil
}

// start is where the branch begins: at the change's own base if the base branch descends from it, so that nothing newer is undone.
func (p *newPull) start(ctx context.Context, below *stackLevel) (patch.Target, error) {
	stated := p.change.Base
	if below != nil {
		on := below.base()
		on.Base, p.push.Onto = stated, below.pushed
		return on, nil
	}
	tip, err := baseTip(ctx, p.Context, p.open.Base)
	on := patch.Target{Commit: tip, Base: stated}
	if err != nil || stated == "" {
		return on, err
	}
	base, err := p.View.Ancestor(ctx, p.Target.Repo, stated, tip)
	switch {
	case err != nil:
	case base != "":
		on.Commit = base
	case p.change.hasMerge():
		err = plan.Refuse(patch.CodeMerge, "The change starts from %.12s, which is not in the history of the base branch, and a merge "+
			"can't be moved to another history. Start it from the base branch.", stated)
	default:
		p.Warn("The patch says that it was made on %.12s, which is not in the history of the base branch. "+
			"It is applied to that branch's tip.", stated)
	}
	return on, err
}

// vacate checks that the new branch's name is free, or notes the branch that the policy lets it replace.
func (p *newPull) vacate(ctx context.Context, on patch.Target) error {
	head, name := p.head, p.push.Branch
	commits, err := head.view.BranchCommits(ctx, head.repo, name)
	if err != nil || len(commits) == 0 {
		return err
	}
	if !p.options.PreserveName || !p.options.RecreateRef {
		return plan.Fail("branch-exists", "The branch %s exists in %s, and this run didn't push it. "+
			"Delete it, use another name, or set recreate-ref beside preserve-branch-name.", name, head.repo)
	}
	standing, err := head.view.Branch(ctx, head.repo, name)
	if err != nil {
		return err
	}
	main, err := head.view.DefaultBranch(ctx, head.repo)
	if err != nil {
		return err
	}
	if standing.Protected || name == main.Name || name == p.open.Base {
		return plan.Refuse("branch-protected", "The branch %s is the default branch, the base or protected, "+
			"so recreate-ref doesn't replace it. Use another name.", name)
	}
	buildsOnIt, err := p.buildsOn(ctx, standing.SHA, on)
	if buildsOnIt {
		return plan.Refuse(codeBranchInUse, "The patch was made on the branch %s itself, "+
			"and recreate-ref would delete the commits under it. "+
			"Use push_to_pull_request_branch, or make the patch on the base branch.", name)
	}
	p.push.Replaces = standing.SHA
	return err
}

// buildsOn reports whether the change rests on commits that only the branch at tip has.
func (p *newPull) buildsOn(ctx context.Context, tip string, on patch.Target) (bool, error) {
	ch := p.change
	if ch.Base != "" {
		base, err := p.head.view.Ancestor(ctx, p.head.repo, ch.Base, tip)
		if base == "" || base == on.Commit {
			return false, err
		}
		inStart, err := p.View.Ancestor(ctx, p.Target.Repo, base, on.Commit)
		return err == nil && inStart == "", err
	}
	if onStart, err := ch.MadeOn(ctx, ch.repo, on.Commit); onStart || err != nil {
		return false, err
	}
	return ch.MadeOn(ctx, ch.repo, tip)
}

// keepPushedBranches refuses to recreate a branch that the same run pushes to, or offers commits for.
func keepPushedBranches(_ createPullOptions, own, _ []*output.Draft) {
	for _, draft := range own {
		o, _ := pushOf(draft)
		if o.Replaces == "" {
			continue
		}
		uses := func(step *plan.Step) bool {
			push, _ := step.Op.(op.PushCommits)
			pull, _ := step.Op.(op.OpenPull)
			return push.Repo.Is(o.Repo) && push.Branch == o.Branch || pull.Repo.Is(o.Repo) && pull.Base == o.Branch && pull.BaseImplied
		}
		for _, other := range draft.Deliveries() {
			if other.Index != draft.Index && slices.ContainsFunc(other.Steps, uses) {
				draft.Verdict = plan.Refuse(codeBranchInUse, "Proposal %d adds commits to the branch %s, "+
					"and recreate-ref would delete them. "+
					"Use another name.", other.Index, o.Branch)
			}
		}
	}
}
