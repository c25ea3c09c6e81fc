package code

import (
	"cmp"
	"context"

	"github.com/safeoutputs/safe-outputs/internal/output"
)

type repoMemoryFields struct {
	MemoryID string `json:"memory_id" max:"128" help:"The memory, where the workflow has several."`
}

func init() {
	output.Register(output.Spec[output.None, repoMemoryFields]{
		Type: output.Type{
			Name: "push_repo_memory", Help: "Have gh-aw's push_repo_memory job save the agent's memory.", Max: 1, Delegated: true,
			Tokenless: true,
			OtherJobs: []string{"memories"},
			Example:   output.Example{Proposal: `{"memory_id": "default"}`},
		},
		Plan: func(_ context.Context, c output.Context, _ output.None, f repoMemoryFields) (output.Steps, error) {
			c.Record("Left to the job push_repo_memory: " + cmp.Or(f.MemoryID, "default"))
			return nil, nil
		},
	})
}
