package label

import (
	"context"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func init() {
	output.Register(output.Spec[output.NameLists, Fields]{
		Type: output.Type{
			Name: "remove_labels", Help: "Remove labels from an issue or pull request.", Max: 5, Target: output.IssueOrPull, Repos: true,
			Example: output.Example{Policy: `{allowed: [needs-triage]}`, Proposal: `{"labels": ["needs-triage"]}`},
		},
		Grant: func(lists output.NameLists) output.Grant {
			return output.Grant{Lists: output.SharedLists{RemoveLabels: lists}}
		},
		Plan: func(_ context.Context, c output.Context, lists output.NameLists, f Fields) (output.Steps, error) {
			if len(f.Labels) == 0 {
				return nil, plan.Skip("no-labels", "The proposal lists no labels.")
			}
			if slices.ContainsFunc(f.Labels, func(entry Entry) bool { return entry.Suggest }) {
				return nil, plan.Refuse("only-suggested",
					"A removal was only suggested, and GitHub can't hold one for approval. Propose it outright, or leave it out.")
			}
			names := c.Permitted("label", f.names(), lists.Blocking(c.Lists.RemoveLabels))
			if len(names) == 0 {
				return nil, c.NoneLeft("label")
			}
			var steps output.Steps
			for _, name := range names {
				// Each removal stands alone.
				steps.Do(op.RemoveLabel{From: c.Target, Label: name}).After = nil
			}
			return steps, nil
		},
	})
}
