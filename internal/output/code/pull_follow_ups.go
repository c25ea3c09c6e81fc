package code

import (
	"cmp"
	"context"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output/issue"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// followUp adds the steps that come after the pull request is open.
func (p *newPull) followUp(ctx context.Context, pushed, opened *plan.Step) error {
	o, ch := p.options, p.change
	p.addLabels()
	if len(o.Reviewers)+len(o.TeamReviewers) > 0 {
		p.FollowUp(op.RequestReviewers{On: p.Self, Users: o.Reviewers, Teams: o.TeamReviewers})
	}
	if people := issue.WithoutCopilot(o.Assignees); len(people) > 0 {
		p.FollowUp(op.Assign{To: p.Self, Logins: people})
	}
	// GitHub takes no verdict from a pull request's own author.
	ch.flag(p.Context, &p.Steps, p.Self, op.CommentOnly)
	if o.AutoMerge != "" && ch.suspect(p.Context) {
		p.Warn("Auto-merge was left off, since a person must review the change.")
	} else if o.AutoMerge != "" {
		p.FollowUp(op.EnableAutoMerge{Of: p.Self, Method: string(o.AutoMerge)})
	}
	linkInStatus(p.Context, &p.Steps, cmp.Or(p.Messages.PullRequestCreated, "Pull request: {item_url}"), opened)
	if o.CloseOlder {
		if err := issue.CloseOlderIssues(ctx, p.Context, &p.Steps, plan.KindPullRequest, o.CloseOlderKey); err != nil {
			return err
		}
	}
	return ch.startCI(ctx, p.Context, &p.Steps, pushed, p.Self)
}

// addLabels comes after the pull request is open, so that a label which can't be created costs only itself.
func (p *newPull) addLabels() {
	if len(p.open.Labels) == 0 {
		return
	}
	// Which steps there are depends on the labels that exist.
	p.Intend("labels", strings.ToLower(strings.Join(p.open.Labels, "\n")))
	add := func(names ...string) *plan.Step {
		labels := op.AddLabels{To: p.Self}
		for _, name := range names {
			labels.Labels = append(labels.Labels, op.LabelChoice{Name: name})
		}
		return p.Tidy(labels)
	}
	existing := p.open.Labels
	for _, step := range p.newLabels {
		missing, _ := step.Op.(op.CreateLabel)
		existing = plan.Without(existing, []string{missing.Name})
		created := p.Tidy(missing)
		added := add(missing.Name)
		added.After = append(added.After, created)
	}
	if len(existing) > 0 {
		add(existing...)
	}
}
