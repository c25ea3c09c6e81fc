package apply

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/pkg/plan"
)

// job is what an executor works with.
type job struct {
	*State
	step *plan.Step
	// github remembers what it reads. It is a fresh client whenever an earlier read could be stale.
	github *github.Client
	// retrying is set after a write of this step got no clear reply.
	retrying bool
	changes  []plan.Change
}

func (s *State) job(step *plan.Step, retrying bool) *job {
	j := &job{State: s, step: step, github: s.clients[step.Credential], retrying: retrying}
	if retrying {
		j.github = j.github.Fresh()
	}
	return j
}

// resolve gives a pending reference its number. The order of steps ensures that it has one by now.
func (j *job) resolve(ref plan.Ref) plan.Ref {
	if receipt, bound := j.receiptOf(ref.Pending); bound {
		return receipt.Ref
	}
	return ref
}

// subject reads an issue or pull request.
func (j *job) subject(ctx context.Context, ref plan.Ref) (*plan.Subject, error) {
	return j.github.Issue(ctx, j.resolve(ref))
}

// isNew reports whether this attempt created the item, so that there is no earlier work on it to look for.
func (j *job) isNew(ref plan.Ref) bool { return !j.retrying && j.created[place(j.resolve(ref))] }

// changing records a value that is about to change. Call it before the write, so that a lost reply doesn't lose it.
// A result is shared with this repository's readers, so what people wrote elsewhere is concealed.
func (j *job) changing(field, before, after string) {
	switch {
	case j.step.Op.Describe().Target.Repo.Is(j.Run.Repo):
	case field == "body":
		before, after = plan.Conceal(before), plan.Conceal(after)
	case field == "title", strings.Contains(field, "field "):
		before = plan.Conceal(before)
	}
	j.changes = append(j.changes, plan.Change{Field: field, Before: before, After: after})
}

// undelivered reports whether the step's text may announce a code change that didn't land.
func (j *job) undelivered() bool {
	return slices.ContainsFunc(j.step.Watches, func(index int) bool { return !j.delivered(index) })
}

// render is the body as it is posted in the repository here.
func (j *job) render(body plan.Body, here plan.Repo) string {
	if j.undelivered() {
		body.Header = plan.Paragraphs(plan.UndeliveredNotice, body.Header)
	}
	return body.Render(func(id plan.TempID) string {
		if receipt, bound := j.receiptOf(id); bound {
			return receipt.Cite(here)
		}
		return id.Unresolved()
	})
}

// ours reports whether text carries the key and our own login wrote it. Anyone can paste a key.
func (j *job) ours(ctx context.Context, key plan.Key, text, author string) (bool, error) {
	if !key.In(text) {
		return false, nil
	}
	login, err := j.github.Login(ctx)
	return err == nil && strings.EqualFold(login, author), err
}

// created marks a receipt as that of a thing which the operation made.
func created(receipt plan.Receipt) plan.Receipt {
	receipt.Created = true
	return receipt
}

// earliest is as far back as this run's work can lie: a run can be repeated for 30 days, and may last 35.
func (j *job) earliest() time.Time { return j.Run.Began.AddDate(0, 0, -65) }

// reach covers the part of a list in which this run's work can lie. A first attempt can only have made the newest.
func (j *job) reach() plan.Reach {
	if j.Run.Repeat {
		return plan.Reach{Since: j.earliest()}
	}
	return plan.Reach{Pages: 1}
}

// recentOwnIssues lists the issues and pull requests among which this run's can be.
func (j *job) recentOwnIssues(ctx context.Context, repo plan.Repo) ([]plan.Subject, error) {
	login, err := j.github.Login(ctx)
	if err != nil {
		return nil, err
	}
	return j.github.Issues(ctx, plan.IssueQuery{Repo: repo, State: "all", Creator: login, Reach: j.reach()})
}
