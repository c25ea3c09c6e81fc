package write

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.CreateMilestone]{
		Permission: "issues: write",
		Find: func(ctx context.Context, j *Job, o op.CreateMilestone) (*plan.Receipt, error) {
			if number, err := milestoneNumber(ctx, j.GitHub, o.Repo, view.Milestone{Title: o.Title}); number == 0 {
				return nil, err
			}
			return &plan.Receipt{Ref: plan.Ref{Repo: o.Repo}}, nil
		},
		Write: createMilestone,
	})
	register(Executor[op.SetMilestone]{Permission: "issues: write", Find: findMilestone, Write: setMilestone})
	register(Executor[op.SetIssueType]{
		Permission: "issues: write",
		Find: func(ctx context.Context, j *Job, o op.SetIssueType) (*plan.Receipt, error) {
			subject, err := j.subject(ctx, o.Of)
			if err != nil {
				return nil, err
			}
			return j.madeOrSuggested(ctx, subject, subject.IssueType == o.Type.Name, o.Intent, "set_type", about(o.Type.ID))
		},
		Write: setIssueType,
	})
	register(Executor[op.SetIssueField]{Permission: "issues: write", Find: findIssueField, Write: setIssueField})
}

// milestoneNumber looks up a milestone of which only the title is known. It is 0 if there is none.
func milestoneNumber(ctx context.Context, client *read.Client, repo plan.Repo, wanted view.Milestone) (int, error) {
	if wanted.Number != 0 || wanted.Title == "" {
		return wanted.Number, nil
	}
	milestones, err := client.Milestones(ctx, repo)
	if at := slices.IndexFunc(milestones, func(m view.Milestone) bool { return strings.EqualFold(m.Title, wanted.Title) }); at >= 0 {
		return milestones[at].Number, nil
	}
	return 0, err
}

func createMilestone(ctx context.Context, j *Job, o op.CreateMilestone) (plan.Receipt, error) {
	receipt := plan.Receipt{Ref: plan.Ref{Repo: o.Repo}}
	var reply struct {
		ID     int64  `json:"id"`
		NodeID string `json:"node_id"`
		URL    string `json:"html_url"`
	}
	err := j.GitHub.Do(ctx, http.MethodPost, github.Path("repos/%s/milestones", o.Repo), map[string]string{"title": o.Title}, &reply)
	if github.Says(err, github.AlreadyExists) {
		return receipt, nil // another job was quicker
	}
	receipt.ID, receipt.NodeID, receipt.URL = reply.ID, reply.NodeID, reply.URL
	return created(receipt), err
}

func findMilestone(ctx context.Context, j *Job, o op.SetMilestone) (*plan.Receipt, error) {
	if o.Milestone.Number == 0 && o.Milestone.Title != "" {
		j.GitHub = j.GitHub.Fresh() // the milestone is newer than the list that planning read
	}
	number, err := milestoneNumber(ctx, j.GitHub, o.Of.Repo, o.Milestone)
	if err != nil {
		return nil, err
	} else if number == 0 && o.Milestone.Title != "" {
		return nil, plan.Fail(plan.CodeNotFound, "The milestone %q is gone from %s.", o.Milestone.Title, o.Of.Repo)
	}
	return j.subjectIf(ctx, o.Of, func(subject *view.Subject) bool { return subject.Milestone == number })
}

func setMilestone(ctx context.Context, j *Job, o op.SetMilestone) (plan.Receipt, error) {
	subject, err := j.subjectToChange(ctx, o.Of, read.MilestoneAspect, "")
	if err != nil {
		return plan.Receipt{}, err
	}
	number, err := milestoneNumber(ctx, j.GitHub, subject.Repo, o.Milestone)
	if err != nil {
		return plan.Receipt{}, err
	}
	j.changing("milestone", numberOrNothing(subject.Milestone), numberOrNothing(number))
	after, err := j.patch(ctx, subject.Ref, map[string]any{"milestone": orNull(number)})
	if err == nil && after.Milestone != number {
		err = ignored("change the milestone")
	}
	return subject.Receipt(), err
}

func numberOrNothing(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

// orNull is the form in which REST takes a value that may be cleared.
func orNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

func setIssueType(ctx context.Context, j *Job, o op.SetIssueType) (plan.Receipt, error) {
	subject, err := j.subjectToChange(ctx, o.Of, read.TypeAspect, "")
	if err != nil {
		return plan.Receipt{}, err
	}
	j.changing("type", subject.IssueType, o.Type.Name)
	var after *view.Subject
	intent, err := sendGrounds(o.Intent, func(intent op.Intent) (err error) {
		var value any = orNull(o.Type.Name)
		if intent != (op.Intent{}) {
			value = struct {
				Value *string `json:"value"`
				intentBody
			}{orNull(o.Type.Name), intentOf(intent)}
		}
		after, err = j.patch(ctx, subject.Ref, map[string]any{"type": value})
		return err
	})
	if err == nil && after.IssueType != o.Type.Name {
		return j.heldOrIgnored(subject.Receipt(), intent, "change the type")
	}
	return subject.Receipt(), err
}

func sameValues(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func findIssueField(ctx context.Context, j *Job, o op.SetIssueField) (*plan.Receipt, error) {
	subject, err := j.subject(ctx, o.Of)
	if err != nil {
		return nil, err
	}
	present, err := j.GitHub.FieldValues(ctx, subject.Ref)
	if err != nil {
		return nil, err
	}
	return j.madeOrSuggested(ctx, subject, sameValues(present[o.Field.ID], o.Values), o.Intent, "add_field", func(s view.Suggestion) bool {
		return s.TargetID == o.Field.ID && sameValues(read.FieldValue(o.Field.Kind, s.Value), o.Values)
	})
}

func setIssueField(ctx context.Context, j *Job, o op.SetIssueField) (plan.Receipt, error) {
	// Only GraphQL takes grounds for one field alone.
	const mutation = `mutation SetIssueField($input: SetIssueFieldValueInput!) { setIssueFieldValue(input: $input) { clientMutationId } }`
	subject, err := j.subjectToChange(ctx, o.Of, read.FieldAspect, o.Field.Name)
	if err != nil {
		return plan.Receipt{}, err
	}
	before, err := j.GitHub.FieldValues(ctx, subject.Ref)
	if err != nil {
		return plan.Receipt{}, err
	}
	j.changing("field "+o.Field.Name, strings.Join(before[o.Field.ID], ", "), strings.Join(o.Values, ", "))
	intent, err := sendGrounds(o.Intent, func(intent op.Intent) error {
		input := github.Variables{
			"issueId": subject.NodeID, "issueFields": []github.Variables{intentInput(intent, "suggest", fieldInput(o))},
		}
		return j.GitHub.GraphQL(ctx, mutation, github.Variables{"input": input}, nil)
	})
	if err != nil || intent == (op.Intent{}) {
		return subject.Receipt(), err
	}
	after, err := j.GitHub.Fresh().FieldValues(ctx, subject.Ref)
	if err == nil && !sameValues(after[o.Field.ID], o.Values) {
		return j.heldOrIgnored(subject.Receipt(), intent, "set "+o.Field.Name)
	}
	return subject.Receipt(), err
}

func fieldInput(o op.SetIssueField) github.Variables {
	var options []string
	for _, option := range o.Field.Options {
		if slices.Contains(o.Values, option.Name) {
			options = append(options, option.NodeID)
		}
	}
	input := github.Variables{"fieldId": o.Field.NodeID}
	switch o.Field.Kind {
	case view.SingleSelectField:
		input["singleSelectOptionId"] = options[0]
	case view.MultiSelectField:
		input["multiSelectOptionIds"] = options
	case view.NumberField:
		input["numberValue"] = json.Number(o.Values[0])
	case view.DateField:
		input["dateValue"] = o.Values[0]
	default:
		input["textValue"] = o.Values[0]
	}
	return input
}
