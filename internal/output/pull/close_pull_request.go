// Package pull holds the output types that edit and close pull requests.
package pull

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/comment"
)

func init() {
	output.Register(output.Spec[comment.ClosingKey, comment.ClosingField]{
		Type: output.Type{
			Name: "close_pull_request", Help: "Close a pull request without merging it, with a comment that says why.", Max: 1,
			Target: output.PullTarget, Repos: true, Footer: true,
			Example: output.Example{Policy: `{required-labels: [dependencies]}`, Proposal: `{"body": "A newer update replaces this one."}`},
		},
		Plan: func(_ context.Context, c output.Context, k comment.ClosingKey, f comment.ClosingField) (output.Steps, error) {
			return k.Close(c, f.Body, op.SetState{Of: c.Target, Closed: true}), nil
		},
	})
}
