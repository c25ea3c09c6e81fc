package issue

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type allowedFieldsKey struct {
	AllowedFields []string `json:"allowed-fields" help:"If set, the only issue fields that a proposal may set. * stands for any text."`
}

type setIssueFieldOptions struct {
	allowedFieldsKey
	output.IntentKey
}

type fieldName struct {
	Name   string `json:"field_name" help:"The field's name."`
	NodeID string `json:"field_node_id" max:"256" help:"The field's node ID, in place of its name."`
}

type setIssueFieldFields struct {
	fieldName
	Value output.Scalar `json:"value" is:"required" help:"Text, a number, a date as YYYY-MM-DD, or an option's name. Separate several options with commas."`
	output.ProposalIntent
}

func init() {
	output.Register(output.Spec[setIssueFieldOptions, setIssueFieldFields]{
		Type: output.Type{
			Name: "set_issue_field", Help: "Set one of the custom fields that the organization gives issues.",
			Max: 5, Target: output.IssueTarget, Repos: true,
			Example: output.Example{Policy: `{allowed-fields: [Priority]}`, Proposal: `{"field_name": "Priority", "value": "High"}`},
		},
		Reads: func(c output.Context, _ setIssueFieldOptions, _ setIssueFieldFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target.Repo, view.GitHub.IssueFields)}
		},
		Plan: func(ctx context.Context, c output.Context, o setIssueFieldOptions, f setIssueFieldFields) (output.Steps, error) {
			operation, err := o.allowedFieldsKey.setting(ctx, c, f.fieldName, f.Value)
			if err != nil {
				return nil, err
			}
			if operation.Intent, err = c.Intent(ctx, o.IntentKey, output.IntentFields(f.ProposalIntent)); err != nil {
				return nil, err
			}
			operation.Of = c.Target
			return output.Do(operation), nil
		},
	})
}

// setting checks a field and its value, and gives the operation without its issue.
func (k allowedFieldsKey) setting(
	ctx context.Context, c output.Context, named fieldName, value output.Scalar,
) (o op.SetIssueField, err error) {
	if o.Field, err = existingField(ctx, c, named); err != nil {
		return o, err
	}
	if o.Field.Name == "" {
		o.Field.Name = named.NodeID // offline
	} else if rule := (output.NameLists{Allowed: k.AllowedFields}).Against(o.Field.Name); rule != "" {
		return o, plan.Refuse("field-not-allowed", "The field %q may not be set: %s.", o.Field.Name, rule)
	}
	o.Values, err = fieldValues(c, o.Field, strings.TrimSpace(string(value)))
	return o, err
}

// existingField looks a node ID up among the repository's own fields, so that it is checked like a name.
func existingField(ctx context.Context, c output.Context, named fieldName) (view.IssueField, error) {
	name := strings.TrimSpace(named.Name)
	if name == "" && named.NodeID == "" {
		return view.IssueField{}, plan.Refuse("invalid-proposal", "The proposal names no field. Give field_name or field_node_id.")
	}
	fields, err := c.View.IssueFields(ctx, c.Target.Repo)
	if c.Offline(err, "that the field exists and takes the value") {
		return view.IssueField{Name: name}, nil
	} else if err != nil {
		return view.IssueField{}, err
	}
	if named.NodeID != "" {
		at := slices.IndexFunc(fields, func(field view.IssueField) bool { return field.NodeID == named.NodeID })
		if at < 0 {
			return view.IssueField{}, plan.Refuse("no-such-field", "field_node_id names no issue field of %s.", c.Target.Repo)
		} else if name != "" && !strings.EqualFold(name, fields[at].Name) {
			return view.IssueField{}, plan.Refuse("invalid-proposal",
				"field_node_id names %q, and field_name is %q. Give only one of the two.", fields[at].Name, name)
		}
		return fields[at], nil
	}
	found, known := pickByName(fields, name, func(field view.IssueField) string { return field.Name })
	if found == nil {
		return view.IssueField{}, plan.Refuse("no-such-field", "%s has no issue field %q. It has %s.", c.Target.Repo, name, known)
	}
	return *found, nil
}

// fieldValues reads a value by the field's kind, into the form in which GitHub gives it back.
func fieldValues(c output.Context, field view.IssueField, value string) ([]string, error) {
	unfit := func(wanted string) error {
		return plan.Refuse("invalid-field-value", "The field %q takes %s, and the value is %q.", field.Name, wanted, value)
	}
	switch field.Kind {
	case view.NumberField:
		number, err := strconv.ParseFloat(value, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, unfit("a number")
		}
		return []string{strconv.FormatFloat(number, 'f', -1, 64)}, nil
	case view.DateField:
		if !view.IsDate(value) {
			return nil, unfit("a date as YYYY-MM-DD")
		}
		return []string{value}, nil
	case view.SingleSelectField, view.MultiSelectField:
		chosen, known := chosenOptions(field, value)
		if chosen == nil {
			return nil, unfit("one of its options (" + known + ")")
		}
		return chosen, nil
	default:
		text := strings.TrimSpace(c.Clean(value, shape.Title, "value"))
		if text == "" {
			return nil, unfit("some text")
		}
		return []string{text}, nil
	}
}

func chosenOptions(field view.IssueField, value string) (chosen []string, known string) {
	nameOf := func(option view.FieldOption) string { return option.Name }
	names := []string{value}
	// An option's own name may hold a comma.
	if whole, _ := pickByName(field.Options, value, nameOf); whole == nil && field.Kind == view.MultiSelectField {
		names = strings.Split(value, ",")
	}
	for _, name := range names {
		option, known := pickByName(field.Options, strings.TrimSpace(name), nameOf)
		if option == nil {
			return nil, known
		} else if !slices.Contains(chosen, option.Name) {
			chosen = append(chosen, option.Name)
		}
	}
	return chosen, ""
}
