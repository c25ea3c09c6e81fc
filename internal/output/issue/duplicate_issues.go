package issue

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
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
	// duplicatePages bounds each list of candidates to its newest 3,000 entries.
	duplicatePages = 30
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

// matcher tests whether an issue with a title and labels is the same as this one.
func (k duplicateKeys) matcher(issue op.CreateIssue) func(title string, labels []string) bool {
	own := plain(issue.Title)
	return func(title string, labels []string) bool {
		return (k.distance < 0 || own.within(k.distance, plain(title))) && len(plan.Without(k.ByLabels, labels)) == 0
	}
}

func (k duplicateKeys) inRun(c *output.Draft, earlier []*output.Draft) error {
	issue, creates := createdIssue(c)
	if !k.on() || !creates {
		return nil
	}
	repeats := k.matcher(issue)
	for _, before := range earlier {
		if other, ok := createdIssue(before); ok && repeats(other.Title, other.Labels) && other.Repo.Is(issue.Repo) {
			return plan.Skip("duplicate", "It duplicates the issue of proposal %d.", before.Index)
		}
	}
	return nil
}

func (k duplicateKeys) inRepository(ctx context.Context, c output.Context, issue op.CreateIssue) error {
	if !k.on() {
		return nil
	}
	since, paging := c.Run.Now.Add(-lately), view.Paging{Pages: duplicatePages}
	queries := []view.IssueQuery{
		{Repo: issue.Repo, State: "open", Paging: paging}, {Repo: issue.Repo, State: "closed", UpdatedSince: since, Paging: paging},
	}
	output.ReadTogether(ctx, c.View, output.ReadOf(queries[0], view.GitHub.Issues), output.ReadOf(queries[1], view.GitHub.Issues))
	repeats := k.matcher(issue)
	var lists [][]view.Subject
	var same []view.Subject
	for _, query := range queries {
		list, err := c.View.Issues(ctx, query)
		if c.Offline(err, "that no issue has this title or these labels") {
			return nil
		} else if err != nil {
			return err
		}
		lists = append(lists, list)
		for i := range list {
			other := &list[i]
			candidate := other.Kind == plan.KindIssue && (!other.Closed || other.ClosedAt.After(since))
			// This run's other issues are judged by inRun, the same on every attempt.
			if candidate && repeats(other.Title, other.Labels) && !c.Key.RunIn(other.Body) {
				same = append(same, *other)
			}
		}
	}
	original, err := k.firstTrusted(ctx, c, same)
	if err != nil {
		return err
	}
	for i, list := range lists {
		if original == nil && paging.Filled(len(list)) {
			c.Warn("Only the newest 3,000 %s issues and pull requests of %s were searched for a duplicate. Older ones were not seen.",
				queries[i].State, issue.Repo)
		} else if original != nil && c.Run.Repeat {
			if own, err := view.Ours(ctx, c.View, list, issue.Body.Key.In); len(own) > 0 || err != nil {
				return err // an earlier attempt made it
			}
		}
	}
	if original == nil {
		return nil
	}
	duplicate := plan.Skip("duplicate", "It duplicates %s.", original.Ref)
	duplicate.Existing = new(original.Receipt())
	return duplicate
}

func (k duplicateKeys) firstTrusted(ctx context.Context, c output.Context, issues []view.Subject) (*view.Subject, error) {
	for _, issue := range issues {
		if counts, err := k.trusts(ctx, c, issue); counts || err != nil {
			return &issue, err
		}
	}
	return nil, nil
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
