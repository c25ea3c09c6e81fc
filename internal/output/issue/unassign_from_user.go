package issue

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
)

func init() {
	output.Register(output.Spec[output.NameLists, assigneesFields]{
		Type: output.Type{
			Name: "unassign_from_user", Help: "Unassign people from an issue or pull request. max also caps the people in one proposal.",
			Max: 1, Target: output.AssignmentTarget, Repos: true,
			Example: output.Example{Policy: `{blocked: [octocat]}`, Proposal: `{"assignees": ["hubot"]}`},
		},
		Permissions: assignmentPermissions[output.NameLists],
		Plan: func(_ context.Context, c output.Context, lists output.NameLists, f assigneesFields) (output.Steps, error) {
			if err := f.checkNamed(); err != nil {
				return nil, err
			}
			people := atMostMax(c, permittedLogins(c, f.named(), lists))
			if len(people) == 0 {
				return nil, c.NoneLeft("assignee")
			}
			return output.Do(op.Unassign{From: c.Target, Logins: people}), nil
		},
	})
}
