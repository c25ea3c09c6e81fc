package validate

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	expiryChore = "close_expired"
	// maxExpired bounds what one run closes. The oldest go first, and later runs see to the rest.
	maxExpired = 20
)

// planExpiry gives a chore for each of the workflow's items that has expired. One that the run has other work for is left to a later run.
func (j *judge) planExpiry(ctx context.Context) []*call {
	if !j.Policy.CloseExpired || j.Run.Detection.Warns() || j.Run.Fork != nil {
		return nil
	}
	var due []*call
	var taken map[string]bool
	for _, rule := range j.Policy.Writers() {
		if !rule.Expires() {
			continue
		}
		if taken == nil {
			taken = j.involved()
		}
		for _, repo := range j.reposOf(rule) {
			due = append(due, j.expireIn(ctx, rule, repo, taken, maxExpired-len(due))...)
		}
	}
	return due
}

// involved holds the items that the accepted proposals' steps name.
func (j *judge) involved() map[string]bool {
	items := map[string]bool{}
	for _, c := range j.accepted() {
		for _, step := range c.Steps {
			for _, ref := range step.Op.Describe().Refs() {
				items[itemID(ref)] = true
			}
		}
	}
	return items
}

// reposOf lists the repositories that the policy names for a type, and those that a pattern has let this run's proposals choose.
func (j *judge) reposOf(rule *policy.Rule) []plan.Repo {
	names := append([]string{j.homeOf(rule)}, rule.Common.AllowedRepos...)
	for _, c := range j.accepted() {
		if c.rule == rule {
			names = append(names, string(c.Target.Repo))
		}
	}
	var repos []plan.Repo
	for _, name := range names {
		if !strings.Contains(name, output.Any) && !slices.ContainsFunc(repos, plan.Repo(name).Is) {
			repos = append(repos, plan.Repo(name))
		}
	}
	return repos
}

func (j *judge) expireIn(ctx context.Context, rule *policy.Rule, repo plan.Repo, taken map[string]bool, room int) []*call {
	begin := func(on plan.Ref) *call {
		c := j.newCall(&plan.Item{Chore: true, Ref: on})
		c.bind(rule)
		c.routine = true
		c.Item.Type, c.Target, c.Key = expiryChore, on, j.Run.Key().Derive(expiryChore, itemID(on))
		return c
	}
	search := begin(plan.Ref{Repo: repo})
	items, err := search.ownItems(ctx, repo, time.Time{})
	if err != nil && !search.Offline(err, "") {
		search.conclude(err)
		return []*call{search}
	}
	// An issue may stand in for what the type opens. The type that opens issues sees to those, if it looks at all.
	standIns := !slices.ContainsFunc(j.Policy.Rules, func(other *policy.Rule) bool {
		return other.Creates == plan.KindIssue && other.Expires()
	})
	var due []*call
	for _, item := range slices.Backward(items) {
		at, expires := ghaw.ExpiryOf(item.Body)
		fits := item.Kind == rule.Creates || item.Kind == plan.KindIssue && standIns
		if !fits || !expires || at.After(j.Run.Now) || taken[itemID(item.Ref)] || len(due) >= room {
			continue
		}
		taken[itemID(item.Ref)] = true
		c := begin(item.Ref)
		c.conclude(c.expire(ctx, item, at))
		if len(c.Steps) > 0 || c.Item.Outcome.Lost() {
			due = append(due, c)
		}
	}
	if len(due) == 0 && len(search.Item.Warnings) > 0 {
		search.conclude(search.Explain(plan.Skip("not-all-seen", ""), "No expired item was found."))
		return []*call{search}
	}
	return due
}

// expire plans the closing, unless someone has reopened the item or a brake holds it.
func (c *call) expire(ctx context.Context, item view.Subject, at time.Time) error {
	c.Subject, c.Item.URL = &item, item.URL
	reopened := strings.EqualFold(item.StateReason, "reopened")
	var err error
	switch {
	case item.Kind == plan.KindPullRequest:
		var edits []view.Edit
		edits, err = c.View.Edits(ctx, item.Ref)
		reopened = slices.ContainsFunc(edits, func(edit view.Edit) bool { return edit.Field == "state" })
	case item.Kind == plan.KindDiscussion && c.judge.Policy.Stops():
		c.Subject, err = c.View.Discussion(ctx, item.Ref) // a list has no labels
	}
	if err != nil || reopened {
		return err
	}
	if err := c.checkStops(ctx, c.Subject); err != nil {
		return err
	}
	if !item.Locked {
		text := c.Markdown("Closed, since it expired on "+at.Format(ghaw.ExpiryLayout)+" UTC. Reopen it, and it stays open.", "body")
		c.Steps.Do(c.Comment(text, output.Layout{Bare: true}))
	}
	// Closing comes second: a re-run finds only open items.
	c.Steps.Do(op.CloseAsOutdated(item))
	return c.checkSteps(ctx)
}
