// Package issue holds the output types that open, edit, assign and close issues.
package issue

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type assignMilestoneOptions struct {
	Allowed    []string `json:"allowed" help:"If set, the only milestones that may be used, by title or number. * stands for any text."`
	AutoCreate bool     `json:"auto-create" help:"Create an allowed milestone that a proposal names by title, if the repository lacks it."`
}

type assignMilestoneFields struct {
	Number int    `json:"milestone_number" min:"1" help:"The milestone's number."`
	Title  string `json:"milestone_title" max:"255" help:"The milestone's title, in place of its number."`
}

const codeNoSuchMilestone = "no-such-milestone"

func init() {
	output.Register(output.Spec[assignMilestoneOptions, assignMilestoneFields]{
		Type: output.Type{
			Name: "assign_milestone", Help: "Put an issue or pull request in a milestone.",
			Max: 1, Target: output.AssignmentTarget, Repos: true,
			Example: output.Example{Policy: `{allowed: ["v2.*"]}`, Proposal: `{"milestone_title": "v2.0"}`},
		},
		Permissions: assignmentPermissions[assignMilestoneOptions],
		Grant: func(o assignMilestoneOptions) output.Grant {
			return output.Grant{Lists: output.SharedLists{Milestones: output.NameLists{Allowed: o.Allowed}}}
		},
		Reads: func(c output.Context, _ assignMilestoneOptions, _ assignMilestoneFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target.Repo, view.GitHub.Milestones)}
		},
		Plan:    planAssignMilestone,
		Outputs: output.AnyHolds[assignMilestoneOptions]("milestone_assigned"),
	})
}

func planAssignMilestone(ctx context.Context, c output.Context, o assignMilestoneOptions, f assignMilestoneFields) (output.Steps, error) {
	named := view.Milestone{Number: f.Number, Title: strings.TrimSpace(f.Title)}
	if named == (view.Milestone{}) {
		return nil, plan.Refuse("invalid-proposal", "The proposal names no milestone. Give milestone_number or milestone_title.")
	}
	milestone, err := existingMilestone(ctx, c, named)
	create := o.AutoCreate && named.Number == 0 && plan.HasCode(err, codeNoSuchMilestone)
	if err != nil && !create {
		return nil, err
	}
	if err := checkMilestone(output.NameLists{Allowed: o.Allowed}, milestone); err != nil {
		return nil, err
	}
	var steps output.Steps
	if create {
		if c.Clean(named.Title, shape.Title, "milestone_title") != named.Title {
			return nil, plan.Refuse("invalid-proposal", "The title of a new milestone may hold no mention, link or hidden text.")
		}
		steps.Prepare(op.CreateMilestone{Repo: c.Target.Repo, Title: named.Title}).Shared = strings.ToLower("milestone " +
			string(c.Target.Repo) + " " + named.Title)
	}
	steps.Do(op.SetMilestone{Of: c.Target, Milestone: milestone})
	return steps, nil
}

// existingMilestone completes a milestone that is named by number, by title or by both. Where it can't, it gives named.
func existingMilestone(ctx context.Context, c output.Context, named view.Milestone) (view.Milestone, error) {
	milestones, err := c.View.Milestones(ctx, c.Target.Repo)
	if c.Offline(err, "that the milestone exists and is allowed") {
		return named, nil
	} else if err != nil {
		return named, err
	}
	for _, milestone := range milestones {
		sameTitle := strings.EqualFold(milestone.Title, named.Title)
		switch {
		case milestone.Number == named.Number && named.Title != "" && !sameTitle:
			return named, plan.Refuse("invalid-proposal", "Milestone %d is %q, and not %q. Give only one of the two.",
				named.Number, milestone.Title, named.Title)
		case milestone.Number == named.Number, named.Number == 0 && sameTitle:
			return milestone, nil
		}
	}
	if named.Number != 0 {
		return named, plan.Refuse(codeNoSuchMilestone, "%s has no milestone %d.", c.Target.Repo, named.Number)
	}
	return named, plan.Refuse(codeNoSuchMilestone, "%s has no milestone %q. Create it there first, or set auto-create.",
		c.Target.Repo, named.Title)
}

// checkMilestone holds a milestone to a list of titles and numbers.
func checkMilestone(lists output.NameLists, milestone view.Milestone) error {
	rule := lists.Against(milestone.Title)
	// Offline, a milestone that is named by number has no title to check.
	if rule == "" || milestone.Title == "" || slices.Contains(lists.Allowed, strconv.Itoa(milestone.Number)) {
		return nil
	}
	return plan.Refuse("milestone-not-allowed", "The milestone %q may not be used: %s.", milestone.Title, rule)
}
