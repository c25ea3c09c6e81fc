package main

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
)

func graphQLChecker(path string) (checker, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	document, err := parser.ParseSchemas(validator.Prelude, &ast.Source{Name: path, Input: string(text)})
	if err != nil {
		return nil, err
	}
	// GitHub deprecates fields that their interface doesn't, which the validator refuses.
	for _, definition := range document.Definitions {
		for _, field := range definition.Fields {
			field.Directives = slices.DeleteFunc(field.Directives, func(d *ast.Directive) bool { return d.Name == "deprecated" })
		}
	}
	schema, err := validator.ValidateSchemaDocument(document)
	if err != nil {
		return nil, err
	}
	return func(r request) (string, []error) {
		var body struct {
			Query     string
			Variables map[string]any
		}
		if err := json.Unmarshal(r.Body, &body); err != nil {
			return "GraphQL", []error{err}
		}
		query, faults := gqlparser.LoadQueryWithRules(schema, body.Query, nil)
		if len(faults) > 0 {
			return body.Query[:min(len(body.Query), 40)], []error{faults}
		}
		operation := query.Operations[0]
		if _, err := validator.VariableValues(schema, operation, body.Variables); err != nil {
			return operation.Name, []error{err}
		}
		var reply struct{ Data, Errors any }
		if json.Unmarshal(r.Reply, &reply) != nil || reply.Data == nil || reply.Errors != nil {
			return operation.Name, nil
		}
		root, check := schema.Query, graphQLReply{schema: schema}
		if operation.Operation == ast.Mutation {
			root = schema.Mutation
		}
		check.object(root, operation.SelectionSet, reply.Data, "reply")
		return operation.Name, check.faults
	}, nil
}
