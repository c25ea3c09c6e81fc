package write

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.SubmitReview]{
		Permission: "pull-requests: write",
		Find: func(ctx context.Context, j *Job, o op.SubmitReview) (*plan.Receipt, error) {
			d, err := j.draftReview(ctx, o)
			if err != nil || !d.done() {
				return nil, err
			}
			return d.receipt, nil
		},
		Write: submitReview,
	})
	bodyEditors[plan.KindReview] = func(ctx context.Context, client *read.Client, at plan.Receipt, text string) error {
		_, _, err := client.REST.PullRequests.UpdateReview(ctx, at.Repo.Owner(), at.Repo.Name(), at.Number, at.ID, text)
		return err
	}
}

// reviewDraft is what is left to post of a review. The summary and each finding carry a key of their own,
// so that a later attempt adds exactly those that are missing.
type reviewDraft struct {
	op.SubmitReview
	// receipt is that of the review that holds the summary, or else of the first.
	receipt *plan.Receipt
	// The notes tell readers which commit was read, and of a verdict that GitHub wouldn't take.
	commitNote, verdictNote string
	warnings                []string
}

func (d *reviewDraft) done() bool { return !d.HasSummary() && len(d.Findings) == 0 }

func (d *reviewDraft) summaryPosted(receipt plan.Receipt) {
	d.Body, d.Event, d.StillOpen = plan.Body{}, op.CommentOnly, nil
	d.verdictNote, d.receipt = "", &receipt
}

func (j *Job) draftReview(ctx context.Context, o op.SubmitReview) (*reviewDraft, error) {
	d := &reviewDraft{SubmitReview: o, commitNote: o.Pin.Note()}
	d.On, d.Findings = j.Resolve(o.On), slices.Clone(o.Findings)
	if j.isNew(o.On) {
		return d, nil
	}
	reviews, err := j.GitHub.Reviews(ctx, d.On)
	if err != nil {
		return nil, err
	}
	reviews, err = view.Ours(ctx, j.GitHub, reviews, j.Run.Key().RunIn)
	var posted []string
	for _, review := range reviews {
		receipt := created(review.Receipt())
		posted, d.receipt = append(posted, review.Body), cmp.Or(d.receipt, &receipt)
		if d.HasSummary() && d.Body.Key.In(review.Body) {
			d.summaryPosted(receipt)
		}
	}
	if len(posted) == 0 || len(d.Findings) == 0 {
		return d, err
	}
	comments, err := j.GitHub.ReviewComments(ctx, d.On)
	if err != nil {
		return nil, err
	}
	comments, err = view.Ours(ctx, j.GitHub, comments, j.Run.Key().RunIn)
	for _, comment := range comments {
		posted = append(posted, comment.Body)
	}
	d.Findings = slices.DeleteFunc(d.Findings, func(finding op.Finding) bool { return slices.ContainsFunc(posted, finding.Body.Key.In) })
	return d, err
}

// submitReview posts one review, and further ones only for findings that overflow its body.
func submitReview(ctx context.Context, j *Job, o op.SubmitReview) (plan.Receipt, error) {
	d, err := j.draftReview(ctx, o)
	if err != nil {
		return plan.Receipt{}, err
	}
	for !d.done() {
		request, left := j.reviewRequest(d)
		review, _, err := j.GitHub.REST.PullRequests.CreateReview(ctx, d.On.Repo.Owner(), d.On.Repo.Name(), d.On.Number, request)
		switch {
		case plan.HasCode(err, plan.CodeLocked):
			return plan.Receipt{}, plan.Skip(plan.CodeLocked, "The conversation on %s is locked.", d.On)
		case github.HasStatus(err, http.StatusUnprocessableEntity) && d.concede(github.AsError(err)):
			continue
		case err != nil:
			return plan.Receipt{}, err
		}
		receipt := created(new(read.ReviewOf(review, d.On)).Receipt())
		d.Findings, d.receipt = left, cmp.Or(d.receipt, &receipt)
		if d.HasSummary() {
			d.summaryPosted(receipt)
		}
		if len(left) > 0 {
			d.warnings = append(d.warnings, "The findings overflow the body of one review, so they go on in another.")
		}
	}
	d.receipt.Warnings = slices.Compact(d.warnings)
	return *d.receipt, nil
}

// concede gives up what GitHub objects to, and never any text. It reports false if nothing is left to give up.
func (d *reviewDraft) concede(objection *github.Error) bool {
	switch {
	case d.Event != op.CommentOnly && github.Says(objection, github.VerdictBarred):
		d.dropVerdict("GitHub doesn't take it from this account", objection)
	case d.Pin.Commit != "" && github.Says(objection, github.BadCommit):
		// The review now lands on a head that nobody has read, where lines may differ and nothing is approved.
		if d.Event == op.Approve {
			d.dropVerdict("the commit that was read is no longer part of the pull request", objection)
		}
		d.Pin, d.commitNote = op.Pin{}, "This review is of commit "+d.Pin.Commit+", which is not part of the pull request now."
		d.moveToBody()
		d.warnings = append(d.warnings,
			fmt.Sprintf("The review is not attached to the commit that was read, and any findings are in its body. %v.", objection))
	case slices.ContainsFunc(d.Findings, func(finding op.Finding) bool { return !finding.InBody }):
		// GitHub doesn't say which anchor it minds.
		d.moveToBody()
		d.warnings = append(d.warnings,
			fmt.Sprintf("All findings went into the review's body, since it was not accepted with them inline. %v.", objection))
	default:
		return false
	}
	return true
}

func (d *reviewDraft) dropVerdict(why string, objection *github.Error) {
	d.verdictNote = fmt.Sprintf("The verdict was %s. It is posted as a comment, since %s.", d.Event, why)
	d.Event, d.warnings = op.CommentOnly, append(d.warnings, fmt.Sprintf("%s %v.", d.verdictNote, objection))
}

func (d *reviewDraft) moveToBody() {
	for i := range d.Findings {
		d.Findings[i].InBody = true
	}
}

// reviewRequest makes the next review, and gives the findings that its body has no room for.
func (j *Job) reviewRequest(d *reviewDraft) (*gogithub.PullRequestReviewRequest, []op.Finding) {
	request := &gogithub.PullRequestReviewRequest{Event: new(string(d.Event))}
	if d.Pin.Commit != "" {
		request.CommitID = &d.Pin.Commit
	}
	body := d.Body
	if !d.HasSummary() {
		body = d.Findings[0].Frame()
	}
	for _, note := range []string{d.commitNote, d.verdictNote} {
		if note != "" {
			body.Header = plan.Paragraphs(body.Header, "> [!NOTE]\n> "+note)
		}
	}

	var listed []string
	var left []op.Finding
	room := op.MaxReviewBody - sanitize.Length(j.render(body, d.On.Repo))
	for i, finding := range d.Findings {
		if !finding.InBody {
			request.Comments = append(request.Comments, inlineComment(finding, j.render(finding.Inline(), d.On.Repo)))
			continue
		}
		entry := finding.Inline()
		entry.Header = "---\n\n#### " + sanitize.Span(finding.Place())
		text := j.render(entry, d.On.Repo)
		// Planning has fitted each finding to its own frame, so a review without a summary always takes its first.
		room -= sanitize.Length(text) + len("\n\n")
		if room < 0 && (i > 0 || d.HasSummary()) {
			left = append(left, finding)
		} else {
			listed = append(listed, text)
		}
	}
	body.Footer = plan.Paragraphs(append(listed, d.StillOpen.List(room-len("\n\n")), body.Footer)...)
	request.Body = new(j.render(body, d.On.Repo))
	return request, left
}

func inlineComment(finding op.Finding, text string) *gogithub.DraftReviewComment {
	comment := &gogithub.DraftReviewComment{Path: &finding.Path, Line: &finding.Line, Side: &finding.Side, Body: &text}
	if finding.StartLine != 0 {
		comment.StartLine, comment.StartSide = &finding.StartLine, &finding.Side
	}
	return comment
}
