package op

import (
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// CreateCheckRun reports a completed check on a commit.
type CreateCheckRun struct {
	// On is the repository, or the pull request whose head the commit is.
	On                           plan.Ref
	SHA, Name, Conclusion, Title string
	// Summary's key becomes the run's external ID.
	Summary, Details plan.Body
}

// Describe implements Op.
func (o CreateCheckRun) Describe() plan.Description {
	// A check that passes lets a merge through, whether or not a person reads it.
	passes := slices.Contains([]string{"success", "neutral", "skipped"}, o.Conclusion)
	return plan.Description{Kind: "create-check-run", Action: "Report a check on", Target: o.On,
		Effects: plan.Effects{Title: o.Title, Reviewable: !passes},
		Fields: plan.Fields(
			plan.Field{Name: "Name", Value: o.Name}, plan.Field{Name: "Commit", Value: o.SHA},
			plan.Field{Name: "Conclusion", Value: o.Conclusion},
			plan.Field{Name: "Title", Value: o.Title}, plan.BodyField("Summary", o.Summary), plan.BodyField("Details", o.Details))}
}
