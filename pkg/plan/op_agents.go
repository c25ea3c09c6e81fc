package plan

// Copilot is the login under which REST lists GitHub's coding agent as an assignee.
const Copilot = "Copilot"

// IsCopilot reports whether login is one of the coding agent's names.
func IsCopilot(login string) bool {
	return HasName([]string{Copilot, "@copilot", "copilot[bot]", "copilot-swe-agent", "copilot-swe-agent[bot]"}, login)
}

// AssignAgent hands an issue or pull request to the coding agent, leaving its other assignees.
type AssignAgent struct {
	To Ref
	// PullRepo is where the agent opens its pull request, if not beside the issue.
	PullRepo                        Repo
	Base, CustomAgent, Instructions string
	// Optional makes it harmless that the token may not assign the agent.
	Optional bool
	Intent   Intent
}

// Describe implements Op.
func (op AssignAgent) Describe() Description {
	d := Description{Kind: "assign-agent", Action: "Assign Copilot to", Target: op.To, Fields: op.Intent.With(
		Field{Name: "Pull request in", Value: string(op.PullRepo)}, Field{Name: "Base branch", Value: op.Base},
		Field{Name: "Custom agent", Value: op.CustomAgent}, Field{Name: "Instructions", Value: op.Instructions, Format: Markdown})}
	if op.PullRepo != "" {
		d.Related = []Ref{{Repo: op.PullRepo}}
	}
	return d
}

// StartAgentSession gives the coding agent a task that has no issue.
type StartAgentSession struct {
	Repo   Repo
	Prompt Body
	// Base is empty for the default branch.
	Base string
}

// Describe implements Op.
func (op StartAgentSession) Describe() Description {
	return Description{Kind: "start-agent-session", Action: "Start a Copilot session in", Target: Ref{Repo: op.Repo},
		Paths:  []string{"agents/repos/" + string(op.Repo) + "/tasks/"},
		Fields: Fields(BodyField("Prompt", op.Prompt), Field{Name: "Base branch", Value: op.Base})}
}
