package plan

import "slices"

// Occasion is the policy key under which its author wrote a proposal. It is empty for the agent's.
type Occasion string

// The occasions.
const (
	Always    Occasion = "always"
	OnFailure Occasion = "on-failure"
)

// IsOnFailure reports whether a step runs only if the run fails.
func (p *Plan) IsOnFailure(step *Step) bool { return p.Items[step.Serves[0]].From == OnFailure }

// Fails reports whether any work is lost, given how the steps so far have ended. What is under on-failure doesn't count.
func (p *Plan) Fails(results map[*Step]StepResult) bool {
	return slices.ContainsFunc(p.Items, func(item Item) bool { return item.From != OnFailure && item.Outcome.Lost() }) ||
		slices.ContainsFunc(p.Steps, func(step *Step) bool {
			result := results[step]
			return result.Outcome.Lost() && !result.Omitted && !p.IsOnFailure(step)
		})
}
