package write

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func init() {
	register(Executor[op.RestoreBody]{
		Permission: "the permission of the first write",
		Find: func(ctx context.Context, j *Job, o op.RestoreBody) (*plan.Receipt, error) {
			text, err := j.GitHub.Text(ctx, o.Of.NodeID)
			if err != nil || text.Body != o.Text {
				return nil, err
			}
			return &o.Of, nil
		},
		Write: func(ctx context.Context, j *Job, o op.RestoreBody) (plan.Receipt, error) {
			j.changing("body", o.Of.Body, o.Text)
			return o.Of, j.editBody(ctx, o.Of, o.Text)
		},
	})
}
