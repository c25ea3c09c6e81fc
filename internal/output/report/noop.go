package report

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/output"
)

type noopFields struct {
	Message output.Markdown `json:"message" is:"required" min:"1" help:"Why nothing needs doing."`
}

func init() {
	output.Register(output.Spec[output.None, noopFields]{
		Type: output.Type{
			Name: "noop", Help: "Say that the work is done and nothing needs writing.", Max: 2, Implicit: true, Reviewable: true,
			Tokenless: true,
			OtherJobs: []string{"report-as-issue"},
			Example:   output.Example{Proposal: `{"message": "The issue is already labelled."}`},
		},
		Plan: func(_ context.Context, c output.Context, _ output.None, f noopFields) (output.Steps, error) {
			c.Record(f.Message.String())
			return nil, nil
		},
	})
}
