package validate

import (
	"context"
	"slices"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// made is something that this workflow has opened, posted or pushed.
type made struct {
	id   string
	kind plan.Kind
	at   time.Time
	open bool
	text string
}

func (m made) carries(key plan.Key) bool {
	switch m.kind {
	case plan.KindCommit:
		return key.InCommit(m.text)
	case plan.KindReview:
		return key.RunIn(m.text) // a run has one review, whichever proposals went into it
	default:
		return key.In(m.text)
	}
}

// ownPages bounds a look at our own items to the newest 1,000.
const ownPages = 10

// readMade reads what the type's budgets count, in the proposal's repository or on its item.
func (c *call) readMade(ctx context.Context) ([]made, error) {
	// On a re-run, this reaches back to what the first attempt made.
	since := c.Run.Began.Add(-day)
	switch kind := c.rule.Counted(); {
	case c.rule.Opens():
		return c.readOpened(ctx, since)
	case c.rule.CountsOpened():
		return c.readOthers(ctx, kind)
	case c.Target.Pending != "":
		return nil, nil
	case kind == plan.KindCommit:
		return c.readPushes(ctx)
	case kind == plan.KindReview:
		return c.readReviews(ctx)
	default:
		return c.readComments(ctx, kind, since)
	}
}

func (c *call) readOpened(ctx context.Context, since time.Time) ([]made, error) {
	var reaches []time.Time
	if c.Common.MaxOpen > 0 {
		reaches = append(reaches, time.Time{})
	}
	if c.Common.MaxPerDay > 0 || c.Run.Repeat {
		reaches = append(reaches, since)
	}
	var all []made
	for _, reach := range reaches {
		items, err := c.ownItems(ctx, c.Target.Repo, reach)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			if !ghaw.HasMarker(item.Body, "group") {
				all = append(all, made{id: itemID(item.Ref), kind: item.Kind, at: item.CreatedAt, open: !item.Closed, text: item.Body})
			}
		}
	}
	return all, nil
}

// ownItems lists the items that this workflow has opened since a time or, with the zero time, those that are still open.
// Discussions are read only for a type that starts them.
func (c *call) ownItems(ctx context.Context, repo plan.Repo, since time.Time) ([]view.Subject, error) {
	login, err := c.View.Login(ctx)
	if err != nil {
		return nil, err
	}
	paging := view.Paging{Since: since, Pages: ownPages}
	query := view.IssueQuery{Repo: repo, State: "open", Creator: login, Paging: paging}
	if !since.IsZero() {
		query.State, query.UpdatedSince = "all", since
	}
	issues, err := c.View.Issues(ctx, query)
	var discussions []view.Subject
	if err == nil && c.rule.Creates == plan.KindDiscussion {
		discussions, err = c.View.Discussions(ctx, view.DiscussionQuery{Repo: repo, OpenOnly: since.IsZero(), Paging: paging})
		// Such a token starts none either, and what it opens in their place is an issue.
		if plan.HasCode(err, plan.CodePermission) {
			c.Warn("The discussions of %s were not searched for this workflow's own, since the token can't read them.", repo)
			err = nil
		}
	}
	if err != nil {
		return nil, err
	}
	if paging.Filled(len(issues)) || paging.Filled(len(discussions)) {
		c.Warn("Only the newest 1,000 items of %s were searched for this workflow's own, so older ones were not seen.", repo)
	}
	return view.Ours(ctx, c.View, slices.Concat(issues, discussions), ghaw.OpenedFor(c.Run.Workflow, ""))
}

// readOthers reads the workflow's advisories or projects.
func (c *call) readOthers(ctx context.Context, kind plan.Kind) ([]made, error) {
	var found []view.Opened
	var err error
	if kind == plan.KindProject {
		found, err = c.View.OwnedProjects(ctx, c.countedIn())
	} else {
		found, err = c.View.Advisories(ctx, c.Target.Repo, view.Paging{})
	}
	if err != nil {
		return nil, err
	}
	// People add to these, so text may follow the markers.
	own, err := view.Ours(ctx, c.View, found, ghaw.MarkedFor(c.Run.Workflow))
	var all []made
	for _, opened := range own {
		all = append(all, made{id: opened.URL, kind: kind, at: opened.CreatedAt, open: opened.Open, text: opened.Text})
	}
	return all, err
}

// countedIn is the place that a budget is for: an item, a repository, or the owner of projects.
func (c *call) countedIn() string {
	for _, step := range c.Steps {
		if project, creates := step.Op.(op.CreateProject); creates {
			return project.Owner
		}
	}
	return c.Target.String()
}

func (c *call) readComments(ctx context.Context, kind plan.Kind, since time.Time) ([]made, error) {
	var comments []view.Comment
	var err error
	if c.Subject.Kind == plan.KindDiscussion {
		comments, err = c.View.Conversation(ctx, c.Subject)
	} else if kind == plan.KindComment {
		comments, err = c.View.CommentsSince(ctx, c.Target, since)
	}
	if err == nil && c.Subject.Kind == plan.KindPullRequest {
		var replies []view.Comment
		replies, err = c.readReplies(ctx, kind)
		comments = slices.Concat(comments, replies)
	}
	if err != nil {
		return nil, err
	}
	own, err := view.Ours(ctx, c.View, comments, ghaw.PostedFor(c.Run.Workflow))
	var all []made
	for _, comment := range own {
		all = append(all, made{id: comment.URL, kind: kind, at: comment.CreatedAt, text: comment.Body})
	}
	return all, err
}

// readReplies reads the review threads, where a comment lands too if one of them started the run. Its fingerprint tells it from a reply.
func (c *call) readReplies(ctx context.Context, kind plan.Kind) ([]view.Comment, error) {
	all, err := c.View.ReviewComments(ctx, c.Target)
	return slices.DeleteFunc(slices.Clone(all), func(comment view.Comment) bool {
		return plan.HasFingerprint(comment.Body) != (kind == plan.KindComment)
	}), err
}

func (c *call) readReviews(ctx context.Context) ([]made, error) {
	reviews, err := c.View.Reviews(ctx, c.Target)
	if err != nil {
		return nil, err
	}
	own, err := view.Ours(ctx, c.View, reviews, ghaw.PostedFor(c.Run.Workflow))
	var all []made
	for _, review := range own {
		all = append(all, made{id: review.URL, kind: plan.KindReview, at: review.SubmittedAt, text: review.Body})
	}
	return all, err
}

// readPushes gives an entry for each of our commits on the pull request's branch. Those of one push have one ID.
func (c *call) readPushes(ctx context.Context) ([]made, error) {
	for _, step := range c.Steps {
		push, pushes := step.Op.(op.PushCommits)
		if !pushes || push.Workflow == "" {
			continue
		}
		reader := c.View
		if step.Credential != plan.DefaultToken {
			reader, _ = c.ViewAs(step.Credential) // the check of steps has seen to it
		}
		commits, err := reader.BranchCommits(ctx, push.Repo, push.Branch)
		if err != nil {
			return nil, err
		}
		own, err := view.Ours(ctx, reader, commits, func(message string) bool { return plan.PushOf(message, push.Workflow) != "" })
		var all []made
		for _, commit := range own {
			id := plan.PushOf(commit.Message, push.Workflow)
			all = append(all, made{id: id, kind: plan.KindCommit, at: commit.At, text: commit.Message})
		}
		return all, err
	}
	return nil, nil
}
