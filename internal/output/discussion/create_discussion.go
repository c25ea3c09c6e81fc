package discussion

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/issue"
	"github.com/safeoutputs/safe-outputs/internal/output/label"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type createDiscussionOptions struct {
	TitlePrefix      string       `json:"title-prefix" help:"Goes before each title."`
	Category         string       `json:"category" help:"The category, by name, slug or ID. Without it the proposal chooses, and the default is Announcements."`
	Labels           []string     `json:"labels" help:"Labels for each discussion. They are created if missing."`
	AllowedLabels    []string     `json:"allowed-labels" help:"If set, the only labels that a proposal may add."`
	MinBodyLength    int          `json:"min-body-length" min:"0" help:"Refuse a body of fewer characters."`
	Expires          output.Hours `json:"expires" is:"written-out" help:"Have the discussion closed after this long, by the workflow's first run from then on."`
	FallbackToIssue  bool         `json:"fallback-to-issue" default:"true" help:"Open an issue if discussions are turned off, or GitHub refuses to start one."`
	CloseOlder       bool         `json:"close-older-discussions" help:"Close up to 10 earlier open discussions of this workflow in the same category."`
	CloseOlderKey    string       `json:"close-older-key" help:"Match earlier discussions by this key, in place of the workflow."`
	RequiredCategory string       `json:"required-category" needs:"close-older-discussions" help:"Close earlier discussions in this category, in place of the new one's."`
}

type createDiscussionFields struct {
	Title    output.Title    `json:"title" is:"required" min:"1" help:"The title."`
	Body     output.Markdown `json:"body" is:"required" min:"1" help:"The opening post, in Markdown."`
	Category string          `json:"category" max:"256" help:"The category, by name, slug or ID, if the policy names none."`
	Labels   []string        `json:"labels" items:"100" help:"Labels that exist in the repository."`
}

const notADiscussionNotice = "> [!NOTE]\n> This was meant to be a discussion, but none could be started. " +
	"See the workflow run for the reason."

func init() {
	output.Register(output.Spec[createDiscussionOptions, createDiscussionFields]{
		Type: output.Type{
			Name: "create_discussion", Help: "Start a discussion.", Max: 1, Repos: true, Footer: true, Creates: plan.KindDiscussion,
			Reviewable: true,
			Example: output.Example{
				Policy:   `{category: reports, close-older-discussions: true}`,
				Proposal: `{"title": "This week in the repository", "body": "Twelve pull requests were merged."}`,
			},
		},
		// Labels are created, and the fallback is opened, with the permission for issues.
		Permissions: output.Writes[createDiscussionOptions]("discussions", "issues"),
		Grant: func(o createDiscussionOptions) output.Grant {
			return output.Grant{Own: o.CloseOlder, Labels: label.Own(o.Labels)}
		},
		Reads: func(c output.Context, o createDiscussionOptions, f createDiscussionFields) []output.Read {
			reads := []output.Read{output.ReadOf(c.Target.Repo, view.GitHub.Forum)}
			if o.CloseOlder {
				reads = append(reads, output.ReadLogin)
			}
			if len(o.Labels)+len(f.Labels) > 0 {
				reads = append(reads, output.ReadOf(c.Target.Repo, view.GitHub.FirstLabels))
			}
			return reads
		},
		Plan:    planCreateDiscussion,
		Outputs: discussionErrors,
	})
}

func planCreateDiscussion(
	ctx context.Context, c output.Context, o createDiscussionOptions, f createDiscussionFields,
) (output.Steps, error) {
	if length := utf8.RuneCountInString(strings.TrimSpace(f.Body.String())); length < o.MinBodyLength {
		return nil, plan.Refuse("body-too-short",
			"The body has %d characters, and min-body-length is %d. Write more, or lower min-body-length.", length, o.MinBodyLength)
	}
	category, err := chooseCategory(ctx, c, o.Category, f.Category)
	obstacle, _ := errors.AsType[*plan.Verdict](err)
	if err != nil && (!o.FallbackToIssue || !plan.HasCode(err, codeDiscussionsOff, plan.CodePermission)) {
		return nil, err
	}
	var steps output.Steps
	labels, err := label.ForNewItem(ctx, c, &steps, o.Labels, f.Labels, o.AllowedLabels)
	if err != nil {
		return nil, err
	}
	title := c.Title(o.TitlePrefix, f.Title)
	// The issues are a series of their own, so that they never close those of create_issue.
	ownSeries := strings.TrimSpace(string(c.From()) + " discussion " + cmp.Or(c.Run.Workflow.CallerID, c.Run.Workflow.ID))
	issueSeries := cmp.Or(o.CloseOlderKey, ownSeries)
	fallBack := func() *plan.Step {
		body := c.Body(f.Body, output.Layout{
			Notice: notADiscussionNotice, Standalone: true, Expires: o.Expires, Markers: ghaw.CloseKeyMarkers(issueSeries),
		})
		step := steps.Create(c.Self, op.CreateIssue{Repo: c.Target.Repo, Title: title, Body: body, Labels: labels})
		step.IsFallback = true
		return step
	}
	if obstacle != nil {
		c.Warn("An issue is opened in place of the discussion (fallback-to-issue). %s", obstacle.Message)
		fallBack()
		if o.CloseOlder {
			err = issue.CloseOlderIssues(ctx, c, &steps, plan.KindIssue, issueSeries)
			return steps, err
		}
		return steps, nil
	}

	body := c.Body(f.Body, output.Layout{Standalone: true, Expires: o.Expires, Markers: ghaw.CloseKeyMarkers(o.CloseOlderKey)})
	start := steps.Create(c.Self, op.CreateDiscussion{Repo: c.Target.Repo, Category: category, Title: title, Body: body, Labels: labels})
	if o.FallbackToIssue {
		fallBack().InsteadOf = []*plan.Step{start}
	}
	if len(labels) > 0 {
		steps.FollowUp(op.LabelDiscussion{Of: c.Self, Labels: labels})
	}
	if o.CloseOlder {
		err = closeOlderDiscussions(ctx, c, &steps, cmp.Or(o.RequiredCategory, category.ID), o.CloseOlderKey)
		return steps, err
	}
	return steps, nil
}

// closeOlderDiscussions closes the earlier discussions of the series, once the new one exists.
func closeOlderDiscussions(ctx context.Context, c output.Context, steps *output.Steps, categoryName, closeKey string) error {
	c.Intend("close-older", closeKey)
	forum, err := c.View.Forum(ctx, c.Target.Repo)
	if c.Offline(err, "which earlier discussions would be closed") {
		return nil
	} else if err != nil {
		return err
	}
	category, exists := findCategory(forum, categoryName)
	if !exists {
		c.Warn("No earlier discussion is closed: %s has no category %q, which required-category names.", c.Target.Repo, categoryName)
		return nil
	}
	open, err := c.View.Discussions(ctx, view.DiscussionQuery{
		Repo: c.Target.Repo, OpenOnly: true, CategoryID: category.ID, Paging: view.Paging{Pages: issue.OwnIssuePages},
	})
	if err != nil {
		return err
	}
	own, err := view.Ours(ctx, c.View, open, view.AnyText)
	issue.Supersede(c, steps, issue.EarlierAmong(c, own, plan.KindDiscussion, closeKey))
	return err
}

// discussionErrors gives the outputs from which gh-aw's conclusion job reports the discussions that were lost.
func discussionErrors(_ createDiscussionOptions, run *plan.Run, items []plan.Item) map[string]string {
	var lines []string
	for _, item := range items {
		if item.Outcome.Lost() && !strings.HasPrefix(item.Code, "threat-") {
			title := "Discussion"
			for _, operation := range item.Operations {
				if creator, creates := operation.Op.(op.Creator); creates {
					title = creator.Creates().Title
				}
			}
			repo := cmp.Or(item.Repo, run.Repo)
			lines = append(lines, fmt.Sprintf("discussion:%d:%s:%s:%s", len(lines), repo, sanitize.Inert(title), item.Message))
		}
	}
	return map[string]string{
		"create_discussion_errors": strings.Join(lines, "\n"), "create_discussion_error_count": strconv.Itoa(len(lines)),
	}
}
