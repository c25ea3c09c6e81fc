package comment

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type hideCommentOptions struct {
	AllowedReasons []string `json:"allowed-reasons" enum:"SPAM,ABUSE,OFF_TOPIC,OUTDATED,RESOLVED,DUPLICATE,LOW_QUALITY" help:"If set, the only reasons that a proposal may give."`
}

type hideCommentFields struct {
	CommentID output.Scalar `json:"comment_id" is:"required" alias:"commentId" min:"1" max:"256" help:"The comment's node ID. A comment on an issue, or on a pull request's conversation, may be named by its numeric ID."`
	Reason    string        `json:"reason" enum:"SPAM,ABUSE,OFF_TOPIC,OUTDATED,RESOLVED,DUPLICATE,LOW_QUALITY" default:"SPAM" help:"Why it is hidden."`
}

func init() {
	output.Register(output.Spec[hideCommentOptions, hideCommentFields]{
		Type: output.Type{
			Name: "hide_comment", Help: "Hide a comment on an issue, a pull request or a discussion.", Max: 5,
			Target: output.Target{Kinds: output.CommentTarget.Kinds}, Repos: true,
			Example: output.Example{Policy: `{allowed-reasons: [spam]}`, Proposal: `{"comment_id": "IC_kwDOABCD123456", "reason": "SPAM"}`},
		},
		Permissions: Permissions[hideCommentOptions],
		Locate: func(ctx context.Context, c output.Context, _ hideCommentOptions, f hideCommentFields) (plan.Ref, error) {
			comment, err := f.comment(ctx, c)
			if err != nil {
				return plan.Ref{}, err
			}
			return comment.Ref, nil
		},
		Plan: planHideComment,
	})
}

func (f hideCommentFields) comment(ctx context.Context, c output.Context) (comment *view.Comment, err error) {
	id := strings.TrimSpace(string(f.CommentID))
	if number, notNumeric := strconv.ParseInt(id, 10, 64); notNumeric == nil {
		comment, err = c.View.Comment(ctx, c.Target.Repo, number)
	} else {
		comment, err = c.View.CommentByNode(ctx, id)
	}
	if errors.Is(err, plan.ErrNotFound) {
		return nil, plan.Refuse("comment-not-found",
			"There is no comment with the ID %q, or the token can't see it. Name a review comment or a discussion comment by its node ID.",
			id)
	}
	return comment, err
}

func planHideComment(ctx context.Context, c output.Context, o hideCommentOptions, f hideCommentFields) (output.Steps, error) {
	if o.AllowedReasons != nil && !slices.Contains(o.AllowedReasons, f.Reason) {
		return nil, plan.Refuse("reason-not-allowed", "The reason is %s, and allowed-reasons is [%s].",
			f.Reason, strings.Join(o.AllowedReasons, ", "))
	}
	comment, err := f.comment(ctx, c)
	switch {
	case c.Offline(err, "which item the ID belongs to"):
		comment = &view.Comment{Ref: c.Target, URL: string(f.CommentID)}
	case err != nil:
		return nil, err
	case !comment.Is(c.Target):
		// The ID that was located had not been cleaned yet, so this one could be another.
		return nil, plan.Refuse("target-not-allowed", "The comment is on %s, and the proposal is for %s.", comment.Ref, c.Target)
	}
	var steps output.Steps
	steps.Do(op.HideComment{Comment: *comment, Reason: f.Reason}).Shared = "hide " + comment.URL
	return steps, nil
}
