package main

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/vektah/gqlparser/v2/ast"
)

// graphQLReply holds a reply's data against the schema and the query's selections.
type graphQLReply struct {
	schema *ast.Schema
	faults []error
}

func (g *graphQLReply) fail(path, format string, args ...any) {
	g.faults = append(g.faults, fmt.Errorf(path+" "+format, args...))
}

func (g *graphQLReply) value(of *ast.Type, selections ast.SelectionSet, value any, path string) {
	list, isList := value.([]any)
	switch {
	case value == nil:
		if of.NonNull {
			g.fail(path, "is null, and its type is %s", of)
		}
	case isList != (of.Elem != nil):
		g.fail(path, "is not of the type %s", of)
	case isList:
		for _, entry := range list {
			g.value(of.Elem, selections, entry, path+"[]")
		}
	case g.schema.Types[of.NamedType].IsLeafType():
		if !isLeafOf(g.schema.Types[of.NamedType], value) {
			g.fail(path, "is %#.40v, which is no %s", value, of.NamedType)
		}
	default:
		g.object(g.schema.Types[of.NamedType], selections, value, path)
	}
}

// object passes if any of the types that the value may have explains it. Without __typename, a reply doesn't say which it is.
func (g *graphQLReply) object(declared *ast.Definition, selections ast.SelectionSet, value any, path string) {
	members, isObject := value.(map[string]any)
	name, named := members["__typename"].(string)
	possible := slices.DeleteFunc(slices.Clone(g.schema.GetPossibleTypes(declared)), func(actual *ast.Definition) bool {
		return actual.Kind != ast.Object || named && actual.Name != name
	})
	if !isObject || len(possible) == 0 {
		g.fail(path, "is no %s, but has the __typename %q", declared.Name, name)
		return
	}
	var nearest []error
	fewest := math.MaxInt
	for _, actual := range possible {
		trial := graphQLReply{schema: g.schema}
		if mismatches := trial.members(actual, selections, members, path); mismatches < fewest {
			nearest, fewest = trial.faults, mismatches
		}
		if len(trial.faults) == 0 {
			return
		}
	}
	g.faults = append(g.faults, nearest...)
}

// members gives the number of keys in which the object and the selections differ.
func (g *graphQLReply) members(actual *ast.Definition, selections ast.SelectionSet, members map[string]any, path string) (mismatches int) {
	fields := map[string]*ast.Field{}
	g.collect(actual, selections, fields)
	for key, member := range members {
		if field := fields[key]; field == nil {
			mismatches++
			g.fail(path+"."+key, "was not selected")
		} else {
			g.value(field.Definition.Type, field.SelectionSet, member, path+"."+key)
		}
	}
	for key, field := range fields {
		if _, given := members[key]; !given && len(field.Directives) == 0 {
			mismatches++
			g.fail(path+"."+key, "is missing")
		}
	}
	return mismatches
}

// collect gathers the fields that apply to a type, and merges those with one key.
func (g *graphQLReply) collect(actual *ast.Definition, selections ast.SelectionSet, fields map[string]*ast.Field) {
	applies := func(condition string) bool {
		return condition == "" || slices.Contains(g.schema.GetPossibleTypes(g.schema.Types[condition]), actual)
	}
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			merged := *selection
			if earlier := fields[selection.Alias]; earlier != nil {
				merged.SelectionSet = slices.Concat(earlier.SelectionSet, selection.SelectionSet)
			}
			fields[selection.Alias] = &merged
		case *ast.InlineFragment:
			if applies(selection.TypeCondition) {
				g.collect(actual, selection.SelectionSet, fields)
			}
		case *ast.FragmentSpread:
			if applies(selection.Definition.TypeCondition) {
				g.collect(actual, selection.Definition.SelectionSet, fields)
			}
		}
	}
}

func isLeafOf(definition *ast.Definition, value any) bool {
	switch value := value.(type) {
	case bool:
		return definition.Name == "Boolean"
	case float64:
		return definition.Name == "Float" || definition.Name == "Int" && value == float64(int32(value))
	case string:
		if definition.Kind == ast.Enum {
			return definition.EnumValues.ForName(value) != nil
		} else if definition.Name == "DateTime" {
			_, err := time.Parse(time.RFC3339, value)
			return err == nil
		}
		return !slices.Contains([]string{"Boolean", "Float", "Int"}, definition.Name)
	}
	return false
}
