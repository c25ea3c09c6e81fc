package write

import (
	"context"
	"slices"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// recent is as far back as anything can lie that this job, or one beside it, has posted. It allows for a runner's clock being off.
func (j *Job) recent() time.Time { return j.Run.Now.Add(-time.Hour) }

// onlyRecent reports whether the work that is looked for can only be recent: in a first attempt, and after the first look.
func (j *Job) onlyRecent() bool { return !j.Run.Repeat || j.retrying }

// earliest is as far back as any run's work can lie: a run can be repeated for 30 days, and may last 35.
func (j *Job) earliest() time.Time { return j.Run.Began.AddDate(0, 0, -65) }

// runStart is as far back as this run's work can lie. That may be before its proposals: "Re-run all jobs" makes them anew.
func (j *Job) runStart(ctx context.Context) (time.Time, error) {
	if j.Run.ID == "" {
		return j.earliest(), nil
	}
	created, err := read.With(j.Reader).RunCreated(ctx, j.Run.Repo, j.Run.ID)
	switch {
	case plan.Temporary(err):
		return time.Time{}, err
	case err != nil, created.IsZero():
		return j.earliest(), nil // few jobs have actions: read
	}
	return created, nil
}

// paging covers the part of a list, newest first, in which this run's work can lie.
func (j *Job) paging() view.Paging {
	switch {
	case j.retrying:
		return view.Paging{Since: j.recent()}
	case j.Run.Repeat:
		return view.Paging{Since: j.earliest()}
	}
	return view.Paging{Pages: 1}
}

// lookBack reads a long list from the time of the proposals, and only if the key isn't there from the start of the run.
func lookBack[P view.Post](ctx context.Context, j *Job, key plan.Key, list func(since time.Time) ([]P, error)) ([]P, error) {
	if j.onlyRecent() {
		return list(j.recent())
	}
	since := j.Run.Began.Add(-time.Minute)
	posts, err := list(since)
	if err != nil {
		return nil, err
	}
	if ours, err := view.Ours(ctx, j.GitHub, posts, key.In); len(ours) > 0 || err != nil {
		return posts, err
	}
	start, err := j.runStart(ctx)
	if err != nil || !start.Before(since) {
		return posts, err
	}
	return list(start)
}

// ownIssues lists our login's issues and pull requests, newest first, as far as it takes to find the key or to rule it out.
func (j *Job) ownIssues(ctx context.Context, repo plan.Repo, key plan.Key) ([]view.Subject, error) {
	login, err := j.GitHub.Login(ctx)
	if err != nil {
		return nil, err
	}
	query := view.IssueQuery{Repo: repo, State: "all", Creator: login, Paging: view.Paging{Pages: 1}}
	if j.onlyRecent() {
		query.Paging = j.paging()
	}
	keyed := func(issue view.Subject) bool { return key.In(issue.Body) }
	newest, err := j.GitHub.Issues(ctx, query)
	if err != nil || j.onlyRecent() || len(newest) < github.PageSize || slices.ContainsFunc(newest, keyed) {
		return newest, err
	}
	return lookBack(ctx, j, key, func(since time.Time) ([]view.Subject, error) {
		if newest[len(newest)-1].CreatedAt.Before(since) {
			return newest, nil
		}
		return j.GitHub.IssuesFrom(ctx, repo, login, since, keyed)
	})
}

// recentDiscussions is ownIssues for everyone's discussions, which GitHub can't list from a time.
func (j *Job) recentDiscussions(ctx context.Context, repo plan.Repo, key plan.Key) ([]view.Subject, error) {
	query := view.DiscussionQuery{Repo: repo, Paging: j.paging()}
	if j.onlyRecent() {
		return j.GitHub.Discussions(ctx, query)
	}
	query.Paging = view.Paging{Pages: 1}
	newest, err := j.GitHub.Discussions(ctx, query)
	if err != nil || len(newest) < github.PageSize {
		return newest, err
	}
	return lookBack(ctx, j, key, func(since time.Time) ([]view.Subject, error) {
		if newest[len(newest)-1].CreatedAt.Before(since) {
			return newest, nil
		}
		query.Paging = view.Paging{Since: since}
		return j.GitHub.Discussions(ctx, query)
	})
}

// commentsBeside lists the comments, oldest first, among which the operation's would be.
func (j *Job) commentsBeside(ctx context.Context, o op.PostComment) ([]view.Comment, error) {
	on := j.Resolve(o.On)
	switch {
	case o.Thread != "":
		return j.GitHub.DiscussionReplies(ctx, o.Thread)
	case o.OnDiscussion && j.onlyRecent() && o.Replaces == nil:
		return j.GitHub.NewestDiscussionComments(ctx, on)
	case o.OnDiscussion:
		return j.GitHub.DiscussionComments(ctx, on)
	case o.InReplyTo != 0:
		return j.GitHub.ReviewComments(ctx, on)
	case j.retrying:
		return j.GitHub.CommentsSince(ctx, on, j.recent())
	}
	// Planning has read the item, and perhaps its comments. The count spares a request where there are none.
	subject, err := j.subject(ctx, on)
	switch {
	case err != nil, subject.Comments == 0 && !j.Run.Repeat:
		return nil, err
	case subject.Comments <= github.PageSize, o.Replaces != nil:
		return j.GitHub.Comments(ctx, on)
	}
	return lookBack(ctx, j, o.Body.Key, func(since time.Time) ([]view.Comment, error) { return j.GitHub.CommentsSince(ctx, on, since) })
}
