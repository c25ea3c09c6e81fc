package code

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/issue"
	"github.com/safeoutputs/safe-outputs/internal/output/label"
	"github.com/safeoutputs/safe-outputs/internal/patch"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/protect"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type createPullOptions struct {
	changeKeys
	branchKeys
	output.ClosingKeywordsKey
	issue.TemporaryIDKey
	TitlePrefix    string        `json:"title-prefix" help:"Goes before each title."`
	Draft          bool          `json:"draft" is:"restricts" default:"true" help:"Open the pull request as a draft."`
	Labels         []string      `json:"labels" help:"Labels for each pull request. They are created if missing."`
	AllowedLabels  []string      `json:"allowed-labels" help:"If set, the only labels that a proposal may add."`
	CreateListed   bool          `json:"create-listed-labels" needs:"allowed-labels" help:"Create a proposed label that the repository lacks, if allowed-labels spells out its name. A pattern creates nothing."`
	Reviewers      []string      `json:"reviewers" help:"Logins to ask for a review. copilot stands for GitHub's reviewer."`
	TeamReviewers  []string      `json:"team-reviewers" help:"Slugs of teams to ask for a review."`
	Assignees      []string      `json:"assignees" help:"Logins to assign to each pull request, and to a fallback issue. copilot is assigned only to an issue that the file rules call for."`
	Expires        output.Hours  `json:"expires" help:"Have the pull request closed after this long, by the workflow's first run from then on. Only in the workflow's own repository."`
	AutoCloseIssue bool          `json:"auto-close-issue" default:"true" help:"Add a line that closes the triggering issue on merge."`
	AutoMerge      output.Scalar `json:"auto-merge" help:"Turn on auto-merge: true, or one of merge, squash and rebase. Never for a protected or flagged change."`
	AllowEmpty     bool          `json:"allow-empty" help:"Without a change, open the pull request on an empty commit."`
	CloseOlder     bool          `json:"close-older-pull-requests" help:"Close up to 10 earlier open pull requests of this workflow."`
	CloseOlderKey  string        `json:"close-older-key" help:"Match earlier pull requests by this key, in place of the workflow."`
	Fallback       bool          `json:"fallback-as-issue" default:"true" help:"Open an issue if GitHub refuses the change, or if it has too many files."`
	FallbackLabels []string      `json:"fallback-labels" help:"Labels for a fallback issue, in place of the pull request's."`
}

type createPullFields struct {
	Title  output.Title    `json:"title" is:"required" min:"1" help:"The title."`
	Body   output.Markdown `json:"body" is:"required" help:"The description, in Markdown."`
	Branch string          `json:"branch" is:"required,branch" min:"1" max:"256" help:"A name for the new branch. The patch is the file aw-<branch>.patch, in lower case and with dashes for slashes."`
	Base   string          `json:"base" max:"256" help:"The branch to merge into, if the policy allows another than its own."`
	Labels []string        `json:"labels" items:"100" help:"Labels that exist in the repository."`
	baseCommitField

	Draft         *bool    `json:"draft" is:"internal" help:"The policy decides."`
	StackPosition int      `json:"stack_position" is:"internal" help:"A stack follows from base."`
	StackRoot     string   `json:"stack_root" is:"internal" help:"A stack follows from base."`
	Dependencies  []string `json:"dependencies" is:"internal" items:"100" help:"A stack follows from base."`
}

var autoMergeMethods = map[string]string{"": "", "false": "", "true": "MERGE", "merge": "MERGE", "squash": "SQUASH", "rebase": "REBASE"}

func init() {
	output.Register(output.Spec[createPullOptions, createPullFields]{
		Type: output.Type{
			Name: "create_pull_request", Help: "Open a pull request with the commits of a patch.", Max: 1,
			Repos: true, Footer: true, Creates: plan.KindPullRequest, Reviewable: true, Delivers: true, OtherJobs: changeOtherJobs,
			Example: output.Example{
				Policy:   `{title-prefix: "[agent] ", labels: [automation], allowed-files: ["src/**", "test/**"]}`,
				Proposal: `{"title": "Handle empty input", "body": "The parser read past the end.", "branch": "empty-input"}`,
			},
		},
		Configure: func(o *createPullOptions, _ *output.Common) error {
			method, known := autoMergeMethods[strings.ToLower(string(o.AutoMerge))]
			if !known && !strings.Contains(string(o.AutoMerge), "${{") {
				return errors.New("auto-merge takes true, false, merge, squash or rebase")
			}
			o.AutoMerge = output.Scalar(method)
			o.MaxPatchFiles = cmp.Or(o.MaxPatchFiles, 100)
			return nil
		},
		Permissions: func(o createPullOptions, _ output.Common) output.Permissions {
			permissions := output.Permissions{"contents": "write", "pull-requests": "write"}
			if o.Fallback || o.ProtectionOr("") == protect.Issue || len(o.Labels) > 0 {
				permissions["issues"] = "write"
			}
			return permissions
		},
		Grant: func(o createPullOptions) output.Grant {
			return output.Grant{
				Own: o.CloseOlder, OnRun: true, Labels: label.Own(o.Labels, o.FallbackLabels, []string{handOverLabel, protectedLabel}),
				Tokens: append(o.tokens(), issue.CopilotTokens(o.Assignees)...),
			}
		},
		Reads: func(c output.Context, o createPullOptions, f createPullFields) []output.Read {
			repo := c.Target.Repo
			reads := []output.Read{output.ReadLogin, output.ReadOf(repo, view.GitHub.DefaultBranch)}
			if len(o.Labels)+len(f.Labels) > 0 {
				reads = append(reads, output.ReadOf(repo, view.GitHub.FirstLabels))
			}
			return reads
		},
		Plan:  planCreatePull,
		Admit: admitPull,
		Merge: keepPushedBranches,
		Outputs: func(_ createPullOptions, _ *plan.Run, items []plan.Item) map[string]string {
			// An item whose pull request was refused ends with its branch.
			opened := slices.DeleteFunc(slices.Clone(items), func(item plan.Item) bool {
				return item.Receipt() == nil || item.Receipt().Number == 0
			})
			receipt := output.FirstReceipt(opened)
			if receipt == nil {
				return nil
			}
			return map[string]string{"created_pr_number": strconv.Itoa(receipt.Number), "created_pr_url": receipt.URL}
		},
	})
}

// newPull is a create_pull_request proposal while it is planned.
type newPull struct {
	output.Context
	output.Steps
	options createPullOptions
	fields  createPullFields
	change  *change
	head    headPlace
	push    op.PushCommits
	open    op.OpenPull
	// newLabels are the steps that create the policy's labels which the repository lacks.
	newLabels output.Steps
}

func planCreatePull(ctx context.Context, c output.Context, o createPullOptions, f createPullFields) (output.Steps, error) {
	if strings.EqualFold(c.Run.AllowPulls, "false") {
		return nil, plan.Refuse("type-switched-off", "The variable GH_AW_POLICY_ALLOW_CREATE_PULL_REQUEST is false, "+
			"which forbids new pull requests.")
	}
	if err := o.TemporaryIDKey.Check(c); err != nil {
		return nil, err
	}
	if f.Base != "" && c.Earlier == nil {
		if usual, err := o.usualBase(ctx, c); err != nil || usual != f.Base {
			return nil, output.ErrNeedsEarlier // the base may be an earlier proposal's branch
		}
	}
	ch, err := readChange(c, o.changeKeys, f.Branch, f.BaseCommit)
	if err != nil {
		return nil, err
	}
	ch.repo = patch.NewRepository(c.View, c.Target.Repo)
	if err := ch.unbundle(ctx, c, func() (string, error) { return o.mergeableTip(ctx, c, f.Base) }); err != nil {
		return nil, err
	}
	if err := ch.judge(c, "title", ""); err != nil {
		return nil, err
	}
	if len(ch.Commits) == 0 {
		if err := ch.checkNotMislaid(c); err != nil {
			return nil, err
		}
		if !o.AllowEmpty {
			return nil, ch.nothingChanged(c)
		}
	}
	f.Body = o.Normalize(c, f.Body)
	if !c.Target.Repo.Is(c.Run.Repo) {
		o.Expires = 0
	}
	p := &newPull{Context: c, options: o, fields: f, change: ch}
	err = p.plan(ctx)
	return p.Steps, err
}

func (p *newPull) plan(ctx context.Context) error {
	if err := p.draw(); err != nil {
		return err
	}
	if handed, err := p.applyFileRules(); handed || err != nil {
		return err
	}
	p.readAhead(ctx)
	usual, err := p.options.usualBase(ctx, p.Context)
	if err != nil && !p.Offline(err, checkApplies) {
		return err
	}
	named := p.fields.Base
	p.open.Base, p.open.BaseImplied = cmp.Or(named, usual), named == "" && p.options.declaredBase(p.Context) == ""
	if named == "" || named == usual {
		return p.finish(ctx, nil)
	}
	return p.finishOnNamedBase(ctx, usual)
}

// readAhead makes in one round the reads that placing the branch will need. Whoever needs one meets its failure again.
func (p *newPull) readAhead(ctx context.Context) {
	likelyStart := "HEAD"
	if base := p.options.declaredBase(p.Context); base != "" {
		likelyStart = "refs/heads/" + base
	}
	output.ReadTogether(ctx, p.View,
		func(ctx context.Context, from view.GitHub) {
			_, _ = from.PullsFrom(ctx, p.open.Repo, p.open.HeadRepo, p.open.Head)
		},
		func(ctx context.Context, _ view.GitHub) {
			_, _ = p.head.view.BranchCommits(ctx, p.head.repo, p.open.Head)
		},
		func(ctx context.Context, _ view.GitHub) { _, _ = p.options.mergeableTip(ctx, p.Context, "") },
		func(ctx context.Context, _ view.GitHub) {
			_ = p.change.repo.Open(ctx, p.change.Patch, cmp.Or(p.change.Base, likelyStart))
		})
}

// draw states the branch and the pull request, as far as the proposal alone tells.
func (p *newPull) draw() (err error) {
	o, f, ch := p.options, p.fields, p.change
	if p.head, err = o.head(p.Context); err != nil {
		return err
	}
	branch, err := o.name(f.Branch, ch.changeKey(p.Context, "branch"))
	if err != nil {
		return err
	}
	if f.Draft != nil && *f.Draft != o.Draft {
		p.Warn("draft was left out: the policy sets it to %t.", o.Draft)
	}
	p.push = ch.push(p.Context, p.head.repo, branch)
	if len(ch.Commits) == 0 {
		p.push.Commits = []op.Commit{{Message: "Initialize"}}
	}
	p.open = op.OpenPull{Repo: p.Target.Repo, HeadRepo: p.head.repo, Head: branch, Title: p.Title(o.TitlePrefix, f.Title), Draft: o.Draft}
	return nil
}

// applyFileRules reports whether the change was handed to a person in place of a pull request.
func (p *newPull) applyFileRules() (bool, error) {
	o, ch := p.options, p.change
	var item op.HandOver
	switch policy := o.ProtectionOr(protect.Review); {
	case len(ch.protected) > 0 && policy == protect.Blocked:
		return false, ch.refuseProtected()
	case ch.overFileLimit() && !o.Fallback:
		return false, ch.tooManyFiles()
	case len(ch.protected) > 0 && policy == protect.Issue:
		item = ch.handOverProtected(p.Context, p.open.Title, p.fields.Body, p.fallbackLabels(), o.Expires)
		p.Warn("An issue stands in for the pull request, since the patch changes the protected files %s.", patch.Quoted(ch.protected))
	case ch.overFileLimit():
		item = ch.handOver(p.Context, p.open.Title, p.fields.Body, p.fallbackLabels(), o.Expires)
		item.Reason = ch.tooManyFiles().Message
		p.Warn("An issue stands in for the pull request. %s", item.Reason)
	default:
		return false, nil
	}
	item.Assignees = issue.WithoutCopilot(o.Assignees)
	step := p.Create(p.Self, item)
	step.IsFallback = true
	issue.AssignCopilotToNew(p.Context, &p.Steps, o.Assignees)
	linkInStatus(p.Context, &p.Steps, cmp.Or(p.Messages.IssueCreated, "An issue stands in for the pull request: {item_url}"), step)
	return true, nil
}

func (p *newPull) fallbackLabels() []string {
	if p.options.FallbackLabels != nil {
		return p.options.FallbackLabels
	}
	return p.options.Labels
}

func (p *newPull) writeBody(text output.Markdown) {
	o, ch := p.options, p.change
	layout := output.Layout{Notice: ch.protectedNotice(p.Context), Standalone: true, Expires: o.Expires,
		Markers: ghaw.CloseKeyMarkers(o.CloseOlderKey), Part: ch.stated.Hash}
	if trigger := p.Run.Trigger; o.AutoCloseIssue && trigger.Kind == plan.KindIssue &&
		!plan.HasName(sanitize.ClosedBy(string(p.Target.Repo), text.String(), nil), trigger.String()) {
		layout.Suffix = "- Fixes " + trigger.From(p.Target.Repo)
	}
	p.open.Body = p.Body(text, layout)
	p.open.Closes = sanitize.ClosedBy(string(p.Target.Repo), plan.Paragraphs(p.open.Body.Text, layout.Suffix), ch.messages())
}

// finish adds the steps. below is the proposal whose branch is the base, or nil.
func (p *newPull) finish(ctx context.Context, below *stackLevel) error {
	if p.head.repo.Is(p.Target.Repo) && p.open.Head == p.open.Base {
		return plan.Refuse("branch-not-allowed", "The branch %s is the base itself. Use another name.", p.open.Head)
	}
	p.writeBody(p.fields.Body)
	if below != nil {
		below.cite(&p.open.Body)
	}
	earlier, err := p.place(ctx, below)
	if err != nil && !p.Offline(err, checkApplies) {
		return err
	}
	allowed := label.Listed{Names: p.options.AllowedLabels, Create: p.options.CreateListed}
	if p.open.Labels, err = allowed.ForNewItem(ctx, p.Context, &p.newLabels, p.options.Labels, p.fields.Labels); err != nil {
		return err
	}
	pushed := p.Do(p.push)
	pushed.Credential = p.head.credential
	if below != nil {
		pushed.After = append(pushed.After, below.pushed)
	}
	opened := p.Create(p.Self, p.open)
	if p.options.Fallback {
		item := p.change.handOver(p.Context, p.open.Title, p.fields.Body, p.fallbackLabels(), p.options.Expires)
		item.Assignees = issue.WithoutCopilot(p.options.Assignees)
		fallback := p.Create(p.Self, item)
		fallback.InsteadOf, fallback.IsFallback = []*plan.Step{pushed, opened}, true
	}
	essential := len(p.Steps)
	err = p.followUp(ctx, pushed, opened)
	for _, step := range p.Steps[essential:] {
		step.Obsolete = earlier != nil && earlier.Closed // people have dealt with it since
	}
	return err
}
