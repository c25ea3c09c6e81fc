package githubtest

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

// execution is the run of one document. As on GitHub, a field or an entry that fails is null, and the rest of the data stands.
type execution struct {
	*request
	variables map[string]any
	fragments ast.FragmentDefinitionList
	failures  []object
}

// value returns an error only for a document that the fake doesn't understand.
func (e *execution) value(value any, set ast.SelectionSet, path []any) (any, error) {
	reflected := reflect.ValueOf(value)
	if value == nil || reflected.Kind() == reflect.Pointer && reflected.IsNil() {
		return nil, nil
	}
	if thing, isNode := value.(node); isNode && slices.Contains(e.state.Unreadable, thing.nodeID()) {
		value = graphQLError{"FORBIDDEN", "Resource not accessible by integration"}
	}
	if failure, failed := value.(graphQLError); failed {
		e.failures = append(e.failures, object{"type": failure.kind, "message": failure.message, "path": slices.Clone(path)})
		return nil, nil
	}
	switch {
	case set == nil:
		return value, nil
	case reflected.Kind() == reflect.Slice:
		list, errs := make([]any, reflected.Len()), make([]error, reflected.Len())
		for i := range list {
			list[i], errs[i] = e.value(reflected.Index(i).Interface(), set, append(path, i))
		}
		return list, errors.Join(errs...)
	}
	available, isObject := value.(object)
	if !isObject {
		available = object{}
		for _, provide := range providers[reflected.Type()] {
			maps.Copy(available, provide(e.request, value))
		}
	}
	selected := object{}
	return selected, e.selectInto(selected, available, set, path)
}

func (e *execution) selectInto(selected, available object, set ast.SelectionSet, path []any) error {
	for _, selection := range set {
		if spread, isSpread := selection.(*ast.FragmentSpread); isSpread && e.fragments.ForName(spread.Name) != nil {
			fragment := e.fragments.ForName(spread.Name)
			selection = &ast.InlineFragment{TypeCondition: fragment.TypeCondition, SelectionSet: fragment.SelectionSet}
		}
		var err error
		switch selection := selection.(type) {
		case *ast.InlineFragment:
			kind, _ := available["__typename"].(string)
			if selection.TypeCondition == kind || slices.Contains(implementers[selection.TypeCondition], kind) {
				err = e.selectInto(selected, available, selection.SelectionSet, path)
			}
		case *ast.Field:
			selected[selection.Alias], err = e.field(available, selection, append(path, selection.Alias))
		default:
			err = errors.New("a fragment is not defined")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *execution) field(available object, field *ast.Field, path []any) (any, error) {
	value, known := available[field.Name]
	if !known {
		return nil, fmt.Errorf("unknown field %s on %v", field.Name, available["__typename"])
	}
	if resolve, lazy := value.(resolver); lazy {
		given := arguments{}
		var err error
		for _, argument := range field.Arguments {
			if given[argument.Name], err = argument.Value.Value(e.variables); err != nil {
				return nil, err
			}
		}
		value, err = resolve(given)
		if failure, failed := errors.AsType[graphQLError](err); failed {
			value = failure
		} else if err != nil {
			return nil, err
		}
	}
	return e.value(value, field.SelectionSet, path)
}
