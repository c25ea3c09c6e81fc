// Package discussion holds the output types that open, edit and close discussions.
package discussion

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/comment"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type closeDiscussionOptions struct {
	comment.ClosingKey
	RequiredCategory string `json:"required-category" help:"The category that the discussion must be in, by name, slug or ID."`
}

type closeDiscussionFields struct {
	comment.ClosingField
	Reason string `json:"reason" enum:"RESOLVED,DUPLICATE,OUTDATED,ANSWERED" default:"RESOLVED" help:"Why it is closed. ANSWERED counts as RESOLVED."`
}

func init() {
	output.Register(output.Spec[closeDiscussionOptions, closeDiscussionFields]{
		Type: output.Type{
			Name: "close_discussion", Help: "Close a discussion, with a comment.", Max: 1, Target: output.DiscussionTarget, Repos: true,
			Footer: true,
			Example: output.Example{
				Policy: `{required-category: Ideas}`, Proposal: `{"body": "This shipped in 2.1.", "reason": "RESOLVED"}`,
			},
		},
		Reads: func(c output.Context, o closeDiscussionOptions, _ closeDiscussionFields) []output.Read {
			if o.RequiredCategory == "" {
				return nil
			}
			return []output.Read{output.ReadOf(c.Target.Repo, view.GitHub.Forum)}
		},
		Plan: planCloseDiscussion,
	})
}

func planCloseDiscussion(ctx context.Context, c output.Context, o closeDiscussionOptions, f closeDiscussionFields) (output.Steps, error) {
	if err := requireCategory(ctx, c, o.RequiredCategory); err != nil {
		return nil, err
	}
	var steps output.Steps
	if o.PostsComment(c, f.Body, op.Intent{}) {
		steps.Do(c.Comment(f.Body, output.Layout{}))
	}
	if f.Reason == "ANSWERED" {
		f.Reason = "RESOLVED" // GitHub has no such reason
	}
	steps.Do(op.CloseDiscussion{Of: c.Target, Reason: f.Reason})
	return steps, nil
}

func requireCategory(ctx context.Context, c output.Context, required string) error {
	if required == "" {
		return nil
	}
	forum, err := c.View.Forum(ctx, c.Target.Repo)
	if c.Offline(err, "that the discussion is in required-category") {
		return nil
	} else if err != nil {
		return err
	}
	if category, exists := findCategory(forum, required); !exists || category.Name != c.Subject.Category {
		return plan.Skip("required-category", "%s is in the category %s, and required-category asks for %s.",
			c.Target, c.Subject.Category, required)
	}
	return nil
}
