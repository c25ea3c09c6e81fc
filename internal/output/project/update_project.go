package project

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type updateProjectOptions struct {
	projectKey
	projectSetupKeys
}

type updateProjectFields struct {
	projectField
	Operation        string                   `json:"operation" enum:"create_fields,create_view" help:"Leave it out to add an item, or to set its fields."`
	ContentType      string                   `json:"content_type" alias:"contentType" enum:"issue,pull_request,draft_issue" help:"What the item is."`
	ContentNumber    output.Item              `json:"content_number" alias:"contentNumber,issue,pull_request" help:"The issue's or pull request's number, or its temporary ID."`
	TargetRepo       output.Repo              `json:"target_repo" alias:"targetRepo" max:"256" help:"The repository of that number, if the policy allows several."`
	DraftTitle       output.Title             `json:"draft_title" alias:"draftTitle" help:"A draft issue's title. A draft that has it already is used, and not added again."`
	DraftBody        output.Markdown          `json:"draft_body" alias:"draftBody" help:"A new draft's description, in Markdown."`
	DraftIssueID     string                   `json:"draft_issue_id" alias:"draftIssueId" is:"temporary-id" help:"The temporary ID of a draft whose fields are to be set."`
	Fields           map[string]output.Scalar `json:"fields" items:"50" help:"The item's values, by field name. A field that the project lacks is created."`
	FieldDefinitions []fieldDefinition        `json:"field_definitions" alias:"fieldDefinitions" items:"50" help:"For create_fields: the fields. The default is the policy's."`
	View             *viewDefinition          `json:"view" help:"For create_view: the view."`
}

func init() {
	output.Register(output.Spec[updateProjectOptions, updateProjectFields]{
		Type: output.Type{
			Name: "update_project", Help: "Add an item to a project and set its fields, or create fields or a view. " + needsProjectToken,
			Max: 10, Repos: true, Creates: plan.KindProjectItem, Token: ghaw.ProjectToken,
			Example: output.Example{
				Policy:   `{project: "https://github.com/orgs/acme/projects/5"}`,
				Proposal: `{"content_type": "issue", "content_number": 7, "fields": {"Status": "Todo"}}`,
			},
		},
		Configure: func(o *updateProjectOptions, _ *output.Common) error {
			return checkFieldDefinitions(o.FieldDefinitions)
		},
		Plan:    planUpdateProject,
		Outputs: updateProjectOutputs,
	})
}

// projectUpdate is a proposal on its way to operations.
type projectUpdate struct {
	output.Context
	output.Steps
	ref view.ProjectRef
	// project is nil if it can't be read yet.
	project *view.Project
}

func planUpdateProject(ctx context.Context, c output.Context, o updateProjectOptions, f updateProjectFields) (output.Steps, error) {
	ref, project, err := o.open(ctx, c, f.Project)
	if err != nil {
		return nil, err
	}
	u := &projectUpdate{Context: c, ref: ref, project: project}
	if f.Operation == "create_fields" && len(f.FieldDefinitions) == 0 {
		f.FieldDefinitions = o.FieldDefinitions
	} else {
		for _, definition := range o.FieldDefinitions {
			c.Intend(append([]string{"field", definition.Name, definition.DataType}, definition.Options...)...)
			u.ensureField(definition)
		}
	}
	switch f.Operation {
	case "create_fields":
		err = u.createFields(f.FieldDefinitions)
	case "create_view":
		if f.View == nil {
			return nil, plan.Refuse("invalid-proposal", "The operation create_view needs view.")
		}
		u.Do(f.View.in(ref))
	default:
		err = u.updateItem(ctx, f)
	}
	o.addViews(&u.Steps, ref)
	return u.Steps, err
}

// ensureField has a field created first, once for all proposals, unless the project is known to have it.
func (u *projectUpdate) ensureField(definition fieldDefinition) {
	if u.project == nil || u.project.Field(definition.Name) == nil {
		step := u.Prepare(definition.in(u.ref))
		step.Shared, step.After = "project field "+u.ref.String()+" "+strings.ToLower(strings.Join(view.FieldWords(definition.Name), " ")),
			nil
	}
}

func (u *projectUpdate) createFields(definitions []fieldDefinition) error {
	if len(definitions) == 0 {
		return plan.Refuse("invalid-proposal", "The operation create_fields needs field_definitions, in the proposal or in the policy.")
	}
	if err := checkFieldDefinitions(definitions); err != nil {
		return plan.Refuse("invalid-proposal", "In field_definitions, %v.", err)
	}
	for _, definition := range definitions {
		u.Do(definition.in(u.ref))
	}
	return nil
}

func (u *projectUpdate) updateItem(ctx context.Context, f updateProjectFields) error {
	values := u.settableValues(f.Fields)
	if len(values) == 0 && len(f.Fields) > 0 {
		return u.NoneLeft("field")
	}
	set := op.SetProjectValues{Project: u.ref, Item: u.Self.Pending, Values: values}
	if id, namesDraft := plan.ParseTempID(f.DraftIssueID); namesDraft {
		draft, err := pendingInProject(u.Context, id, plan.KindProjectItem)
		if draft == "" {
			// As in gh-aw, an ID from an earlier run falls back on the title.
			err = u.requireDraft(ctx, f.DraftTitle.String(), err)
		}
		if err != nil {
			return err
		}
		if draft != "" && draft != u.Self.Pending {
			set.Item = draft
			u.Create(u.Self, set)
			return nil
		}
	}

	switch title := u.Title("", f.DraftTitle); {
	case f.ContentNumber.Given() && f.ContentType != "draft_issue":
		named := f.ContentNumber.Ref()
		if named.Pending == "" {
			named.Repo = cmp.Or(f.TargetRepo.Repo(), named.Repo)
		}
		content, err := projectContent(ctx, u.Context, named)
		if err != nil {
			return err
		}
		u.Create(u.Self, op.AddToProject{Project: u.ref, Content: content})
	case title != "":
		u.Create(u.Self, op.AddProjectDraft{Project: u.ref, Title: title, Body: u.Body(f.DraftBody, output.Layout{Bare: true})})
	default:
		return plan.Refuse("invalid-proposal", "The proposal names no item. Give content_number, or for a draft issue draft_title.")
	}
	if len(values) > 0 {
		u.Do(set)
	}
	return nil
}

// requireDraft gives absent unless the project has a draft of the title.
func (u *projectUpdate) requireDraft(ctx context.Context, title string, absent error) error {
	if title == "" || u.ref.Pending != "" {
		return absent
	} else if u.project == nil {
		return nil // offline
	}
	drafts, err := u.View.ProjectDrafts(ctx, u.project.NodeID)
	if err == nil && !slices.ContainsFunc(drafts, func(draft view.ProjectEntry) bool { return draft.Title == strings.TrimSpace(title) }) {
		return absent
	}
	return err
}

// settableValues keeps the values that their fields take, and warns of the others. Missing fields are created, for dates or text.
func (u *projectUpdate) settableValues(fields map[string]output.Scalar) []op.NamedValue {
	var values []op.NamedValue
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		value, words := string(fields[name]), view.FieldWords(name)
		switch {
		case len(words) == 0:
			u.Warn("The field %q was left out: it has no name.", name)
			continue
		case u.project == nil || u.project.Field(name) == nil:
			definition := fieldDefinition{Name: titleCase(words), DataType: "TEXT"}
			if view.IsDate(value) {
				definition.DataType = "DATE"
			}
			u.ensureField(definition)
		default:
			if _, err := u.project.Field(name).Value(value); err != nil {
				u.Warn("The field %q was left out: %v.", name, err)
				continue
			}
		}
		values = append(values, op.NamedValue{Field: name, Value: value})
	}
	return values
}

// updateProjectOutputs gives, as gh-aw does, those of the last proposal of each sort.
func updateProjectOutputs(_ updateProjectOptions, _ *plan.Run, items []plan.Item) map[string]string {
	values := map[string]string{}
	for _, item := range items {
		switch receipt := item.Receipt(); {
		case receipt == nil:
		case receipt.Kind == plan.KindProjectView:
			values["view-id"], values["view-url"] = receipt.NodeID, receipt.URL
		case receipt.Kind == plan.KindProjectItem:
			values["item-id"] = receipt.NodeID
			if item.TemporaryID != "" {
				values["temporary-id"] = string(item.TemporaryID)
			}
		default:
			var fields []map[string]string
			for _, o := range output.HeldOperations[op.CreateProjectField](item) {
				fields = append(fields, map[string]string{"id": o.Receipt.NodeID, "name": o.Op.Name, "dataType": o.Op.DataType})
			}
			encoded, _ := json.Marshal(fields) // strings always encode
			values["created-fields"] = string(encoded)
		}
	}
	return values
}

func titleCase(words []string) string {
	titled := make([]string, len(words))
	for i, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		titled[i] = string(unicode.ToTitle(first)) + word[size:]
	}
	return strings.Join(titled, " ")
}
