package code

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
	o := op.PushCommits{Repo: repo, Branch: branch, Patch: ch.stated, Mentions: ch.mentions, Signing: ch.signing(), Key: ch.changeKey(c, "commits")}
	for _, message := range ch.messages {
		o.Commits = append(o.Commits, op.Commit{Message: message})
	}
	return o
}

// ownPull is the pull request that an earlier attempt opened, or nil.
func ownPull(ctx context.Context, view view.GitHub, o op.OpenPull) (*view.Pull, error) {
	pulls, err := view.PullsFrom(ctx, o.Repo, o.HeadRepo, o.Head)
	if err != nil {
		return nil, err
	}
	login, err := view.Login(ctx)
	for _, pull := range pulls {
		if o.Body.Key.In(pull.Body) && strings.EqualFold(pull.Author, login) {
			return &pull, err
		}
	}
	return nil, err
}

// applyOn completes the operation with the patch's result on a commit of repo.
func (ch *change) applyOn(ctx context.Context, c output.Context, o *op.PushCommits, on patch.Base) error {
	applied, err := ch.Apply(ctx, on, patch.Rules{
		MaxGrowth: ch.MaxPatchSize << 10, Screen: func(path string, content []byte) error { return screen(c, path, string(content)) },
	})
	if plan.HasCode(err, patch.CodeMisfit) {
		return plan.Fail(patch.CodeMisfit, "%v Nothing was pushed. To recover the change, take %s from the run's artifact and apply it with git.", err, ch.file)
	} else if err != nil {
		return err
	}
	o.Parent, o.ParentTree, o.Commits = on.Commit, applied.ParentTree, slices.Clone(o.Commits)
	for i, commit := range applied.Commits {
		// The tree that git would build has the temporary IDs still in it.
		if o.Commits[i].Changes = commit.Changes; len(o.Mentions) == 0 {
			o.Commits[i].Tree = commit.Tree
		}
	}
	return nil
}

// start is where a new branch begins: at the patch's own base if tip descends from it, so that nothing newer is undone.
func (ch *change) start(ctx context.Context, c output.Context, repo plan.Repo, tip string) (patch.Base, error) {
	on := patch.Base{View: c.View, Repo: repo, Commit: tip}
	if ch.Base == "" {
		return on, nil
	}
	ancestor, err := c.View.Ancestor(ctx, repo, ch.Base, tip)
	if ancestor != "" {
		on.Commit = ancestor
	} else if err == nil {
		c.Warn("The patch says that it was made on %.12s, which is not in the history of the base branch. It is applied to that branch's tip.", ch.Base)
	}
	return on, err
}

func (ch *change) overFileLimit() bool { return len(ch.Paths()) > ch.MaxPatchFiles }

func (ch *change) tooManyFiles() *plan.Verdict {
	return plan.Refuse("too-many-files", "The patch changes %d files, and max-patch-files is %d. Split the change, or raise the limit.", len(ch.Paths()), ch.MaxPatchFiles)
}

func (ch *change) refuseProtected() error {
	return plan.Refuse("protected-file", "The patch changes the protected files %s. Leave them out, exempt them under protected-files.exclude, or choose another protected-files policy.", quotedPaths(ch.protected))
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
		layout := output.Layout{Notice: ch.protectedNotice(c), Part: "review " + ch.stated.Hash, Limit: op.MaxReviewBody - op.ReviewNotesRoom}
		text := c.Markdown("A person must review this change before it is merged.", "body")
		steps.FollowUp(op.SubmitReview{On: pull, Event: event, Body: c.Body(text, layout), AwaitsPerson: true})
	}
}

func (ch *change) suspect(c output.Context) bool {
	return len(ch.protected) > 0 || c.Run.Detection.Warns()
}

// handOver is the issue that stands in for the change. Its labels are left for GitHub to create, since it may never be opened.
func (ch *change) handOver(c output.Context, title string, text output.Markdown, labels []string, expires output.Hours) op.HandOver {
	command := "git apply --index "
	if len(ch.Commits) > 0 && ch.Commits[0].Subject != "" {
		command = "git am --3way --keep-cr "
	}
	name, _ := c.Text.Code(ch.file)
	recipe := command + "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	if c.Run.ID != "" {
		recipe = fmt.Sprintf("gh run download %s --repo %s --name agent --dir /tmp/agent\n", c.Run.ID, c.Run.Repo) + strings.Replace(recipe, "'", "/tmp/agent/'", 1)
	}
	suffix := plan.Paragraphs("### How to get the change", "Files: "+spanned(c, ch.Paths()...)+".",
		"The patch is in the run's artifact, named `agent` unless the workflow chose another name. Read it before you apply it:", sanitize.Fence("sh", recipe))
	if fenced := sanitize.Fence("diff", ch.stated.Diff); len(fenced) <= maxIssueDiff {
		suffix = plan.Paragraphs(suffix, "<details><summary>The diff</summary>", fenced, "</details>")
	}
	body := c.Body(text, output.Layout{Suffix: suffix, Standalone: true, Expires: expires, Part: "fallback " + ch.stated.Hash, Limit: plan.MaxBody - op.ReasonRoom})
	labels = c.Permitted("label", slices.Concat(labels, []string{handOverLabel}), output.NameLists{})
	return op.HandOver{CreateIssue: op.CreateIssue{Repo: c.Target.Repo, Title: title, Body: body, Labels: labels}, Patch: ch.stated}
}

// handOverProtected is gh-aw's issue for a protected change, which expires after a week unless the policy says otherwise.
func (ch *change) handOverProtected(c output.Context, title string, text output.Markdown, labels []string, expires output.Hours) op.HandOver {
	if expires == 0 {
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
	if _, held := c.ViewAs(plan.CITriggerToken); !held || !o.Repo.Is(c.Run.Repo) || len(o.Commits) != 1 || ch.suspect(c) {
		return nil
	}
	commits, err := c.View.BranchCommits(ctx, o.Repo, o.Branch)
	if err != nil && !c.Offline(err, checkApplies) {
		return err
	}
	earlier := slices.DeleteFunc(slices.Clone(commits), func(commit view.BranchCommit) bool { return !strings.HasPrefix(commit.Message, ciMessage) })
	if len(earlier) >= maxCICommits {
		c.Warn("No commit was added to start CI: the branch has %d of them already.", len(earlier))
		return nil
	}
	empty := op.PushCommits{Repo: o.Repo, Branch: o.Branch, Extends: pull, Onto: pushed, Commits: []op.Commit{{Message: ciMessage}}, Key: ch.changeKey(c, "ci")}
	if o.Signing == op.SigningRequired {
		empty.Signing = o.Signing
	}
	steps.Courtesy(empty).Credential = plan.CITriggerToken
	return nil
}

// linkInStatus points the run's status comment at the step's result. A discussion's comment has no number, and is left alone.
func linkInStatus(c output.Context, steps *output.Steps, template string, step *plan.Step) {
	if id, err := strconv.ParseInt(c.Run.StatusID, 10, 64); err == nil && !output.IsFalse(c.Messages.ActivationComments) {
		steps.Courtesy(op.LinkInStatus{Repo: c.Run.Repo, Comment: id, Text: c.Expand(template), To: step, Key: c.Key.Derive("status")})
	}
}

var closingPhrase = regexp.MustCompile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+(?:https?://[^/\s]+/)?([\w.-]+/[\w.-]+)?(?:#|/issues/)(\d+|` + plan.TempIDGrammar + `)\b`)

// closedBy lists the issues that Markdown and commit messages name after a closing keyword. Code means nothing in the latter.
func closedBy(here plan.Repo, markdown string, messages []string) []string {
	var phrases, issues []string
	for _, at := range sanitize.FindInProse(markdown, closingPhrase) {
		phrases = append(phrases, markdown[at[0]:at[1]])
	}
	for _, match := range closingPhrase.FindAllStringSubmatch(strings.Join(append(phrases, messages...), "\n"), -1) {
		if match[1] == "" {
			match[1] = string(here)
		}
		issues = append(issues, strings.ToLower(match[1]+"#"+match[2]))
	}
	slices.Sort(issues)
	return slices.Compact(issues)
}
