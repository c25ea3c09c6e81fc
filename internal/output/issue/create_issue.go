package issue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/label"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type createIssueOptions struct {
	output.ClosingKeywordsKey
	TemporaryIDKey
	duplicateKeys
	allowedFieldsKey
	TitlePrefix   string       `json:"title-prefix" help:"Goes before each title."`
	Labels        []string     `json:"labels" help:"Labels for each issue. They are created if missing."`
	AllowedLabels []string     `json:"allowed-labels" help:"If set, the only labels that a proposal may add."`
	CreateListed  bool         `json:"create-listed-labels" needs:"allowed-labels" help:"Create a proposed label that the repository lacks, if allowed-labels spells out its name. A pattern creates nothing."`
	Assignees     []string     `json:"assignees" help:"Logins to assign to each issue. copilot stands for the coding agent."`
	Expires       output.Hours `json:"expires" help:"Have the issue closed after this long, by the workflow's first run from then on."`
	Parent        string       `json:"parent" default:"triggering" enum:"triggering,*" help:"The issues that a proposal may name as parent, beside those that the run creates: the triggering one, or with * any."`
	Group         bool         `json:"group" help:"Make each issue a sub-issue of one that stands for the workflow."`
	GroupByDay    bool         `json:"group-by-day" help:"If the workflow opened an issue today (UTC), comment on it instead."`
	CloseOlder    bool         `json:"close-older-issues" help:"Close up to 10 earlier open issues of this workflow."`
	CloseOlderKey string       `json:"close-older-key" help:"Match earlier issues by this key, in place of the workflow."`
}

type createIssueFields struct {
	artifactsField
	Title     output.Title    `json:"title" is:"required" min:"1" help:"The title."`
	Body      output.Markdown `json:"body" is:"required" help:"The description, in Markdown."`
	Labels    []string        `json:"labels" items:"100" help:"Labels that exist in the repository."`
	Parent    output.Item     `json:"parent" help:"The issue that this one is a sub-issue of."`
	BlockedBy []output.Link   `json:"blocked_by" items:"50" help:"The issues that block this one: numbers, owner/name#number, URLs or temporary IDs."`
	Fields    []fieldEntry    `json:"fields" items:"25" help:"Values for the organization's issue fields."`
	Assignees []string        `json:"assignees" is:"internal" items:"10" help:"Only the policy's assignees are assigned."`

	Standalone bool `json:"standalone" is:"internal" help:"Without a parent, don't make it a sub-issue of the triggering issue."`
}

func init() {
	output.Register(output.Spec[createIssueOptions, createIssueFields]{
		Type: output.Type{
			Name: "create_issue", Help: "Open an issue.", Max: 1, Repos: true, Footer: true, Creates: plan.KindIssue, Reviewable: true,
			Unsupported: issueArtifactKeys,
			Example: output.Example{
				Policy:   `{title-prefix: "[ci] ", labels: [automation]}`,
				Proposal: `{"title": "The nightly build is broken", "body": "It has failed since Monday."}`,
			},
		},
		Configure:   func(o *createIssueOptions, _ *output.Common) error { return o.duplicateKeys.configure() },
		Permissions: output.Writes[createIssueOptions]("issues"),
		Grant: func(o createIssueOptions) output.Grant {
			return output.Grant{
				Trigger: true, AnyItem: o.Parent == output.Any, Own: o.Group || o.GroupByDay || o.CloseOlder,
				Labels: label.Own(o.Labels), Tokens: CopilotTokens(o.Assignees),
			}
		},
		Reads: func(c output.Context, o createIssueOptions, f createIssueFields) []output.Read {
			reads := []output.Read{output.ReadLogin}
			if len(o.Labels)+len(f.Labels) > 0 {
				reads = append(reads, output.ReadOf(c.Target.Repo, view.GitHub.FirstLabels))
			}
			if len(f.Fields) > 0 {
				reads = append(reads, output.ReadOf(c.Target.Repo, view.GitHub.IssueFields))
			}
			return reads
		},
		Plan: planCreateIssue,
		Admit: func(c *output.Draft, o createIssueOptions, earlier []*output.Draft) error {
			return o.duplicateKeys.inRun(c, earlier)
		},
		Outputs: func(_ createIssueOptions, _ *plan.Run, items []plan.Item) map[string]string {
			receipt := output.FirstReceipt(items)
			if receipt == nil {
				return nil
			}
			return map[string]string{"created_issue_number": strconv.Itoa(receipt.Number), "created_issue_url": receipt.URL}
		},
	})
}

func planCreateIssue(ctx context.Context, c output.Context, o createIssueOptions, f createIssueFields) (output.Steps, error) {
	if err := cmp.Or(o.TemporaryIDKey.Check(c), f.artifactsField.check()); err != nil {
		return nil, err
	}
	parent, err := parentIssue(ctx, c, o, f)
	if err != nil {
		return nil, err
	}
	title, text := c.Title(o.TitlePrefix, f.Title), o.Normalize(c, f.Body)
	for _, login := range f.Assignees {
		if !plan.HasName(o.Assignees, login) {
			c.Warn("The assignee %q was left out: only the policy's assignees are assigned.", login)
		}
	}
	var steps output.Steps
	if o.GroupByDay {
		today, err := issueOfToday(ctx, c, o.CloseOlderKey)
		if err != nil {
			return nil, err
		}
		if today != nil {
			c.Warn("Posted as a comment on %s, which this workflow opened today (group-by-day).", today.Ref)
			if len(f.Fields)+len(f.BlockedBy) > 0 {
				c.Warn("fields and blocked_by were left out: a comment has neither.")
			}
			steps.Create(c.Self, op.PostComment{
				On: today.Ref, Body: c.Body(c.Markdown(plan.Paragraphs("### "+title, text.String()), "body"), output.Layout{}),
			})
			return steps, nil
		}
	}

	details, err := newIssueDetails(ctx, c, o, f)
	if err != nil {
		return nil, err
	}
	labels, err := label.Listed{Names: o.AllowedLabels, Create: o.CreateListed}.ForNewItem(ctx, c, &steps, o.Labels, f.Labels)
	if err != nil {
		return nil, err
	}
	layout := output.Layout{Standalone: true, Expires: o.Expires, Markers: ghaw.CloseKeyMarkers(o.CloseOlderKey)}
	if parent.Number != 0 {
		layout.Suffix = "Related to " + parent.From(c.Target.Repo)
	}
	issue := op.CreateIssue{
		Repo: c.Target.Repo, Title: title, Body: c.Body(text, layout), Labels: labels,
		Assignees: WithoutCopilot(o.Assignees),
	}
	if err := o.duplicateKeys.inRepository(ctx, c, issue); err != nil {
		return nil, err
	}
	details.follow(c, &steps, steps.Create(c.Self, issue))

	if parent != (plan.Ref{}) {
		steps.FollowUp(op.LinkSubIssue{Parent: parent, Child: c.Self})
	} else if o.Group {
		if err := joinGroup(ctx, c, &steps, o, labels); err != nil {
			return nil, err
		}
	}
	AssignCopilotToNew(c, &steps, o.Assignees)
	if o.CloseOlder {
		err = CloseOlderIssues(ctx, c, &steps, plan.KindIssue, o.CloseOlderKey)
		return steps, err
	}
	return steps, nil
}

// parentIssue is the proposal's parent, or else the triggering issue, as in gh-aw. Without either it is the zero Ref.
func parentIssue(ctx context.Context, c output.Context, o createIssueOptions, f createIssueFields) (plan.Ref, error) {
	if !f.Parent.Given() {
		if trigger := c.Run.Trigger; !f.Standalone && trigger.Kind == plan.KindIssue && trigger.Repo.Is(c.Target.Repo) {
			return trigger.Ref, nil
		}
		return plan.Ref{}, nil
	}
	parent, err := otherIssue(ctx, c, "parent", f.Parent)
	switch verdict, _ := errors.AsType[*plan.Verdict](err); {
	case verdict != nil && (verdict.Code == codeNoSuchIssue || verdict.Code == plan.CodeMoved):
		c.Warn("The parent was left out. %s", verdict.Message)
	case err == nil && parent.Is(c.Self):
		c.Warn("The parent was left out: an issue can't be its own sub-issue.")
	default:
		return parent, cmp.Or(err, o.checkParent(c, parent))
	}
	return plan.Ref{}, nil
}

// checkParent is narrower than the type's grant, which also opens our own issues to the steps that tidy them.
func (o createIssueOptions) checkParent(c output.Context, parent plan.Ref) error {
	if o.Parent == output.Any || parent.Pending != "" || c.IsTrigger(parent) {
		return nil
	}
	return plan.Refuse("target-not-allowed",
		`The parent is %s, and the policy allows only the triggering issue or one that this run creates. `+
			`To let the agent choose, set parent: "*".`, parent)
}

// createdIssue is the issue that a planned proposal opens.
func createdIssue(c *output.Draft) (op.CreateIssue, bool) {
	at := slices.IndexFunc(c.Steps, func(step *plan.Step) bool { return step.Defines == c.Self.Pending })
	issue, ok := c.Steps[at].Op.(op.CreateIssue)
	return issue, ok
}

// TemporaryIDKey is a policy key of the types that open an issue or a pull request.
type TemporaryIDKey struct {
	RequireTemporaryID bool `json:"require-temporary-id" help:"Refuse a proposal that has no temporary_id."`
}

// Check refuses a proposal that lacks the temporary ID which the policy asks for.
func (k TemporaryIDKey) Check(c output.Context) error {
	if k.RequireTemporaryID && c.TemporaryID == "" {
		return plan.Refuse("temporary-id-required",
			"The policy sets require-temporary-id. Give the proposal a temporary_id such as aw_report.")
	}
	return nil
}
