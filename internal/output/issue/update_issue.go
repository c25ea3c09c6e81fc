package issue

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/label"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type updateIssueOptions struct {
	output.OperationKeys
	Status      bool   `json:"status" alias:"allow-status" is:"null-true" default:"false" help:"Let a proposal close or reopen the issue."`
	Title       bool   `json:"title" alias:"allow-title" is:"null-true" default:"false" help:"Let a proposal change the title."`
	Body        bool   `json:"body" alias:"allow-body" is:"null-true" default:"true" help:"Let a proposal change the description."`
	Labels      bool   `json:"labels" alias:"allow-labels" is:"null-true" default:"false" help:"Let a proposal replace the labels, with ones that exist. The lists of add-labels and remove-labels hold here too."`
	Assignees   bool   `json:"assignees" alias:"allow-assignees" is:"null-true" default:"false" help:"Let a proposal replace the assignees. The lists of assign-to-user hold here too."`
	Milestone   bool   `json:"milestone" alias:"allow-milestone" is:"null-true" default:"false" help:"Let a proposal change the milestone. The list of assign-milestone holds here too."`
	TitlePrefix string `json:"title-prefix" is:"guard" help:"An older name for required-title-prefix."`

	requiredLabels []string
}

type updateIssueFields struct {
	TextFields
	artifactsField
	Status    string        `json:"status" alias:"state" enum:"open,closed" help:"The new state."`
	Labels    []label.Entry `json:"labels" items:"100" help:"All the labels that the issue is to have. Its others are removed."`
	Assignees []string      `json:"assignees" items:"10" help:"All the people who are to be assigned. Others are unassigned."`
	// Milestone is raw, since null has a meaning.
	Milestone json.RawMessage `json:"milestone" help:"The number of the milestone, or null to clear it."`
}

func init() {
	output.Register(output.Spec[updateIssueOptions, updateIssueFields]{
		Type: output.Type{
			Name: "update_issue", Help: "Change an issue's description, title, state, labels, assignees or milestone.", Max: 1,
			Target: output.IssueTarget, Repos: true, Footer: true, Reviewable: true, Unsupported: issueArtifactKeys,
			Relabels: true,
			Example: output.Example{
				Policy: `{title: true}`, Proposal: `{"operation": "replace-island", "body": "Three of five checks pass."}`,
			},
		},
		Configure: func(o *updateIssueOptions, common *output.Common) error {
			o.requiredLabels = common.RequiredLabels
			return output.RequireTitlePrefix("title-prefix", o.TitlePrefix, common)
		},
		Grant: updateIssueOptions.Grant,
		Reads: func(c output.Context, _ updateIssueOptions, f updateIssueFields) []output.Read {
			var reads []output.Read
			if len(f.Labels) > 0 {
				reads = append(reads, output.ReadOf(c.Target.Repo, view.GitHub.FirstLabels))
			}
			if f.Milestone != nil {
				reads = append(reads, output.ReadOf(c.Target.Repo, view.GitHub.Milestones))
			}
			return reads
		},
		Plan: planUpdateIssue,
	})
}

func planUpdateIssue(ctx context.Context, c output.Context, o updateIssueOptions, f updateIssueFields) (output.Steps, error) {
	u := &Update{Context: c}
	if err := f.artifactsField.check(); err != nil {
		return nil, err
	}
	if err := u.EditText(f.TextFields, o.Title, o.Body, o.OperationKeys); err != nil {
		return nil, err
	}
	if u.Permits("labels", f.Labels != nil, o.Labels) {
		if err := u.replaceLabels(ctx, f.Labels, o.requiredLabels); err != nil {
			return nil, err
		}
	}
	if u.Permits("assignees", f.Assignees != nil, o.Assignees) {
		u.replaceAssignees(f.Assignees)
	}
	if u.Permits("milestone", f.Milestone != nil, o.Milestone) {
		if err := u.milestone(ctx, string(f.Milestone)); err != nil {
			return nil, err
		}
	}
	if u.Permits("status", f.Status != "", o.Status) {
		u.Alone(op.SetState{Of: c.Target, Closed: f.Status == "closed"})
	}
	return u.Finish("status, title, body, labels, assignees or milestone")
}

func (u *Update) replaceLabels(ctx context.Context, entries []label.Entry, required []string) error {
	// A label that the agent may not add can still stay, if the issue has it.
	var kept []string
	proposed := label.Fields{Labels: slices.DeleteFunc(slices.Clone(entries), func(entry label.Entry) bool {
		stays := plan.HasName(u.Subject.Labels, entry.Name) && u.Lists.AddLabels.Against(entry.Name) != ""
		if stays {
			kept = append(kept, entry.Name)
		}
		return stays
	})}
	choices, err := label.Choices(ctx, u.Context, &u.Steps, proposed, label.AddOptions{NameLists: u.Lists.AddLabels})
	if err != nil {
		return err
	}
	var added []*plan.Step
	switch {
	case len(choices) > 0:
		added = append(added, u.Alone(op.AddLabels{To: u.Target, Labels: choices}))
	case len(proposed.Labels) > 0:
		u.LeaveOut(NoLabelLeft())
		return nil
	}
	if slices.ContainsFunc(entries, func(entry label.Entry) bool { return entry.Suggest }) {
		u.Warn("No label is removed, since the new set is only suggested.")
		return nil
	}
	for _, choice := range choices {
		kept = append(kept, choice.Name)
	}
	// A required label that is gone already may be an earlier attempt's doing.
	removes := plan.Without(slices.Concat(u.Subject.Labels, plan.Without(required, u.Subject.Labels)), kept)
	removable := u.Permitted("removal of the label", removes, u.Lists.RemoveLabels)
	kept, removes = append(kept, plan.Without(removes, removable)...), removable
	u.Alone(op.KeepLabels{On: u.Target, Labels: kept, Removes: removes}).After = added
	return nil
}

func (u *Update) replaceAssignees(named []string) {
	people, staying := assignable(u.Context, named, u.Lists.Assignees), logins(named)
	if len(people) == 0 && len(named) > 0 {
		u.LeaveOut(plan.Refuse("no-assignee-left", "The assignees stay as they are, since none of the proposed ones is left."))
		return
	}
	var added []*plan.Step
	if len(people) > 0 {
		added = append(added, u.Alone(op.Assign{To: u.Target, Logins: people}))
	}
	// Whoever may not be assigned can still stay.
	people = slices.Concat(people, WithoutCopilot(plan.Among(u.Subject.Assignees, plan.Without(staying, people))))
	if slices.ContainsFunc(staying, op.IsCopilot) {
		people = append(slices.Clip(people), op.Copilot)
	}
	u.Alone(op.Unassign{From: u.Target, Logins: people, AllBut: true}).After = added
}

func (u *Update) milestone(ctx context.Context, value string) error {
	var milestone view.Milestone
	if value != "null" {
		number, err := strconv.Atoi(strings.Trim(value, `"`))
		if err != nil || number < 1 {
			return plan.Refuse("invalid-proposal", "milestone must be a milestone's number, or null to clear it.")
		}
		if milestone, err = existingMilestone(ctx, u.Context, view.Milestone{Number: number}); err != nil {
			return err
		}
		if err := checkMilestone(u.Lists.Milestones, milestone); err != nil {
			return err
		}
	}
	u.Alone(op.SetMilestone{Of: u.Target, Milestone: milestone})
	return nil
}
