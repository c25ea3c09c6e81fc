package review

import (
	"context"
	"errors"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type reviewReplyFields struct {
	Body      output.Markdown `json:"body" is:"required" min:"1" help:"The reply, in Markdown."`
	CommentID int64           `json:"comment_id" is:"required" alias:"commentId" min:"1" help:"The numeric ID of any comment in the thread."`
}

func init() {
	output.Register(output.Spec[output.None, reviewReplyFields]{
		Type: output.Type{
			Name: "reply_to_pull_request_review_comment", Help: "Reply in a thread on a pull request's diff.", Max: 10,
			Target: output.PullTarget, Repos: true, Footer: true, Reviewable: true,
			Posts:   plan.KindReviewComment,
			Example: output.Example{Policy: `{max: 10}`, Proposal: `{"comment_id": 1234, "body": "The caller checks this already."}`},
		},
		Locate: func(ctx context.Context, c output.Context, _ output.None, f reviewReplyFields) (plan.Ref, error) {
			thread, err := c.View.ThreadOf(ctx, c.Target.Repo, f.CommentID)
			if errors.Is(err, plan.ErrNotFound) {
				return plan.Ref{}, plan.Refuse(plan.CodeNotFound,
					"%s has no review comment %d. Give the ID of a comment on a diff, or use add_comment.", c.Target.Repo, f.CommentID)
			} else if err != nil {
				return plan.Ref{}, err
			}
			return thread.Ref, nil
		},
		Plan: planReviewReply,
	})
}

func planReviewReply(ctx context.Context, c output.Context, _ output.None, f reviewReplyFields) (output.Steps, error) {
	if err := c.CheckUnlocked(); err != nil {
		return nil, err
	}
	o := op.PostComment{On: c.Target, InReplyTo: f.CommentID}
	thread, err := c.View.ThreadOf(ctx, c.Target.Repo, f.CommentID)
	if err == nil {
		o.InReplyTo = thread.CommentID
	} else if !c.Offline(err, "which thread the comment is in") {
		return nil, err
	}
	o.Body = c.Body(f.Body, output.Layout{})
	return output.Do(o), nil
}
