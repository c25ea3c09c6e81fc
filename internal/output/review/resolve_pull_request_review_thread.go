package review

import (
	"context"
	"errors"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type resolveThreadFields struct {
	ThreadID string `json:"thread_id" is:"required" alias:"threadId" min:"1" max:"256" help:"The thread's node ID, which starts with PRRT_."`
}

func init() {
	output.Register(output.Spec[output.None, resolveThreadFields]{
		Type: output.Type{
			Name: "resolve_pull_request_review_thread", Help: "Mark a thread on a pull request's diff as resolved.", Max: 10,
			Target: output.PullTarget, Repos: true,
			Example: output.Example{Policy: `{max: 10}`, Proposal: `{"thread_id": "PRRT_kwDOAbc123"}`},
		},
		// GitHub lets only those who could push resolve a thread.
		Permissions: output.Writes[output.None]("pull-requests", "contents"),
		Locate: func(ctx context.Context, c output.Context, _ output.None, f resolveThreadFields) (plan.Ref, error) {
			thread, err := c.View.ReviewThread(ctx, f.ThreadID)
			if errors.Is(err, plan.ErrNotFound) {
				return plan.Ref{}, plan.Refuse(plan.CodeNotFound,
					"thread_id names no review thread that the token can see. "+
						"Give the node ID of a thread, and not that of a comment in it.")
			} else if err != nil {
				return plan.Ref{}, err
			}
			return thread.Ref, nil
		},
		Plan: func(_ context.Context, c output.Context, _ output.None, f resolveThreadFields) (output.Steps, error) {
			return output.Do(op.ResolveThread{On: c.Target, Thread: f.ThreadID}), nil
		},
	})
}
