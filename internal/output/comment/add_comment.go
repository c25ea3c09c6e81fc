// Package comment holds the output types that post, edit and hide comments.
package comment

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type addCommentOptions struct {
	output.ClosingKeywordsKey
	MaxLinks         int      `json:"max-links" default:"50" min:"0" help:"The most URLs in one comment, those that start with www. or // included."`
	ReplaceOlder     bool     `json:"replace-older-comments" help:"Edit this workflow's last comment on the item, in place of adding one."`
	HideOlder        hideKey  `json:"hide-older-comments" help:"After posting, hide this workflow's earlier comments on the item."`
	HideOlderMatch   []string `json:"hide-older-comments-match" is:"compiled" help:"IDs of other workflows whose comments are hidden too."`
	AllowedReasons   []string `json:"allowed-reasons" enum:"SPAM,ABUSE,OFF_TOPIC,OUTDATED,RESOLVED,DUPLICATE,LOW_QUALITY" help:"If set, older comments are hidden only if it holds OUTDATED."`
	AllowsCommentIDs []int64  `json:"allows-comment-ids" help:"The comments that a proposal may overwrite by comment_id."`
}

type hideKey struct {
	Enabled bool     `json:"enabled" is:"shorthand" default:"true" help:"Whether to hide."`
	Match   []string `json:"match" help:"IDs of other workflows whose comments are hidden too."`
}

type addCommentFields struct {
	Body      output.Markdown `json:"body" is:"required" min:"1" help:"The comment, in Markdown."`
	CommentID int64           `json:"comment_id" alias:"commentId" min:"1" help:"A comment to overwrite, if the policy lists it."`
	ReplyToID string          `json:"reply_to_id" max:"256" help:"The node ID of the discussion comment to answer."`
	Target    string          `json:"target" enum:"status" help:"Overwrite the run's status comment."`
}

func init() {
	output.Register(output.Spec[addCommentOptions, addCommentFields]{
		Type: output.Type{
			Name: "add_comment", Help: "Comment on an issue, a pull request or a discussion.", Max: 1,
			Target: output.CommentTarget, Repos: true, Footer: true, Creates: plan.KindComment, Reviewable: true,
			Example: output.Example{Policy: `{hide-older-comments: true}`, Proposal: `{"body": "This looks like a bug in the parser."}`},
		},
		Configure: func(o *addCommentOptions, _ *output.Common) error {
			o.HideOlder.Match, o.HideOlderMatch = append(o.HideOlder.Match, o.HideOlderMatch...), nil
			if o.ReplaceOlder && o.HideOlder.Enabled {
				return errors.New("replace-older-comments and hide-older-comments exclude each other: keep one")
			}
			return nil
		},
		Permissions: Permissions[addCommentOptions],
		Locate:      locateComment,
		Reads: func(c output.Context, _ addCommentOptions, _ addCommentFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target, view.GitHub.FirstComments)}
		},
		Plan:  planAddComment,
		Admit: admitComment,
		Merge: func(_ addCommentOptions, own, _ []*output.Draft) { replaceOlderComments(own) },
		Outputs: func(_ addCommentOptions, _ *plan.Run, items []plan.Item) map[string]string {
			receipt := output.FirstReceipt(items)
			if receipt == nil {
				return nil
			}
			id := strconv.FormatInt(receipt.ID, 10)
			if receipt.Kind == plan.KindDiscussionComment {
				id = receipt.NodeID
			}
			return map[string]string{"comment_id": id, "comment_url": receipt.URL}
		},
	})
}

// Permissions asks for discussions only where the policy does, as gh-aw's compiler does.
func Permissions[O any](_ O, common output.Common) output.Permissions {
	permissions := output.OnKinds(common.Kinds(output.CommentTarget))
	if !output.IsTrue(common.Discussions) {
		delete(permissions, "discussions")
	}
	return permissions
}

func locateComment(ctx context.Context, c output.Context, o addCommentOptions, f addCommentFields) (plan.Ref, error) {
	if f.CommentID == 0 {
		return plan.Ref{}, nil
	}
	if !slices.Contains(o.AllowsCommentIDs, f.CommentID) {
		return plan.Ref{}, plan.Refuse("comment-not-allowed",
			"Comment %d may not be overwritten. List it under allows-comment-ids, or leave comment_id out.", f.CommentID)
	}
	comment, err := c.View.Comment(ctx, c.Target.Repo, f.CommentID)
	if err != nil {
		return plan.Ref{}, err
	}
	return comment.Ref, nil
}

func planAddComment(ctx context.Context, c output.Context, o addCommentOptions, f addCommentFields) (output.Steps, error) {
	if links := sanitize.CountLinks(f.Body.String()); links > o.MaxLinks {
		return nil, plan.Refuse("too-many-links", "The comment has %d links, and max-links is %d. Use fewer, or raise max-links.",
			links, o.MaxLinks)
	}
	if err := c.CheckUnlocked(); err != nil {
		return nil, err
	}
	operation := c.Comment(o.Normalize(c, f.Body), output.Layout{Markers: []string{plan.Fingerprint(f.Body.String())}})
	var err error
	if operation.Replaces, err = namedComment(ctx, c, f); err != nil {
		return nil, err
	}
	if operation.Thread, err = discussionThread(ctx, c, f.ReplyToID); err != nil {
		return nil, err
	}
	if trigger := c.Run.Trigger; operation.Replaces == nil && !o.ReplaceOlder && c.Common.Target == output.Triggering &&
		trigger.Is(c.Target) {
		operation.InReplyTo = trigger.ReviewCommentID
	}
	hides := o.HideOlder.Enabled && !c.Messages.AppendOnlyComments &&
		(o.AllowedReasons == nil || slices.Contains(o.AllowedReasons, "OUTDATED"))
	switch {
	case operation.Replaces == nil && !o.ReplaceOlder:
	case c.Run.Detection.Warns():
		c.Warn("It is posted as a new comment, and replaces none, since threat detection gave a warning.")
		operation.Replaces = nil
	case operation.Replaces == nil:
		c.Intend("replace-older-comments")
		if operation.Older, err = ownComments(ctx, c, operation.Thread, nil); err != nil {
			return nil, err
		}
	}
	var steps output.Steps
	steps.Create(c.Self, operation)
	if hides && operation.Replaces == nil {
		err = hideOlderComments(ctx, c, &steps, operation.Thread, o.HideOlder.Match)
	}
	return steps, err
}

// overwritten is the node ID of the comment that a planned proposal replaces, or empty.
func overwritten(c *output.Draft) string {
	if o, _ := c.Steps[0].Op.(op.PostComment); o.Replaces != nil {
		return o.Replaces.NodeID
	}
	return ""
}

// admitComment refuses a second text for one comment: it would wipe out the first, and a re-run would write both again.
func admitComment(c *output.Draft, _ addCommentOptions, earlier []*output.Draft) error {
	id := overwritten(c)
	if at := slices.IndexFunc(earlier, func(other *output.Draft) bool { return id != "" && overwritten(other) == id }); at >= 0 {
		return plan.Refuse("comment-written-twice", "Proposal %d already overwrites that comment. Put all of the text in one proposal.",
			earlier[at].Index)
	}
	return nil
}

// namedComment is the comment that the proposal asks to overwrite, or nil.
func namedComment(ctx context.Context, c output.Context, f addCommentFields) (*view.Comment, error) {
	id := f.CommentID
	if id == 0 && f.Target == "status" {
		id, _ = strconv.ParseInt(c.Run.StatusID, 10, 64) // without a status comment, a new one is posted
	}
	if id == 0 || c.Subject.Kind == plan.KindDiscussion {
		return nil, nil
	}
	comment, err := c.View.Comment(ctx, c.Target.Repo, id)
	switch {
	case c.Offline(err, "which comment is overwritten"), errors.Is(err, plan.ErrNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	case !comment.Is(c.Target):
		return nil, plan.Refuse("target-not-allowed", "The status comment is on %s, and the proposal is for %s.", comment.Ref, c.Target)
	}
	return comment, nil
}

// discussionThread is the top-level comment to answer. Discussions have only one level of replies.
func discussionThread(ctx context.Context, c output.Context, replyTo string) (string, error) {
	if c.Subject.Kind != plan.KindDiscussion {
		if replyTo != "" {
			c.Warn("reply_to_id was left out: it is for discussions only.")
		}
		return "", nil
	}
	if c.Run.Trigger.Is(c.Target) {
		replyTo = cmp.Or(replyTo, c.Run.Trigger.CommentNodeID)
	}
	if replyTo == "" {
		return "", nil
	}
	comment, err := c.View.CommentByNode(ctx, replyTo)
	switch {
	case c.Offline(err, "that the comment to answer is on this discussion"):
		return replyTo, nil
	case err != nil:
		return "", err
	case !comment.Is(c.Target):
		return "", plan.Refuse("target-not-allowed", "reply_to_id names a comment on %s, and the proposal is for %s.",
			comment.Ref, c.Target)
	}
	return comment.Thread, nil
}
