package plan

import (
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// Occasion is the policy key under which its author wrote a proposal. It is empty for the agent's.
type Occasion string

// The occasions.
const (
	Always    Occasion = "always"
	OnFailure Occasion = "on-failure"
)

const occasionOpening = "<!-- safe-outputs-from: "

// Marker is the hidden line that tells a post of the policy's from the agent's.
func (o Occasion) Marker() string { return occasionOpening + string(o) + " -->" }

// Posted reports whether a post of ours was made on this occasion. The empty occasion is the agent's.
func (o Occasion) Posted(text string) bool {
	if o == "" {
		return !sanitize.HasHiddenLine(text, occasionOpening)
	}
	return sanitize.HasHiddenLine(text, o.Marker())
}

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
