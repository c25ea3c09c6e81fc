package op

import (
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Copilot is the login under which REST lists GitHub's coding agent as an assignee.
const Copilot = "Copilot"

// IsApp reports whether a login is that of an app, such as github-actions[bot], and so no person's.
func IsApp(login string) bool { return strings.HasSuffix(login, "[bot]") || IsCopilot(login) }

// IsCopilot reports whether login is one of the coding agent's names.
func IsCopilot(login string) bool {
	return plan.HasName([]string{Copilot, "@copilot", "copilot[bot]", "copilot-swe-agent", "copilot-swe-agent[bot]"}, login)
}

// AssignAgent hands an issue or pull request to the coding agent, leaving its other assignees.
type AssignAgent struct {
	To plan.Ref
	// PullRepo is where the agent opens its pull request, if not beside the issue.
	PullRepo                        plan.Repo
	Base, CustomAgent, Instructions string
	// Optional makes it harmless that the token may not assign the agent.
	Optional bool
	Intent   Intent
}

// Describe implements Op.
func (o AssignAgent) Describe() plan.Description {
	d := plan.Description{Kind: "assign-agent", Action: "Assign Copilot to", Target: o.To, Fields: o.Intent.With(
		plan.Field{Name: "Pull request in", Value: string(o.PullRepo)}, plan.Field{Name: "Base branch", Value: o.Base},
		plan.Field{Name: "Custom agent", Value: o.CustomAgent},
		plan.Field{Name: "Instructions", Value: o.Instructions, Format: plan.Markdown})}
	if o.PullRepo != "" {
		d.Related = []plan.Ref{{Repo: o.PullRepo}}
	}
	return d
}

// StartAgentSession gives the coding agent a task that has no issue.
type StartAgentSession struct {
	Repo   plan.Repo
	Prompt plan.Body
	// Base is empty for the default branch.
	Base string
}

// Describe implements Op.
func (o StartAgentSession) Describe() plan.Description {
	return plan.Description{Kind: "start-agent-session", Action: "Start a Copilot session in", Target: plan.Ref{Repo: o.Repo},
		Fields: plan.Fields(plan.BodyField("Prompt", o.Prompt), plan.Field{Name: "Base branch", Value: o.Base})}
}
