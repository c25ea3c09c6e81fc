package op

import (
	"fmt"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// KeepFinding stands for a finding that the pull request has already. It writes nothing.
type KeepFinding struct {
	Finding  Finding
	Existing plan.Receipt
}

// Describe implements Op.
func (o KeepFinding) Describe() plan.Description {
	return plan.Description{Kind: "keep-finding", Action: "Don't repeat a finding on", Target: o.Existing.Ref,
		Effects: plan.Effects{Reviewable: true, WritesNothing: true},
		Fields: []plan.Field{
			{Name: "Finding at", Value: o.Finding.Place()},
			plan.BodyField("Finding", plan.Body{Text: o.Finding.Body.Text}),
			{Name: "Posted before", Value: o.Existing.URL},
		}}
}

// MarkFixed says in our first comment of a thread why we have resolved it. Later runs tell by that who did, and if it was reopened.
type MarkFixed struct {
	Thread view.ReviewThread
	Note   string
}

// Describe implements Op.
func (o MarkFixed) Describe() plan.Description {
	return plan.Description{Kind: "amend", Action: "Add a note to our finding on", Target: o.Thread.Ref,
		Fields: []plan.Field{{Name: "Where", Value: o.Thread.URL}, {Name: "Note", Value: o.Note, Format: plan.Markdown}}}
}

// OpenFinding is a finding of an earlier review that still awaits an answer.
type OpenFinding struct {
	Place, URL, Text string
}

// OpenFindings are listed in the body of a review.
type OpenFindings []OpenFinding

// List is the findings as Markdown of at most room UTF-16 units. It ends in a count of those that don't fit.
func (findings OpenFindings) List(room int) string {
	const heading, maxListed, maxGist, countRoom = "**Still open from earlier reviews**\n", 50, 300, 30
	room -= len(heading) + countRoom
	if len(findings) == 0 || room < 0 {
		return ""
	}
	lines := []string{heading}
	for i, finding := range findings {
		gist, _, _ := strings.Cut(finding.Text, "\n```")
		line := fmt.Sprintf("- [%s](%s): %s", sanitize.Span(finding.Place), finding.URL, sanitize.Inert(sanitize.Clip(gist, maxGist)))
		room -= sanitize.Length(line) + len("\n")
		if room < 0 || i == maxListed {
			lines = append(lines, fmt.Sprintf("- and %d more", len(findings)-i))
			break
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
