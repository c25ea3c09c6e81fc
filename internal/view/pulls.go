package view

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// PullView reads what a pull request's checks and merge depend on.
type PullView interface {
	// LatestChecks lists a commit's check runs, without those that have been run again.
	LatestChecks(ctx context.Context, repo plan.Repo, commit string) ([]Check, error)
	// PullRun reads a workflow run, with the open pull requests that it belongs to.
	PullRun(ctx context.Context, repo plan.Repo, id int64) (*PullRun, error)
	// ReadiedBy is the login that last took a pull request out of draft, or empty if none has.
	ReadiedBy(ctx context.Context, ref plan.Ref) (string, error)
}

// Check is one app's verdict on a commit.
type Check struct {
	Name      string
	AppID     int64
	Succeeded bool
}

// PullRun is a workflow run that may need approval.
type PullRun struct {
	Repo plan.Repo
	ID   int64
	URL  string
	// Workflow is the path of the workflow's file.
	Workflow string
	Event    string
	HeadSHA  string
	Waiting  bool
	// StartedBy is who caused the latest attempt: for an approved run, its approver.
	StartedBy string
	Pulls     []plan.Ref
}

// Receipt points at the run.
func (r *PullRun) Receipt() plan.Receipt {
	return plan.Receipt{Ref: plan.Ref{Repo: r.Repo}, Kind: plan.KindWorkflowRun, ID: r.ID, URL: r.URL, SHA: r.HeadSHA}
}
