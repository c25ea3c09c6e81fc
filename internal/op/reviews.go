package op

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// MaxReviewBody is the most UTF-16 units that we put in the body of a review.
const MaxReviewBody = 65000

// ReviewNotesRoom is kept free in the body of a review, for what we say there of its commit, verdict and findings.
const ReviewNotesRoom = 1000

// ReviewEvent is the verdict of a review.
type ReviewEvent string

// The verdicts, as GitHub spells them.
const (
	Approve        ReviewEvent = "APPROVE"
	RequestChanges ReviewEvent = "REQUEST_CHANGES"
	CommentOnly    ReviewEvent = "COMMENT"
)

// SubmitReview posts one review of a pull request. A verdict that GitHub won't take from this account
// becomes a comment, and findings that it won't take inline go in the body.
type SubmitReview struct {
	On    plan.Ref
	Event ReviewEvent
	// Body is the summary. It is zero for a review that consists of findings alone.
	Body     plan.Body
	Findings []Finding
	Pin      Pin
	// StillOpen follows the findings in the body, as far as there is room.
	StillOpen OpenFindings
	// AwaitsPerson is set where we ourselves ask for a person's review.
	AwaitsPerson bool
}

// Pin names the commit that a review is of. The zero Pin means whatever the head is then.
type Pin struct {
	Commit string
	// MovedTo is the pull request's head, if that is another commit.
	MovedTo string
	// ByPolicy is set when the policy named the commit.
	ByPolicy bool
}

// Note tells readers that the review isn't of the latest commit. It is empty if it is.
func (p Pin) Note() string {
	if p.MovedTo == "" {
		return ""
	}
	return fmt.Sprintf("This review is of commit %s. The pull request has since moved to %s.", p.Commit, p.MovedTo)
}

// Finding is a comment on some lines of a file.
type Finding struct {
	Path string
	// StartLine is 0 for a single line, and both are for a whole file.
	StartLine, Line int
	// Side is RIGHT for the new text, and LEFT for the old.
	Side string
	// Body has the header and footer that a review gets if no summary brings its own.
	Body plan.Body
	// Marker follows the text, and lets later runs recognise the finding.
	Marker string
	// InBody is set when the diff lacks the lines, so that the finding can't be inline.
	InBody bool
}

// Place is the finding's path and lines, as in a.go:10-12.
func (f Finding) Place() string {
	if f.Line == 0 {
		return f.Path
	}
	place := f.Path + ":"
	if f.StartLine != 0 {
		place += strconv.Itoa(f.StartLine) + "-"
	}
	place += strconv.Itoa(f.Line)
	if f.Side == "LEFT" {
		place += " (old)"
	}
	return place
}

// Inline is the finding as a comment on the diff. The footer stands once, under the review.
func (f Finding) Inline() plan.Body {
	body := f.Body
	body.Footer = f.Marker
	return body
}

// Frame is the body of a review that has no summary and starts with this finding.
func (f Finding) Frame() plan.Body {
	return plan.Body{Header: f.Body.Header, Footer: f.Body.Footer, Key: f.Body.Key.Derive("review")}
}

// HasSummary reports whether the review has a body and a verdict of its own.
func (o SubmitReview) HasSummary() bool { return o.Body.Key != plan.Key{} }

// Describe implements Op.
func (o SubmitReview) Describe() plan.Description {
	body := plan.BodyField("Body", o.Body)
	if !o.HasSummary() {
		body = plan.BodyField("Body", o.Findings[0].Frame())
	}
	fields := []plan.Field{
		{Name: "Verdict", Value: string(o.Event)},
		// An approval vouches for one commit. Other reviews are as good if the head moves on.
		{Name: "Commit", Value: o.Pin.Commit, Incidental: o.Event != Approve},
		{Name: "Note", Value: o.Pin.Note(), Incidental: true},
		body,
	}
	for _, finding := range o.Findings {
		fields = append(fields, plan.Field{Name: "Finding at", Value: finding.Place()})
		if finding.InBody {
			fields = append(fields, plan.Field{Name: "Placed", Value: "in the review's body", Incidental: true})
		}
		fields = append(fields, plan.BodyField("Finding", finding.Inline()))
	}
	fields = append(fields, plan.Field{Name: "Listed", Value: o.StillOpen.List(MaxReviewBody), Format: plan.Markdown, Incidental: true})
	return plan.Description{Kind: "submit-review", Action: "Review", Target: o.On, Gist: o.gist(),
		Effects: plan.Effects{Reviewable: o.Event != Approve, Approves: o.Event == Approve, AwaitsPerson: o.AwaitsPerson},
		Fields:  plan.Fields(fields...)}
}

func (o SubmitReview) gist() string {
	if o.HasSummary() {
		return strings.TrimSuffix(string(o.Event)+": "+o.Body.Text, ": ")
	}
	return o.Findings[0].Place() + ": " + o.Findings[0].Body.Text
}

// DismissReview withdraws a review's verdict.
type DismissReview struct {
	Review  view.Review
	Message string
}

// Describe implements Op.
func (o DismissReview) Describe() plan.Description {
	return plan.Description{Kind: "dismiss-review", Action: "Dismiss a review of", Target: o.Review.Ref, Fields: plan.Fields(
		plan.Field{Name: "Review", Value: o.Review.URL}, plan.Field{Name: "Author", Value: o.Review.Author},
		plan.Field{Name: "Message", Value: o.Message, Format: plan.Markdown})}
}

// ResolveThread marks a conversation on a diff as settled.
type ResolveThread struct {
	On     plan.Ref
	Thread string
	// URL is the thread's, where it is known.
	URL string
}

// Describe implements Op.
func (o ResolveThread) Describe() plan.Description {
	return plan.Description{Kind: "resolve-thread", Action: "Resolve a review thread on", Target: o.On,
		Effects: plan.Effects{Concludes: true},
		Fields:  plan.Fields(plan.Field{Name: "Thread", Value: o.Thread}, plan.Field{Name: "Where", Value: o.URL, Incidental: true})}
}

// RequestReviewers asks people and teams to review a pull request. The user "copilot" stands for GitHub's own reviewer.
type RequestReviewers struct {
	On           plan.Ref
	Users, Teams []string
}

// Describe implements Op.
func (o RequestReviewers) Describe() plan.Description {
	return plan.Description{Kind: "request-reviewers", Action: "Request reviewers for", Target: o.On,
		Effects: plan.Effects{Furnishes: true},
		Fields:  plan.Fields(plan.ListField("Reviewers", o.Users), plan.ListField("Teams", o.Teams))}
}
