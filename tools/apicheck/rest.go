package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/gorillamux"
)

var (
	// multiSegment matches the paths whose last parameter may hold slashes, which the router doesn't allow for.
	multiSegment = regexp.MustCompile(`^(/repos/[^/]+/[^/]+/(?:contents|git/refs?|git/matching-refs|compare)/)([^?]+)`)
	// byID is where GitHub's own redirects lead. Its description leaves that form out.
	byID = regexp.MustCompile(`^/repositories/\d+`)
)

func restChecker(path string) (checker, error) {
	description, err := openapi3.NewLoader().LoadFromFile(path)
	if err != nil {
		return nil, err
	}
	description.Servers = nil
	router, err := gorillamux.NewRouter(description)
	if err != nil {
		return nil, err
	}
	return func(r request) (string, []error) {
		address := byID.ReplaceAllString(r.URL, "/repos/owner/name")
		if match := multiSegment.FindStringSubmatch(address); match != nil {
			address = match[1] + strings.ReplaceAll(match[2], "/", "%2F") + address[len(match[0]):]
		}
		sent, err := http.NewRequest(r.Method, address, bytes.NewReader(r.Body))
		if err != nil {
			return r.URL, []error{err}
		}
		sent.Header.Set("Content-Type", "application/json")
		route, parameters, err := router.FindRoute(sent)
		if err != nil {
			return r.Method + " " + r.URL, []error{err}
		}
		name := r.Method + " " + route.Path
		if err := checkNames(route, sent, r.Body); err != nil {
			return name, []error{err}
		}
		err = openapi3filter.ValidateRequest(context.Background(), &openapi3filter.RequestValidationInput{
			Request: sent, PathParams: parameters, Route: route, Options: &openapi3filter.Options{SkipSettingDefaults: true},
		})
		if err != nil {
			return name, []error{err}
		}
		return name, checkRESTReply(route.Operation, r)
	}, nil
}

// checkNames refuses the parameters and top-level fields that GitHub would silently ignore.
func checkNames(route *routers.Route, sent *http.Request, body []byte) error {
	for name := range sent.URL.Query() {
		if route.Operation.Parameters.GetByInAndName("query", name) == nil {
			return fmt.Errorf("unknown query parameter %q", name)
		}
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(body, &fields) != nil {
		return nil
	}
	for name := range fields {
		described := route.Operation.RequestBody
		if described == nil || !hasProperty(described.Value.Content.Get("application/json").Schema, name) {
			return fmt.Errorf("unknown field %q", name)
		}
	}
	return nil
}

func hasProperty(schema *openapi3.SchemaRef, name string) bool {
	return slices.ContainsFunc(alternatives(schema.Value), func(form *openapi3.Schema) bool { return form.Properties[name] != nil })
}
