package read

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// GitHub gives a query 10 seconds, so the batches are far smaller than its limit on nodes allows.
const (
	itemsPerBatch = 25
	nodesPerBatch = 50
	batchesAtOnce = 4
)

// preloaded answers from batches that were read ahead. Whatever they lack is read alone: a thing that has moved or is gone,
// a list of more than a page, or all of a batch that failed. So it never gives another answer than the client does.
type preloaded struct {
	*Client
	mutex sync.Mutex
	facts map[string]any
}

// Preload reads in batches what has happened to the things that receipts point at: each issue or pull request by its number,
// and each text by its node ID. A Pull that it gives has only its Subject, Merged and HeadSHA.
func (c *Client) Preload(ctx context.Context, things []plan.Receipt) view.GitHub {
	var items []plan.Ref
	var nodeIDs []string
	for _, thing := range things {
		if thing.Number != 0 && thing.Kind != plan.KindDiscussion && thing.Kind != plan.KindDiscussionComment {
			items = append(items, plan.Ref{Repo: plan.Repo(strings.ToLower(string(thing.Repo))), Number: thing.Number})
		}
		if thing.NodeID != "" {
			nodeIDs = append(nodeIDs, thing.NodeID)
		}
	}
	slices.SortFunc(items, func(a, b plan.Ref) int { return strings.Compare(a.String(), b.String()) })
	slices.Sort(nodeIDs)

	p := &preloaded{Client: c, facts: map[string]any{}}
	var group errgroup.Group
	group.SetLimit(batchesAtOnce)
	for batch := range slices.Chunk(slices.Compact(items), itemsPerBatch) {
		group.Go(func() error { return p.loadItems(ctx, batch) })
	}
	for batch := range slices.Chunk(slices.Compact(nodeIDs), nodesPerBatch) {
		group.Go(func() error { return p.loadNodes(ctx, batch) })
	}
	_ = group.Wait() // the single reads meet the same failure, and report it
	return p
}

func (p *preloaded) learn(kind, key string, fact any) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.facts[kind+" "+key] = fact
}

func recall[T any](p *preloaded, kind, key string, read func() (T, error)) (T, error) {
	if fact, known := p.facts[kind+" "+key].(T); known {
		return fact, nil
	}
	return read()
}

func itemKey(ref plan.Ref) string { return strings.ToLower(ref.String()) }

func commentKey(repo plan.Repo, id int64) string {
	return fmt.Sprint(itemKey(plan.Ref{Repo: repo}), " ", id)
}

func (p *preloaded) loadNodes(ctx context.Context, ids []string) error {
	query := `query Posts($ids: [ID!]!) { nodes(ids: $ids) { __typename id ` + textFields(10) + ` ` + reactionFields + ` ` +
		anyCommentFields + `
		... on IssueComment { fullDatabaseId }
		... on Discussion { ` + DiscussionFields + ` repository { nameWithOwner } } } }`
	var data struct {
		Nodes github.Entries[json.RawMessage]
	}
	if err := p.Visible(ctx, query, github.Variables{"ids": ids}, &data); err != nil {
		return err
	}
	for _, raw := range data.Nodes {
		if err := p.learnNode(raw); err != nil {
			return err
		}
	}
	return nil
}

func (p *preloaded) learnNode(raw json.RawMessage) error {
	var text textNode
	var post struct {
		NodeComment
		reactionsNode
		FullDatabaseID json.Number
	}
	var discussion struct {
		Discussion
		Repository struct{ NameWithOwner plan.Repo }
	}
	if err := errors.Join(json.Unmarshal(raw, &text), json.Unmarshal(raw, &post)); err != nil {
		return err
	}
	p.learn("reactions", post.ID, post.reactions())
	if !text.UserContentEdits.PageInfo.HasNextPage {
		p.learn("text", post.ID, text.text())
	}
	switch post.Typename {
	case "Discussion":
		if err := json.Unmarshal(raw, &discussion); err != nil {
			return err
		}
		subject := discussion.Subject(discussion.Repository.NameWithOwner)
		p.learn("discussion", itemKey(subject.Ref), &subject)
	case "IssueComment":
		comment := post.Comment(plan.Ref{})
		comment.ID, _ = post.FullDatabaseID.Int64() // without one, it is read alone
		p.learn("comment", commentKey(comment.Repo, comment.ID), &comment)
	case "DiscussionComment", "PullRequestReviewComment":
		p.learn("comment", post.ID, new(post.Comment(plan.Ref{})))
	}
	return nil
}

// Issue implements view.GitHub.
func (p *preloaded) Issue(ctx context.Context, ref plan.Ref) (*view.Subject, error) {
	return recall(p, "issue", itemKey(ref), func() (*view.Subject, error) { return p.Client.Issue(ctx, ref) })
}

// Pull implements view.GitHub.
func (p *preloaded) Pull(ctx context.Context, ref plan.Ref) (*view.Pull, error) {
	return recall(p, "pull", itemKey(ref), func() (*view.Pull, error) { return p.Client.Pull(ctx, ref) })
}

// Edits implements view.GitHub.
func (p *preloaded) Edits(ctx context.Context, ref plan.Ref) ([]view.Edit, error) {
	return recall(p, "edits", itemKey(ref), func() ([]view.Edit, error) { return p.Client.Edits(ctx, ref) })
}

// Reviews implements view.GitHub.
func (p *preloaded) Reviews(ctx context.Context, ref plan.Ref) ([]view.Review, error) {
	return recall(p, "reviews", itemKey(ref), func() ([]view.Review, error) { return p.Client.Reviews(ctx, ref) })
}

// Discussion implements view.GitHub.
func (p *preloaded) Discussion(ctx context.Context, ref plan.Ref) (*view.Subject, error) {
	return recall(p, "discussion", itemKey(ref), func() (*view.Subject, error) { return p.Client.Discussion(ctx, ref) })
}

// Comment implements view.GitHub.
func (p *preloaded) Comment(ctx context.Context, repo plan.Repo, id int64) (*view.Comment, error) {
	return recall(p, "comment", commentKey(repo, id), func() (*view.Comment, error) { return p.Client.Comment(ctx, repo, id) })
}

// CommentByNode implements view.GitHub.
func (p *preloaded) CommentByNode(ctx context.Context, nodeID string) (*view.Comment, error) {
	return recall(p, "comment", nodeID, func() (*view.Comment, error) { return p.Client.CommentByNode(ctx, nodeID) })
}

// Text implements view.GitHub.
func (p *preloaded) Text(ctx context.Context, nodeID string) (*view.Text, error) {
	return recall(p, "text", nodeID, func() (*view.Text, error) { return p.Client.Text(ctx, nodeID) })
}

// Reactions implements view.GitHub.
func (p *preloaded) Reactions(ctx context.Context, nodeID string) ([]view.Reaction, error) {
	return recall(p, "reactions", nodeID, func() ([]view.Reaction, error) { return p.Client.Reactions(ctx, nodeID) })
}
