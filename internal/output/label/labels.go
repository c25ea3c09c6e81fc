package label

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Threat marks what was opened under a threat warning.
const Threat = "agentic-threat-detected"

// Own lists the labels that a new item gets by the policy's word, for a type's grant.
func Own(attached ...[]string) []string { return append(slices.Concat(attached...), Threat) }

// maxLabelName is GitHub's limit, in characters.
const maxLabelName = 50

// Existing gives names in the target repository's spelling. Those that it lacks are created,
// by steps added here, or else left out with a warning: GitHub would create them unasked.
func Existing(ctx context.Context, c output.Context, steps *output.Steps, names []string, create bool) ([]string, error) {
	var kept []string
	for _, name := range names {
		switch defined, err := c.View.Label(ctx, c.Target.Repo, name); {
		case c.Offline(err, "that the labels exist"):
			return names, nil
		case err != nil:
			return nil, err
		case defined != nil:
			kept = append(kept, defined.Name)
		case !create:
			c.Warn("The label %q was left out: %s has no such label. Create it there first.", name, c.Target.Repo)
		case utf8.RuneCountInString(name) > maxLabelName:
			c.Warn("The label %q was left out: GitHub allows %d characters.", name, maxLabelName)
		default:
			step := steps.Prepare(op.CreateLabel{Repo: c.Target.Repo, Name: name})
			step.Shared, step.After = strings.ToLower("label "+string(c.Target.Repo)+" "+name), nil
			step.Dispensable = true
			kept = append(kept, name)
		}
	}
	return kept, nil
}

// Listed is an allow list of labels. With Create, a name that it spells out is created if the repository lacks it.
type Listed struct {
	Names  []string
	Create bool
}

// existing is Existing for one name. Unless createAny is set, it creates only a listed label, in the policy's spelling.
func (l Listed) existing(ctx context.Context, c output.Context, steps *output.Steps, name string, createAny bool) ([]string, error) {
	at := slices.IndexFunc(l.Names, func(listed string) bool { return strings.EqualFold(listed, name) && !strings.Contains(listed, "*") })
	if at >= 0 && l.Create {
		return Existing(ctx, c, steps, l.Names[at:at+1], true)
	}
	return Existing(ctx, c, steps, []string{name}, createAny)
}

// ForNewItem gives the labels of a new item: the policy's own, created if missing, then the proposed ones that pass.
func ForNewItem(ctx context.Context, c output.Context, steps *output.Steps, attached, proposed, allowed []string) ([]string, error) {
	return Listed{Names: allowed}.ForNewItem(ctx, c, steps, attached, proposed)
}

// ForNewItem is the function of that name, for an allow list whose labels may be created.
func (l Listed) ForNewItem(ctx context.Context, c output.Context, steps *output.Steps, attached, proposed []string) ([]string, error) {
	attached = c.Permitted("label", attached, output.NameLists{})
	if c.Run.Detection.Warns() && !c.Run.Detection.Faulty() {
		attached = append(attached, Threat)
	}
	proposed = plan.Without(proposed, attached)
	if len(proposed) > 0 && c.Run.Detection.Warns() {
		c.Warn("The proposal's own labels were left out, since threat detection gave a warning.")
		proposed = nil
	}
	labels, err := Existing(ctx, c, steps, attached, true)
	if err != nil {
		return nil, err
	}
	for _, name := range c.Permitted("label", proposed, output.NameLists{Allowed: l.Names}.Blocking(c.Lists.AddLabels)) {
		chosen, err := l.existing(ctx, c, steps, name, false)
		if err != nil {
			return nil, err
		}
		labels = append(labels, chosen...)
	}
	return labels, nil
}
