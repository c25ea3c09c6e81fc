package label

import (
	"context"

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
			var names []string
			for _, entry := range f.Labels {
				if entry.Suggest {
					c.Warn("The label %q stays: its removal was only suggested.", entry.Name)
				} else {
					names = append(names, entry.Name)
				}
			}
			if len(names) == 0 {
				return nil, plan.Skip("only-suggested", "No label was removed: GitHub can't hold a removal for approval.")
			}
			names = c.Permitted("label", names, lists.Blocking(c.Lists.RemoveLabels))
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
