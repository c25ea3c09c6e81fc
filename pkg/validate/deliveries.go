package validate

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// watchDeliveries ties text that may announce a code change, and closing that may presume it, to that change.
func (j *judge) watchDeliveries() {
	// The key is the pull request that a change is pushed to, or empty for a new one.
	deliveries, undelivered := map[string][]*call{}, map[string]bool{}
	for _, c := range j.calls {
		if c.rule == nil || !c.rule.Delivers || c.Item.Code == "repeat" || c.open() && len(c.Steps) == 0 {
			continue
		}
		target := ""
		if c.Item.Number != 0 {
			target = strings.ToLower(c.Item.String())
		}
		ending := target + string(c.Item.Outcome) + c.Item.Code
		if c.open() || !undelivered[ending] {
			deliveries[target] = append(deliveries[target], c)
			undelivered[ending] = true
		}
	}
	if len(deliveries) == 0 {
		return
	}
	for _, c := range j.accepted() {
		if !c.rule.Delivers && c.Item.From == "" && !c.routine {
			c.conclude(c.watch(deliveries))
		}
	}
}

// failsBefore reports whether it is plain already that this code change won't have landed when other runs.
func (c *call) failsBefore(other *call) bool {
	replaced := slices.ContainsFunc(c.Steps, func(step *plan.Step) bool { return step.IsFallback && len(step.InsteadOf) == 0 })
	return !c.open() || c.staged && !other.staged || replaced
}

// heldBack reports whether a budget or a filter has skipped the code change, which therefore had something to deliver.
func (c *call) heldBack() bool {
	return c.Item.Code == maxPerDay || strings.HasPrefix(c.Item.Code, "required-")
}

func (c *call) watch(deliveries map[string][]*call) error {
	var needs []int
	warned := false
	for _, step := range c.Steps {
		d := step.Op.Describe()
		if step.Role != plan.Main {
			continue
		}
		pushes := deliveries[strings.ToLower(d.Target.String())]
		for _, delivery := range slices.Concat(pushes, deliveries[""]) {
			undelivered := delivery.failsBefore(c)
			if d.Announces {
				step.Watches = append(step.Watches, delivery.Item.Index)
			}
			if d.Announces && undelivered && !warned {
				c.Warn("The text gets a notice above it, since the code change of proposal %d is not applied.", delivery.Item.Index)
				warned = true
			}
		}
		for _, push := range pushes {
			switch {
			case !d.Concludes:
			case push.heldBack():
				return plan.Skip("dependency-skipped", "It presumes the push of proposal %d, which was skipped.", push.Item.Index)
			case push.Item.Outcome == plan.Skipped:
			case push.failsBefore(c):
				return plan.Block("dependency-failed", "It would conclude %s without the push of proposal %d, which is not applied.",
					d.Target, push.Item.Index)
			default:
				needs = append(needs, push.Item.Index)
			}
		}
	}
	for _, step := range c.Steps {
		step.Needs = needs
	}
	return nil
}
