package issue

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type duplicateKeys struct {
	ByTitle  output.Scalar `json:"deduplicate-by-title" help:"Skip an issue whose title an open or lately closed one has: true, or the number of edits (0 to 100) by which they may differ."`
	ByLabels []string      `json:"deduplicate-by-labels" help:"Skip an issue if an open or lately closed one has all of these labels."`
	Against  string        `json:"deduplicate-against" default:"collaborators" enum:"collaborators,*" needs:"deduplicate-by-title" help:"Whose issues count for deduplicate-by-title: our own and those of people with write access, or with * anyone's."`

	// distance is -1 when titles don't count.
	distance int
}

const (
	lately = 30 * 24 * time.Hour
	// duplicatePages bounds each list of candidates to its newest 1,000 entries.
	duplicatePages = 10
)

func (k *duplicateKeys) configure() (err error) {
	switch strings.ToLower(string(k.ByTitle)) {
	case "", "false":
		k.distance = -1
	case "true":
	default:
		if k.distance, err = strconv.Atoi(string(k.ByTitle)); err != nil || k.distance < 0 || k.distance > 100 {
			return fmt.Errorf("deduplicate-by-title is %q: use true, false or a number from 0 to 100", k.ByTitle)
		}
	}
	return nil
}

func (k duplicateKeys) on() bool { return k.distance >= 0 || len(k.ByLabels) > 0 }

func (k duplicateKeys) repeats(issue op.CreateIssue, other view.Subject) bool {
	if len(plan.Without(k.ByLabels, other.Labels)) > 0 {
		return false
	}
	plain := func(title string) string { return strings.Join(strings.Fields(strings.ToLower(title)), " ") }
	a, b := plain(issue.Title), plain(other.Title)
	return k.distance < 0 || a == b || k.distance > 0 && shape.Distance(a, b) <= k.distance
}

func (k duplicateKeys) inRun(c *output.Draft, earlier []*output.Draft) error {
	issue, creates := createdIssue(c)
	if !k.on() || !creates {
		return nil
	}
	for _, before := range earlier {
		if other, ok := createdIssue(before); ok && other.Repo.Is(issue.Repo) && k.repeats(issue, other.Creates()) {
			return plan.Skip("duplicate", "It duplicates the issue of proposal %d.", before.Index)
		}
	}
	return nil
}

func (k duplicateKeys) inRepository(ctx context.Context, c output.Context, issue op.CreateIssue) error {
	if !k.on() {
		return nil
	}
	since := c.Run.Now.Add(-lately)
	open, err := c.View.Issues(ctx, view.IssueQuery{Repo: issue.Repo, State: "open", Paging: view.Paging{Pages: duplicatePages}})
	if c.Offline(err, "that no issue has this title or these labels") {
		return nil
	} else if err != nil {
		return err
	}
	closed, err := c.View.Issues(ctx, view.IssueQuery{Repo: issue.Repo, State: "closed", UpdatedSince: since, Paging: view.Paging{Pages: duplicatePages}})
	if err != nil {
		return err
	}
	others := slices.Concat(open, closed)
	if own, err := view.Ours(ctx, c.View, others, issue.Body.Key.In); len(own) > 0 || err != nil {
		return err // an earlier attempt made it
	}
	for _, other := range others {
		// This run's other issues are judged by inRun, the same on every attempt.
		candidate := other.Kind == plan.KindIssue && !c.Key.RunIn(other.Body) && (!other.Closed || other.ClosedAt.After(since))
		if !candidate || !k.repeats(issue, other) {
			continue
		}
		switch counts, err := k.trusts(ctx, c, other); {
		case err != nil:
			return err
		case counts:
			duplicate := plan.Skip("duplicate", "It duplicates %s.", other.Ref)
			duplicate.Existing = new(other.Receipt())
			return duplicate
		}
	}
	return nil
}

// trusts reports whether an issue may stand for ours. Anyone can open one under a title that we are going to use.
func (k duplicateKeys) trusts(ctx context.Context, c output.Context, other view.Subject) (bool, error) {
	if k.distance < 0 || k.Against == output.Any {
		return true, nil
	}
	if own, err := view.Ours(ctx, c.View, []view.Subject{other}, view.AnyText); len(own) > 0 || err != nil {
		return err == nil, err
	}
	return c.View.CanWrite(ctx, other.Repo, other.Author)
}
