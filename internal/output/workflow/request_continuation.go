package workflow

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/output"
)

type continuationFields struct {
	Message output.Markdown `json:"message" is:"required" min:"1" help:"What is left to do, for the run that takes over."`
}

const noRoutes = "it belongs to routes, which start another run by a protocol of gh-aw's own. " +
	"Remove it to have the request recorded, or use dispatch-workflow"

func init() {
	output.Register(output.Spec[output.None, continuationFields]{
		Type: output.Type{
			Name: "request_continuation", Help: "Record that another run should carry on the work.", Max: 1, Delegated: true,
			Tokenless: true,
			Unsupported: map[string]string{
				"route": noRoutes, "workflow": noRoutes, "workflow-file": noRoutes, "aw-context": noRoutes, "max-depth": noRoutes,
			},
			Example: output.Example{Proposal: `{"message": "Three of the five modules are migrated. Go on with the parser."}`},
		},
		Plan: func(_ context.Context, c output.Context, _ output.None, _ continuationFields) (output.Steps, error) {
			// The message is meant for an agent, and stays out of the log.
			c.Record("The agent asks for another run. Its message is in the result.")
			return nil, nil
		},
	})
}
