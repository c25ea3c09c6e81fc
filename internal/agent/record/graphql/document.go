// Package graphql reads the GraphQL documents that an agent sends, and answers them from objects that exist only locally.
// It has no schema: a field that an object lacks is null, or an empty list.
package graphql

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

// Object is a JSON object. A local one names its type in __typename.
type Object = map[string]any

// Document is a request, with the operation that it asks to run.
type Document struct {
	request   request
	parsed    *ast.QueryDocument
	operation *ast.OperationDefinition
	variables Object
}

type request struct {
	Query         string          `json:"query"`
	OperationName string          `json:"operationName,omitempty"`
	Variables     json.RawMessage `json:"variables,omitempty"`
}

// maxTokens bounds the parser's work and its depth. gh's largest document has about a thousand.
const maxTokens = 100_000

// Parse reads the body of a request.
func Parse(body []byte) (*Document, error) {
	d := &Document{}
	if err := json.Unmarshal(body, &d.request); err != nil {
		return nil, fmt.Errorf("the body is not a GraphQL request: %w", err)
	}
	var err error
	if d.parsed, err = parser.ParseQueryWithTokenLimit(&ast.Source{Input: d.request.Query}, maxTokens); err != nil {
		return nil, fmt.Errorf("the document can't be parsed: %w", err)
	}
	d.operation = d.parsed.Operations.ForName(d.request.OperationName)
	if d.operation == nil {
		return nil, errors.New("the document must have one operation, or operationName must name one of them")
	}
	return d, d.readVariables()
}

// New makes a document of the recorder's own.
func New(query string, variables Object) (*Document, error) {
	body, err := json.Marshal(Object{"query": query, "variables": variables})
	if err != nil {
		return nil, err
	}
	return Parse(body)
}

// Decode reads JSON, and keeps large numbers whole.
func Decode(encoded []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	return decoder.Decode(into)
}

func (d *Document) readVariables() error {
	encoded := []byte(d.request.Variables)
	// GitHub takes the variables as a string of JSON too.
	var quoted string
	if json.Unmarshal(encoded, &quoted) == nil {
		encoded = []byte(quoted)
	}
	d.variables = Object{}
	if len(encoded) > 0 && Decode(encoded, &d.variables) != nil {
		return errors.New("the variables are not a JSON object")
	}
	return nil
}

// Writes reports whether the operation is anything but a query.
func (d *Document) Writes() bool { return d.operation.Operation != ast.Query }

// AsQuery is the body to send on. It is encoded afresh, so that GitHub can read no other document in it than was parsed here.
func (d *Document) AsQuery() ([]byte, error) {
	if slices.ContainsFunc(d.parsed.Operations, func(o *ast.OperationDefinition) bool { return o.Operation != ast.Query }) {
		return nil, errors.New("a document that has a mutation is never sent to GitHub. Send the query in a document of its own")
	}
	return json.Marshal(d.request)
}

// Field is a field that a document selects. The selections of one key are joined.
type Field struct {
	// Key is the member of the reply, which is Name unless the field has an alias.
	Key, Name string
	document  *Document
	arguments ast.ArgumentList
	set       ast.SelectionSet
}

// Root stands for the operation.
func (d *Document) Root() Field { return Field{document: d, set: d.operation.SelectionSet} }

// interfaces are those that a fragment may name in place of a local object's type.
var interfaces = []string{
	"Node", "Actor", "Assignable", "Closable", "Comment", "Labelable", "Lockable", "Minimizable", "Reactable", "RepositoryNode",
	"RepositoryOwner", "UniformResourceLocatable", "Updatable",
}

// Fields lists what is selected of an object of the type, or with an empty type of any object.
func (f Field) Fields(typeName string) []Field {
	var fields []Field
	places, spread := map[string]int{}, map[string]bool{}
	var collect func(condition string, set ast.SelectionSet)
	collect = func(condition string, set ast.SelectionSet) {
		if condition != "" && typeName != "" && condition != typeName && !slices.Contains(interfaces, condition) {
			return
		}
		for _, selection := range set {
			switch s := selection.(type) {
			case *ast.Field:
				if !f.document.includes(s.Directives) {
					continue
				}
				if _, seen := places[s.Alias]; !seen {
					places[s.Alias] = len(fields)
					fields = append(fields, Field{Key: s.Alias, Name: s.Name, document: f.document, arguments: s.Arguments})
				}
				field := &fields[places[s.Alias]]
				field.set = append(field.set, s.SelectionSet...)
			case *ast.InlineFragment:
				if f.document.includes(s.Directives) {
					collect(s.TypeCondition, s.SelectionSet)
				}
			case *ast.FragmentSpread:
				fragment := f.document.parsed.Fragments.ForName(s.Name)
				if fragment != nil && !spread[s.Name] && f.document.includes(s.Directives) {
					spread[s.Name] = true
					collect(fragment.TypeCondition, fragment.SelectionSet)
				}
			}
		}
	}
	collect("", f.set)
	return fields
}

func (d *Document) includes(directives ast.DirectiveList) bool {
	return !slices.ContainsFunc(directives, func(directive *ast.Directive) bool {
		condition := Field{document: d, arguments: directive.Arguments}.Argument("if") == true
		return directive.Name == "skip" && condition || directive.Name == "include" && !condition
	})
}

// Selects reports whether a field of that name is selected directly below.
func (f Field) Selects(name string) bool {
	return slices.ContainsFunc(f.Fields(""), func(inner Field) bool { return inner.Name == name })
}

// Argument is the value of an argument, or nil.
func (f Field) Argument(name string) any {
	if argument := f.arguments.ForName(name); argument != nil {
		value, _ := f.document.value(argument.Value)
		return value
	}
	return nil
}

// Text is an argument as text, or empty.
func (f Field) Text(name string) string {
	if value := f.Argument(name); value != nil {
		return fmt.Sprint(value)
	}
	return ""
}

// value tells a variable that wasn't given from one that is null, since null can mean "clear it".
func (d *Document) value(v *ast.Value) (value any, given bool) {
	switch v.Kind {
	case ast.Variable:
		value, given = d.variables[v.Raw]
		if given {
			return value, true
		}
		if definition := d.operation.VariableDefinitions.ForName(v.Raw); definition != nil && definition.DefaultValue != nil {
			value, err := definition.DefaultValue.Value(nil)
			return value, err == nil
		}
		return nil, false
	case ast.ListValue:
		list := make([]any, len(v.Children))
		for i, child := range v.Children {
			list[i], _ = d.value(child.Value)
		}
		return list, true
	case ast.ObjectValue:
		members := Object{}
		for _, child := range v.Children {
			if value, given := d.value(child.Value); given {
				members[child.Name] = value
			}
		}
		return members, true
	default:
		value, err := v.Value(nil)
		return value, err == nil
	}
}
