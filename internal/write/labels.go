package write

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.CreateLabel]{Permission: "issues: write", Additive: true, Find: findLabel, Write: createLabel})
	register(Executor[op.AddLabels]{
		Permission: "issues: write",
		Find: func(ctx context.Context, j *Job, o op.AddLabels) (*plan.Receipt, error) {
			subject, missing, err := missingLabels(ctx, j, o)
			if err != nil || len(missing) > 0 {
				return nil, err
			}
			return new(subject.Receipt()), nil
		},
		Write: addLabels,
	})
	register(Executor[op.RemoveLabel]{
		Permission: "issues: write",
		Find: func(ctx context.Context, j *Job, o op.RemoveLabel) (*plan.Receipt, error) {
			return j.subjectIf(ctx, o.From, func(subject *view.Subject) bool { return !plan.HasName(subject.Labels, o.Label) })
		},
		Write: removeLabel,
	})
	register(Executor[op.KeepLabels]{
		Permission: "issues: write",
		Find: func(ctx context.Context, j *Job, o op.KeepLabels) (*plan.Receipt, error) {
			return j.subjectIf(ctx, o.On, func(subject *view.Subject) bool { return len(plan.Without(subject.Labels, o.Labels)) == 0 })
		},
		Write: keepLabels,
	})
}

func findLabel(ctx context.Context, j *Job, o op.CreateLabel) (*plan.Receipt, error) {
	label, err := j.GitHub.Label(ctx, o.Repo, o.Name)
	if label == nil {
		return nil, err
	}
	return &plan.Receipt{Ref: plan.Ref{Repo: o.Repo}, ID: label.ID, NodeID: label.NodeID}, nil
}

func createLabel(ctx context.Context, j *Job, o op.CreateLabel) (plan.Receipt, error) {
	colour := plan.Hash(strings.ToLower(o.Name))[:6]
	label, _, err := j.GitHub.REST.Issues.CreateLabel(ctx, o.Repo.Owner(), o.Repo.Name(), &gogithub.Label{Name: &o.Name, Color: &colour})
	if github.Says(err, github.AlreadyExists) {
		return plan.Receipt{Ref: plan.Ref{Repo: o.Repo}}, nil // another job was quicker
	}
	return plan.Receipt{Ref: plan.Ref{Repo: o.Repo}, ID: label.GetID(), NodeID: label.GetNodeID(), Created: true}, err
}

// withoutUncreated leaves out the labels that GitHub has refused to create, so that each costs only itself.
// If none is left, the error is that refusal.
func (j *Job) withoutUncreated(repo plan.Repo, names []string) ([]string, error) {
	var refusal error
	for step, refused := range j.Refused {
		if create, creates := step.Op.(op.CreateLabel); creates && refused && create.Repo.Is(repo) && plan.HasName(names, create.Name) {
			names = plan.Without(names, []string{create.Name})
			refusal = plan.Fail(j.Results[step].Code, "%s", j.Results[step].Message)
		}
	}
	if len(names) > 0 {
		return names, nil
	}
	return nil, refusal
}

// missingLabels are those that are neither on the item nor held as a suggestion, as GitHub may do with any that has grounds.
func missingLabels(ctx context.Context, j *Job, o op.AddLabels) (*view.Subject, []op.LabelChoice, error) {
	subject, err := j.subject(ctx, o.To)
	if err != nil {
		return nil, nil, err
	}
	usable, err := j.withoutUncreated(subject.Repo, o.Describe().Labels)
	if err != nil {
		return nil, nil, err
	}
	var missing []op.LabelChoice
	for _, choice := range o.Labels {
		if !plan.HasName(usable, choice.Name) {
			continue
		}
		held := plan.HasName(subject.Labels, choice.Name)
		if !held && j.mayAwait(choice.Intent) {
			label, err := j.GitHub.Label(ctx, subject.Repo, choice.Name)
			if err == nil && label != nil {
				held, err = j.suggested(ctx, subject.Ref, "add_label", about(label.ID))
			}
			if err != nil {
				return nil, nil, err
			}
		}
		if !held {
			missing = append(missing, choice)
		}
	}
	return subject, missing, nil
}

func addLabels(ctx context.Context, j *Job, o op.AddLabels) (plan.Receipt, error) {
	subject, missing, err := missingLabels(ctx, j, o)
	if err != nil {
		return plan.Receipt{}, err
	}
	receipt := subject.Receipt()
	if missing, err = withoutLaterChanges(ctx, j, &receipt, read.LabelAspect, missing, func(choice op.LabelChoice) string {
		return choice.Name
	}); err != nil {
		return receipt, err
	}
	type described struct {
		Name string `json:"name"`
		intentBody
	}
	var names []string
	var objects []described
	for _, choice := range missing {
		names, objects = append(names, choice.Name), append(objects, described{choice.Name, intentOf(choice.Intent)})
		if !choice.Suggest {
			j.changing("label", "", choice.Name)
		}
	}
	var reply []*gogithub.Label
	path := github.IssuePath(subject.Ref) + "/labels"
	sent, err := sendGrounds(strongestIntent(missing), func(intent op.Intent) error {
		if intent == (op.Intent{}) {
			return j.GitHub.Do(ctx, http.MethodPost, path, map[string][]string{"labels": names}, &reply)
		}
		return j.GitHub.Do(ctx, http.MethodPost, path, map[string][]described{"labels": objects}, &reply)
	})

	present := read.LabelNames(reply)
	for _, choice := range missing {
		switch {
		case err != nil, choice.Suggest, plan.HasName(present, choice.Name):
		case sent != op.Intent{} && choice.Intent != op.Intent{}:
			receipt.Warnings = append(receipt.Warnings, heldForApproval("the label "+choice.Name))
			j.Changes = slices.DeleteFunc(j.Changes, func(change plan.Change) bool { return change.After == choice.Name })
		default:
			err = plan.Fail("ignored", "GitHub accepted the request, but didn't add the label %s. The token needs write or triage access.",
				choice.Name)
		}
	}
	return receipt, err
}

// strongestIntent is the intent that decides how a request for several labels is sent: a suggestion, or else any grounds.
func strongestIntent(choices []op.LabelChoice) op.Intent {
	var intent op.Intent
	for _, choice := range choices {
		if choice.Suggest || intent == (op.Intent{}) {
			intent = choice.Intent
		}
	}
	return intent
}

func removeLabel(ctx context.Context, j *Job, o op.RemoveLabel) (plan.Receipt, error) {
	subject, err := j.subjectToChange(ctx, o.From, read.LabelAspect, o.Label)
	if err != nil {
		return plan.Receipt{}, err
	}
	name := subject.Labels[slices.IndexFunc(subject.Labels, func(name string) bool { return strings.EqualFold(name, o.Label) })]
	j.changing("label", name, "")
	err = j.GitHub.Do(ctx, http.MethodDelete, github.IssuePath(subject.Ref)+github.Path("/labels/%s", name), nil, nil)
	if errors.Is(err, plan.ErrNotFound) && github.Says(err, github.NoSuchLabel) {
		j.Changes, err = nil, nil // someone else was quicker
	}
	return subject.Receipt(), err
}

func keepLabels(ctx context.Context, j *Job, o op.KeepLabels) (plan.Receipt, error) {
	// The request names the labels that stay, so a stale list could put one back.
	subject, err := j.GitHub.Fresh().Issue(ctx, j.Resolve(o.On))
	if err != nil {
		return plan.Receipt{}, err
	}
	receipt := subject.Receipt()
	others, err := withoutLaterChanges(ctx, j, &receipt, read.LabelAspect, plan.Without(subject.Labels, o.Labels), itself)
	if err != nil {
		return receipt, err
	}
	for _, name := range others {
		j.changing("label", name, "")
	}
	after, err := j.patch(ctx, subject.Ref, map[string]any{"labels": append([]string{}, plan.Without(subject.Labels, others)...)})
	if err == nil && len(plan.Without(others, after.Labels)) < len(others) {
		err = ignored("remove the labels")
	}
	return receipt, err
}
