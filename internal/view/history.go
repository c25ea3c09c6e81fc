package view

import (
	"context"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// HistoryView reads what people did to an item.
type HistoryView interface {
	// Conversation lists every comment on an item, oldest first, with those on a diff and the replies in a discussion.
	Conversation(ctx context.Context, subject *Subject) ([]Comment, error)
	// CanWrite reports whether a login has write access to a repository.
	CanWrite(ctx context.Context, repo plan.Repo, login string) (bool, error)
	// Edits lists the changes to the labels, assignees, milestone, title and state of an issue or pull request, oldest first.
	// The dismissal of a review is among them: see Dismissal.
	Edits(ctx context.Context, ref plan.Ref) ([]Edit, error)
	// Text reads the body of an item or a comment, with its history.
	Text(ctx context.Context, nodeID string) (*Text, error)
	// Reactions lists the latest reactions to an item or a comment, or to a review and its comments.
	Reactions(ctx context.Context, nodeID string) ([]Reaction, error)
}

// Reaction is one account's reaction. Content is as GraphQL spells it, such as THUMBS_UP.
type Reaction struct {
	Content, By string
}

// Dismissal is the change that stands for a review's dismissal. A stale one was made by GitHub, because of the actor's push.
func Dismissal(reviewID string, stale bool) plan.Change {
	if stale {
		return plan.Change{Field: "review", Before: reviewID, After: "stale"}
	}
	return plan.Change{Field: "review", Before: reviewID, After: "dismissed"}
}

// Edit is a change as GitHub recorded it.
type Edit struct {
	plan.Change
	Actor string
	At    time.Time
}

// Text is a body and what has happened to it.
type Text struct {
	Body string
	// Edits are oldest first. GitHub keeps the latest 100.
	Edits []Edit
	// HiddenAs is the reason for which a comment is minimized, in capitals.
	HiddenAs string
}
