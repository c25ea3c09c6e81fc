package write

import (
	"context"
	"net/http"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.PostComment]{Permission: "issues: write", Additive: true, Find: findComment, Write: writeComment})
	register(Executor[op.HideComment]{
		Permission: "issues: write", Additive: true,
		Find: func(ctx context.Context, j *Job, o op.HideComment) (*plan.Receipt, error) {
			hidden, err := j.GitHub.Hidden(ctx, []string{o.Comment.NodeID})
			if !hidden[o.Comment.NodeID] {
				return nil, err
			}
			return new(o.Comment.Receipt()), nil
		},
		Write: func(ctx context.Context, j *Job, o op.HideComment) (plan.Receipt, error) {
			const mutation = `mutation Hide($id: ID!, $reason: ReportedContentClassifiers!) {
				minimizeComment(input: {subjectId: $id, classifier: $reason}) { minimizedComment { isMinimized } } }`
			j.changing("hidden", "", o.Reason)
			return o.Comment.Receipt(), j.GitHub.GraphQL(ctx, mutation, github.Variables{"id": o.Comment.NodeID, "reason": o.Reason}, nil)
		},
	})
}

func findComment(ctx context.Context, j *Job, o op.PostComment) (*plan.Receipt, error) {
	if j.isNew(o.On) {
		return nil, nil
	}
	comments, err := j.commentsBeside(ctx, o)
	if err != nil {
		return nil, err
	}
	own, err := view.Ours(ctx, j.GitHub, comments, o.Body.Key.In)
	if err != nil {
		return nil, err
	}
	if len(own) > 0 && (o.Replaces == nil || own[0].NodeID != o.Replaces.NodeID) {
		return new(created(own[0].Receipt())), nil
	}
	for _, comment := range comments {
		if o.Replaces == nil || comment.NodeID != o.Replaces.NodeID {
			continue
		}
		// An overwritten comment keeps its author, so here the key alone must do.
		same := sanitize.HasHiddenLine(comment.Body, plan.Fingerprint(o.Body.Text)) && len(o.Body.Cites)+len(j.Step.Watches) == 0 &&
			strings.HasPrefix(comment.Body, plan.Paragraphs(o.Body.Header, o.Body.Text))
		if same || o.Body.Key.In(comment.Body) {
			return new(comment.Receipt()), nil
		}
	}
	return nil, nil
}

func writeComment(ctx context.Context, j *Job, o op.PostComment) (plan.Receipt, error) {
	on := j.Resolve(o.On)
	text := j.render(o.Body, on.Repo)
	switch {
	case o.Replaces != nil:
		if err := j.commentLeftAlone(ctx, o.Replaces, o.Body.Key); err != nil {
			return plan.Receipt{}, err
		}
		receipt := o.Replaces.Receipt()
		receipt.Body = text
		j.changing("body", o.Replaces.Body, text)
		return receipt, j.editBody(ctx, receipt, text)
	case o.OnDiscussion:
		return writeDiscussionComment(ctx, j, on, o.Thread, text)
	case o.InReplyTo != 0:
		var reply gogithub.PullRequestComment
		path := github.PullPath(on) + github.Path("/comments/%d/replies", o.InReplyTo)
		err := j.GitHub.Do(ctx, http.MethodPost, path, gogithub.PullRequestComment{Body: &text}, &reply)
		return created(new(read.ReviewComment(&reply, on)).Receipt()), err
	}
	comment, _, err := j.GitHub.REST.Issues.CreateComment(ctx, on.Repo.Owner(), on.Repo.Name(), on.Number,
		&gogithub.IssueComment{Body: &text})
	return created(new(read.IssueComment(comment, on)).Receipt()), err
}

func writeDiscussionComment(ctx context.Context, j *Job, on plan.Ref, thread, text string) (plan.Receipt, error) {
	const mutation = `mutation AddDiscussionComment($id: ID!, $body: String!, $thread: ID) {
		addDiscussionComment(input: {discussionId: $id, body: $body, replyToId: $thread}) { comment { ` + read.CommentFields + ` } } }`
	discussion, err := j.GitHub.Discussion(ctx, on)
	if err != nil {
		return plan.Receipt{}, err
	}
	variables := github.Variables{"id": discussion.NodeID, "body": text}
	if thread != "" {
		variables["thread"] = thread
	}
	var data struct {
		AddDiscussionComment struct{ Comment read.NodeComment }
	}
	err = j.GitHub.GraphQL(ctx, mutation, variables, &data)
	return created(new(data.AddDiscussionComment.Comment.Comment(on)).Receipt()), err
}
