package history

import (
	"context"
	"slices"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// resource is an item, a comment or a review as GitHub holds it now. Nothing in it comes from a result file.
type resource struct {
	plan.Receipt
	author  string
	created time.Time
	// One of these is set, by the kind.
	subject *view.Subject
	comment *view.Comment
	review  *view.Review
	// milestones are the repository's, by number. They are read only for a change of milestone.
	milestones map[string]view.Milestone
}

// readers fetch what a receipt points at, by its kind. Writes to other kinds aren't followed.
var readers = map[plan.Kind]func(context.Context, view.GitHub, plan.Receipt) (*resource, error){
	plan.KindIssue:       readIssue,
	plan.KindPullRequest: readIssue,
	plan.KindDiscussion: func(ctx context.Context, reader view.GitHub, at plan.Receipt) (*resource, error) {
		return ofSubject(reader.Discussion(ctx, at.Ref))
	},
	plan.KindComment: func(ctx context.Context, reader view.GitHub, at plan.Receipt) (*resource, error) {
		return ofComment(reader.Comment(ctx, at.Repo, at.ID))
	},
	plan.KindDiscussionComment: readByNode,
	plan.KindReviewComment:     readByNode,
	plan.KindReview: func(ctx context.Context, reader view.GitHub, at plan.Receipt) (*resource, error) {
		reviews, err := reader.Reviews(ctx, at.Ref)
		review, err := pick(reviews, err, func(review view.Review) bool { return review.ID == at.ID })
		if err != nil {
			return nil, err
		}
		return &resource{Receipt: review.Receipt(), author: review.Author, created: review.SubmittedAt, review: review}, nil
	},
}

func pick[T any](all []T, err error, wanted func(T) bool) (*T, error) {
	if err != nil {
		return nil, err
	} else if at := slices.IndexFunc(all, wanted); at >= 0 {
		return &all[at], nil
	}
	return nil, plan.ErrNotFound
}

func readByNode(ctx context.Context, reader view.GitHub, at plan.Receipt) (*resource, error) {
	comment, err := reader.CommentByNode(ctx, at.NodeID)
	if err == nil && comment.Kind != at.Kind {
		err = plan.ErrNotFound
	}
	return ofComment(comment, err)
}

func readIssue(ctx context.Context, view view.GitHub, at plan.Receipt) (*resource, error) {
	return ofSubject(view.Issue(ctx, at.Ref))
}

func ofSubject(subject *view.Subject, err error) (*resource, error) {
	if err != nil {
		return nil, err
	}
	return &resource{Receipt: subject.Receipt(), author: subject.Author, created: subject.CreatedAt, subject: subject}, nil
}

func ofComment(comment *view.Comment, err error) (*resource, error) {
	if err != nil {
		return nil, err
	}
	return &resource{Receipt: comment.Receipt(), author: comment.Author, created: comment.CreatedAt, comment: comment}, nil
}

// hasEvents reports whether GitHub's API tells who changed the thing's labels, title and so on.
func hasEvents(kind plan.Kind) bool { return kind == plan.KindIssue || kind == plan.KindPullRequest }

func (t *resource) events(ctx context.Context, view view.GitHub) ([]view.Edit, error) {
	if !hasEvents(t.Kind) {
		return nil, nil
	}
	return view.Edits(ctx, t.Ref)
}

// editsOf is the history of the value that a change is to.
func (t *resource) editsOf(ctx context.Context, reader view.GitHub, change plan.Change) ([]view.Edit, error) {
	if change.Field == "body" {
		text, err := reader.Text(ctx, t.NodeID)
		if err != nil {
			return nil, err
		}
		return text.Edits, nil
	}
	events, err := t.events(ctx, reader)
	return slices.DeleteFunc(slices.Clone(events), func(edit view.Edit) bool { return slot(edit.Change) != slot(change) }), err
}
