package code

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/patch"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/protect"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type pushOptions struct {
	changeKeys
	TitlePrefix     string   `json:"title-prefix" is:"guard" help:"An older name for required-title-prefix."`
	Labels          []string `json:"labels" is:"guard" help:"An older name for required-labels."`
	Branch          string   `json:"branch" default:"triggering" help:"The branch that the pull request must be from. With triggering, any will do."`
	TitleSuffix     string   `json:"commit-title-suffix" help:"Goes after the first line of each commit message."`
	Fallback        bool     `json:"fallback-as-pull-request" default:"true" help:"If the branch has moved on or threat detection warns, offer the commits in a pull request into the branch."`
	IgnoreMissing   bool     `json:"ignore-missing-branch-failure" help:"Skip the push if the branch is gone, in place of failing."`
	CheckProtection bool     `json:"check-branch-protection" is:"restricts" default:"true" help:"Refuse a protected branch. With false, GitHub alone decides."`
}

type pushFields struct {
	Message output.Markdown `json:"message" is:"required" min:"1" help:"What was changed. It is the commit message of a patch that has none."`
	Branch  string          `json:"branch" is:"branch" max:"256" help:"Names the patch file, aw-<branch>.patch, if not after the pull request's branch. It doesn't choose where the commits go."`
	baseCommitField
}

func init() {
	output.Register(output.Spec[pushOptions, pushFields]{
		Type: output.Type{
			Name: "push_to_pull_request_branch", Help: "Add the commits of a patch to a pull request.", Max: 1,
			Target: output.PullTarget, Repos: true, Reviewable: true, Delivers: true,
			OtherJobs: append([]string{"base-branch", "allow-merged-base-baseline"}, changeOtherJobs...),
			Example: output.Example{Policy: `{required-labels: [agent-may-push], allowed-files: ["src/**"]}`,
				Proposal: `{"message": "Fix the typo that the review found"}`},
		},
		Configure: func(o *pushOptions, common *output.Common) error {
			err := output.RequireTitlePrefix("title-prefix", o.TitlePrefix, common)
			o.MaxPatchFiles = cmp.Or(o.MaxPatchFiles, 1000)
			common.RequiredLabels = append(common.RequiredLabels, o.Labels...)
			o.TitlePrefix, o.Labels = "", nil
			return err
		},
		Permissions: func(o pushOptions, _ output.Common) output.Permissions {
			permissions := output.Permissions{"contents": "write", "pull-requests": "read"}
			if o.Fallback || o.ProtectionOr("") == protect.Review {
				permissions["pull-requests"] = "write"
			}
			if o.ProtectionOr("") == protect.Issue {
				permissions["issues"] = "write"
			}
			return permissions
		},
		Grant: func(o pushOptions) output.Grant {
			return output.Grant{OnRun: true, Labels: []string{handOverLabel, protectedLabel}, Tokens: o.tokens()}
		},
		Reads: func(c output.Context, _ pushOptions, _ pushFields) []output.Read {
			return []output.Read{output.ReadLogin, output.ReadOf(c.Target, view.GitHub.Pull),
				output.ReadOf(c.Target.Repo, view.GitHub.DefaultBranch)}
		},
		Plan:  planPush,
		Admit: admitPush,
		Outputs: func(_ pushOptions, _ *plan.Run, items []plan.Item) map[string]string {
			receipt := output.FirstReceipt(items)
			if receipt == nil {
				return nil
			}
			return map[string]string{"push_commit_sha": receipt.SHA, "push_commit_url": receipt.URL}
		},
	})
}

// pullPush is a push_to_pull_request_branch proposal while it is planned.
type pullPush struct {
	output.Context
	output.Steps
	options pushOptions
	fields  pushFields
	change  *change
	head    headPlace
	// pull is empty offline.
	pull view.Pull
	// passedOver counts the patch's first commits, which the branch has under their own IDs.
	passedOver int
	// settled says that the branch needs nothing more from this proposal, whatever people have done to it since.
	settled bool
}

func planPush(ctx context.Context, c output.Context, o pushOptions, f pushFields) (output.Steps, error) {
	if c.Target.Pending != "" {
		return nil, plan.Refuse("target-wrong-kind", "%s is opened by this run. Put the commits in its own patch.", c.Target.Pending)
	}
	p := &pullPush{Context: c, options: o, fields: f, head: headPlace{repo: c.Target.Repo, view: c.View}}
	pull, err := c.View.Pull(ctx, c.Target)
	if err == nil {
		p.pull = *pull
	} else if f.Branch == "" || !c.Offline(err, checkApplies) {
		return nil, err
	}
	if wanted := cmp.Or(o.Branch, output.Triggering); pull != nil && wanted != output.Triggering && wanted != pull.HeadBranch {
		return nil, plan.Refuse("branch-not-allowed", "The branch of %s is %s, and the policy's branch is %s.", c.Target, pull.HeadBranch,
			wanted)
	}
	if pull != nil && !pull.HeadRepo.Is(c.Target.Repo) {
		if p.head, err = o.head(c); err != nil {
			return nil, err
		}
	}
	if p.change, err = readChange(c, o.changeKeys, cmp.Or(f.Branch, p.pull.HeadBranch), f.BaseCommit); err != nil {
		return nil, err
	}
	ch := p.change
	if err := p.readOwnCommits(ctx); err != nil {
		return nil, err
	}
	if err := ch.judge(c, "message", o.TitleSuffix); err != nil {
		return nil, err
	}
	switch policy := o.ProtectionOr(protect.Blocked); {
	case len(ch.Commits) == 0 && p.passedOver == 0:
		return nil, cmp.Or(ch.checkNotMislaid(c), ch.nothingChanged(c))
	case ch.overFileLimit():
		return nil, ch.tooManyFiles()
	case len(ch.protected) > 0 && policy == protect.Blocked:
		return nil, ch.refuseProtected()
	case len(ch.protected) > 0 && policy == protect.Issue && p.pull.Closed:
		return nil, plan.Skip("closed", "%s is closed.", c.Target)
	case len(ch.protected) > 0 && policy == protect.Issue:
		c.Warn("An issue stands in for the push, since the patch changes the protected files %s.", patch.Quoted(ch.protected))
		// The title is ours: the pull request's is anyone's text, and may change between a preview and its approval.
		issue := ch.handOverProtected(c, "[gh-aw] Protected Files: a change for "+c.Target.From(c.Target.Repo), f.Message, nil, 0)
		p.Do(issue).IsFallback = true
		return p.Steps, nil
	case c.Run.Detection.Warns() && !o.Fallback:
		return nil, plan.Block("threat-warning", "Threat detection gave a warning, and with fallback-as-pull-request: "+
			"false nobody would review the push first.")
	case pull != nil && !pull.HeadRepo.Is(p.head.repo) && !pull.Closed:
		return nil, plan.Refuse("fork-not-allowed", "The branch of %s is in the fork %s. To push there, name it as head-repo.",
			c.Target, cmp.Or(pull.HeadRepo, "(deleted)"))
	}
	err = p.plan(ctx)
	return p.Steps, err
}

func (p *pullPush) plan(ctx context.Context) error {
	direct := p.change.push(p.Context, p.head.repo, p.pull.HeadBranch)
	if p.Common.MaxPerDay > 0 {
		direct.Workflow = cmp.Or(p.Run.Workflow.CallerID, p.Run.Workflow.ID)
	}
	direct.Extends, direct.Closes = p.Target, sanitize.ClosedBy(string(p.Target.Repo), "", p.change.messages())
	aside, offer := p.detour()
	var branch *view.Branch
	var missing error
	err := output.Together(
		func() (err error) { direct.Landed, err = p.findPushed(ctx, direct); return err },
		func() error { branch, missing = p.head.view.Branch(ctx, p.head.repo, p.pull.HeadBranch); return nil },
		func() error { return p.findDetour(ctx, &aside, offer) })
	switch offline := p.Offline(err, checkApplies); {
	case err != nil && !offline:
		return err
	case aside.Landed != "", offline && p.Run.Detection.Warns():
		return p.offerInstead(aside, offer, "")
	case direct.Landed != "", offline:
		return p.pushDirectly(ctx, direct, aside, offer)
	}
	if err := p.checkBranch(ctx, branch, missing); err != nil {
		return err
	}
	return p.place(ctx, branch.SHA, direct, aside, offer)
}

// harmlessRules are the ruleset rules that don't mark a branch as one to which nobody pushes.
var harmlessRules = []string{
	"branch_name_pattern", "commit_message_pattern", "commit_author_email_pattern", "committer_email_pattern", "required_signatures",
	"copilot_code_review", "file_path_restriction", "file_extension_restriction", "max_file_path_length", "max_file_size",
}

// checkBranch takes the result of reading the pull request's branch.
func (p *pullPush) checkBranch(ctx context.Context, branch *view.Branch, readErr error) error {
	name := p.pull.HeadBranch
	switch missing := errors.Is(readErr, plan.ErrNotFound); {
	case p.pull.Closed:
		return plan.Skip("closed", "%s is closed.", p.Target)
	case missing && p.options.IgnoreMissing:
		return plan.Skip("branch-missing", "The branch %s is gone.", name)
	case missing:
		return plan.Fail("branch-missing", "The branch %s is gone. To have that skipped, set ignore-missing-branch-failure.", name)
	case readErr != nil:
		return readErr
	}
	if main, err := p.head.view.DefaultBranch(ctx, p.head.repo); err != nil {
		return err
	} else if main.Name == name {
		return plan.Refuse("branch-protected", "The branch of %s is %s, the default branch of %s. No push goes there.", p.Target, name,
			p.head.repo)
	}
	if !branch.Protected || !p.options.CheckProtection {
		return nil
	}
	rules, err := p.head.view.BranchRules(ctx, p.head.repo, name)
	protects := func(rule string) bool { return !slices.Contains(harmlessRules, rule) }
	if err == nil && (len(rules) == 0 || slices.ContainsFunc(rules, protects)) {
		return plan.Refuse("branch-protected", "The branch %s is protected. To let GitHub alone decide, set check-branch-protection: "+
			"false.", name)
	}
	return err
}

func (p *pullPush) detourBranch() string {
	purpose := "fallback"
	if p.Run.Detection.Warns() {
		purpose = "review"
	}
	// The pull request's own branch name is anyone's text, so the number stands for it.
	return fmt.Sprintf("pull-%d-%s-%s", p.Target.Number, purpose, p.change.changeKey(p.Context, "branch").Short())
}

// detour is a branch of its own for the commits, and a pull request from there into the branch that they were meant for.
func (p *pullPush) detour() (op.PushCommits, op.OpenPull) {
	name, target := p.detourBranch(), p.Target.From(p.head.repo)
	layout := output.Layout{
		Notice: p.change.protectedNotice(p.Context), Suffix: "These commits were meant for " + target + ". " +
			"Merge this pull request to add them there.",
		Standalone: true, Part: p.change.stated.Hash,
	}
	return p.change.push(p.Context, p.head.repo, name), op.OpenPull{
		Repo: p.head.repo, HeadRepo: p.head.repo, Head: name, Base: p.pull.HeadBranch, BaseImplied: true,
		Title: "Changes for " + target, Body: p.Body(p.fields.Message, layout),
	}
}

// findDetour notes whether an earlier attempt took the detour. Its branch may have been merged and deleted since.
func (p *pullPush) findDetour(ctx context.Context, aside *op.PushCommits, offer op.OpenPull) (err error) {
	if !p.options.Fallback {
		return nil
	}
	if aside.Landed, err = aside.Find(ctx, p.head.view); err != nil || aside.Landed != "" || !p.Run.Repeat {
		return err
	}
	earlier, err := ownPull(ctx, p.head.view, offer)
	if earlier != nil {
		aside.Landed = earlier.HeadSHA
	}
	return err
}

func (p *pullPush) addDetour(aside op.PushCommits, offer op.OpenPull, insteadOf ...*plan.Step) {
	branched := p.Do(aside)
	for _, step := range []*plan.Step{branched, p.Do(offer)} {
		step.Credential, step.IsFallback, step.InsteadOf = p.head.credential, true, slices.Clone(insteadOf)
		step.Incidental = len(insteadOf) > 0
	}
}

func (p *pullPush) offerInstead(aside op.PushCommits, offer op.OpenPull, why string) error {
	if p.Run.Detection.Warns() {
		why = "Threat detection gave a warning."
	}
	p.Warn("%s A pull request into the branch stands in for the push.", cmp.Or(why, "An earlier attempt could not push."))
	p.addDetour(aside, offer)
	return nil
}

func (p *pullPush) pushDirectly(ctx context.Context, direct, aside op.PushCommits, offer op.OpenPull) error {
	pushed := p.Do(direct)
	pushed.Credential = p.head.credential
	if p.options.Fallback {
		p.Intend("fallback-as-pull-request")
	}
	if p.options.Fallback && direct.Landed == "" {
		aside.Patch = op.Patch{Hash: aside.Patch.Hash} // the preview has shown it already
		p.addDetour(aside, offer, pushed)
	}
	essential := len(p.Steps)
	p.change.flag(p.Context, &p.Steps, p.Target, op.RequestChanges)
	linkInStatus(p.Context, &p.Steps, cmp.Or(p.Messages.CommitPushed, "Pushed: {commit_url}"), pushed)
	err := p.change.startCI(ctx, p.Context, &p.Steps, pushed, p.Target)
	for _, step := range p.Steps[essential:] {
		step.Obsolete = p.pull.Closed || p.settled
	}
	return err
}

// admitPush lets one patch through for each pull request. A second was made for a tip that the first replaces.
func admitPush(c *output.Draft, _ pushOptions, earlier []*output.Draft) error {
	own, step := pushOf(c)
	for _, other := range earlier {
		switch theirs, theirStep := pushOf(other); {
		case step == nil || theirStep == nil || !other.Target.Is(c.Target):
		case theirs.Patch.Hash == own.Patch.Hash:
			return plan.Skip("repeat", "Proposal %d pushes the same patch.", other.Index)
		default:
			return plan.Refuse("second-push", "Proposal %d pushes to %s too. Put all of the commits in one patch.", other.Index, c.Target)
		}
	}
	return nil
}
