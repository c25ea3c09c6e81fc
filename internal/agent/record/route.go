package record

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// row is a REST route or a GraphQL mutation, with the function that answers it.
type row struct {
	// name is a mutation's, or a method and a path under /repos/OWNER/REPO. A path's {number} and {id} match only digits.
	name   string
	status int
	// handle is given the body, or the mutation's input, and gives the reply, or the mutation's payload.
	handle func(ctx context.Context, c *call, input []byte) (any, error)
}

// parameters are the parts of a REST path.
type parameters struct {
	repo       plan.Repo
	number, id number
	name       string
}

func (p parameters) place() place { return place{Repo: p.repo, Number: p.number} }

// findRoute sets the call's parameters, or returns nil. net/http's mux would reject GitHub's routes as ambiguous.
func findRoute(c *call, rows []row) *row {
	segments := strings.Split(strings.Trim(c.path, "/"), "/")
	run := c.job
	var repo plan.Repo
	switch {
	case len(segments) > 3 && segments[0] == "repos":
		repo, _ = plan.ParseRepo(segments[1] + "/" + segments[2])
		segments = segments[3:]
	case len(segments) > 2 && segments[0] == "repositories" && segments[1] == run.RepoID:
		// GitHub's links to further pages take this form.
		repo, segments = run.Repo, segments[2:]
	}
	for i := range rows {
		method, pattern, _ := strings.Cut(rows[i].name, " ")
		c.parameters = parameters{repo: repo}
		if repo != "" && method == c.request.Method && c.parameters.match(strings.Split(pattern, "/"), segments) {
			return &rows[i]
		}
	}
	return nil
}

func (p *parameters) match(pattern, segments []string) bool {
	for i, part := range pattern {
		if i == len(segments) {
			return false
		}
		fits := part == segments[i]
		switch part {
		case "{number}":
			p.number = parseNumber(segments[i])
			fits = p.number != 0
		case "{id}":
			p.id = parseNumber(segments[i])
			fits = p.id != 0
		case "{name}":
			p.name, _ = url.PathUnescape(segments[i])
			fits = p.name != ""
		case "{name...}":
			p.name, _ = url.PathUnescape(strings.Join(segments[i:], "/"))
			return p.name != ""
		}
		if !fits {
			return false
		}
	}
	return len(pattern) == len(segments)
}

// rest makes the row of a route whose body is an Input.
func rest[Input, Reply any](name string, status int, handle func(*call, context.Context, Input) (Reply, error)) row {
	return row{name: name, status: status, handle: func(ctx context.Context, c *call, encoded []byte) (any, error) {
		input, err := decodeInput[Input](encoded)
		if err != nil {
			return nil, err
		}
		return handle(c, ctx, input)
	}}
}

// mutation makes the row of a GraphQL mutation.
func mutation[Input any](name string, handle func(*call, context.Context, Input) (object, error)) row {
	return rest(name, http.StatusOK, handle)
}

// none is the input of a call that takes none.
type none struct{}

// decodeInput refuses a member that Input lacks, unless it asks for nothing: a part of a write must not be dropped in silence.
func decodeInput[Input any](encoded []byte) (input Input, err error) {
	if len(bytes.TrimSpace(encoded)) == 0 {
		return input, nil
	}
	if err := json.Unmarshal(encoded, &input); err != nil {
		return input, failure{http.StatusBadRequest, "Problems parsing JSON: " + err.Error()}
	}
	var members map[string]json.RawMessage
	_ = json.Unmarshal(encoded, &members) // a list has no members to check
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if name == "clientMutationId" || slices.Contains([]string{"null", "[]", `""`}, string(members[name])) {
			continue
		}
		alone, _ := json.Marshal(map[string]json.RawMessage{name: members[name]}) // it was read from JSON
		strict := json.NewDecoder(bytes.NewReader(alone))
		strict.DisallowUnknownFields()
		if strict.Decode(new(Input)) != nil {
			return input, noType("this write with the field %.100q", name)
		}
	}
	return input, nil
}

// nullable is a member for which null means "clear it".
type nullable[T any] struct {
	given bool
	value T
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *nullable[T]) UnmarshalJSON(encoded []byte) error {
	n.given = true
	return json.Unmarshal(encoded, &n.value)
}

// names is a list of labels or logins, in any form that GitHub takes: a list of names or of objects with a name, or one name.
type names []string

// UnmarshalJSON implements json.Unmarshaler.
func (n *names) UnmarshalJSON(encoded []byte) error {
	var members []json.RawMessage
	if json.Unmarshal(encoded, &members) != nil {
		members = []json.RawMessage{encoded}
	} else if members == nil {
		return nil
	}
	*n = make(names, len(members))
	for i, member := range members {
		if json.Unmarshal(member, &struct{ Name *string }{&(*n)[i]}) == nil {
			continue
		}
		if err := json.Unmarshal(member, &(*n)[i]); err != nil {
			return err
		}
	}
	return nil
}
