package githubtest

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// IssueField is a custom field. Its kind is text, number, date, single_select or multi_select.
type IssueField struct {
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Options []string `json:"options"`
}

var fieldTypeNames = map[string]string{
	"text": "IssueFieldText", "number": "IssueFieldNumber", "date": "IssueFieldDate",
	"single_select": "IssueFieldSingleSelect", "multi_select": "IssueFieldMultiSelect",
}

func (r *Repo) fieldID(field *IssueField) int64 {
	return r.ID*1000 + int64(slices.Index(r.IssueFields, field)) + 1
}

func (r *Repo) fieldNodeID(field *IssueField) string { return fmt.Sprintf("IF_%d", r.fieldID(field)) }

func (f *IssueField) optionID(name string) string {
	return fmt.Sprintf("IFO_%s_%d", f.Name, slices.Index(f.Options, name))
}

func (r *Repo) fieldNode(field *IssueField) object {
	return object{
		"__typename": fieldTypeNames[field.Kind], "id": r.fieldNodeID(field), "fullDatabaseId": strconv.FormatInt(r.fieldID(field), 10),
		"name": field.Name, "dataType": strings.ToUpper(field.Kind),
		"options": each(field.Options, func(name string) object { return object{"id": field.optionID(name), "name": name} }),
	}
}

func init() {
	for _, abstract := range []string{"Node", "IssueFieldCommon"} {
		implementers[abstract] = slices.AppendSeq(implementers[abstract], maps.Values(fieldTypeNames))
	}
	fields(func(q *request, repo *Repo) object {
		return object{"issueFields": q.needing("issues=read", connection(each(repo.IssueFields, repo.fieldNode)))}
	})
	issueRead("issue-field-values", func(q *request, issue *Issue) reply {
		set := slices.DeleteFunc(slices.Clone(q.repo.IssueFields), func(field *IssueField) bool { return issue.Fields[field.Name] == nil })
		return ok(page(q, set, func(field *IssueField) object { return fieldValueJSON(issue, field) }))
	})
	mutation("setIssueFieldValue", "issues=write", setIssueFieldValue)
}

func fieldValueJSON(issue *Issue, field *IssueField) object {
	value := issue.Fields[field.Name]
	entry := object{"issue_field_id": issue.repo.fieldID(field), "data_type": field.Kind, "value": value}
	option := func(name any) object { return object{"name": name} }
	if names, isList := value.([]any); isList {
		entry["value"], entry["multi_select_options"] = nil, each(names, option)
	} else if field.Kind == "single_select" {
		entry["single_select_option"] = option(value)
	}
	return entry
}

// value reads the member of an input that fits the field's kind. It is nil if there is none.
func (f *IssueField) value(input arguments) any {
	var chosen []any
	for _, name := range f.Options {
		if id := f.optionID(name); slices.Contains(input.texts("multiSelectOptionIds"), id) {
			chosen = append(chosen, name)
		} else if f.Kind == "single_select" && input.text("singleSelectOptionId") == id {
			return name
		}
	}
	if f.Kind == "multi_select" && chosen != nil {
		return chosen
	}
	return input[f.Kind+"Value"]
}

func setIssueFieldValue(q *request, input arguments) (object, error) {
	issue, err := nodeAs[*Issue](q, input.text("issueId"))
	if err != nil {
		return nil, err
	}
	entries, _ := input["issueFields"].([]any)
	for _, raw := range entries {
		entry, _ := raw.(object)
		repo := issue.repo
		given, err := repo.groundsIn(entry, "suggest")
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(repo.IssueFields, func(field *IssueField) bool { return repo.fieldNodeID(field) == entry["fieldId"] })
		if at < 0 || repo.IssueFields[at].value(entry) == nil {
			return nil, graphQLError{"UNPROCESSABLE", "The value doesn't fit the field"}
		}
		field, value := repo.IssueFields[at], repo.IssueFields[at].value(entry)
		if reflect.DeepEqual(issue.Fields[field.Name], value) ||
			q.holds(issue, given, Suggestion{Action: "add_field", TargetID: repo.fieldID(field), Value: value}) {
			continue
		}
		if issue.Fields == nil {
			issue.Fields = object{}
		}
		issue.Fields[field.Name] = value
		q.history.addEvent(q, issue, object{"event": "issue_field_changed", "issue_field": repo.fieldNode(field)})
	}
	return object{"issue": issue}, nil
}
