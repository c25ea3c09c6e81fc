package write

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.AddToProject]{Permission: projectPermission, Find: findProjectItem, Write: addToProject})
	// A large project takes many requests to list, so the list is kept, and this run's own drafts are looked up beside it.
	register(Executor[op.AddProjectDraft]{Permission: projectPermission, Additive: true, Find: findProjectDraft, Write: addProjectDraft})
	register(Executor[op.SetProjectValues]{
		Permission: projectPermission,
		Find: func(ctx context.Context, j *Job, o op.SetProjectValues) (*plan.Receipt, error) {
			project, item, due, err := dueProjectValues(ctx, j, o)
			if err != nil || len(due) > 0 {
				return nil, err
			}
			return new(projectItemReceipt(project, item)), nil
		},
		Write: setProjectValues,
	})
}

func projectItemReceipt(project *view.Project, item string) plan.Receipt {
	return plan.Receipt{Kind: plan.KindProjectItem, NodeID: item, URL: project.URL}
}

// projectAndContent gives the project, and the node ID of the issue or pull request that goes into it.
func projectAndContent(ctx context.Context, j *Job, o op.AddToProject) (*view.Project, string, error) {
	project, err := j.project(ctx, o.Project)
	if err != nil {
		return nil, "", err
	}
	content, err := j.subject(ctx, o.Content)
	if err != nil {
		return nil, "", err
	}
	return project, content.NodeID, nil
}

func findProjectItem(ctx context.Context, j *Job, o op.AddToProject) (*plan.Receipt, error) {
	project, content, err := projectAndContent(ctx, j, o)
	if err != nil {
		return nil, err
	}
	items, err := j.GitHub.ProjectItems(ctx, content)
	if items[project.NodeID] == "" {
		return nil, err
	}
	return new(projectItemReceipt(project, items[project.NodeID])), err
}

func addToProject(ctx context.Context, j *Job, o op.AddToProject) (plan.Receipt, error) {
	const mutation = `mutation AddToProject($id: ID!, $content: ID!) {
			addProjectV2ItemById(input: {projectId: $id, contentId: $content}) { item { id } } }`
	project, content, err := projectAndContent(ctx, j, o)
	if err != nil {
		return plan.Receipt{}, err
	}
	var data struct {
		AddProjectV2ItemByID struct{ Item struct{ ID string } }
	}
	err = j.GitHub.GraphQL(ctx, mutation, github.Variables{"id": project.NodeID, "content": content}, &data)
	return created(projectItemReceipt(project, data.AddProjectV2ItemByID.Item.ID)), err
}

func findProjectDraft(ctx context.Context, j *Job, o op.AddProjectDraft) (*plan.Receipt, error) {
	project, err := j.project(ctx, o.Project)
	if err != nil {
		return nil, err
	}
	drafts, err := j.GitHub.ProjectDrafts(ctx, project.NodeID)
	if err != nil {
		return nil, err
	}
	own, err := findPost(ctx, j, drafts, o.Body.Key, func(draft *view.ProjectEntry) plan.Receipt {
		return projectItemReceipt(project, draft.ID)
	})
	if own != nil || err != nil {
		return own, err
	}
	item := j.draftOfThisAttempt(o)
	if at := slices.IndexFunc(drafts, func(draft view.ProjectEntry) bool { return draft.Title == o.Title }); at >= 0 {
		item = drafts[at].ID
	}
	if item == "" {
		return nil, err
	}
	receipt := projectItemReceipt(project, item)
	if o.Body.Text != "" {
		receipt.Warnings = []string{"The project has a draft of this title already. Its body was left as it is."}
	}
	return &receipt, err
}

// draftOfThisAttempt is the item that an earlier step gave a draft of the same title, or empty.
func (j *Job) draftOfThisAttempt(o op.AddProjectDraft) string {
	for step, result := range j.Results {
		if earlier, isDraft := step.Op.(op.AddProjectDraft); isDraft && result.Outcome.Holds() && earlier.Project == o.Project &&
			earlier.Title == o.Title {
			return result.Receipt.NodeID
		}
	}
	return ""
}

func addProjectDraft(ctx context.Context, j *Job, o op.AddProjectDraft) (plan.Receipt, error) {
	const mutation = `mutation AddProjectDraft($id: ID!, $title: String!, $body: String!) {
		addProjectV2DraftIssue(input: {projectId: $id, title: $title, body: $body}) { projectItem { id } } }`
	project, err := j.project(ctx, o.Project)
	if err != nil {
		return plan.Receipt{}, err
	}
	var data struct {
		AddProjectV2DraftIssue struct{ ProjectItem struct{ ID string } }
	}
	err = j.GitHub.GraphQL(ctx, mutation, github.Variables{"id": project.NodeID, "title": o.Title, "body": j.render(o.Body, "")}, &data)
	return created(projectItemReceipt(project, data.AddProjectV2DraftIssue.ProjectItem.ID)), err
}

// dueValue is a value that an item doesn't have yet.
type dueValue struct {
	field  *view.ProjectField
	value  view.ProjectValue
	before read.ProjectValue
}

func dueProjectValues(ctx context.Context, j *Job, o op.SetProjectValues) (project *view.Project, item string, due []dueValue, err error) {
	receipt, _ := j.receiptOf(o.Item)
	if project, err = j.project(ctx, o.Project); err != nil {
		return nil, "", nil, err
	} else if receipt.Kind != plan.KindProjectItem || receipt.URL != project.URL {
		return nil, "", nil, plan.Fail("target-not-allowed", "%s is no item of %s, which the proposal is for.", o.Item, project.URL)
	}
	present, err := j.GitHub.ProjectValues(ctx, receipt.NodeID)
	if err != nil {
		return nil, "", nil, err
	}
	for _, named := range o.Values {
		field := project.Field(named.Field)
		if field == nil {
			return nil, "", nil, plan.Fail(plan.CodeNotFound, "The project no longer has the field %s.", named.Field)
		}
		value, err := field.Value(named.Value)
		if err != nil {
			return nil, "", nil, plan.Fail("invalid-value", "The field %s can't be set: %v.", field.Name, err)
		}
		if present[field.ID].Shown != value.Shown {
			due = append(due, dueValue{field, value, present[field.ID]})
		}
	}
	return project, receipt.NodeID, due, nil
}

func setProjectValues(ctx context.Context, j *Job, o op.SetProjectValues) (plan.Receipt, error) {
	const mutation = `mutation SetProjectValue($id: ID!, $item: ID!, $field: ID!, $value: ProjectV2FieldValue!) {
		updateProjectV2ItemFieldValue(input: {projectId: $id, itemId: $item, fieldId: $field, value: $value}) { clientMutationId } }`
	project, item, due, err := dueProjectValues(ctx, j, o)
	if err != nil {
		return plan.Receipt{}, err
	}
	receipt := projectItemReceipt(project, item)
	for _, change := range due {
		if j.Run.IsLater(change.before.ChangedAt) && !j.setProjectField(item, project, change.field) {
			receipt.Warnings = append(receipt.Warnings,
				"The field "+change.field.Name+" was changed after the proposal was made, and a re-run doesn't undo that.")
			continue
		}
		j.changing("project field "+change.field.Name, change.before.Shown, change.value.Shown)
		if err := j.GitHub.GraphQL(ctx, mutation,
			github.Variables{"id": project.NodeID, "item": item, "field": change.field.ID, "value": change.value}, nil); err != nil {
			return plan.Receipt{}, err
		}
	}
	if len(receipt.Warnings) > 0 && len(j.Changes) == 0 {
		return receipt, plan.Skip(plan.CodeChangedSince, "%s", strings.Join(receipt.Warnings, " "))
	}
	return receipt, nil
}

// setProjectField reports whether an earlier step has set the same field of the same item.
func (j *Job) setProjectField(item string, project *view.Project, field *view.ProjectField) bool {
	return j.earlierHolds(func(earlier plan.Op) bool {
		set, _ := earlier.(op.SetProjectValues)
		for _, value := range set.Values {
			if of, _ := j.receiptOf(set.Item); of.NodeID == item && project.Field(value.Field) == field {
				return true
			}
		}
		return false
	})
}
