package validate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type visit int

const (
	unvisited visit = iota
	visiting
	visited
)

// creator is the proposal that a pending reference stands for. It is nil for an item that we add ourselves.
func (j *judge) creator(id plan.TempID) *call {
	if index, ok := strings.CutPrefix(string(id), "new-"); ok {
		at, _ := strconv.Atoi(index) // identify wrote it
		return j.calls[at]
	}
	return j.byTempID[id]
}

// unavailable is the verdict on what needs this proposal's item, or nil if the item will exist.
func (c *call) unavailable() error {
	switch item := c.Item; {
	case c.open():
		return nil
	case item.Outcome == plan.Previewed:
		return plan.ErrOffline
	case item.Outcome == plan.Skipped:
		return plan.Skip("dependency-skipped", "It needs the item of proposal %d, which was skipped.", item.Index)
	default:
		return plan.Block("dependency-failed", "It needs proposal %d, which %s.", item.Index, item.Outcome.Predicate())
	}
}

// settleDependencies blocks, skips or stages each proposal as those that it needs call for.
func (j *judge) settleDependencies() {
	for _, c := range j.calls {
		c.visit = unvisited
	}
	for _, c := range j.calls {
		c.settle()
	}
	for _, c := range j.accepted() {
		c.dropUnreachableSteps()
	}
	for id, c := range j.byTempID {
		if c.Item.Outcome == plan.Skipped && c.Item.Code == "duplicate" && c.Item.Number != 0 {
			j.plan.Known[id] = plan.Receipt{Ref: c.Item.Ref, Kind: c.rule.Creates, URL: c.Item.URL}
		}
	}
}

// prerequisites are the proposals that depends_on names.
func (c *call) prerequisites() ([]*call, error) {
	var needed []*call
	for _, id := range c.routing.DependsOn {
		other := c.judge.byOutputID[id]
		if other == nil {
			return nil, plan.Refuse("dependency-invalid", "depends_on names %q, and no proposal has that output_id.", id)
		}
		needed = append(needed, other)
	}
	return needed, nil
}

// creators are the other proposals whose items a step involves.
func (c *call) creators(step *plan.Step) []*call {
	var creators []*call
	for _, ref := range step.Op.Describe().Refs() {
		if creator := c.judge.creator(ref.Pending); creator != nil && creator != c {
			creators = append(creators, creator)
		}
	}
	return creators
}

// deliverers are the other proposals whose code change a step comes after, as a dispatch on a new branch does.
func (c *call) deliverers(step *plan.Step) []*call {
	var deliverers []*call
	for _, earlier := range step.After {
		if slices.Contains(c.Steps, earlier) {
			continue
		}
		owns := func(other *call) bool { return slices.Contains(other.Steps, earlier) && other.rule.Delivers }
		if at := slices.IndexFunc(c.judge.calls, owns); at >= 0 {
			deliverers = append(deliverers, c.judge.calls[at])
		}
	}
	return deliverers
}

func (c *call) settle() {
	if !c.open() || c.visit != unvisited {
		return
	}
	c.visit = visiting
	c.conclude(c.checkDependencies())
	c.visit = visited
}

func (c *call) checkDependencies() error {
	needed, err := c.prerequisites()
	if err != nil {
		return err
	}
	declared := len(needed)
	for _, step := range c.Steps {
		if step.Role.Essential() {
			needed = slices.Concat(needed, c.creators(step), c.deliverers(step))
		}
	}
	for i, other := range needed {
		if other.visit == visiting {
			return plan.Refuse("dependency-invalid", "It depends on proposal %d, which in turn depends on it.", other.Item.Index)
		}
		other.settle()
		if i < declared && (other.Item.Outcome == plan.Skipped || other.open() && len(other.Steps) == 0) {
			return plan.Block("dependency-failed", "It depends on proposal %d, which writes nothing.", other.Item.Index)
		}
		if err := other.unavailable(); err != nil {
			return err
		}
		if other.staged && !c.staged {
			c.staged = true
			c.Warn("It is only previewed, since it needs proposal %d, which is staged.", other.Item.Index)
		}
	}
	return nil
}

// dropUnreachableSteps leaves out the follow-ups that involve an item which won't exist.
func (c *call) dropUnreachableSteps() {
	c.dropSteps(func(step *plan.Step) bool {
		for _, creator := range c.creators(step) {
			if !creator.open() || creator.staged && !c.staged {
				c.Warn("%s: left out, since proposal %d creates nothing.", step.Op.Describe().Summary(), creator.Item.Index)
				return true
			}
		}
		return false
	})
}
