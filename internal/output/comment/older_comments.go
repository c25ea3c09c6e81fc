package comment

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// maxHidden is how many of the latest earlier comments are looked at for hiding: one request's worth.
const maxHidden = 100

// ownComments lists what our login posted on the target for this workflow, or for those with the other IDs.
// The status comment and memories are not among them, and the agent, always and on-failure each see only their own.
func ownComments(ctx context.Context, c output.Context, thread string, otherIDs []string) ([]view.Comment, error) {
	if c.Target.Pending != "" {
		return nil, nil
	}
	var comments []view.Comment
	var err error
	switch {
	case thread != "":
		comments, err = c.View.DiscussionReplies(ctx, thread)
	case c.Subject.Kind == plan.KindDiscussion:
		comments, err = c.View.DiscussionComments(ctx, c.Target)
	default:
		comments, err = c.View.Comments(ctx, c.Target)
	}
	if c.Offline(err, "which earlier comments this workflow posted") {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	posted := ghaw.PostedFor(c.Run.Workflow, otherIDs...)
	return view.Ours(ctx, c.View, comments, func(text string) bool {
		return posted(text) && c.From().Posted(text) &&
			!strings.Contains(text, ghaw.Marker("comment-type", "reaction")) && !holdsMemory(text, memoryOpening)
	})
}

func hideOlderComments(ctx context.Context, c output.Context, steps *output.Steps, thread string, otherIDs []string) error {
	c.Intend(append([]string{"hide-older-comments"}, otherIDs...)...)
	older, err := ownComments(ctx, c, thread, otherIDs)
	// A re-run must not hide what later runs have posted since.
	notOlder := func(comment view.Comment) bool {
		return c.Key.RunIn(comment.Body) || c.Run.Repeat && comment.CreatedAt.After(c.Run.Began)
	}
	if at := slices.IndexFunc(older, notOlder); at >= 0 {
		older = older[:at]
	}
	if err != nil || len(older) == 0 {
		return err
	}
	older = older[max(len(older)-maxHidden, 0):]
	ids := make([]string, len(older))
	for i, comment := range older {
		ids[i] = comment.NodeID
	}
	hidden, err := c.View.Hidden(ctx, ids)
	for _, comment := range older {
		if !hidden[comment.NodeID] {
			steps.Tidy(op.HideComment{Comment: comment, Reason: "OUTDATED"}).Shared = "hide " + comment.NodeID
		}
	}
	return err
}

// replaceOlderComments gives the N new comments on an item the places of the last N earlier ones.
func replaceOlderComments(drafts []*output.Draft) {
	taken := map[string]bool{}
	for _, c := range drafts {
		taken[overwritten(c)] = true
	}
	for _, c := range slices.Backward(drafts) {
		o, ok := c.Steps[0].Op.(op.PostComment)
		if !ok || slices.ContainsFunc(o.Older, func(comment view.Comment) bool { return o.Body.Key.In(comment.Body) }) {
			continue
		}
		for _, comment := range slices.Backward(o.Older) {
			if !taken[comment.NodeID] && !c.Key.RunIn(comment.Body) {
				taken[comment.NodeID], o.Replaces = true, &comment
				c.Steps[0].Op = o
				break
			}
		}
	}
}
