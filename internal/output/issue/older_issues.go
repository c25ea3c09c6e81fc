package issue

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	maxClosedOlder = 10
	// maxGroupSize is gh-aw's limit on the children of one group issue.
	maxGroupSize = 64
	// OwnIssuePages bounds the look at our own open issues to the newest 1,000.
	OwnIssuePages = 10
)

// ownOpenIssues lists the open issues and pull requests of our login in the target repository, newest first.
func ownOpenIssues(ctx context.Context, c output.Context, check string) ([]view.Subject, error) {
	login, err := c.View.Login(ctx)
	if c.Offline(err, check) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return c.View.Issues(ctx, view.IssueQuery{
		Repo: c.Target.Repo, State: "open", Creator: login, Paging: view.Paging{Pages: OwnIssuePages},
	})
}

func isGroup(issue view.Subject) bool { return ghaw.HasMarker(issue.Body, "group") }

// earlierInSeries lists the open items of the series that came before this run's.
func earlierInSeries(ctx context.Context, c output.Context, kind plan.Kind, closeKey, check string) ([]view.Subject, error) {
	open, err := ownOpenIssues(ctx, c, check)
	return EarlierAmong(c, open, kind, closeKey), err
}

// EarlierAmong picks them from the open items of our own login, newest first.
// Unless a key joins them, the agent, always and on-failure each have a series of their own.
func EarlierAmong(c output.Context, open []view.Subject, kind plan.Kind, closeKey string) []view.Subject {
	var series []view.Subject
	inSeries := ghaw.OpenedFor(c.Run.Workflow, closeKey)
	for _, issue := range open {
		switch {
		case c.Key.RunIn(issue.Body):
			series = nil // what came so far is newer than this run, which is being repeated
		case c.Run.Repeat && issue.CreatedAt.After(c.Run.Began):
		case issue.Kind == kind && !isGroup(issue) && inSeries(issue.Body) && (closeKey != "" || c.From().Posted(issue.Body)):
			series = append(series, issue)
		}
	}
	return series
}

// CloseOlderIssues closes the earlier issues or pull requests of the series, once the new one exists.
func CloseOlderIssues(ctx context.Context, c output.Context, steps *output.Steps, kind plan.Kind, closeKey string) error {
	c.Intend("close-older", closeKey)
	older, err := earlierInSeries(ctx, c, kind, closeKey, "which earlier items would be closed")
	Supersede(c, steps, older)
	return err
}

// Supersede closes the newest of the older items, each with a note that points to the new one.
func Supersede(c output.Context, steps *output.Steps, older []view.Subject) {
	for _, issue := range older[:min(len(older), maxClosedOlder)] {
		lead := "Closed as outdated. The newer one is "
		cite := "#" + string(c.Self.Pending)
		note := steps.Tidy(op.PostComment{On: issue.Ref, OnDiscussion: issue.Kind == plan.KindDiscussion, Body: plan.Body{
			Text: lead + cite + ".", Cites: []plan.Cite{{Start: len(lead), End: len(lead + cite), ID: c.Self.Pending}},
			Key: c.Run.Key().Derive("outdated", issue.String()),
		}})
		note.Shared = "note outdated " + issue.String()
		// Closing comes second: a re-run finds only open issues.
		closing := steps.Tidy(op.CloseAsOutdated(issue))
		closing.Shared, closing.After = "close outdated "+issue.String(), append(closing.After, note)
	}
}

// issueOfToday is the open issue that an earlier run of the series made on the day of this run, or nil.
func issueOfToday(ctx context.Context, c output.Context, closeKey string) (*view.Subject, error) {
	earlier, err := earlierInSeries(ctx, c, plan.KindIssue, closeKey, "whether the workflow opened an issue today")
	day := func(at time.Time) string { return at.UTC().Format(time.DateOnly) }
	for _, issue := range earlier {
		if day(issue.CreatedAt) == day(c.Run.Began) {
			return &issue, err
		}
	}
	return nil, err
}

// joinGroup makes the new issue a sub-issue of the one that stands for the workflow.
func joinGroup(ctx context.Context, c output.Context, steps *output.Steps, o createIssueOptions, labels []string) error {
	c.Intend("group")
	group, err := groupIssue(ctx, c, steps, o, labels)
	steps.Tidy(op.LinkSubIssue{Parent: group, Child: c.Self})
	return err
}

// groupIssue is the issue that stands for the workflow. A step to create it is added if none has room.
func groupIssue(ctx context.Context, c output.Context, steps *output.Steps, o createIssueOptions, labels []string) (plan.Ref, error) {
	name := c.Run.Workflow.Name
	open, err := ownOpenIssues(ctx, c, "whether the group's issue exists")
	if at := slices.IndexFunc(open, func(issue view.Subject) bool {
		return sanitize.HasHiddenLine(issue.Body, ghaw.Marker("group", name)) && (issue.SubIssues < maxGroupSize || c.Key.RunIn(issue.Body))
	}); at >= 0 || err != nil {
		if err != nil {
			return plan.Ref{}, err
		}
		return open[at].Ref, nil
	}

	layout := output.Layout{Standalone: true, Markers: []string{ghaw.Marker("group", name)}}
	if o.Expires > 0 {
		layout.Expires = o.Expires + 24
	}
	repo := strings.ToLower(string(c.Target.Repo))
	body := c.Body(c.Markdown("This issue groups those that "+name+" opens.", "body"), layout)
	body.Key = c.Run.Key().Derive("group", repo)
	step := steps.Tidy(op.CreateIssue{
		Repo: c.Target.Repo, Title: c.Title(o.TitlePrefix, c.CleanTitle(name+" - Issue Group")), Body: body,
		Labels: plan.Among(labels, o.Labels),
	})
	step.Shared, step.Defines = "group "+repo, plan.TempID("group-"+plan.Hash(repo)[:6])
	return plan.Ref{Repo: c.Target.Repo, Pending: step.Defines}, nil
}
