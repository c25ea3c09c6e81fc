package validate

import (
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// dropped judges an entry of the output's errors. One report too many loses no work, since reports write nothing.
func (c *call) dropped(entry string) error {
	if definition := output.Lookup(ghaw.SurplusType(entry)); definition != nil && definition.Implicit {
		c.Item.Type = definition.Name
		c.Warn("%s", entry)
		return plan.Skip("surplus-report", "The agent made more %s reports than max allows, and this one was dropped.", definition.Name)
	}
	return plan.Refuse("lost-proposal", "A proposal was dropped before it reached this step: %s", entry)
}
