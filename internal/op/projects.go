package op

import (
	"strconv"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// describe starts the description of a write to the project. It names no repository, so it opens none to the token.
func describe(r view.ProjectRef, kind, action string, fields ...plan.Field) plan.Description {
	action += " the project"
	if r.Pending == "" {
		action += " " + r.String()
	}
	return plan.Description{
		Kind: kind, Action: action, Target: plan.Ref{Pending: r.Pending},
		Fields: plan.Fields(append(fields, plan.Field{Name: "Project", Value: r.String()})...),
	}
}

// CreateProject makes a project.
type CreateProject struct {
	Owner, Title string
	Readme       plan.Body
}

// Describe implements Op.
func (o CreateProject) Describe() plan.Description {
	return plan.Description{Kind: "create-project", Action: "Create a project for " + o.Owner,
		Fields: []plan.Field{{Name: "Title", Value: o.Title}, {Name: "Owner", Value: o.Owner}, plan.BodyField("Readme", o.Readme)}}
}

// AddToProject puts an issue or a pull request in a project.
type AddToProject struct {
	Project view.ProjectRef
	Content plan.Ref
}

// Describe implements Op.
func (o AddToProject) Describe() plan.Description {
	d := describe(o.Project, "add-to-project", "Add an item to", plan.Field{Name: "Item", Value: o.Content.String()})
	d.Related, d.Alters = []plan.Ref{o.Content}, []plan.Ref{o.Content}
	return d
}

// AddProjectDraft puts a draft issue in a project, unless it has one of that title.
type AddProjectDraft struct {
	Project view.ProjectRef
	Title   string
	Body    plan.Body
}

// Describe implements Op.
func (o AddProjectDraft) Describe() plan.Description {
	return describe(o.Project, "add-project-draft", "Add a draft issue to", plan.Field{Name: "Title", Value: o.Title},
		plan.BodyField("Body", o.Body))
}

// SetProjectValues sets fields of an item that an earlier step added or found.
type SetProjectValues struct {
	Project view.ProjectRef
	Item    plan.TempID
	Values  []NamedValue
}

// NamedValue is a value for the field of that name.
type NamedValue struct{ Field, Value string }

// Describe implements Op.
func (o SetProjectValues) Describe() plan.Description {
	fields := []plan.Field{{Name: "Item", Value: "#" + string(o.Item)}}
	for _, value := range o.Values {
		fields = append(fields, plan.Field{Name: "Value", Value: value.Field + ": " + value.Value})
	}
	d := describe(o.Project, "set-project-values", "Set fields of an item in", fields...)
	d.Related = []plan.Ref{{Pending: o.Item}}
	return d
}

// CreateProjectField adds a field to a project, unless it has one of that name.
type CreateProjectField struct {
	Project        view.ProjectRef
	Name, DataType string
	Options        []string
}

// Describe implements Op.
func (o CreateProjectField) Describe() plan.Description {
	return describe(o.Project, "create-project-field", "Create a field in",
		plan.Field{Name: "Name", Value: o.Name}, plan.Field{Name: "Type", Value: o.DataType}, plan.ListField("Options", o.Options))
}

// CreateProjectView adds a view to a project, unless it has one of that name.
type CreateProjectView struct {
	Project              view.ProjectRef
	Name, Layout, Filter string
	// VisibleFields are database IDs.
	VisibleFields []int64
}

// Describe implements Op.
func (o CreateProjectView) Describe() plan.Description {
	visible := make([]string, len(o.VisibleFields))
	for i, id := range o.VisibleFields {
		visible[i] = strconv.FormatInt(id, 10)
	}
	return describe(o.Project, "create-project-view", "Create a view in", plan.Field{Name: "Name", Value: o.Name},
		plan.Field{Name: "Layout", Value: o.Layout}, plan.Field{Name: "Filter", Value: o.Filter}, plan.ListField("Visible fields", visible))
}

// PostProjectStatus adds a status update to a project.
type PostProjectStatus struct {
	Project                       view.ProjectRef
	Status, StartDate, TargetDate string
	Body                          plan.Body
}

// Describe implements Op.
func (o PostProjectStatus) Describe() plan.Description {
	d := describe(o.Project, "post-project-status", "Post a status update in", plan.Field{Name: "Status", Value: o.Status},
		plan.Field{Name: "Start date", Value: o.StartDate}, plan.Field{Name: "Target date", Value: o.TargetDate},
		plan.BodyField("Body", o.Body))
	d.Reviewable = true
	return d
}
