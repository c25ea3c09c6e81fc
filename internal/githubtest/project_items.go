package githubtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"
)

// ProjectItem is an issue or pull request in a project or, with a title, a draft issue.
type ProjectItem struct {
	ID int64 `json:"id"`
	// Content is "owner/name#number".
	Content string `json:"content"`
	Title   string `json:"title"`
	Body    string `json:"body"`
	Creator string `json:"creator"`
	// Values are as people see them, by field name.
	Values map[string]string `json:"values"`

	project *Project
}

func (i *ProjectItem) nodeID() string { return fmt.Sprintf("PVTI_%d", i.ID) }

func (p *Project) itemFor(issue *Issue) *ProjectItem {
	if at := slices.IndexFunc(p.Items, func(item *ProjectItem) bool { return item.Content == issue.fullName() }); at >= 0 {
		return p.Items[at]
	}
	return nil
}

func (q *request) addProjectItem(p *Project, item *ProjectItem) *ProjectItem {
	item.ID, item.Creator, item.project = q.state.newID(), q.token.Login, p
	p.Items = append(p.Items, item)
	return item
}

// projectValueKinds gives, for a field's type, the GraphQL type of its values and the member that shows one.
var projectValueKinds = map[string][2]string{
	"TEXT": {"Text", "text"}, "DATE": {"Date", "date"}, "NUMBER": {"Number", "number"},
	"SINGLE_SELECT": {"SingleSelect", "name"}, "ITERATION": {"Iteration", "title"},
}

func init() {
	fields(func(q *request, issue *Issue) object {
		var items []*ProjectItem
		for _, p := range q.state.Projects {
			if item := p.itemFor(issue); item != nil {
				items = append(items, item)
			}
		}
		return object{"projectItems": q.inProjects("read", connection(items))}
	})
	fields(projectItemJSON)
	projectMutation("addProjectV2ItemById", "projectId", func(q *request, p *Project, input arguments) (object, error) {
		issue, err := nodeAs[*Issue](q, input.text("contentId"))
		if err != nil {
			return nil, err
		}
		item := p.itemFor(issue)
		if item == nil {
			item = q.addProjectItem(p, &ProjectItem{Content: issue.fullName()})
		}
		return object{"item": item}, nil
	})
	projectMutation("addProjectV2DraftIssue", "projectId", func(q *request, p *Project, input arguments) (object, error) {
		return object{"projectItem": q.addProjectItem(p, &ProjectItem{Title: input.text("title"), Body: input.text("body")})}, nil
	})
	projectMutation("updateProjectV2ItemFieldValue", "itemId", setProjectValue)
}

func projectItemJSON(q *request, item *ProjectItem) object {
	content := object{"__typename": "Issue"}
	if item.Content == "" {
		content = object{"__typename": "DraftIssue", "title": item.Title, "body": item.Body, "creator": actor(item.Creator)}
	}
	var values []object
	for _, field := range item.project.Fields {
		if shown, set := item.Values[field.Name]; set {
			kind := projectValueKinds[field.Type]
			value := object{"__typename": "ProjectV2ItemField" + kind[0] + "Value", "field": field, kind[1]: shown}
			at := timeJSON(q.updatedAt(item.nodeID()+field.Name, time.Time{}))
			maps.Copy(value, object{"createdAt": at, "updatedAt": at, "creator": actor("maintainer")})
			if field.Type == "NUMBER" {
				value["number"] = json.Number(shown)
			}
			values = append(values, value)
		}
	}
	return object{
		"__typename": "ProjectV2Item", "id": item.nodeID(), "project": item.project, "content": content, "fieldValues": connection(values),
	}
}

func setProjectValue(q *request, item *ProjectItem, input arguments) (object, error) {
	field, err := nodeAs[*ProjectField](q, input.text("fieldId"))
	if err != nil {
		return nil, err
	} else if input.text("projectId") != item.project.nodeID() || !slices.Contains(item.project.Fields, field) {
		return nil, graphQLError{"NOT_FOUND", "The item or the field is not in that project"}
	}
	value, _ := input["value"].(object)
	shown, fits := field.shown(value)
	if !fits || len(value) != 1 {
		return nil, graphQLError{"UNPROCESSABLE", "The value does not fit a field of the type " + field.Type}
	}
	if item.Values == nil {
		item.Values = map[string]string{}
	}
	item.Values[field.Name], q.history.updated[item.nodeID()+field.Name] = shown, q.Clock.Now()
	return nil, nil
}

func (f *ProjectField) shown(value arguments) (string, bool) {
	switch f.Type {
	case "TEXT":
		return value.text("text"), value["text"] != nil
	case "NUMBER":
		return fmt.Sprint(value["number"]), value["number"] != nil
	case "DATE":
		_, err := time.Parse(time.DateOnly, value.text("date"))
		return value.text("date"), err == nil
	}
	id := value.text(map[string]string{"SINGLE_SELECT": "singleSelectOptionId", "ITERATION": "iterationId"}[f.Type])
	if at := slices.IndexFunc(f.Options, func(name string) bool { return f.optionID(name) == id }); at >= 0 {
		return f.Options[at], true
	}
	return "", false
}
