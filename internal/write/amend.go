package write

import (
	"context"
	"net/http"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.Amend]{
		Permission: "the permission of the first write",
		// Writing the same text again is harmless, so the body is judged by its receipt alone.
		Find: func(ctx context.Context, j *Job, o op.Amend) (*plan.Receipt, error) {
			posted := j.Results[o.Posted].Receipt
			if posted == nil {
				return nil, nil
			}
			if due, err := j.Amendments(ctx, o.Posted, *posted); err != nil || len(due) > 0 {
				return nil, err
			}
			return &plan.Receipt{Ref: posted.Ref, URL: posted.URL}, nil
		},
		Write: func(ctx context.Context, j *Job, o op.Amend) (plan.Receipt, error) {
			posted := j.Results[o.Posted].Receipt
			return plan.Receipt{Ref: posted.Ref, URL: posted.URL}, j.Amend(ctx, o.Posted, *posted)
		},
	})
}

// Amended is a posted text without its mentions of what was missing then and exists now.
func (s *State) Amended(step *plan.Step, posted plan.Receipt) string {
	text := posted.Body
	for _, id := range slices.Compact(step.Op.Describe().Cites()) {
		if receipt, bound := s.receiptOf(id); bound {
			text = strings.ReplaceAll(text, id.Unresolved(), receipt.Cite(posted.Repo))
		}
	}
	if len(step.Watches) > 0 && !s.Job(step, false).undelivered() {
		text = strings.TrimPrefix(text, plan.UndeliveredNotice+"\n\n")
	}
	return text
}

// Amendments lists the texts of a step that are due for an edit, as they should be: its body, and a review's inline comments.
func (j *Job) Amendments(ctx context.Context, step *plan.Step, posted plan.Receipt) ([]plan.Receipt, error) {
	texts := []plan.Receipt{posted}
	if review, ok := step.Op.(op.SubmitReview); ok && len(review.Describe().Cites()) > 0 {
		comments, err := j.GitHub.Fresh().ReviewComments(ctx, posted.Ref)
		if err != nil {
			return nil, err
		}
		own, err := view.Ours(ctx, j.GitHub, comments, func(text string) bool {
			return slices.ContainsFunc(review.Findings, func(finding op.Finding) bool { return finding.Body.Key.In(text) })
		})
		if err != nil {
			return nil, err
		}
		for _, comment := range own {
			texts = append(texts, comment.Receipt())
		}
	}
	var due []plan.Receipt
	for _, text := range texts {
		if body := j.Amended(step, text); body != text.Body {
			text.Body = body
			due = append(due, text)
		}
	}
	return due, nil
}

// Amend edits the texts of a step that are due for it.
func (j *Job) Amend(ctx context.Context, step *plan.Step, posted plan.Receipt) error {
	due, err := j.Amendments(ctx, step, posted)
	for i := 0; err == nil && i < len(due); i++ {
		err = j.editBody(ctx, due[i], due[i].Body)
	}
	return err
}

// bodyEditors overwrite the body of what a receipt points at, by its kind.
var bodyEditors = map[plan.Kind]func(ctx context.Context, client *read.Client, at plan.Receipt, text string) error{
	plan.KindIssue:       editIssueBody,
	plan.KindPullRequest: editIssueBody,
	plan.KindComment: func(ctx context.Context, client *read.Client, at plan.Receipt, text string) error {
		_, _, err := client.REST.Issues.EditComment(ctx, at.Repo.Owner(), at.Repo.Name(), at.ID, &gogithub.IssueComment{Body: &text})
		return err
	},
	plan.KindReviewComment: func(ctx context.Context, client *read.Client, at plan.Receipt, text string) error {
		_, _, err := client.REST.PullRequests.EditComment(ctx, at.Repo.Owner(), at.Repo.Name(), at.ID,
			&gogithub.PullRequestComment{Body: &text})
		return err
	},
	plan.KindDiscussion: func(ctx context.Context, client *read.Client, at plan.Receipt, text string) error {
		const mutation = `mutation EditDiscussionBody($id: ID!, $body: String!) {
			updateDiscussion(input: {discussionId: $id, body: $body}) { clientMutationId } }`
		return client.GraphQL(ctx, mutation, github.Variables{"id": at.NodeID, "body": text}, nil)
	},
	plan.KindDiscussionComment: func(ctx context.Context, client *read.Client, at plan.Receipt, text string) error {
		const mutation = `mutation EditDiscussionComment($id: ID!, $body: String!) {
			updateDiscussionComment(input: {commentId: $id, body: $body}) { clientMutationId } }`
		return client.GraphQL(ctx, mutation, github.Variables{"id": at.NodeID, "body": text}, nil)
	},
}

func editIssueBody(ctx context.Context, client *read.Client, at plan.Receipt, text string) error {
	return client.Do(ctx, http.MethodPatch, github.IssuePath(at.Ref), gogithub.IssueRequest{Body: &text}, nil)
}

func (j *Job) editBody(ctx context.Context, at plan.Receipt, text string) error {
	edit, ok := bodyEditors[at.Kind]
	if !ok {
		return plan.Skip("not-editable", "It can't be edited once it is posted.")
	}
	return edit(ctx, j.GitHub, at, text)
}
