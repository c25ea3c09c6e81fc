package discussion

import (
	"context"
	"errors"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/issue"
	"github.com/safeoutputs/safe-outputs/internal/output/label"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type updateDiscussionOptions struct {
	output.OperationKeys
	Title         *bool    `json:"title" alias:"allow-title" is:"null-true" help:"Let a proposal replace the title. If the policy names no field, the title and the body may change."`
	Body          *bool    `json:"body" alias:"allow-body" is:"null-true" help:"Let a proposal change the body."`
	Labels        *bool    `json:"labels" alias:"allow-labels" is:"null-true" help:"Let a proposal replace the labels."`
	AllowedLabels []string `json:"allowed-labels" help:"Implies labels. Only these may be put on or taken off."`
}

type updateDiscussionFields struct {
	Title     output.Title     `json:"title" min:"1" help:"The new title."`
	Body      output.Markdown  `json:"body" min:"1" help:"Text for the opening post, in Markdown."`
	Operation op.BodyOperation `json:"operation" enum:"append,prepend,replace,replace-island" help:"Where body goes, if the policy leaves the choice."`
	Labels    []string         `json:"labels" items:"100" help:"All the labels that the discussion is to have. They must exist in the repository."`
}

func init() {
	output.Register(output.Spec[updateDiscussionOptions, updateDiscussionFields]{
		Type: output.Type{
			Name: "update_discussion", Help: "Change a discussion's title, body or labels.", Max: 1,
			Target: output.DiscussionTarget, Repos: true, Footer: true, Reviewable: true,
			Relabels: true,
			Example: output.Example{
				Policy: `{title: true, allowed-labels: [answered]}`, Proposal: `{"title": "How do I turn on the dark theme?"}`,
			},
		},
		Configure: configureUpdateDiscussion,
		Permissions: func(o updateDiscussionOptions, _ output.Common) output.Permissions {
			if output.IsTrue(o.Labels) {
				return output.Permissions{"discussions": "write", "issues": "read"} // to list the repository's labels
			}
			return output.Permissions{"discussions": "write"}
		},
		Grant: updateDiscussionOptions.Grant,
		Reads: func(c output.Context, o updateDiscussionOptions, f updateDiscussionFields) []output.Read {
			if output.IsTrue(o.Labels) && f.Labels != nil {
				return []output.Read{output.ReadOf(c.Target.Repo, view.GitHub.Labels)}
			}
			return nil
		},
		Plan: planUpdateDiscussion,
	})
}

func configureUpdateDiscussion(o *updateDiscussionOptions, _ *output.Common) error {
	if o.Labels == nil && o.AllowedLabels != nil {
		o.Labels = new(true)
	}
	if o.Title == nil && o.Body == nil && o.Labels == nil {
		o.Title, o.Body = new(true), new(true)
	}
	if !output.IsTrue(o.Title) && !output.IsTrue(o.Body) && !output.IsTrue(o.Labels) {
		return errors.New("no field may change. Set title, body or labels to true, or turn the type off with false")
	}
	return nil
}

func planUpdateDiscussion(
	ctx context.Context, c output.Context, o updateDiscussionOptions, f updateDiscussionFields,
) (output.Steps, error) {
	u := &issue.Update{Context: c}
	edit := op.EditDiscussion{Of: c.Target}
	if u.Permits("title", f.Title.String() != "", output.IsTrue(o.Title)) {
		edit.Title = c.Title("", f.Title)
	}
	if u.Permits("body", !f.Body.Blank(), output.IsTrue(o.Body)) {
		how, fitted, err := u.FitBody(f.Body, o.Choose(c, f.Operation), c.Key.Derive("body", ""))
		if err != nil {
			return nil, err
		}
		edit.Edit, edit.Body, edit.Proposed = how, &fitted, f.Body.String()
	}
	if u.Permits("labels", f.Labels != nil, output.IsTrue(o.Labels)) {
		if err := relabelDiscussion(ctx, u, f.Labels, output.NameLists{Allowed: o.AllowedLabels}); err != nil {
			return nil, err
		}
	}
	if edit.Title != "" || edit.Body != nil {
		u.Alone(edit)
	}
	return u.Finish("title, body or labels")
}

// relabelDiscussion replaces the labels, but leaves on those that the policy keeps from the agent.
func relabelDiscussion(ctx context.Context, u *issue.Update, proposed []string, lists output.NameLists) error {
	wanted, err := label.Existing(ctx, u.Context, &u.Steps, u.Permitted("label", proposed, lists.Blocking(u.Lists.AddLabels)), false)
	if err != nil {
		return err
	} else if len(wanted) == 0 && len(proposed) > 0 {
		u.LeaveOut(issue.NoLabelLeft())
		return nil
	}
	defined, err := u.View.Labels(ctx, u.Target.Repo)
	if !u.Offline(err, "which labels would be taken off") && err != nil {
		return err
	}
	o := op.LabelDiscussion{Of: u.Target, Labels: wanted}
	for _, label := range defined {
		if !plan.HasName(proposed, label.Name) && lists.Blocking(u.Lists.RemoveLabels).Against(label.Name) == "" {
			o.Unwanted = append(o.Unwanted, label.Name)
		}
	}
	o.Displaced = plan.Among(u.Subject.Labels, o.Unwanted)
	u.Do(o)
	return nil
}
