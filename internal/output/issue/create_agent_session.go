package issue

import (
	"cmp"
	"context"
	"errors"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type createAgentSessionOptions struct {
	Base string `json:"base" help:"The branch that the agent starts from. The default is the base of the triggering pull request, or else the default branch."`
}

type createAgentSessionFields struct {
	Body output.Markdown `json:"body" is:"required" min:"1" help:"The task, in Markdown."`
}

func init() {
	output.Register(output.Spec[createAgentSessionOptions, createAgentSessionFields]{
		Type: output.Type{
			Name: "create_agent_session", Aliases: []string{"create_agent_task"}, Max: 1, Repos: true, Token: ghaw.AgentSessionToken,
			Help:    "Give the Copilot coding agent a task. It takes a person's token.",
			Example: output.Example{Policy: `{base: main}`, Proposal: `{"body": "Make the parser accept empty input, and add a test."}`},
		},
		Configure: func(_ *createAgentSessionOptions, common *output.Common) error {
			if common.TargetRepo == output.Any {
				return errors.New(`target-repo can't be "*" here. List the repositories under allowed-repos`)
			}
			return nil
		},
		Plan: func(_ context.Context, c output.Context, o createAgentSessionOptions, f createAgentSessionFields) (output.Steps, error) {
			operation := op.StartAgentSession{Repo: c.Target.Repo, Prompt: c.Body(f.Body, output.Layout{}), Base: o.Base}
			// The agent would take our own text for part of its task. Only the key goes with it.
			operation.Prompt.Header, operation.Prompt.Footer = "", ""
			if c.Target.Repo.Is(c.Run.Repo) {
				operation.Base = cmp.Or(o.Base, c.Run.BaseBranch, c.Run.BaseRef)
			}
			return output.Do(operation), nil
		},
		Outputs: func(_ createAgentSessionOptions, _ *plan.Run, items []plan.Item) map[string]string {
			receipt := cmp.Or(output.FirstReceipt(items), &plan.Receipt{})
			return map[string]string{"session_number": receipt.NodeID, "session_url": receipt.URL}
		},
	})
}
