package githubtest

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

// A small GraphQL executor: a reply holds exactly what the document selects, and an unknown field is a complaint.

type (
	// arguments are those of a field, or the members of an input object.
	arguments map[string]any
	// resolver is a field that takes arguments, or can fail.
	resolver func(arguments) (any, error)
	// query and mutations are the two roots.
	query     struct{}
	mutations struct{}
	// node is a thing with a global ID.
	node interface{ nodeID() string }
)

func (a arguments) text(name string) string {
	text, _ := a[name].(string)
	return text
}

func (a arguments) integer(name string) int {
	number, _ := strconv.ParseFloat(fmt.Sprint(a[name]), 64)
	return int(number)
}

func (a arguments) texts(name string) []string {
	list, _ := a[name].([]any)
	texts := make([]string, len(list))
	for i, entry := range list {
		texts[i], _ = entry.(string)
	}
	return texts
}

// graphQLError is an entry of a reply's errors.
type graphQLError struct{ kind, message string }

func (e graphQLError) Error() string { return e.message }

var (
	providers = map[reflect.Type][]func(*request, any) object{}
	finders   []func(*State) []node
	// implementers lists the types behind each interface that a document names in a fragment.
	implementers = map[string][]string{"Minimizable": {"IssueComment", "DiscussionComment", "PullRequestReviewComment"}}
)

// fields adds GraphQL fields to the Go type T. A value is a scalar, an object, a resolver, another such T, or a slice of them.
func fields[T any](provide func(*request, T) object) {
	kind := reflect.TypeFor[T]()
	providers[kind] = append(providers[kind], func(q *request, value any) object {
		typed, _ := value.(T)
		return provide(q, typed)
	})
}

// mutation adds one that takes an input object. needs is as for route.
func mutation(name, needs string, handle func(q *request, input arguments) (object, error)) {
	fields(func(q *request, _ mutations) object {
		return object{name: q.needing(needs, func(a arguments) (any, error) {
			input, _ := a["input"].(object)
			payload, err := handle(q, input)
			whole := object{"clientMutationId": nil, "__typename": strings.ToUpper(name[:1]) + name[1:] + "Payload"}
			maps.Copy(whole, payload)
			return whole, err
		})}
	})
}

func (q *request) needing(needs string, resolve resolver) resolver {
	return func(a arguments) (any, error) {
		if !q.may(needs) {
			return nil, graphQLError{"FORBIDDEN", "Resource not accessible by integration"}
		}
		return resolve(a)
	}
}

// nodes makes things findable by their global ID.
func nodes(list func(*State) []node) { finders = append(finders, list) }

func nodeAs[T any](q *request, id string) (T, error) {
	id = plainID(id)
	for _, list := range finders {
		for _, candidate := range list(q.state) {
			if typed, fits := candidate.(T); fits && candidate.nodeID() == id && !q.tooNew(createdAt(candidate)) {
				return typed, nil
			}
		}
	}
	var none T
	return none, graphQLError{"NOT_FOUND", unresolved(id)}
}

// createdAt is the zero time for the kinds of node that never lag.
func createdAt(of node) time.Time {
	switch item := of.(type) {
	case *Issue:
		return item.CreatedAt
	case *Discussion:
		return item.CreatedAt
	}
	return time.Time{}
}

// connection pages a list as GitHub does, which insists on a bound of at most 100.
func connection[T any](all []T) resolver {
	return func(a arguments) (any, error) {
		start, size := a.integer("after"), a.integer("first")+a.integer("last")
		unbounded := graphQLError{"MISSING_PAGINATION_BOUNDARIES", "You must provide a first or last value of at most 100."}
		if size == 0 {
			return object{"nodes": unbounded, "pageInfo": unbounded, "totalCount": len(all)}, nil
		} else if size < 0 || size > 100 {
			return nil, unbounded
		}
		if a["last"] != nil {
			start = max(len(all)-size, 0)
		}
		end := min(start+size, len(all))
		return object{"nodes": all[start:end], "totalCount": len(all),
			"pageInfo": object{
				"hasNextPage": end < len(all), "endCursor": strconv.Itoa(end),
				"hasPreviousPage": start > 0, "startCursor": strconv.Itoa(start),
			}}, nil
	}
}

// actor is an author. GraphQL leaves the suffix off an app's login.
func actor(login string) object {
	if name, isApp := strings.CutSuffix(login, "[bot]"); isApp {
		return object{"__typename": "Bot", "login": name, "id": "BOT_" + name}
	}
	return object{"__typename": "User", "login": login, "id": "U_" + login, "databaseId": userID(login), "name": nil}
}

func init() {
	route("POST /graphql", "", serveGraphQL)
	nodes(func(s *State) []node {
		var all []node
		for _, repo := range s.Repos {
			all = append(all, repo)
		}
		return all
	})
	fields(func(q *request, _ query) object {
		return object{
			"viewer": object{"login": q.token.Login, "projectsV2": q.noProjects()},
			"node":   resolver(func(a arguments) (any, error) { return nodeAs[node](q, a.text("id")) }),
			"nodes": resolver(func(a arguments) (any, error) {
				var entries []any
				for _, id := range a.texts("ids") {
					found, err := nodeAs[node](q, id)
					entries = append(entries, cmp.Or[any](err, found))
				}
				return entries, nil
			}),
			"repository": resolver(func(a arguments) (any, error) {
				repo := q.state.repo(a.text("owner") + "/" + a.text("name"))
				if repo == nil {
					return nil, graphQLError{"NOT_FOUND", "Could not resolve to a Repository with that name."}
				} else if repo.RenamedTo != "" {
					repo = q.state.repo(repo.RenamedTo)
				}
				return repo, nil
			}),
		}
	})
	fields(func(_ *request, repo *Repo) object {
		return object{"__typename": "Repository", "id": repo.nodeID(), "nameWithOwner": repo.name}
	})
	fields(func(q *request, issue *Issue) object {
		kind := map[bool]string{false: "Issue", true: "PullRequest"}[issue.Pull != nil]
		return object{
			"__typename": kind, "id": issue.nodeID(), "number": issue.number, "repository": issue.repo, "url": q.issueURL(issue),
			"title": issue.Title,
		}
	})
}

func (q *request) isGraphQL() bool { return q.http.URL.Path == "/graphql" }

func serveGraphQL(q *request) reply {
	var body struct {
		Query     string
		Variables map[string]any
	}
	q.decode(&body)
	document, err := parser.ParseQuery(&ast.Source{Input: body.Query})
	if err != nil || len(document.Operations) != 1 {
		q.complain("bad GraphQL document: %v", err)
		return ok(object{"errors": []object{{"message": "Parse error"}}})
	}
	var root any = query{}
	if document.Operations[0].Operation == ast.Mutation {
		root = mutations{}
	}
	run := &execution{request: q, variables: body.Variables, fragments: document.Fragments}
	data, err := run.value(root, document.Operations[0].SelectionSet, nil)
	switch {
	case err != nil:
		q.complain("%v in: %s", err, body.Query)
		return ok(object{"errors": []object{{"message": err.Error()}}})
	case run.failures != nil:
		return ok(object{"data": data, "errors": run.failures})
	}
	return ok(object{"data": data})
}
