package plan

import "strconv"

// describe starts the description of a write to the project. It names no repository, so it opens none to the token.
func (r ProjectRef) describe(kind, action string, fields ...Field) Description {
	if action += " the project"; r.Pending == "" {
		action += " " + r.String()
	}
	return Description{Kind: kind, Action: action, Target: Ref{Pending: r.Pending}, Fields: Fields(append(fields, Field{Name: "Project", Value: r.String()})...)}
}

// CreateProject makes a project.
type CreateProject struct {
	Owner, Title string
	Readme       Body
}

// Describe implements Op.
func (op CreateProject) Describe() Description {
	return Description{Kind: "create-project", Action: "Create a project for " + op.Owner,
		Fields: []Field{{Name: "Title", Value: op.Title}, {Name: "Owner", Value: op.Owner}, BodyField("Readme", op.Readme)}}
}

// AddToProject puts an issue or a pull request in a project.
type AddToProject struct {
	Project ProjectRef
	Content Ref
}

// Describe implements Op.
func (op AddToProject) Describe() Description {
	d := op.Project.describe("add-to-project", "Add an item to", Field{Name: "Item", Value: op.Content.String()})
	d.Related = []Ref{op.Content}
	return d
}

// AddProjectDraft puts a draft issue in a project, unless it has one of that title.
type AddProjectDraft struct {
	Project ProjectRef
	Title   string
	Body    Body
}

// Describe implements Op.
func (op AddProjectDraft) Describe() Description {
	return op.Project.describe("add-project-draft", "Add a draft issue to", Field{Name: "Title", Value: op.Title}, BodyField("Body", op.Body))
}

// SetProjectValues sets fields of an item that an earlier step added or found.
type SetProjectValues struct {
	Project ProjectRef
	Item    TempID
	Values  []NamedValue
}

// NamedValue is a value for the field of that name.
type NamedValue struct{ Field, Value string }

// Describe implements Op.
func (op SetProjectValues) Describe() Description {
	fields := []Field{{Name: "Item", Value: "#" + string(op.Item)}}
	for _, value := range op.Values {
		fields = append(fields, Field{Name: "Value", Value: value.Field + ": " + value.Value})
	}
	d := op.Project.describe("set-project-values", "Set fields of an item in", fields...)
	d.Related = []Ref{{Pending: op.Item}}
	return d
}

// CreateProjectField adds a field to a project, unless it has one of that name.
type CreateProjectField struct {
	Project        ProjectRef
	Name, DataType string
	Options        []string
}

// Describe implements Op.
func (op CreateProjectField) Describe() Description {
	return op.Project.describe("create-project-field", "Create a field in",
		Field{Name: "Name", Value: op.Name}, Field{Name: "Type", Value: op.DataType}, ListField("Options", op.Options))
}

// CreateProjectView adds a view to a project, unless it has one of that name.
type CreateProjectView struct {
	Project              ProjectRef
	Name, Layout, Filter string
	// VisibleFields are database IDs.
	VisibleFields []int64
}

// Describe implements Op.
func (op CreateProjectView) Describe() Description {
	visible := make([]string, len(op.VisibleFields))
	for i, id := range op.VisibleFields {
		visible[i] = strconv.FormatInt(id, 10)
	}
	return op.Project.describe("create-project-view", "Create a view in", Field{Name: "Name", Value: op.Name},
		Field{Name: "Layout", Value: op.Layout}, Field{Name: "Filter", Value: op.Filter}, ListField("Visible fields", visible))
}

// PostProjectStatus adds a status update to a project.
type PostProjectStatus struct {
	Project                       ProjectRef
	Status, StartDate, TargetDate string
	Body                          Body
}

// Describe implements Op.
func (op PostProjectStatus) Describe() Description {
	return op.Project.describe("post-project-status", "Post a status update in", Field{Name: "Status", Value: op.Status},
		Field{Name: "Start date", Value: op.StartDate}, Field{Name: "Target date", Value: op.TargetDate}, BodyField("Body", op.Body))
}
