package code

import (
	"cmp"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Branch is one that the run creates or pushes to.
type Branch struct {
	// Name is the name on GitHub, and Start the commit there that the run's commits follow. Offline, Start is empty.
	Name, Start string
	// Step pushes it.
	Step *plan.Step
}

// BranchOf finds the branch of the target repository that a name stands for: a proposal's name for its new branch, or the name
// of one that is pushed to. It is nil if the run leaves that branch alone, and an error if nothing may run on its commits.
func BranchOf(c output.Context, name string) (*Branch, error) {
	for _, other := range c.Deliveries() {
		o, step := pushOf(other)
		// One that was refused early has no repository yet.
		here := cmp.Or(other.Target.Repo, c.Target.Repo).Is(c.Target.Repo)
		proposed := other.Type.Creates != "" && here && other.Uncleaned("branch") == name
		switch pushed := step != nil && o.Repo.Is(c.Target.Repo); {
		case !proposed && (!pushed || o.Branch != name):
		case !pushed:
			return nil, plan.Block("dependency-failed", "It needs the branch %s, which proposal %d doesn't create there.", name,
				other.Index)
		case awaitsPerson(other):
			return nil, plan.Block("review-awaited", "It would run the change of proposal %d, which a person must review first.",
				other.Index)
		default:
			return &Branch{Name: o.Branch, Start: cmp.Or(o.Landed, o.Parent), Step: step}, nil
		}
	}
	return nil, nil
}

func awaitsPerson(draft *output.Draft) bool {
	for _, step := range draft.Steps {
		if step.Op.Describe().AwaitsPerson {
			return true
		}
	}
	return false
}
