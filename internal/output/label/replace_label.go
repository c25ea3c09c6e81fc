package label

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type replaceLabelOptions struct {
	AllowedAdd    []string     `json:"allowed-add" help:"If set, only these may be added. * stands for any text, and case is ignored."`
	AllowedRemove []string     `json:"allowed-remove" help:"If set, only these may be removed."`
	Blocked       []string     `json:"blocked" help:"These may be neither added nor removed, by any type, even if allowed."`
	Transitions   []transition `json:"allowed-transitions" help:"If set, the only replacements that may be made."`
	CreateListed  bool         `json:"create-listed-labels" needs:"allowed-add,allowed-transitions" help:"Create a proposed label that the repository lacks, if allowed-add or a transition spells out its name. A pattern creates nothing."`
}

type transition struct {
	From string `json:"from" is:"required" help:"The label that is removed."`
	To   string `json:"to" is:"required" help:"The label that is added."`
}

type replaceLabelFields struct {
	Remove string `json:"label_to_remove" is:"required" min:"1" help:"The label to take off. It need not be on the item."`
	Add    string `json:"label_to_add" is:"required" min:"1" help:"The label to put on."`
}

func init() {
	output.Register(output.Spec[replaceLabelOptions, replaceLabelFields]{
		Type: output.Type{
			Name: "replace_label", Help: "Replace one label of an issue or pull request with another.",
			Max: 5, Target: output.IssueOrPull, Repos: true,
			Relabels: true,
			Example: output.Example{
				Policy:   `{allowed-transitions: [{from: needs-triage, to: bug}]}`,
				Proposal: `{"label_to_remove": "needs-triage", "label_to_add": "bug"}`,
			},
		},
		Grant: func(o replaceLabelOptions) output.Grant {
			blocked := output.NameLists{Blocked: o.Blocked}
			return output.Grant{Lists: output.SharedLists{AddLabels: blocked, RemoveLabels: blocked}}
		},
		Reads: func(c output.Context, _ replaceLabelOptions, _ replaceLabelFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target.Repo, view.GitHub.FirstLabels)}
		},
		Plan: planReplaceLabel,
	})
}

func planReplaceLabel(ctx context.Context, c output.Context, o replaceLabelOptions, f replaceLabelFields) (output.Steps, error) {
	if rule := (output.NameLists{Allowed: o.AllowedRemove}).Blocking(c.Lists.RemoveLabels).Against(f.Remove); rule != "" {
		return nil, plan.Refuse("label-not-allowed", "The label %q may not be removed: %s.", f.Remove, rule)
	}
	if rule := (output.NameLists{Allowed: o.AllowedAdd}).Blocking(c.Lists.AddLabels).Against(f.Add); rule != "" {
		return nil, plan.Refuse("label-not-allowed", "The label %q may not be added: %s.", f.Add, rule)
	}
	listed := func(t transition) bool { return strings.EqualFold(t.From, f.Remove) && strings.EqualFold(t.To, f.Add) }
	if o.Transitions != nil && !slices.ContainsFunc(o.Transitions, listed) {
		return nil, plan.Refuse("transition-not-allowed", "allowed-transitions has no entry from %q to %q.", f.Remove, f.Add)
	}
	var steps output.Steps
	names := slices.Clone(o.AllowedAdd)
	for _, t := range o.Transitions {
		names = append(names, t.To)
	}
	existing, err := Listed{Names: names, Create: o.CreateListed}.existing(ctx, c, &steps, f.Add, false)
	if err != nil {
		return nil, err
	} else if len(existing) == 0 {
		return nil, c.NoneLeft("label")
	}
	// Two writes that each name one label can't undo what someone else does meanwhile, as one write of the whole set could.
	steps.Do(op.AddLabels{To: c.Target, Labels: []op.LabelChoice{{Name: existing[0]}}})
	if !strings.EqualFold(f.Add, f.Remove) {
		steps.Do(op.RemoveLabel{From: c.Target, Label: f.Remove})
	}
	return steps, nil
}
