package output

import (
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Grant is what a type's policy keys open to its steps, beyond the target, the items that the run creates and the type's own token.
type Grant struct {
	// Repos are patterns of further repositories.
	Repos []string
	// Numbers are further items in the workflow's repository.
	Numbers []int
	// Trigger opens the item that triggered the run, Own those that our login opened, and AnyItem all in the allowed repositories.
	Trigger, Own, AnyItem bool
	// OnRun opens the run's own status comment and artifacts, whatever target-repo says.
	OnRun bool
	// Labels are those that the policy itself puts on. Any other is put on at the agent's word.
	Labels []string
	// Replace lets a step overwrite the whole of a text that people may have written.
	Replace bool
	// Lists are those of the type's lists that hold for other types too.
	Lists SharedLists
	// Tokens are further credentials.
	Tokens []plan.Credential
}

// IsTrigger reports whether ref is the item that triggered the run. A number that the workflow passed counts in the target repository.
func (c Context) IsTrigger(ref plan.Ref) bool {
	trigger := c.Run.Trigger
	return trigger.Number != 0 && (trigger.Is(ref) || trigger.Given && ref.Is(plan.Ref{Repo: c.Target.Repo, Number: trigger.Number}))
}
