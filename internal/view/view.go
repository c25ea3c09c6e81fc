// Package view is what planning may ask of GitHub, and the data that it gets back. It makes no request itself.
package view

import (
	"context"
	"encoding/json"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// GitHub is all that planning can do with GitHub: read it. Each fact is fetched once,
// so calls are cheap to repeat, and callers must not change what they get.
type GitHub interface {
	// Login is the account that the token writes as.
	Login(ctx context.Context) (string, error)
	IssueView
	CommentView
	RepositoryView
	IssueDetailView
	DiscussionView
	DiscussionListView
	ReleaseView
	AdvisoryView
	PullView
	ReviewView
	CodeView
	ActionsView
	ProjectView
	PeopleView
	HistoryView
}

// IssueView reads issues, and the parts that pull requests share with them.
type IssueView interface {
	// Issue reads an issue or pull request. If it has moved, the result's Ref says where to.
	Issue(ctx context.Context, ref plan.Ref) (*Subject, error)
	// Issues lists issues and pull requests, newest first.
	Issues(ctx context.Context, query IssueQuery) ([]Subject, error)
	// Comments lists all comments on an issue or pull request, oldest first.
	Comments(ctx context.Context, ref plan.Ref) ([]Comment, error)
	// FirstComments lists the oldest 100, which on most items are all. Comments goes on from there.
	FirstComments(ctx context.Context, ref plan.Ref) ([]Comment, error)
	Comment(ctx context.Context, repo plan.Repo, id int64) (*Comment, error)
	// Hidden tells which of at most 100 comments, given by node ID, are minimized.
	Hidden(ctx context.Context, nodeIDs []string) (map[string]bool, error)
	// Labels lists all of a repository's, and FirstLabels the first 100, which in most repositories are all.
	Labels(ctx context.Context, repo plan.Repo) ([]Label, error)
	FirstLabels(ctx context.Context, repo plan.Repo) ([]Label, error)
	// Label is nil if the repository has none of that name. It looks among the first labels, and asks by name only if there are more.
	Label(ctx context.Context, repo plan.Repo, name string) (*Label, error)
	// LabelAlone asks by name at once, which is the shortest way to one label. Label then gives the same answer.
	LabelAlone(ctx context.Context, repo plan.Repo, name string) (*Label, error)
	// Suggestions lists the changes that agents proposed on an issue. ErrNotFound means that the feature is off.
	Suggestions(ctx context.Context, ref plan.Ref) ([]Suggestion, error)
}

// Subject is an issue, a pull request or a discussion.
type Subject struct {
	plan.Ref
	Kind        plan.Kind
	ID          int64
	NodeID      string
	URL         string
	Title       string
	Body        string
	Author      string
	Labels      []string
	Assignees   []string
	Milestone   int
	IssueType   string
	Closed      bool
	StateReason string
	Locked      bool
	Category    string
	SubIssues   int
	Comments    int
	CreatedAt   time.Time
	ClosedAt    time.Time
	// UpdatedAt is set for a discussion.
	UpdatedAt time.Time
}

// Receipt points at the subject.
func (s *Subject) Receipt() plan.Receipt {
	return plan.Receipt{Ref: s.Ref, Kind: s.Kind, ID: s.ID, NodeID: s.NodeID, URL: s.URL, Body: s.Body}
}

// IssueQuery narrows a list of issues.
type IssueQuery struct {
	Repo plan.Repo
	// State is "open", "closed" or "all".
	State   string
	Creator string
	// UpdatedSince leaves out what has been untouched since then.
	UpdatedSince time.Time
	Paging
}

// Comment is a comment of any kind. Ref is the subject that it is on.
type Comment struct {
	plan.Ref
	Kind      plan.Kind
	ID        int64
	NodeID    string
	URL       string
	Body      string
	Author    string
	CreatedAt time.Time
	// Thread is the node ID of the top-level comment that a discussion comment is, or answers.
	Thread string
}

// Receipt points at the comment.
func (c *Comment) Receipt() plan.Receipt {
	return plan.Receipt{Ref: c.Ref, Kind: c.Kind, ID: c.ID, NodeID: c.NodeID, URL: c.URL, Body: c.Body}
}

// Label is a label that a repository defines.
type Label struct {
	Name   string
	ID     int64
	NodeID string
}

// Suggestion is a change to an issue that awaits, or had, a maintainer's decision.
type Suggestion struct {
	Action   string `json:"action"`
	State    string `json:"state"`
	TargetID int64  `json:"target_id"`
	// Value is a field's proposed value.
	Value     json.RawMessage `json:"target_value"`
	CreatedAt time.Time       `json:"created_at"`
}
