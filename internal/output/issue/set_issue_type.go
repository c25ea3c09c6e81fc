package issue

import (
	"context"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type setIssueTypeOptions struct {
	output.IntentKey
	Allowed []string `json:"allowed" help:"If set, the only types that may be chosen. Clearing the type is always allowed."`
}

type setIssueTypeFields struct {
	IssueType string `json:"issue_type" is:"required" help:"The type's name, or an empty string to clear it."`
	output.ProposalIntent
}

func init() {
	output.Register(output.Spec[setIssueTypeOptions, setIssueTypeFields]{
		Type: output.Type{
			Name: "set_issue_type", Help: "Set or clear an issue's type.", Max: 5, Target: output.IssueTarget, Repos: true,
			Example: output.Example{Policy: `{allowed: [Bug, Feature]}`, Proposal: `{"issue_type": "Bug"}`},
		},
		Reads: func(c output.Context, _ setIssueTypeOptions, _ setIssueTypeFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target.Repo, view.GitHub.IssueTypes)}
		},
		Plan: func(ctx context.Context, c output.Context, o setIssueTypeOptions, f setIssueTypeFields) (_ output.Steps, err error) {
			operation := op.SetIssueType{Of: c.Target}
			if name := strings.TrimSpace(f.IssueType); name != "" {
				if operation.Type, err = o.issueType(ctx, c, name); err != nil {
					return nil, err
				}
			}
			if operation.Intent, err = c.Intent(ctx, o.IntentKey, output.IntentFields(f.ProposalIntent)); err != nil {
				return nil, err
			}
			return output.Do(operation), nil
		},
	})
}

func (o setIssueTypeOptions) issueType(ctx context.Context, c output.Context, name string) (view.IssueType, error) {
	if rule := (output.NameLists{Allowed: o.Allowed}).Against(name); rule != "" {
		return view.IssueType{}, plan.Refuse("issue-type-not-allowed", "The type %q may not be used: %s.", name, rule)
	}
	types, err := c.View.IssueTypes(ctx, c.Target.Repo)
	if c.Offline(err, "that the type exists") {
		return view.IssueType{Name: name}, nil
	} else if err != nil {
		return view.IssueType{}, err
	}
	found, known := pickByName(types, name, func(t view.IssueType) string { return t.Name })
	if found == nil {
		return view.IssueType{}, plan.Refuse("no-such-issue-type", "%s has no issue type %q. It has %s.", c.Target.Repo, name, known)
	}
	return *found, nil
}

// pickByName finds an entry, whatever the name's case. If there is none, it lists the names that there are.
func pickByName[T any](entries []T, name string, nameOf func(T) string) (found *T, known string) {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = nameOf(entry)
		if strings.EqualFold(names[i], name) {
			return &entry, ""
		}
	}
	if len(names) == 0 {
		return nil, "none"
	}
	return nil, strings.Join(names, ", ")
}
