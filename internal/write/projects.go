package write

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const projectPermission = "write access to projects to an app or a personal token, and set it as the type's github-token"

func init() {
	register(Executor[op.CreateProject]{Permission: projectPermission, Additive: true, Find: findProject, Write: createProject})
	register(Executor[op.CreateProjectField]{Permission: projectPermission, Find: findProjectField, Write: createProjectField})
	register(Executor[op.CreateProjectView]{Permission: projectPermission, Find: findProjectView, Write: createProjectView})
	register(Executor[op.PostProjectStatus]{
		Permission: projectPermission, Additive: true, Find: findProjectStatus, Write: postProjectStatus,
	})
}

func (j *Job) project(ctx context.Context, ref view.ProjectRef) (*view.Project, error) {
	if receipt, bound := j.receiptOf(ref.Pending); bound {
		var known bool
		ref, known = view.ParseProjectURL(j.Run.ServerURL, receipt.URL)
		if !known {
			return nil, fmt.Errorf("the new project is at %s, which is not on %s: check GITHUB_SERVER_URL", receipt.URL, j.Run.ServerURL)
		}
	}
	return j.GitHub.Project(ctx, ref)
}

// ownProject is the oldest recent project of our own login that fits, or nil.
func (j *Job) ownProject(ctx context.Context, owner string, fits func(read.ListedProject) bool) (*read.ListedProject, error) {
	projects, err := j.GitHub.Projects(ctx, owner, j.paging())
	if err != nil {
		return nil, err
	}
	fitting := slices.DeleteFunc(slices.Clone(projects), func(project read.ListedProject) bool { return !fits(project) })
	ours, err := view.Ours(ctx, j.GitHub, fitting, view.AnyText)
	if len(ours) == 0 {
		return nil, err
	}
	return &ours[len(ours)-1], nil
}

func projectReceipt(project *read.ListedProject) plan.Receipt {
	return created(plan.Receipt{Kind: plan.KindProject, NodeID: project.ID, URL: project.URL})
}

func findProject(ctx context.Context, j *Job, o op.CreateProject) (*plan.Receipt, error) {
	project, err := j.ownProject(ctx, o.Owner, func(project read.ListedProject) bool { return o.Readme.Key.In(project.Readme) })
	if project == nil {
		return nil, err
	}
	return new(projectReceipt(project)), err
}

// createProject takes two writes. GitHub makes a project from a title alone, so the key
// is the title at first, and moves to the readme in the write that sets the real one.
func createProject(ctx context.Context, j *Job, o op.CreateProject) (plan.Receipt, error) {
	const (
		create = `mutation CreateProject($owner: ID!, $title: String!) {
			createProjectV2(input: {ownerId: $owner, title: $title}) { projectV2 { ` + read.ListedProjectFields + ` } } }`
		name = `mutation NameProject($id: ID!, $title: String!, $readme: String!) {
			updateProjectV2(input: {projectId: $id, title: $title, readme: $readme}) { clientMutationId } }`
	)
	interim := "Being set up " + o.Readme.Key.String()
	project, err := j.ownProject(ctx, o.Owner, func(project read.ListedProject) bool { return project.Title == interim })
	if err != nil {
		return plan.Receipt{}, err
	}
	if project == nil {
		owner, err := j.GitHub.ProjectOwner(ctx, o.Owner)
		if err != nil {
			return plan.Receipt{}, err
		}
		var data struct {
			CreateProjectV2 struct{ ProjectV2 read.ListedProject }
		}
		if err := j.GitHub.GraphQL(ctx, create, github.Variables{"owner": owner, "title": interim}, &data); err != nil {
			return plan.Receipt{}, err
		}
		project = &data.CreateProjectV2.ProjectV2
	}
	return projectReceipt(project), j.GitHub.GraphQL(ctx, name,
		github.Variables{"id": project.ID, "title": o.Title, "readme": j.render(o.Readme, "")}, nil)
}

func findProjectField(ctx context.Context, j *Job, o op.CreateProjectField) (*plan.Receipt, error) {
	project, err := j.project(ctx, o.Project)
	if err != nil || project.Field(o.Name) == nil {
		return nil, err
	}
	field := project.Field(o.Name)
	receipt := &plan.Receipt{Kind: plan.KindProjectField, NodeID: field.ID, URL: project.URL}
	if j.Step.Role == plan.Main && field.DataType != o.DataType {
		receipt.Warnings = []string{
			fmt.Sprintf("The project has the field %s already, of the type %s. It was left as it is.", field.Name, field.DataType),
		}
	}
	return receipt, nil
}

func createProjectField(ctx context.Context, j *Job, o op.CreateProjectField) (plan.Receipt, error) {
	const mutation = `mutation CreateProjectField($id: ID!, $name: String!, $type: ProjectV2CustomFieldType!,
		$options: [ProjectV2SingleSelectFieldOptionInput!]) {
		createProjectV2Field(input: {projectId: $id, name: $name, dataType: $type, singleSelectOptions: $options}) {
			projectV2Field { ... on ProjectV2FieldCommon { id } } } }`
	project, err := j.project(ctx, o.Project)
	if err != nil {
		return plan.Receipt{}, err
	}
	var options []map[string]string
	for _, name := range o.Options {
		options = append(options, map[string]string{"name": name, "color": "GRAY", "description": ""})
	}
	var data struct {
		CreateProjectV2Field struct{ ProjectV2Field struct{ ID string } }
	}
	err = j.GitHub.GraphQL(ctx, mutation, github.Variables{"id": project.NodeID, "name": o.Name, "type": o.DataType, "options": options},
		&data)
	return created(plan.Receipt{Kind: plan.KindProjectField, NodeID: data.CreateProjectV2Field.ProjectV2Field.ID, URL: project.URL}), err
}

func projectTab(project *view.Project, name string) (view.ProjectTab, bool) {
	if at := slices.IndexFunc(project.Tabs, func(tab view.ProjectTab) bool { return strings.EqualFold(tab.Name, name) }); at >= 0 {
		return project.Tabs[at], true
	}
	return view.ProjectTab{}, false
}

func tabReceipt(project *view.Project, tab view.ProjectTab) plan.Receipt {
	return plan.Receipt{Kind: plan.KindProjectView, NodeID: tab.ID, URL: fmt.Sprintf("%s/views/%d", project.URL, tab.Number)}
}

func findProjectView(ctx context.Context, j *Job, o op.CreateProjectView) (*plan.Receipt, error) {
	project, err := j.project(ctx, o.Project)
	if err != nil {
		return nil, err
	}
	if tab, exists := projectTab(project, o.Name); exists {
		return new(tabReceipt(project, tab)), nil
	}
	return nil, nil
}

// createProjectView gives a view with a filter its name last, since GitHub takes the filter only in a second write.
func createProjectView(ctx context.Context, j *Job, o op.CreateProjectView) (plan.Receipt, error) {
	const mutation = `mutation FilterProjectView($id: ID!, $name: String!, $filter: String!) {
		updateProjectV2View(input: {viewId: $id, name: $name, filter: $filter}) { clientMutationId } }`
	project, err := j.project(ctx, o.Project)
	if err != nil {
		return plan.Receipt{}, err
	}
	firstName := o.Name
	if o.Filter != "" {
		firstName = "Being set up " + j.Run.Key().Derive("view", o.Name).Short()
	}
	tab, begun := projectTab(project, firstName)
	if !begun {
		tab, err = addProjectTab(ctx, j, project, o, firstName)
	}
	if err == nil && o.Filter != "" {
		err = j.GitHub.GraphQL(ctx, mutation, github.Variables{"id": tab.ID, "name": o.Name, "filter": o.Filter}, nil)
	}
	return created(tabReceipt(project, tab)), err
}

func addProjectTab(ctx context.Context, j *Job, project *view.Project, o op.CreateProjectView, name string) (view.ProjectTab, error) {
	const mutation = `mutation CreateProjectView($id: ID!, $name: String!, $layout: ProjectV2ViewLayout!,
		$configuration: ProjectV2ViewConfigurationInput) {
		createProjectV2View(input: {projectId: $id, name: $name, layout: $layout, configuration: $configuration}) {
			projectV2View { id name number } } }`
	variables := github.Variables{"id": project.NodeID, "name": name, "layout": strings.ToUpper(o.Layout) + "_LAYOUT"}
	var visible []string
	for _, id := range o.VisibleFields {
		at := slices.IndexFunc(project.Fields, func(field view.ProjectField) bool { return field.DatabaseID == id })
		if at < 0 {
			return view.ProjectTab{}, plan.Fail(plan.CodeNotFound, "The project has no field with the ID %d, which the view is to show.",
				id)
		}
		visible = append(visible, project.Fields[at].ID)
	}
	if visible != nil {
		variables["configuration"] = map[string][]string{"visibleFieldIds": visible}
	}
	var data struct {
		CreateProjectV2View struct{ ProjectV2View view.ProjectTab }
	}
	err := j.GitHub.GraphQL(ctx, mutation, variables, &data)
	return data.CreateProjectV2View.ProjectV2View, err
}

func findProjectStatus(ctx context.Context, j *Job, o op.PostProjectStatus) (*plan.Receipt, error) {
	project, err := j.project(ctx, o.Project)
	if err != nil {
		return nil, err
	}
	updates, err := j.GitHub.ProjectStatuses(ctx, project.NodeID, j.paging())
	if err != nil {
		return nil, err
	}
	return findPost(ctx, j, updates, o.Body.Key, func(update *view.ProjectEntry) plan.Receipt {
		return plan.Receipt{Kind: plan.KindProjectStatus, NodeID: update.ID, URL: project.URL}
	})
}

func postProjectStatus(ctx context.Context, j *Job, o op.PostProjectStatus) (plan.Receipt, error) {
	const mutation = `mutation PostProjectStatus($input: CreateProjectV2StatusUpdateInput!) {
			createProjectV2StatusUpdate(input: $input) { statusUpdate { id } } }`
	project, err := j.project(ctx, o.Project)
	if err != nil {
		return plan.Receipt{}, err
	}
	input := struct {
		Project    string `json:"projectId"`
		Body       string `json:"body"`
		Status     string `json:"status"`
		StartDate  string `json:"startDate,omitempty"`
		TargetDate string `json:"targetDate,omitempty"`
	}{project.NodeID, j.render(o.Body, ""), o.Status, o.StartDate, o.TargetDate}
	var data struct {
		CreateProjectV2StatusUpdate struct{ StatusUpdate struct{ ID string } }
	}
	err = j.GitHub.GraphQL(ctx, mutation, github.Variables{"input": input}, &data)
	return created(plan.Receipt{Kind: plan.KindProjectStatus, NodeID: data.CreateProjectV2StatusUpdate.StatusUpdate.ID, URL: project.URL}),
		err
}
