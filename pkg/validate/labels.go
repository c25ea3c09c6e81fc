package validate

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// heedsRemovals reports whether the proposal must leave off the labels that people have taken off its target.
func (c *call) heedsRemovals() bool {
	return c.rule.TakesReAdd() && !c.Common.ReAdd && c.Target.Number != 0
}

// namesLabels tells, before the type has planned anything, whether the item's history is likely to be needed.
func (c *call) namesLabels() bool {
	return c.values["labels"] != nil || c.values["label_to_add"] != nil
}

// checkRemovals leaves out each label that a person has taken off the target.
func (c *call) checkRemovals(ctx context.Context) error {
	if !c.heedsRemovals() {
		return nil
	}
	reasons := map[*plan.Step]map[string]*plan.Verdict{}
	for _, step := range c.Steps {
		if _, labels := step.Op.(op.Labeller); !labels {
			continue
		}
		reasons[step] = map[string]*plan.Verdict{}
		for _, label := range plan.Without(step.Op.Describe().Labels, c.Subject.Labels) {
			switch person, err := c.whoRemoved(ctx, label); {
			case c.Offline(err, "that nobody has taken the labels off before"):
				return nil
			case err != nil:
				return err
			case person != "":
				reasons[step][label] = plan.Skip("label-removed",
					"%s took the label %q off %s. To put it back all the same, set re-add: true.", person, label, c.Target)
			}
		}
	}
	err := c.leaveOutLabels(reasons)
	// A person may decide otherwise between two attempts.
	c.holdsSlot = c.holdsSlot || err != nil
	return err
}

// whoRemoved is the person whose removal of a label is the last that happened to it, or empty.
// Bots and our own login are no people. What happened after the first attempt began is for the writer to heed.
func (c *call) whoRemoved(ctx context.Context, label string) (string, error) {
	edits, err := c.View.Edits(ctx, c.Target)
	var last view.Edit
	for _, edit := range edits {
		if edit.Field == "label" && strings.EqualFold(edit.Before+edit.After, label) && !c.Run.IsLater(edit.At) {
			last = edit
		}
	}
	if err != nil || last.Before == "" || strings.HasSuffix(last.Actor, "[bot]") {
		return "", err
	}
	login, err := c.View.Login(ctx)
	if err != nil || strings.EqualFold(login, last.Actor) {
		return "", err
	}
	return cmp.Or(last.Actor, "ghost"), nil
}

// leaveOutLabels takes labels out of steps, each for its reason. The error ends a proposal of which nothing is left.
func (c *call) leaveOutLabels(reasons map[*plan.Step]map[string]*plan.Verdict) error {
	emptied := map[*plan.Step]error{}
	var gone []string
	for _, step := range c.Steps {
		labeller, _ := step.Op.(op.Labeller)
		if len(reasons[step]) == 0 {
			continue
		}
		labels := slices.Sorted(maps.Keys(reasons[step]))
		gone = append(gone, labels...)
		if rest := labeller.Without(labels); rest != nil {
			step.Op = rest
		} else {
			emptied[step] = reasons[step][labels[0]]
		}
		for _, label := range labels {
			if emptied[step] == nil || label != labels[0] {
				c.Warn("A label was left out. %s", reasons[step][label].Message)
			}
		}
	}
	if len(gone) == 0 {
		return nil
	}
	// Nor is such a label created.
	unneeded := func(step *plan.Step) bool {
		create, creates := step.Op.(op.CreateLabel)
		return creates && plan.HasName(gone, create.Name)
	}
	c.Steps = slices.DeleteFunc(c.Steps, unneeded)
	for _, step := range c.Steps {
		step.After = slices.DeleteFunc(step.After, unneeded)
	}
	return c.leaveOut(emptied)
}
