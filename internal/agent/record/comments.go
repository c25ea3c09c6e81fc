package record

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

type commentBody struct{ Body string }

func (c *call) comment(it *item, body, replyTo string) *proposal {
	if it.kind != "" {
		c.recorder.memory.Lock()
		c.recorder.commented[it.key()] = subject{kind: it.kind, nodeID: it.nodeID}
		c.recorder.memory.Unlock()
	}
	return c.create(addComment, fields{Repo: it.Repo, Item: it.Number, Body: new(c.cite(body)), ReplyToID: replyTo})
}

func (c *call) postComment(ctx context.Context, in commentBody) (object, error) {
	it, err := c.target(ctx)
	if err != nil {
		return nil, err
	}
	return c.restComment(c.comment(it, in.Body, "")), nil
}

func (c *call) addComment(_ context.Context, in struct{ SubjectID, Body string }) (object, error) {
	it, err := c.itemOf(in.SubjectID)
	if err != nil {
		return nil, err
	}
	closing := c.recorder.isClosing(it.place) && !it.closed && c.allows(kindNames[it.kind].close) && !c.hasRoom(addComment)
	p := c.comment(it, in.Body, "")
	// "gh issue close --comment" comments first. Where the policy has no room for that, the text waits to be the closing's own.
	p.held = p.held || closing && p.id == ""
	return object{"commentEdge": object{"node": c.commentNode(p)}, "subject": c.itemNode(it)}, nil
}

// hasRoom reports whether the policy takes one more proposal of the type.
func (l *ledger) hasRoom(name string) bool {
	rule := l.rules.Rule(name)
	return rule != nil && (rule.Max == policy.Unlimited || len(l.all(func(p *proposal) bool { return p.Type == name })) < rule.Max)
}

func (c *call) addDiscussionComment(_ context.Context, in struct{ DiscussionID, Body, ReplyToID string }) (object, error) {
	it, err := c.itemOf(in.DiscussionID)
	if err != nil {
		return nil, err
	}
	if standInOf(in.ReplyToID) != 0 {
		return nil, errReplyToProposed
	}
	comment := c.commentNode(c.comment(it, in.Body, in.ReplyToID))
	comment["discussion"] = c.itemNode(it)
	return object{"comment": comment}, nil
}

var errReplyToProposed = refuse("That comment is only proposed, so it can't be answered yet. Edit it instead.")

// reword changes the text of a proposed comment or review.
func (c *call) reword(p *proposal, body string) *proposal {
	p.Body, p.changed, p.lenient = new(c.cite(body)), true, true
	return p
}

// overwrite proposes new text for a comment that GitHub has.
func (c *call) overwrite(at place, id number, author, body string) (*proposal, error) {
	var options struct {
		Replaces bool     `json:"replace-older-comments"`
		Listed   []number `json:"allows-comment-ids"`
	}
	c.readOptions(addComment, &options)
	named := json.RawMessage(id.String())
	switch {
	case slices.Contains(options.Listed, id):
		earlier := c.last(func(p *proposal) bool { return p.Type == addComment && slices.Equal(p.CommentID, named) })
		if earlier == nil {
			earlier = c.add(addComment, fields{Repo: at.Repo, Item: at.Number, CommentID: named})
		}
		return c.reword(earlier, body), nil
	case c.recorder.writer.is(author) && options.Replaces:
		// The writer puts this workflow's new comment in the place of its last one.
		if earlier := c.last(on(at, addComment)); earlier != nil {
			return c.reword(earlier, body), nil
		}
		return c.comment(&item{place: at}, body, ""), nil
	}
	return nil, refuse("Comment %d is not from this run, and the policy doesn't let you edit it. Post a new comment instead.", id)
}

// readOptions decodes the policy's keys for a type. It leaves options as they are if the policy lacks the type.
func (l *ledger) readOptions(name string, options any) {
	if rule := l.rules.Rule(name); rule != nil {
		_ = json.Unmarshal(rule.Values, options) // the loader encoded it
	}
}

func (c *call) patchComment(ctx context.Context, in commentBody) (object, error) {
	if p := c.standIn(c.id); p != nil && p.Type == addComment {
		return c.restComment(c.reword(p, in.Body)), nil
	}
	var comment struct {
		IssueURL string `json:"issue_url"`
		User     struct{ Login string }
	}
	if err := c.github.LookUp(ctx, fmt.Sprintf("/repos/%s/issues/comments/%d", c.repo, c.id), &comment); err != nil {
		return nil, err
	}
	at := place{Repo: c.repo, Number: parseNumber(path.Base(comment.IssueURL))}
	p, err := c.overwrite(at, c.id, comment.User.Login, in.Body)
	if err != nil {
		return nil, err
	}
	return c.restComment(p), nil
}

// nodeInput names a comment, a review or an item, by the member that its mutation has for that.
type nodeInput struct{ ID, IssueID, CommentID, PullRequestReviewID, PullRequestReviewCommentID string }

func (in nodeInput) id() string {
	return cmp.Or(in.ID, in.IssueID, in.CommentID, in.PullRequestReviewID, in.PullRequestReviewCommentID)
}

func (c *call) updateComment(_ context.Context, in struct {
	nodeInput
	Body string
},
) (object, error) {
	n, err := c.node(in.id(), "IssueComment", "DiscussionComment", "PullRequestReview", "PullRequestReviewComment")
	if err != nil {
		return nil, err
	}
	p := n.proposal
	switch {
	case p != nil && createdKinds[p.Type] != "":
		return nil, errNotFound
	case p != nil:
		c.reword(p, in.Body)
	case n.Type == "IssueComment":
		at, id := parsePage(n.URL)
		if p, err = c.overwrite(at, id, n.Author.Login, in.Body); err != nil {
			return nil, err
		}
	default:
		return nil, errEditsEarlier
	}
	node := c.commentNode(p)
	return object{"issueComment": node, "comment": node, "pullRequestReview": node, "pullRequestReviewComment": node}, nil
}

var (
	errEditsEarlier   = noType("editing a review or a comment of this kind that is on GitHub already")
	errDeletesEarlier = noType("deleting something that is on GitHub already")
)

func (c *call) deleteComment(context.Context, none) (object, error) {
	p := c.standIn(c.id)
	switch {
	case p != nil && createdKinds[p.Type] == "":
		c.withdraw(p)
		return object{}, nil
	case c.id > firstComment:
		return nil, errNotFound
	}
	return nil, errDeletesEarlier
}

func (c *call) deleteNode(_ context.Context, in nodeInput) (object, error) {
	n := c.nodes[in.id()]
	if n == nil || n.proposal == nil {
		return nil, errDeletesEarlier
	}
	if n.proposal.Type == submitReview {
		c.withdrawReview(n.proposal)
	} else {
		c.withdraw(n.proposal)
	}
	return object{}, nil
}

func (c *call) minimizeComment(_ context.Context, in struct{ SubjectID, Classifier string }) (object, error) {
	n, err := c.node(in.SubjectID, "IssueComment", "DiscussionComment", "PullRequestReviewComment")
	if err != nil {
		return nil, err
	}
	if n.proposal != nil {
		return nil, refuse("That comment is only proposed, so it can't be hidden. Delete it instead.")
	}
	id, _ := json.Marshal(in.SubjectID) // a string always encodes
	at, _ := parsePage(n.URL)
	c.add("hide_comment", fields{Repo: at.Repo, CommentID: id, Reason: in.Classifier})
	return object{"minimizedComment": object{"isMinimized": true, "minimizedReason": in.Classifier}}, nil
}

// commentURL is the page of a proposed comment or review.
func (l *ledger) commentURL(p *proposal) string {
	kind, anchor := l.kindOf(p.target()), "#issuecomment-"
	switch {
	case p.Type == submitReview:
		kind, anchor = plan.KindPullRequest, "#pullrequestreview-"
	case p.Type != addComment:
		kind, anchor = plan.KindPullRequest, "#discussion_r"
	case kind == plan.KindDiscussion:
		anchor = "#discussioncomment-"
	}
	return l.pageURL(p.target(), kind) + anchor + p.commentID().String()
}

// commentID is the stand-in, or the ID of the comment that is overwritten.
func (p *proposal) commentID() number { return cmp.Or(p.standIn(), parseNumber(string(p.CommentID))) }

// kindOf takes an item that it doesn't know for an issue. GitHub redirects that address to the right page.
func (l *ledger) kindOf(at place) plan.Kind {
	if p := l.standIn(at.Number); p != nil {
		return cmp.Or(createdKinds[p.Type], plan.KindIssue)
	}
	if trigger := l.run.Trigger; at.is(place{Repo: trigger.Repo, Number: number(trigger.Number)}) {
		return cmp.Or(trigger.Kind, l.subjectAt(at).kind, plan.KindIssue)
	}
	return cmp.Or(l.subjectAt(at).kind, plan.KindIssue)
}

// subject is what the reply about a comment needs to know of its item.
type subject struct {
	kind   plan.Kind
	nodeID string
}

// subjectAt is empty unless this recorder has taken a comment for the item.
func (l *ledger) subjectAt(at place) subject {
	l.recorder.memory.Lock()
	defer l.recorder.memory.Unlock()
	return l.recorder.commented[at.key()]
}
