package code

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/patch"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// readOwnCommits leaves in the change only the commits that the branch lacks, so that no rule counts a person's work against the agent.
func (p *pullPush) readOwnCommits(ctx context.Context) error {
	ch, head := p.change, p.head
	ch.repo = patch.NewRepository(head.view, head.repo)
	if ch.bundle != nil {
		return ch.unbundle(ctx, p.Context, func() (string, error) { return baseTip(ctx, p.Context, p.pull.BaseBranch) })
	}
	if len(ch.Commits) == 0 || !p.pull.HeadRepo.Is(head.repo) {
		return nil
	}
	// These are all that placing the commits will need. Whoever needs one meets its failure again.
	var commits []view.BranchCommit
	aside := p.detourBranch()
	output.ReadTogether(ctx, head.view,
		func(ctx context.Context, from view.GitHub) {
			commits, _ = from.BranchCommits(ctx, head.repo, p.pull.HeadBranch)
		},
		func(ctx context.Context, from view.GitHub) { _, _ = from.Branch(ctx, head.repo, p.pull.HeadBranch) },
		func(ctx context.Context, from view.GitHub) {
			if p.options.Fallback {
				_, _ = from.BranchCommits(ctx, head.repo, aside)
			}
		},
		func(ctx context.Context, _ view.GitHub) { _ = ch.repo.Open(ctx, ch.Patch, ch.Base, p.pull.HeadSHA) })
	p.passedOver = ch.PassOver(func(id string) bool {
		return slices.ContainsFunc(commits, func(commit view.BranchCommit) bool { return strings.HasPrefix(commit.SHA, id) })
	})
	return nil
}

// findPushed is the last commit that an earlier attempt pushed, even if people have since merged, squashed or dropped it.
func (p *pullPush) findPushed(ctx context.Context, direct op.PushCommits) (string, error) {
	landed, err := direct.Find(ctx, p.head.view)
	if landed != "" || err != nil || !p.Run.Repeat {
		return landed, err
	}
	history, err := p.View.PullHistory(ctx, p.Target)
	if err != nil {
		return "", err
	}
	if landed, err = direct.FindAmong(ctx, p.head.view, history.Current); landed != "" || err != nil {
		return landed, err
	}
	landed, err = direct.FindAmong(ctx, p.head.view, history.Former)
	if landed != "" {
		p.settled = true
		p.Warn("An earlier attempt pushed commit %.12s, and a force-push has since replaced it. It is not pushed again.", landed)
	}
	return landed, err
}

// place builds the commits on the branch's tip. If they conflict with it, or threat detection warns, they take the detour.
func (p *pullPush) place(ctx context.Context, tip string, direct, aside op.PushCommits, offer op.OpenPull) error {
	ch := p.change
	on, shared, err := p.target(ctx, tip)
	if err != nil {
		return err
	}
	err = ch.buildOn(ctx, p.Context, &direct, on)
	switch conflicts := plan.HasCode(err, patch.CodeMisfit); {
	case err == nil && newCommits(direct) == 0:
		p.Warn("The branch has all of the commits already.")
		direct.Landed, p.settled = tip, true
		return p.pushDirectly(ctx, direct, aside, offer)
	case err == nil:
		if present := p.passedOver + len(direct.Commits) - newCommits(direct); present > 0 {
			p.Warn("The branch has %d of the patch's commits already, and those were passed over.", present)
		}
		aside.Parent, aside.ParentTree, aside.Commits = direct.Parent, direct.ParentTree, direct.Commits
		if p.Run.Detection.Warns() {
			return p.offerInstead(aside, offer, "")
		}
		return p.pushDirectly(ctx, direct, aside, offer)
	case !conflicts || !p.options.Fallback || shared == "" || shared == tip:
		return err
	}
	// The detour never starts at a test merge: anyone can make a commit with the same parents in a fork, and no rule has seen its tree.
	if err := ch.buildOn(ctx, p.Context, &aside, patch.Target{Commit: shared, Base: ch.Base}); err != nil {
		return err
	}
	return p.offerInstead(aside, offer, "The branch has moved on, and the change conflicts with it.")
}

// target requires that a stated base belongs to this pull request, and gives the last commit that it shares with the branch.
func (p *pullPush) target(ctx context.Context, tip string) (on patch.Target, shared string, err error) {
	ch := p.change
	on = patch.Target{Commit: tip, Base: ch.Base}
	if ch.Base == "" {
		return on, "", p.checkWithoutBase()
	}
	if err := ch.repo.Open(ctx, ch.Patch, ch.Base); err != nil {
		return on, "", err
	}
	commit := ch.repo.Commit(ch.Base)
	if commit != nil {
		if shared, err = p.lastShared(ctx, commit, tip); err != nil {
			return on, "", err
		}
	}
	switch {
	case shared == "":
		return on, "", plan.Refuse("base-not-in-branch",
			"The patch was made on commit %.12s, which is not in the history of %s, the branch "+
				"of %s. It may be meant for another pull request, or the branch was rewritten. Make the patch on that branch.",
			ch.Base, p.pull.HeadBranch, p.Target)
	case shared != commit.ID && ch.hasMerge():
		return on, "", plan.Refuse(patch.CodeMerge, "The merge was made on GitHub's test merge of %s. Check out the branch %s itself, "+
			"and merge there.", p.Target, p.pull.HeadBranch)
	}
	commits, err := p.head.view.BranchCommits(ctx, p.head.repo, p.pull.HeadBranch)
	for _, later := range commits {
		if later.SHA == shared {
			break
		}
		on.Later = append(on.Later, later.Tree)
	}
	return on, shared, err
}

// lastShared is the commit itself if the branch descends from it. For the pull request's own merge commit, which is what
// a pull_request event checks out, it is the head that was merged. For any other commit it is empty.
func (p *pullPush) lastShared(ctx context.Context, commit *view.Object, tip string) (string, error) {
	commits, err := p.head.view.BranchCommits(ctx, p.head.repo, p.pull.HeadBranch)
	if err != nil || slices.ContainsFunc(commits, func(listed view.BranchCommit) bool { return listed.SHA == commit.ID }) {
		return commit.ID, err
	}
	shared, err := p.head.view.MergeBase(ctx, p.head.repo, tip, commit.ID)
	if err != nil || shared == commit.ID {
		return shared, err
	}
	// GitHub makes that commit anew whenever either side moves, so it is known by its parents, and not by its ID.
	if len(commit.Parents) != 2 || shared != commit.Parents[1] {
		return "", nil
	}
	base, err := baseTip(ctx, p.Context, p.pull.BaseBranch)
	if err != nil {
		return "", err
	}
	inBase, err := p.View.MergeBase(ctx, p.Target.Repo, base, commit.ID)
	if inBase != commit.Parents[0] {
		return "", err
	}
	return shared, nil
}

// checkWithoutBase lets a patch that states no base through only where something else ties it to the pull request:
// the policy or the event chose that, or the patch is named after its branch.
func (p *pullPush) checkWithoutBase() error {
	named := cmp.Or(p.fields.Branch, p.pull.HeadBranch)
	if p.Common.Target != output.Any || p.IsTrigger(p.Target) || named == p.pull.HeadBranch {
		return nil
	}
	return plan.Refuse("base-not-in-branch", "The patch states no base and is for the branch %q, so nothing shows that it was made on %s. "+
		"Give base_commit, or use that pull request's own branch.", named, p.Target)
}
