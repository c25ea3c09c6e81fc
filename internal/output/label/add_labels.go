// Package label holds the output types that add and remove labels.
package label

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// AddOptions are the policy keys of add_labels.
type AddOptions struct {
	output.NameLists
	output.IntentKey
	MaxLabels       int             `json:"max-labels" default:"10" min:"1" help:"The most labels in one proposal."`
	CreateIfMissing bool            `json:"create-if-missing" help:"Create a proposed label that the repository lacks."`
	CreateListed    bool            `json:"create-listed-labels" needs:"allowed" help:"Create a proposed label that the repository lacks, if allowed spells out its name. A pattern creates nothing."`
	ItemSchema      json.RawMessage `json:"item-schema" help:"A JSON Schema that each entry of labels must fit."`

	itemSchema *shape.Validator
}

// Entry is a label in a proposal, with the agent's grounds for it.
type Entry struct {
	Name string `json:"name" is:"required,shorthand" min:"1" help:"The label's name."`
	output.IntentFields
}

// Fields are those of a proposal that lists labels.
type Fields struct {
	Labels []Entry `json:"labels" is:"required" items:"100" help:"The labels, as names or as objects."`
}

func (f Fields) names() []string {
	names := make([]string, len(f.Labels))
	for i, entry := range f.Labels {
		names[i] = entry.Name
	}
	return names
}

func init() {
	output.Register(output.Spec[AddOptions, Fields]{
		Type: output.Type{
			Name: "add_labels", Help: "Add labels to an issue or pull request.", Max: 5, Target: output.IssueOrPull, Repos: true,
			Relabels: true,
			Example:  output.Example{Policy: `{allowed: [bug, "area/*"]}`, Proposal: `{"labels": ["bug"]}`},
		},
		Configure: func(o *AddOptions, _ *output.Common) (err error) {
			if o.ItemSchema == nil {
				return nil
			}
			if o.itemSchema, err = shape.Compile(o.ItemSchema); err != nil {
				return fmt.Errorf("item-schema is no valid JSON Schema: %w", err)
			}
			return nil
		},
		Grant: func(o AddOptions) output.Grant {
			return output.Grant{Lists: output.SharedLists{AddLabels: o.NameLists}}
		},
		Permissions: func(o AddOptions, common output.Common) output.Permissions {
			permissions := output.OnKinds(common.Kinds(output.IssueOrPull))
			if o.CreateIfMissing {
				permissions["issues"] = "write"
			}
			return permissions
		},
		Reads: func(c output.Context, _ AddOptions, f Fields) []output.Read { return []output.Read{readLabels(c, f)} },
		Plan:  planAddLabels,
	})
}

// readLabels is the one request that most likely settles whether the proposed labels exist.
func readLabels(c output.Context, f Fields) output.Read {
	if len(f.Labels) != 1 || f.Labels[0].Name == "" || utf8.RuneCountInString(f.Labels[0].Name) > maxLabelName {
		return output.ReadOf(c.Target.Repo, view.GitHub.FirstLabels)
	}
	return func(ctx context.Context, reader view.GitHub) {
		_, _ = reader.LabelAlone(ctx, c.Target.Repo, f.Labels[0].Name)
	}
}

func planAddLabels(ctx context.Context, c output.Context, o AddOptions, f Fields) (output.Steps, error) {
	if len(f.Labels) == 0 {
		return nil, plan.Skip("no-labels", "The proposal lists no labels.")
	}
	if len(f.Labels) > o.MaxLabels {
		return nil, plan.Refuse("too-many-labels", "The proposal has %d labels, and max-labels is %d. Propose fewer, or raise max-labels.",
			len(f.Labels), o.MaxLabels)
	}
	if err := o.checkEntries(f.Labels); err != nil {
		return nil, err
	}

	readLabels(c, f)(ctx, c.View)
	var steps output.Steps
	choices, err := Choices(ctx, c, &steps, f, o)
	switch {
	case err != nil:
		return nil, err
	case len(choices) > 0:
		steps.Do(op.AddLabels{To: c.Target, Labels: choices})
		return steps, nil
	}
	return nil, c.NoneLeft("label")
}

// Choices gives the labels that may be added, with their grounds.
func Choices(ctx context.Context, c output.Context, steps *output.Steps, f Fields, o AddOptions) (choices []op.LabelChoice, err error) {
	for _, name := range c.Permitted("label", f.names(), o.Blocking(c.Lists.AddLabels)) {
		entry := f.Labels[slices.IndexFunc(f.Labels, func(entry Entry) bool { return strings.EqualFold(entry.Name, name) })]
		intent, err := c.Intent(ctx, o.IntentKey, entry.IntentFields)
		if err != nil {
			return nil, err
		}
		// An agent that writes -bug means to take a label off.
		createAny := o.CreateIfMissing && !intent.Suggest && !strings.HasPrefix(name, "-")
		existing, err := Listed{Names: o.Allowed, Create: o.CreateListed && !intent.Suggest}.existing(ctx, c, steps, name, createAny)
		if err != nil {
			return nil, err
		}
		for _, name := range existing {
			choices = append(choices, op.LabelChoice{Name: name, Intent: intent})
		}
	}
	return choices, nil
}

// checkEntries accepts an entry that is only a name if the schema takes it as a string or as an object.
func (o AddOptions) checkEntries(entries []Entry) error {
	if o.itemSchema == nil {
		return nil
	}
	for _, entry := range entries {
		if entry.IntentFields == (output.IntentFields{}) && o.itemSchema.Validate(entry.Name) == nil {
			continue
		}
		encoded, err := json.Marshal(entry)
		if err == nil {
			err = o.itemSchema.ValidateJSON(encoded)
		}
		if err != nil {
			return plan.Refuse("item-schema", "The label %q doesn't fit the policy's item-schema: %v.", entry.Name, err)
		}
	}
	return nil
}
