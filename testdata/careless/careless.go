// Package careless is an output type that forgets to have its text cleaned. A test requires that it doesn't compile.
package careless

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type fields struct {
	Where  string `json:"related_repo"`
	Number int    `json:"related_number"`
	Note   string `json:"note"`
}

func planPing(_ context.Context, c output.Context, _ output.None, f fields) (output.Steps, error) {
	on := plan.Ref{Repo: plan.Repo(f.Where), Number: f.Number}
	return output.Do(op.PostComment{On: on, Body: c.Body(f.Note, output.Layout{})}), nil
}
