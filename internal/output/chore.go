package output

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Chore is work that a policy key asks for in the light of all that the agent has said, and that is no one proposal's.
// It runs under the rules of the type that names it, and has an item in the result if it finds anything to do.
type Chore struct {
	// Name stands for the type in the result. Chores of one name on one item are done once.
	Name string
	// On is the item. The zero Ref means the one that a proposal gets if it names none.
	On   plan.Ref
	Plan func(ctx context.Context, c Context) (Steps, error)
}
