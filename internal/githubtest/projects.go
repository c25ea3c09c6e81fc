package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// ProjectState holds the projects.
type ProjectState struct {
	// Projects are in the order of their making.
	Projects []*Project `json:"projects"`
}

// Project is a project. A seeded one is acme's unless it says otherwise. Every one starts with the fields Title and Status.
type Project struct {
	ID        int64            `json:"id"`
	Owner     string           `json:"owner"`
	Number    int              `json:"number"`
	Title     string           `json:"title"`
	Readme    string           `json:"readme"`
	Closed    bool             `json:"closed"`
	Creator   string           `json:"creator"`
	Fields    []*ProjectField  `json:"fields"`
	Views     []*ProjectView   `json:"views"`
	Items     []*ProjectItem   `json:"items"`
	Statuses  []*ProjectStatus `json:"statuses"`
	CreatedAt time.Time        `json:"created_at"`
}

// ProjectField is a column. Options are a single-select field's options, or an iteration field's iterations.
type ProjectField struct {
	ID      int64    `json:"id"`
	Name    string   `json:"name"`
	Type    string   `json:"type"`
	Options []string `json:"options"`
}

// ProjectView is a view. Its number follows from its position.
type ProjectView struct {
	ID      int64    `json:"id"`
	Name    string   `json:"name"`
	Layout  string   `json:"layout"`
	Filter  string   `json:"filter"`
	Visible []string `json:"visible"`
}

// ProjectStatus is a status update.
type ProjectStatus struct {
	ID         int64     `json:"id"`
	Body       string    `json:"body"`
	Status     string    `json:"status"`
	StartDate  string    `json:"start_date"`
	TargetDate string    `json:"target_date"`
	Creator    string    `json:"creator"`
	CreatedAt  time.Time `json:"created_at"`
}

// projectOwner is an account, by its login. Any that owns a repository exists, as an organization.
type projectOwner string

const maxProjectFields = 50

func (o projectOwner) nodeID() string { return "O_" + string(o) }

func (p *Project) nodeID() string { return fmt.Sprintf("PVT_%d", p.ID) }

func (f *ProjectField) nodeID() string { return fmt.Sprintf("PVTF_%d", f.ID) }

func (v *ProjectView) nodeID() string { return fmt.Sprintf("PVTV_%d", v.ID) }

func (f *ProjectField) optionID(name string) string {
	return fmt.Sprintf("%d-%d", f.ID, slices.Index(f.Options, name))
}

func (p *Project) field(name string) *ProjectField {
	if at := slices.IndexFunc(p.Fields, func(field *ProjectField) bool { return strings.EqualFold(field.Name, name) }); at >= 0 {
		return p.Fields[at]
	}
	return nil
}

func (s *Server) completeProject(p *Project) {
	p.Owner, p.Creator = cmp.Or(p.Owner, "acme"), cmp.Or(p.Creator, "reporter")
	s.settle(&p.ID, &p.CreatedAt)
	if p.field("Title") == nil {
		standard := []*ProjectField{
			{Name: "Title", Type: "TITLE"}, {Name: "Status", Type: "SINGLE_SELECT", Options: []string{"Todo", "In Progress", "Done"}},
		}
		p.Fields, p.Views = append(standard, p.Fields...), append([]*ProjectView{{Name: "View 1", Layout: "TABLE_LAYOUT"}}, p.Views...)
	}
	for _, field := range p.Fields {
		s.settle(&field.ID, &time.Time{})
	}
	for _, view := range p.Views {
		s.settle(&view.ID, &time.Time{})
	}
	for _, item := range p.Items {
		item.project, item.Creator = p, cmp.Or(item.Creator, "reporter")
		s.settle(&item.ID, &time.Time{})
	}
	for _, status := range p.Statuses {
		s.settle(&status.ID, &status.CreatedAt)
	}
}

func projectNodes(s *State) []node {
	var all []node
	for name := range s.Repos {
		owner, _, _ := strings.Cut(name, "/")
		all = append(all, projectOwner(owner))
	}
	for _, p := range s.Projects {
		all = append(all, p)
		for _, field := range p.Fields {
			all = append(all, field)
		}
		for _, view := range p.Views {
			all = append(all, view)
		}
		for _, item := range p.Items {
			all = append(all, item)
		}
	}
	return all
}

// inProjects guards a field, or with "write" a mutation. A workflow's own token reaches no project.
func (q *request) inProjects(level string, resolve resolver) resolver {
	if q.isWorkflowToken() {
		return func(arguments) (any, error) {
			return nil, graphQLError{"FORBIDDEN", "Resource not accessible by integration"}
		}
	}
	return q.needing("organization_projects="+level, resolve)
}

// projectMutation adds a mutation that acts on the node whose ID is the input's member of this name.
func projectMutation[T any](name, idName string, handle func(q *request, target T, input arguments) (object, error)) {
	mutation(name, "", func(q *request, input arguments) (object, error) {
		payload, err := q.inProjects("write", func(arguments) (any, error) {
			target, err := nodeAs[T](q, input.text(idName))
			if err != nil {
				return nil, err
			}
			return handle(q, target, input)
		})(input)
		fields, _ := payload.(object)
		return fields, err
	})
}

func newestFirst[T any](all []T) []T {
	reversed := slices.Clone(all)
	slices.Reverse(reversed)
	return reversed
}

func init() {
	completers = append(completers, func(s *Server) {
		for _, p := range s.state.Projects {
			s.completeProject(p)
		}
	})
	nodes(projectNodes)
	implementers["ProjectV2Owner"] = []string{"Organization", "User"}
	implementers["ProjectV2FieldCommon"] = []string{"ProjectV2Field", "ProjectV2SingleSelectField", "ProjectV2IterationField"}
	fields(func(q *request, _ query) object {
		return object{"repositoryOwner": resolver(func(a arguments) (any, error) {
			if owner, err := nodeAs[projectOwner](q, projectOwner(strings.ToLower(a.text("login"))).nodeID()); err == nil {
				return owner, nil
			}
			return nil, nil
		})}
	})
	fields(projectOwnerJSON)
	fields(projectJSON)
	fields(func(_ *request, f *ProjectField) object {
		choices := each(f.Options, func(name string) object { return object{"id": f.optionID(name), "name": name, "title": name} })
		kinds := map[string]string{"SINGLE_SELECT": "ProjectV2SingleSelectField", "ITERATION": "ProjectV2IterationField"}
		return object{
			"__typename": cmp.Or(kinds[f.Type], "ProjectV2Field"), "id": f.nodeID(), "databaseId": f.ID, "name": f.Name, "dataType": f.Type,
			"options": choices, "configuration": object{"iterations": choices, "completedIterations": []object{}},
		}
	})

	projectMutation("createProjectV2", "ownerId", func(q *request, owner projectOwner, input arguments) (object, error) {
		p := &Project{Owner: string(owner), Number: 1, Title: input.text("title"), Creator: q.token.Login, CreatedAt: q.Clock.Now()}
		for _, other := range q.projectsOf(owner) {
			p.Number = max(p.Number, other.Number+1)
		}
		q.completeProject(p)
		q.state.Projects = append(q.state.Projects, p)
		return object{"projectV2": p}, nil
	})
	projectMutation("updateProjectV2", "projectId", func(_ *request, p *Project, input arguments) (object, error) {
		p.Title, p.Readme = cmp.Or(input.text("title"), p.Title), cmp.Or(input.text("readme"), p.Readme)
		return object{"projectV2": p}, nil
	})
	projectMutation("createProjectV2Field", "projectId", createProjectField)
	projectMutation("createProjectV2View", "projectId", createProjectView)
	projectMutation("updateProjectV2View", "viewId", func(_ *request, view *ProjectView, input arguments) (object, error) {
		view.Name, view.Filter = cmp.Or(input.text("name"), view.Name), cmp.Or(input.text("filter"), view.Filter)
		return nil, nil
	})
	projectMutation("createProjectV2StatusUpdate", "projectId", func(q *request, p *Project, input arguments) (object, error) {
		status := &ProjectStatus{
			ID: q.state.newID(), Body: input.text("body"), Status: input.text("status"), StartDate: input.text("startDate"),
			TargetDate: input.text("targetDate"), Creator: q.token.Login, CreatedAt: q.Clock.Now(),
		}
		p.Statuses = append(p.Statuses, status)
		return object{"statusUpdate": projectStatusJSON(status)}, nil
	})
}

func (q *request) projectsOf(owner projectOwner) []*Project {
	return slices.DeleteFunc(newestFirst(q.state.Projects), func(p *Project) bool { return p.Owner != string(owner) })
}

func projectOwnerJSON(q *request, owner projectOwner) object {
	return object{
		"__typename": "Organization", "id": owner.nodeID(), "projectsV2": q.inProjects("read", connection(q.projectsOf(owner))),
		"projectV2": q.inProjects("read", func(a arguments) (any, error) {
			for _, p := range q.projectsOf(owner) {
				if p.Number == a.integer("number") {
					return p, nil
				}
			}
			return nil, graphQLError{"NOT_FOUND", "Could not resolve to a ProjectV2 with that number."}
		}),
	}
}

func projectJSON(q *request, p *Project) object {
	return object{
		"__typename": "ProjectV2", "id": p.nodeID(), "url": fmt.Sprintf("%s/orgs/%s/projects/%d", q.WebURL, p.Owner, p.Number),
		"title": p.Title, "readme": p.Readme, "closed": p.Closed, "creator": actor(p.Creator), "createdAt": timeJSON(p.CreatedAt),
		"fields": connection(p.Fields), "views": connection(each(p.Views, p.viewJSON)), "items": connection(p.Items),
		"statusUpdates": connection(each(newestFirst(p.Statuses), projectStatusJSON)),
	}
}

func (p *Project) viewJSON(view *ProjectView) object {
	return object{"id": view.nodeID(), "name": view.Name, "number": slices.Index(p.Views, view) + 1}
}

func projectStatusJSON(status *ProjectStatus) object {
	return object{
		"id": fmt.Sprintf("PVTSU_%d", status.ID), "body": status.Body, "creator": actor(status.Creator),
		"createdAt": timeJSON(status.CreatedAt),
	}
}

func createProjectField(q *request, p *Project, input arguments) (object, error) {
	field := &ProjectField{Name: input.text("name"), Type: input.text("dataType")}
	options, _ := input["singleSelectOptions"].([]any)
	for _, option := range options {
		given, _ := option.(object)
		field.Options = append(field.Options, arguments(given).text("name"))
	}
	switch {
	case p.field(field.Name) != nil:
		return nil, graphQLError{"UNPROCESSABLE", "Name has already been taken"}
	case len(p.Fields) >= maxProjectFields:
		return nil, graphQLError{"UNPROCESSABLE", "Projects cannot have more than 50 fields"}
	case field.Type == "SINGLE_SELECT" && len(options) == 0:
		return nil, graphQLError{"UNPROCESSABLE", "A single select field needs at least one option"}
	}
	field.ID, p.Fields = q.state.newID(), append(p.Fields, field)
	return object{"projectV2Field": field}, nil
}

func createProjectView(q *request, p *Project, input arguments) (object, error) {
	view := &ProjectView{Name: input.text("name"), Layout: input.text("layout")}
	configuration, _ := input["configuration"].(object)
	for _, id := range arguments(configuration).texts("visibleFieldIds") {
		field, err := nodeAs[*ProjectField](q, id)
		if err != nil {
			return nil, err
		}
		view.Visible = append(view.Visible, field.Name)
	}
	view.ID, p.Views = q.state.newID(), append(p.Views, view)
	return object{"projectV2View": p.viewJSON(view)}, nil
}
