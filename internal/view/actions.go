package view

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// ActionsView reads workflows.
type ActionsView interface {
	// DispatchTrigger reads a file of .github/workflows as it is at a git reference.
	DispatchTrigger(ctx context.Context, repo plan.Repo, gitRef, file string) (*DispatchTrigger, error)
}

// DispatchTrigger is what a workflow says under on.workflow_dispatch.
type DispatchTrigger struct {
	// Declared is false for a workflow that can't be dispatched.
	Declared bool
	Inputs   []string
}
