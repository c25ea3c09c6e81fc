package write

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Post is something that an attempt of this run has posted.
type Post struct {
	plan.Receipt
	// Closed marks an item that is out of the way already. InUse marks one that people have taken up.
	Closed, InUse bool
}

// PostKey is the key of an operation that GitHub would carry out twice if it were asked twice.
func PostKey(o plan.Op) (key plan.Key, posts bool) {
	switch o := o.(type) {
	case op.PostComment:
		return o.Body.Key, o.Replaces == nil
	case op.ClosingComment:
		return PostKey(o.PostComment)
	case op.CreateIssue:
		return o.Body.Key, true
	case op.HandOver:
		return o.Body.Key, true
	case op.CreateDiscussion:
		return o.Body.Key, true
	}
	return plan.Key{}, false
}

// postsOfRun lists what this run has posted of an operation's kind, and in its place, oldest first. It reads what the find reads.
func (j *Job) postsOfRun(ctx context.Context, o plan.Op) ([]Post, error) {
	var items []view.Subject
	var err error
	kind := plan.KindIssue
	switch o := o.(type) {
	case op.PostComment:
		return j.commentsOfRun(ctx, o)
	case op.ClosingComment:
		return j.commentsOfRun(ctx, o.PostComment)
	case op.HandOver:
		return j.postsOfRun(ctx, o.CreateIssue)
	case op.CreateIssue:
		items, err = j.ownIssues(ctx, o.Repo, o.Body.Key)
	case op.OpenPull:
		kind = plan.KindPullRequest
		items, err = j.ownIssues(ctx, o.Repo, o.Body.Key)
	case op.CreateDiscussion:
		kind = plan.KindDiscussion
		items, err = j.recentDiscussions(ctx, o.Repo, o.Body.Key)
	}
	if err != nil {
		return nil, err
	}
	items, err = view.Ours(ctx, j.GitHub, items, j.Run.Key().RunIn)
	var posts []Post
	for _, item := range slices.Backward(items) {
		inUse := strings.EqualFold(item.StateReason, "reopened") || item.Comments > 0 && item.CreatedAt.Before(j.Run.Now.Add(-time.Minute))
		if item.Kind == kind {
			posts = append(posts, Post{Receipt: created(item.Receipt()), Closed: item.Closed, InUse: inUse})
		}
	}
	return posts, err
}

func (j *Job) commentsOfRun(ctx context.Context, o op.PostComment) ([]Post, error) {
	if j.isNew(o.On) {
		return nil, nil
	}
	comments, err := j.commentsBeside(ctx, o)
	if err != nil {
		return nil, err
	}
	comments, err = view.Ours(ctx, j.GitHub, comments, j.Run.Key().RunIn)
	var posts []Post
	for _, comment := range comments {
		posts = append(posts, Post{Receipt: created(comment.Receipt())})
	}
	return posts, err
}

// Copies lists the copies of what the step posts, oldest first. There should be one.
func (j *Job) Copies(ctx context.Context) ([]Post, error) {
	key, _ := PostKey(j.Step.Op)
	posts, err := j.postsOfRun(ctx, j.Step.Op)
	return slices.DeleteFunc(posts, func(post Post) bool { return !key.In(post.Body) }), err
}

// EarlierWording warns of what the run has posted in the step's place from proposals that this attempt doesn't have.
// It happens when the agent runs again and words things anew, which gives them other keys.
func (j *Job) EarlierWording(ctx context.Context) []string {
	if !j.Run.Repeat {
		return nil
	}
	posts, _ := j.postsOfRun(ctx, j.Step.Op) // the write doesn't depend on it
	var links []string
	for _, post := range posts {
		if !j.planned(post.Body) {
			links = append(links, post.URL)
		}
	}
	if links == nil {
		return nil
	}
	const mostLinks = 5
	return []string{"An earlier attempt of this run posted " + strings.Join(links[:min(len(links), mostLinks)], ", ") +
		", with other text. If the agent ran again, this may repeat it."}
}

// planned reports whether a text carries the key of one of the plan's steps.
func (s *State) planned(text string) bool {
	if s.markers == nil {
		s.markers = map[string]bool{}
		for _, step := range s.Plan.Steps {
			for _, field := range step.Op.Describe().Fields {
				if field.Body != nil {
					s.markers[field.Body.Key.Marker()] = true
				}
			}
		}
	}
	return slices.ContainsFunc(slices.Collect(sanitize.HiddenLines(text)), func(line string) bool { return s.markers[line] })
}

// Withdraw deletes a second copy of a comment, or closes that of an item. Doing it again is harmless.
func (j *Job) Withdraw(ctx context.Context, twin Post) error {
	const deleteComment = `mutation DeleteTwin($id: ID!) { deleteDiscussionComment(input: {id: $id}) { clientMutationId } }`
	var err error
	switch twin.Kind {
	case plan.KindComment:
		err = j.GitHub.Do(ctx, http.MethodDelete, github.Path("repos/%s/issues/comments/%d", twin.Repo, twin.ID), nil, nil)
	case plan.KindReviewComment:
		err = j.GitHub.Do(ctx, http.MethodDelete, github.Path("repos/%s/pulls/comments/%d", twin.Repo, twin.ID), nil, nil)
	case plan.KindDiscussionComment:
		err = j.GitHub.GraphQL(ctx, deleteComment, github.Variables{"id": twin.NodeID}, nil)
	case plan.KindDiscussion:
		err = j.GitHub.GraphQL(ctx, closeDiscussionMutation, github.Variables{"id": twin.NodeID, "reason": "DUPLICATE"}, nil)
	default:
		_, err = j.patch(ctx, twin.Ref, map[string]any{"state": "closed", "state_reason": "not_planned"})
	}
	if errors.Is(err, plan.ErrNotFound) {
		return nil // the job that made the other copy was quicker
	}
	return err
}
