package code

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/patch"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	checkApplies = "that the patch applies, and that the branches allow it"
	// maxIssueDiff is the longest diff that a fallback issue holds.
	maxIssueDiff = 20_000
	// gh-aw puts these labels on an issue that stands in for a change, and for a protected change.
	handOverLabel, protectedLabel = "agentic-workflows", "pull-request-fallback"
)

// changeKey covers the patch too: an agent that is run again may propose the same words for another change.
func (ch *change) changeKey(c output.Context, purpose string) plan.Key {
	return c.Key.Derive(purpose, ch.stated.Hash)
}

// push is the operation as far as the patch alone tells.
func (ch *change) push(c output.Context, repo plan.Repo, branch string) op.PushCommits {
	o := op.PushCommits{Repo: repo, Branch: branch, Patch: ch.stated, Mentions: ch.mentions, Signing: ch.signing(),
		Key: ch.changeKey(c, "commits")}
	for _, message := range ch.messages() {
		o.Commits = append(o.Commits, op.Commit{Message: message})
	}
	return o
}

// ownPull is the pull request that an earlier attempt opened, or nil.
func ownPull(ctx context.Context, reader view.GitHub, o op.OpenPull) (*view.Pull, error) {
	pulls, err := reader.PullsFrom(ctx, o.Repo, o.HeadRepo, o.Head)
	if err != nil {
		return nil, err
	}
	own, err := view.Ours(ctx, reader, pulls, o.Body.Key.In)
	if len(own) > 0 {
		return &own[0], nil
	}
	return nil, err
}

// maxWrites is what one attempt can be counted on to write: GitHub allows 500 requests that create content in an hour.
const maxWrites = 400

// buildOn completes the operation with the change's commits on a target.
func (ch *change) buildOn(ctx context.Context, c output.Context, o *op.PushCommits, on patch.Target) error {
	built, err := ch.Build(ctx, ch.repo, on, patch.Rules{
		MaxSize: ch.MaxPatchSize << 10,
		Screen:  func(path string, content []byte) error { return screen(c, path, string(content)) },
		MayFollow: func(path string) bool {
			return ch.allows(path) && !ch.excludes(path) && len(ch.ForRun(c.Run).ProtectedAmong([]string{path})) == 0
		},
	})
	if plan.HasCode(err, patch.CodeMisfit) {
		return plan.Fail(patch.CodeMisfit, "%v Nothing was pushed. To recover the change, "+
			"take %s from the run's artifact and apply it with git.",
			err, ch.file)
	} else if err != nil {
		return err
	}
	for _, warning := range built.Warnings {
		c.Warn("%s", warning)
	}
	o.Parent, o.ParentTree, o.Commits = on.Commit, built.ParentTree, built.Commits
	if len(o.Mentions) > 0 {
		// The tree that git would build has the temporary IDs still in it.
		for i := range o.Commits {
			o.Commits[i].Tree = ""
		}
	}
	if writes := o.LeastWrites(); writes > maxWrites {
		return plan.Refuse(patch.CodeTooLarge, "The change takes %d writes that no re-run could pass over, and one run can count on %d. "+
			"Squash its commits, or split it.", writes, maxWrites)
	}
	return nil
}

// newCommits counts those that a push makes.
func newCommits(o op.PushCommits) int {
	return len(slices.DeleteFunc(slices.Clone(o.Commits), func(commit op.Commit) bool { return commit.Present }))
}

func (ch *change) hasMerge() bool {
	return slices.ContainsFunc(ch.Commits, func(commit patch.Commit) bool { return commit.Merges() != "" })
}

func (ch *change) overFileLimit() bool { return len(ch.Paths()) > ch.MaxPatchFiles }

func (ch *change) tooManyFiles() *plan.Verdict {
	return plan.Refuse("too-many-files", "The patch changes %d files, and max-patch-files is %d. Split the change, or raise the limit.",
		len(ch.Paths()), ch.MaxPatchFiles)
}

func (ch *change) refuseProtected() error {
	return plan.Refuse("protected-file", "The patch changes the protected files %s. Leave them out, "+
		"exempt them under protected-files.exclude, or choose another protected-files policy.", patch.Quoted(ch.protected))
}

func (ch *change) protectedReason(c output.Context) string {
	return "It changes protected files: " + spanned(c, ch.protected...) + "."
}

// ProtectedLead opens the notice on a change to protected files.
const ProtectedLead = "> **Protected files.** An agent made this change."

// protectedNotice is empty if no file is protected.
func (ch *change) protectedNotice(c output.Context) string {
	if len(ch.protected) == 0 {
		return ""
	}
	return "> [!CAUTION]\n" + ProtectedLead + " " + ch.protectedReason(c) + " Review them before you merge."
}

// flag asks for a person's review of a change that is protected, or that threat detection warned of.
func (ch *change) flag(c output.Context, steps *output.Steps, pull plan.Ref, event op.ReviewEvent) {
	if ch.suspect(c) {
		layout := output.Layout{Notice: ch.protectedNotice(c), Part: "review " + ch.stated.Hash,
			Limit: op.MaxReviewBody - op.ReviewNotesRoom}
		text := c.Markdown("A person must review this change before it is merged.", "body")
		steps.FollowUp(op.SubmitReview{On: pull, Event: event, Body: c.Body(text, layout), AwaitsPerson: true})
	}
}

func (ch *change) suspect(c output.Context) bool {
	return len(ch.protected) > 0 || c.Run.Detection.Warns()
}

// handOver is the issue that stands in for the change. Its labels are left for GitHub to create, since it may never be opened.
func (ch *change) handOver(c output.Context, title string, text output.Markdown, labels []string, expires output.Hours) op.HandOver {
	suffix := plan.Paragraphs("### How to get the change", "Files: "+spanned(c, ch.Paths()...)+".",
		"The patch is in the run's artifact, named `agent` unless the workflow chose another name. Read it before you apply it:",
		sanitize.Fence("sh", ch.recipe(c)))
	if fenced := sanitize.Fence("diff", ch.stated.Diff); len(fenced) <= maxIssueDiff {
		suffix = plan.Paragraphs(suffix, "<details><summary>The diff</summary>", fenced, "</details>")
	}
	body := c.Body(text, output.Layout{Suffix: suffix, Standalone: true, Expires: expires, Part: "fallback " + ch.stated.Hash,
		Limit: plan.MaxBody - op.ReasonRoom})
	labels = c.Permitted("label", slices.Concat(labels, []string{handOverLabel}), output.NameLists{})
	return op.HandOver{CreateIssue: op.CreateIssue{Repo: c.Target.Repo, Title: title, Body: body, Labels: labels}, Patch: ch.stated}
}

// recipe is the commands with which a person gets the change.
func (ch *change) recipe(c output.Context) string {
	name, _ := c.Text.Code(ch.file)
	download, file := "", "'"+strings.ReplaceAll(name, "'", `'\''`)+"'"
	if c.Run.ID != "" {
		download = fmt.Sprintf("gh run download %s --repo %s --name agent --dir /tmp/agent\n", c.Run.ID, c.Run.Repo)
		file = "/tmp/agent/" + file
	}
	switch {
	case ch.bundle != nil && ch.bundle.IsObjectPack:
		return download + "tail -n +3 " + file + " | git unpack-objects\ngit switch --detach " + ch.bundle.Tip
	case ch.bundle != nil:
		return download + "git bundle unbundle " + file + "\ngit switch --detach " + ch.bundle.Tip
	case ch.IsMailbox:
		return download + "git am --3way --keep-cr " + file
	default:
		return download + "git apply --index " + file
	}
}

// handOverProtected is gh-aw's issue for a protected change, which its maintenance workflow closes after a week by default.
func (ch *change) handOverProtected(
	c output.Context, title string, text output.Markdown, labels []string, expires output.Hours,
) op.HandOver {
	if expires == 0 && !c.ClosesExpired {
		expires = 7 * 24
	}
	issue := ch.handOver(c, title, text, append(slices.Clip(labels), protectedLabel), expires)
	issue.Reason = ch.protectedReason(c) + " The policy leaves those to a person."
	return issue
}

const (
	ciMessage = "ci: trigger checks"
	// maxCICommits stops a workflow that its own empty commits keep starting.
	maxCICommits = 30
)

// startCI adds an empty commit with another token, since a push with the job's own starts no workflow.
func (ch *change) startCI(ctx context.Context, c output.Context, steps *output.Steps, pushed *plan.Step, pull plan.Ref) error {
	o, _ := pushed.Op.(op.PushCommits)
	if _, held := c.ViewAs(ghaw.CITriggerToken); !held || !o.Repo.Is(c.Run.Repo) || newCommits(o) != 1 || ch.suspect(c) {
		return nil
	}
	commits, err := c.View.BranchCommits(ctx, o.Repo, o.Branch)
	if err != nil && !c.Offline(err, checkApplies) {
		return err
	}
	earlier := slices.DeleteFunc(slices.Clone(commits), func(commit view.BranchCommit) bool {
		return !strings.HasPrefix(commit.Message, ciMessage)
	})
	if len(earlier) >= maxCICommits {
		c.Warn("No commit was added to start CI: the branch has %d of them already.", len(earlier))
		return nil
	}
	empty := op.PushCommits{Repo: o.Repo, Branch: o.Branch, Extends: pull, Onto: pushed, Commits: []op.Commit{{Message: ciMessage}},
		Key: ch.changeKey(c, "ci")}
	if o.Signing == op.SigningRequired {
		empty.Signing = o.Signing
	}
	steps.Courtesy(empty).Credential = ghaw.CITriggerToken
	return nil
}

// linkInStatus points the run's status comment at the step's result. A discussion's comment has no number, and is left alone.
func linkInStatus(c output.Context, steps *output.Steps, template string, step *plan.Step) {
	if id, err := strconv.ParseInt(c.Run.StatusID, 10, 64); err == nil && !output.IsFalse(c.Messages.ActivationComments) {
		steps.Courtesy(op.LinkInStatus{Repo: c.Run.Repo, Comment: id, Text: c.Expand(template), To: step, Key: c.Key.Derive("status")})
	}
}
