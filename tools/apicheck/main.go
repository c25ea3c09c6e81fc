// Command apicheck holds the requests that the test suite sent, and the fake GitHub's replies,
// against GitHub's own descriptions of its APIs.
// It is a module of its own, since its OpenAPI library can't be built together with actionlint.
//
//	apicheck OPENAPI.json SCHEMA.graphql FOLDER
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// request is as the fake GitHub records it.
type request struct {
	Method string
	URL    string
	Body   json.RawMessage
	Status int
	Reply  json.RawMessage
}

// checker gives the name of the operation that a request calls, and what is wrong with it or with its reply.
type checker func(request) (string, []error)

func main() {
	if len(os.Args) != 4 {
		fmt.Fprintln(os.Stderr, "usage: apicheck OPENAPI.json SCHEMA.graphql FOLDER")
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(openAPI, schema, folder string) error {
	checkREST, restErr := restChecker(openAPI)
	checkGraphQL, graphQLErr := graphQLChecker(schema)
	paths, err := filepath.Glob(filepath.Join(folder, "*.json"))
	if err = errors.Join(restErr, graphQLErr, err); err != nil {
		return err
	} else if len(paths) == 0 {
		return fmt.Errorf("%s holds no requests", folder)
	}
	check := func(r request) (string, []error) {
		if r.URL == "/graphql" {
			return checkGraphQL(r)
		}
		return checkREST(r)
	}
	for _, wrong := range knownWrong {
		if _, faults := check(wrong); len(faults) == 0 {
			return fmt.Errorf("the check is broken: it passed %s %s %s %s", wrong.Method, wrong.URL, wrong.Body, wrong.Reply)
		}
	}

	operations, faults := map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		var r request
		content, err := os.ReadFile(path)
		if err = errors.Join(err, json.Unmarshal(content, &r)); err != nil {
			return err
		}
		name, found := check(r)
		operations[name] = true
		for _, fault := range found {
			faults[fmt.Sprintf("%s: %.400s", name, fault)] = true
		}
	}
	for _, fault := range slices.Sorted(maps.Keys(faults)) {
		fmt.Println(fault)
	}
	fmt.Printf("%d requests and replies of %d operations checked, %d faults\n", len(paths), len(operations), len(faults))
	if len(faults) > 0 {
		return errors.New("some requests or replies don't fit GitHub's descriptions")
	}
	return nil
}

// knownWrong must all be caught, or the check proves nothing.
var knownWrong = []request{
	{Method: "POST", URL: "/repos/a/b/issues/1/nothing"},
	{Method: "POST", URL: "/repos/a/b/issues", Body: []byte(`{"body": "no title"}`)},
	{Method: "POST", URL: "/repos/a/b/issues", Body: []byte(`{"title": "x", "colour": "red"}`)},
	{Method: "GET", URL: "/repos/a/b/issues?state=ajar"},
	{Method: "GET", URL: "/repos/a/b/issues?colour=red"},
	{Method: "POST", URL: "/graphql", Body: []byte(`{"query": "query V { viewer { logn } }"}`)},
	{Method: "POST", URL: "/graphql", Body: []byte(`{"query": "query N($id: ID!) { node(id: $id) { id } }"}`)},
	{Method: "GET", URL: "/repos/a/b/issues/1", Status: 201, Reply: []byte(`{}`)},
	{Method: "GET", URL: "/repos/a/b/issues/1", Status: 200, Reply: []byte(`{"user": {"colour": "red"}}`)},
	{Method: "GET", URL: "/repos/a/b/issues/1", Status: 200, Reply: []byte(`{"number": "1"}`)},
	{Method: "GET", URL: "/repos/a/b/issues/1", Status: 200, Reply: []byte(`{"title": null}`)},
	{Method: "GET", URL: "/repos/a/b/issues/1", Status: 200, Reply: []byte(`{"created_at": "today"}`)},
	{Method: "GET", URL: "/repos/a/b/issues", Status: 200, Reply: []byte(`[{"state_reason": "bored"}]`)},
	{Method: "GET", URL: "/repos/a/b/issues", Status: 200, Reply: []byte(`{}`)},
	viewerReply("login", `{}`),
	viewerReply("login", `{"login": null}`),
	viewerReply("login", `{"login": 1}`),
	viewerReply("login", `{"login": "a", "name": "b"}`),
	viewerReply("__typename", `{"__typename": "Bot"}`),
	viewerReply("issues(first: 1) { nodes { state } }", `{"issues": {"nodes": [{"state": "open"}]}}`),
}

func viewerReply(selection, viewer string) request {
	return request{
		Method: "POST", URL: "/graphql", Body: []byte(`{"query": "query V { viewer { ` + selection + ` } }"}`),
		Status: 200, Reply: []byte(`{"data": {"viewer": ` + viewer + `}}`),
	}
}
