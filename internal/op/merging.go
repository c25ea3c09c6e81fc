package op

import (
	"strconv"

	"github.com/safeoutputs/safe-outputs/internal/gate"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// MarkReady takes a pull request out of draft.
type MarkReady struct {
	Of plan.Ref
	// Reason is what a later step posts, unless the pull request was ready anyway.
	Reason string
}

// Describe implements Op.
func (o MarkReady) Describe() plan.Description {
	return plan.Description{Kind: "mark-ready", Action: "Mark as ready for review", Target: o.Of,
		Effects: plan.Effects{Concludes: true},
		Fields:  []plan.Field{{Name: "Reason", Value: o.Reason, Format: plan.Markdown}}}
}

// MergePull merges a pull request, provided that its head is still the commit that was judged.
type MergePull struct {
	Of             plan.Ref
	Head, Method   string
	Title, Message string
	// Gate is nil for a pull request that is merged already.
	Gate *gate.Merge
}

// Describe implements Op.
func (o MergePull) Describe() plan.Description {
	return plan.Description{Kind: "merge", Action: "Merge", Target: o.Of,
		Effects: plan.Effects{Concludes: true, Closes: true},
		Fields: plan.Fields(
			plan.Field{Name: "Head", Value: o.Head}, plan.Field{Name: "Method", Value: o.Method},
			plan.Field{Name: "Commit title", Value: o.Title}, plan.Field{Name: "Commit message", Value: o.Message, Format: plan.Code})}
}

// ApproveRun lets a workflow run start that GitHub holds for a maintainer's approval.
type ApproveRun struct {
	Repo             plan.Repo
	RunID            int64
	Workflow, Commit string
	Gate             gate.Approval
}

// Describe implements Op.
func (o ApproveRun) Describe() plan.Description {
	return plan.Description{Kind: "approve-run", Action: "Approve a workflow run in", Target: plan.Ref{Repo: o.Repo}, Fields: plan.Fields(
		plan.Field{Name: "Run", Value: strconv.FormatInt(o.RunID, 10)}, plan.Field{Name: "Workflow", Value: o.Workflow},
		plan.Field{Name: "Commit", Value: o.Commit})}
}
