package issue

import (
	"context"
	"errors"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type linkSubIssueOptions struct {
	ParentLabels []string `json:"parent-required-labels" help:"Labels that the parent must all have, beside required-labels."`
	ParentPrefix string   `json:"parent-title-prefix" help:"Another name for required-title-prefix."`
	SubLabels    []string `json:"sub-required-labels" help:"Labels that the sub-issue must all have."`
	SubPrefix    string   `json:"sub-title-prefix" help:"Text that the sub-issue's title must start with."`
}

type linkSubIssueFields struct {
	Sub output.Item `json:"sub_issue_number" is:"required" help:"The sub-issue's number, or the temporary ID of one that this run creates."`
}

func init() {
	output.Register(output.Spec[linkSubIssueOptions, linkSubIssueFields]{
		Type: output.Type{
			Name: "link_sub_issue", Help: "Make one issue a sub-issue of another. The target is the parent.", Max: 5,
			Target: output.Target{Kinds: output.IssueTarget.Kinds, Field: "parent_issue_number"}, Repos: true,
			Example: output.Example{
				Policy: `{target: "*", parent-required-labels: [epic]}`, Proposal: `{"parent_issue_number": 7, "sub_issue_number": 8}`,
			},
		},
		Configure: func(o *linkSubIssueOptions, common *output.Common) error {
			common.RequiredLabels = append(common.RequiredLabels, o.ParentLabels...)
			return output.RequireTitlePrefix("parent-title-prefix", o.ParentPrefix, common)
		},
		Reads: func(_ output.Context, _ linkSubIssueOptions, f linkSubIssueFields) []output.Read {
			sub := f.Sub.Ref()
			if sub.Pending != "" {
				return nil
			}
			return []output.Read{output.ReadOf(sub, view.GitHub.Issue), output.ReadOf(sub, view.GitHub.Parent)}
		},
		Plan: planLinkSubIssue,
	})
}

func planLinkSubIssue(ctx context.Context, c output.Context, o linkSubIssueOptions, f linkSubIssueFields) (output.Steps, error) {
	ref := f.Sub.Ref()
	sub, err := subIssue(ctx, c, ref)
	if err != nil {
		return nil, err
	} else if sub != nil {
		ref = sub.Ref
	}
	switch {
	case ref.Is(c.Target):
		return nil, plan.Refuse("invalid-proposal", "%s can't be its own sub-issue.", ref)
	case sub == nil:
	case len(plan.Without(o.SubLabels, sub.Labels)) > 0:
		return nil, plan.Skip("required-labels", "%s lacks %s, which sub-required-labels asks for.",
			ref, strings.Join(plan.Without(o.SubLabels, sub.Labels), ", "))
	case !strings.HasPrefix(sub.Title, o.SubPrefix):
		return nil, plan.Skip("required-title-prefix", "The title of %s doesn't start with %q, which sub-title-prefix asks for.",
			ref, o.SubPrefix)
	}
	return output.Do(op.LinkSubIssue{Parent: c.Target, Child: ref}), nil
}

// subIssue is the issue that is to get a parent, or nil offline.
func subIssue(ctx context.Context, c output.Context, ref plan.Ref) (*view.Subject, error) {
	if ref.Pending != "" {
		sub, err := c.Future(ref)
		if err == nil && sub.Kind != plan.KindIssue {
			return nil, plan.Refuse(codeNoSuchIssue, "sub_issue_number names a new %s, and not an issue.", sub.Kind)
		}
		return sub, err
	}
	sub, err := existingIssue(ctx, c, "sub_issue_number", ref)
	if sub == nil {
		return nil, err
	}
	switch parent, err := c.View.Parent(ctx, sub.Ref); {
	case errors.Is(err, plan.ErrNotFound):
	case err != nil:
		return nil, err
	case c.Target.Pending == "" && !parent.Is(c.Target):
		// A parent that this run creates may be an earlier attempt's, which only applying can tell.
		return nil, plan.Skip("has-parent", "%s is already a sub-issue of %s.", sub.Ref, parent.Ref)
	}
	return sub, nil
}
