package record

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
)

// finding is a comment on lines of a pull request, in REST's terms.
type finding struct {
	Path, Body, Side string
	Line, Position   int
	StartLine        int    `json:"start_line"`
	StartSide        string `json:"start_side"`
	SubjectType      string `json:"subject_type"`
	InReplyTo        int64  `json:"in_reply_to"`
	// The writer reviews the commit that the agent's run was for.
	CommitID string `json:"commit_id"`
}

// thread is the same in GraphQL's terms.
type thread struct {
	Path, Body, Side, StartSide, SubjectType string
	Line, StartLine, Position                int
}

func (t thread) finding() finding {
	return finding{Path: t.Path, Body: t.Body, Side: t.Side, Line: t.Line, StartLine: t.StartLine, Position: t.Position}
}

func (c *call) addFinding(at place, f finding) (*proposal, error) {
	if f.Line == 0 && f.Position != 0 {
		return nil, refuse("The comment on %.200q gives a position in the diff. Give line, the line's number in the file, instead.", f.Path)
	}
	if f.StartLine == f.Line {
		f.StartLine = 0
	}
	return c.create(inlineComment, fields{
		Repo: at.Repo, Item: at.Number, Path: f.Path, Line: f.Line, StartLine: f.StartLine, Side: f.Side, Body: new(c.cite(f.Body)),
	}), nil
}

// review proposes a review with its findings. Without an event it is pending, and is held until it is submitted.
func (c *call) review(it *item, body, event string, findings []finding) (*proposal, error) {
	if earlier := c.last(on(it.place, submitReview)); earlier != nil && earlier.held {
		return nil, refuse("You have a pending review of this pull request, with the ID %d. Submit or delete it first.", earlier.standIn())
	}
	review := c.create(submitReview, fields{Repo: it.Repo, Item: it.Number, Body: new(c.cite(body)), Event: event})
	review.held = review.id == ""
	for _, f := range findings {
		p, err := c.addFinding(it.place, f)
		if err != nil {
			return nil, err
		}
		p.held = p.id == ""
	}
	if event != "" {
		c.submit(review, "", event)
	}
	return review, nil
}

// submit releases a pending review and its findings.
func (c *call) submit(review *proposal, body, event string) {
	if body != "" {
		c.reword(review, body)
	}
	review.Event = cmp.Or(event, "COMMENT")
	for _, p := range c.all(on(review.target(), submitReview, inlineComment)) {
		if p.held || p == review {
			p.held, p.changed, p.lenient = false, true, true
		}
	}
	// Findings make a review by themselves, so a policy needs no verdict's type for them.
	if review.Event == "COMMENT" && strings.TrimSpace(text(review.Body)) == "" && c.last(on(review.target(), inlineComment)) != nil {
		c.withdraw(review)
	}
}

// withdrawReview takes the findings of a pending review with it.
func (c *call) withdrawReview(review *proposal) {
	for _, p := range c.all(on(review.target(), inlineComment)) {
		if p.held {
			c.withdraw(p)
		}
	}
	c.withdraw(review)
}

type reviewBody struct {
	Body, Event string
	Comments    []finding
	CommitID    string `json:"commit_id"`
}

func (c *call) postReview(ctx context.Context, in reviewBody) (object, error) {
	it, err := c.pull(ctx)
	if err != nil {
		return nil, err
	}
	review, err := c.review(it, in.Body, in.Event, in.Comments)
	if err != nil {
		return nil, err
	}
	return c.restComment(review), nil
}

// proposedReview is the review that the path names, or nil if GitHub has it.
func (c *call) proposedReview() *proposal {
	if p := c.standIn(c.id); p != nil && p.Type == submitReview {
		return p
	}
	return nil
}

var errSubmitsEarlier = noType("submitting a review that is on GitHub already")

func (c *call) postReviewEvent(_ context.Context, in struct{ Body, Event string }) (object, error) {
	review := c.proposedReview()
	if review == nil {
		return nil, errSubmitsEarlier
	}
	c.submit(review, in.Body, in.Event)
	return c.restComment(review), nil
}

func (c *call) putReview(_ context.Context, in commentBody) (object, error) {
	review := c.proposedReview()
	if review == nil {
		return nil, errEditsEarlier
	}
	return c.restComment(c.reword(review, in.Body)), nil
}

func (c *call) deleteReview(context.Context, none) (object, error) {
	review := c.proposedReview()
	if review == nil {
		return nil, errDeletesEarlier
	}
	c.withdrawReview(review)
	return c.restComment(review), nil
}

// dismiss withdraws a review that is only proposed.
func (c *call) dismiss(at place, id number, message string) {
	if review := c.standIn(id); review != nil {
		c.withdrawReview(review)
		return
	}
	c.add("dismiss_pull_request_review", fields{Repo: at.Repo, Item: at.Number, ReviewID: int64(id), Justification: c.cite(message)})
}

func (c *call) putDismissal(_ context.Context, in struct{ Message, Event string }) (object, error) {
	c.dismiss(c.place(), c.id, in.Message)
	return object{"id": int64(c.id), "state": "DISMISSED"}, nil
}

func (c *call) postInline(ctx context.Context, in finding) (object, error) {
	if in.InReplyTo != 0 {
		c.id = number(in.InReplyTo)
		return c.postReply(ctx, commentBody{Body: in.Body})
	}
	it, err := c.pull(ctx)
	if err != nil {
		return nil, err
	}
	p, err := c.addFinding(it.place, in)
	if err != nil {
		return nil, err
	}
	return c.restComment(p), nil
}

func (c *call) answer(at place, id number, body string) *proposal {
	return c.create(inlineReply, fields{Repo: at.Repo, Item: at.Number, CommentID: json.RawMessage(id.String()), Body: new(c.cite(body))})
}

func (c *call) postReply(_ context.Context, in commentBody) (object, error) {
	if c.standIn(c.id) != nil {
		return nil, errReplyToProposed
	}
	return c.restComment(c.answer(c.place(), c.id, in.Body)), nil
}

func (c *call) patchInline(_ context.Context, in commentBody) (object, error) {
	p := c.standIn(c.id)
	if p == nil || p.Type != inlineComment && p.Type != inlineReply {
		return nil, errEditsEarlier
	}
	return c.restComment(c.reword(p, in.Body)), nil
}

type reviewInput struct {
	PullRequestID, PullRequestReviewID, CommitOID, Body, Event string
	Threads, Comments                                          []thread
}

func (c *call) addReview(_ context.Context, in reviewInput) (object, error) {
	it, err := c.itemOf(in.PullRequestID)
	if err != nil {
		return nil, err
	}
	review, err := c.review(it, in.Body, in.Event, each(append(in.Threads, in.Comments...), thread.finding))
	if err != nil {
		return nil, err
	}
	return object{"pullRequestReview": c.commentNode(review), "reviewEdge": object{"node": c.commentNode(review)}}, nil
}

// reviewOf finds the proposed review that an input names, by its own ID or as the pending one of a pull request.
func (c *call) reviewOf(reviewID, pullID string) *proposal {
	if n := c.nodes[reviewID]; n != nil && n.proposal != nil && n.proposal.Type == submitReview {
		return n.proposal
	}
	if it, err := c.itemOf(pullID); err == nil {
		return c.last(func(p *proposal) bool { return p.held && on(it.place, submitReview)(p) })
	}
	return nil
}

func (c *call) submitReview(_ context.Context, in struct{ PullRequestID, PullRequestReviewID, Body, Event string }) (object, error) {
	review := c.reviewOf(in.PullRequestReviewID, in.PullRequestID)
	if review == nil {
		return nil, errSubmitsEarlier
	}
	c.submit(review, in.Body, in.Event)
	return object{"pullRequestReview": c.commentNode(review)}, nil
}

func (c *call) dismissReview(_ context.Context, in struct{ PullRequestReviewID, Message string }) (object, error) {
	n, err := c.node(in.PullRequestReviewID, "PullRequestReview")
	if err != nil {
		return nil, err
	}
	at, id := parsePage(n.URL)
	c.dismiss(at, cmp.Or(id, standInOf(in.PullRequestReviewID)), in.Message)
	return object{"pullRequestReview": object{"id": in.PullRequestReviewID, "state": "DISMISSED"}}, nil
}

type threadInput struct {
	thread
	PullRequestID, PullRequestReviewID string
}

func (c *call) addThread(_ context.Context, in threadInput) (object, error) {
	review := c.reviewOf(in.PullRequestReviewID, in.PullRequestID)
	it, err := c.itemOf(in.PullRequestID)
	if review != nil {
		it, err = &item{place: review.target()}, nil
	}
	if err != nil {
		return nil, err
	}
	p, err := c.addFinding(it.place, in.finding())
	if err != nil {
		return nil, err
	}
	p.held = p.held || review != nil && review.held && p.id == ""
	return object{"thread": c.threadNode(p)}, nil
}

// threadOf gives the pull request and the first comment of a thread that GitHub has.
func (c *call) threadOf(id string) (place, number, error) {
	n, err := c.node(id, "PullRequestReviewThread")
	if err != nil {
		return place{}, 0, err
	}
	if len(n.Comments.Nodes) == 0 {
		return place{}, 0, refuse("That thread is only proposed. Edit or delete its comment instead.")
	}
	at, first := parsePage(n.Comments.Nodes[0].URL)
	return at, first, nil
}

func (c *call) addThreadReply(_ context.Context, in struct{ PullRequestReviewThreadID, PullRequestReviewID, Body string }) (object, error) {
	at, first, err := c.threadOf(in.PullRequestReviewThreadID)
	if err != nil {
		return nil, err
	}
	return object{"comment": c.commentNode(c.answer(at, first, in.Body))}, nil
}

func (c *call) resolveThread(_ context.Context, in struct{ ThreadID string }) (object, error) {
	at, _, err := c.threadOf(in.ThreadID)
	if err != nil {
		return nil, err
	}
	c.add(resolveThread, fields{Repo: at.Repo, Item: at.Number, ThreadID: in.ThreadID})
	return object{"thread": object{"id": in.ThreadID, "isResolved": true}}, nil
}

func (c *call) unresolveThread(_ context.Context, in struct{ ThreadID string }) (object, error) {
	earlier := c.last(func(p *proposal) bool { return p.Type == resolveThread && p.ThreadID == in.ThreadID })
	if earlier == nil {
		return nil, noType("reopening a thread")
	}
	c.withdraw(earlier)
	return object{"thread": object{"id": in.ThreadID, "isResolved": false}}, nil
}
