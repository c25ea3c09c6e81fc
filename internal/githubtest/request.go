package githubtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// request is one call to the API. The server's lock is held while it is handled.
type request struct {
	*Server
	http   *http.Request
	body   []byte
	header http.Header
	token  *Token
	needs  string
	// repo is set for a route under /repos/{owner}/{repo}.
	repo   *Repo
	answer reply
}

type reply struct {
	status int
	body   any
}

// object is a JSON object in a reply.
type object = map[string]any

// orNull is null for an empty text, as GitHub gives an enum that has no value.
func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// omit takes fields out of an object.
func omit(fields object, names ...string) object {
	for _, name := range names {
		delete(fields, name)
	}
	return fields
}

func ok(body any) reply { return reply{http.StatusOK, body} }

func made(body any) reply { return reply{http.StatusCreated, body} }

func refusal(status int, message string) reply { return reply{status, object{"message": message}} }

func notFound() reply { return refusal(http.StatusNotFound, "Not Found") }

func invalid(field, code, message string) reply {
	detail := object{"field": field, "code": code}
	if message != "" {
		detail["message"] = message
	}
	return reply{http.StatusUnprocessableEntity, object{"message": "Validation Failed", "errors": []object{detail}}}
}

var routes = http.NewServeMux()

// routed carries a request through the mux, which is used only to match paths.
type routed struct {
	http.ResponseWriter
	*request
}

// route adds a REST endpoint. A pattern that starts with "METHOD R" is under /repos/{owner}/{repo}.
// needs lists the permissions of which the token must have one, as in "issues=write;pull_requests=write".
func route(pattern, needs string, handle func(*request) reply) {
	routes.HandleFunc(strings.Replace(pattern, " R", " /repos/{owner}/{repo}", 1), func(w http.ResponseWriter, r *http.Request) {
		through, _ := w.(routed)
		q := through.request
		q.http = r
		q.answer = q.guarded(pattern, needs, handle)
	})
}

func (q *request) dispatch() reply {
	if _, pattern := routes.Handler(q.http); pattern == "" || strings.Contains(q.http.URL.EscapedPath(), "//") {
		q.complain("unknown request: %s %s", q.http.Method, q.http.URL.Path)
		return notFound()
	}
	routes.ServeHTTP(routed{request: q}, q.http)
	return q.answer
}

func (q *request) guarded(pattern, needs string, handle func(*request) reply) reply {
	bearer := q.bearer()
	if strings.HasPrefix(q.http.URL.Path, "/twirp/") {
		if bearer != runtimeToken {
			return reply{http.StatusUnauthorized, object{"code": "unauthenticated", "msg": "invalid token"}}
		}
		return handle(q)
	}
	q.token = q.state.Tokens[bearer]
	if q.token == nil {
		return refusal(http.StatusUnauthorized, "Bad credentials")
	}
	if slices.Contains(q.state.Unsupported, pattern) {
		return notFound()
	}
	if owner := q.http.PathValue("owner"); owner != "" {
		name := owner + "/" + q.http.PathValue("repo")
		q.repo = q.state.repo(name)
		if q.repo == nil {
			return notFound()
		} else if q.repo.RenamedTo != "" {
			return q.moved(q.state.repo(q.repo.RenamedTo), strings.TrimPrefix(q.http.URL.EscapedPath(), "/repos/"+name))
		}
	}
	q.needs = needs
	if !q.may(needs) {
		return q.forbidden()
	}
	return handle(q)
}

func (q *request) forbidden() reply {
	q.header.Set("X-Accepted-GitHub-Permissions", strings.ReplaceAll(q.needs, ";", "; "))
	return refusal(http.StatusForbidden, "Resource not accessible by integration")
}

// bearer is the request's token. GitHub takes it after "Bearer" or "token".
func (q *request) bearer() string {
	_, token, _ := strings.Cut(q.http.Header.Get("Authorization"), " ")
	return token
}

// may reports whether the token has one of the permissions.
func (q *request) may(needs string) bool {
	if needs == "" || q.token.Permissions == nil {
		return true
	}
	return slices.ContainsFunc(strings.Split(needs, ";"), func(need string) bool {
		scope, level, _ := strings.Cut(need, "=")
		has := q.token.Permissions[strings.ReplaceAll(scope, "_", "-")]
		return has == "write" || has == level
	})
}

// moved redirects as GitHub does: by the repository's ID, with 301 for a read and 307 for a write.
func (q *request) moved(to *Repo, rest string) reply {
	location := fmt.Sprintf("%s/repositories/%d%s", q.URL, to.ID, rest)
	if q.http.URL.RawQuery != "" {
		location += "?" + q.http.URL.RawQuery
	}
	q.header.Set("Location", location)
	if q.http.Method == http.MethodGet {
		return refusal(http.StatusMovedPermanently, "Moved Permanently")
	}
	return refusal(http.StatusTemporaryRedirect, "Moved Permanently")
}

func init() {
	byID := func(q *request) reply {
		for name, repo := range q.state.Repos {
			if repo.ID == q.number("id") {
				q.http.URL.Path, q.http.URL.RawPath = strings.TrimSuffix("/repos/"+name+"/"+q.http.PathValue("rest"), "/"), ""
				return q.dispatch()
			}
		}
		return notFound()
	}
	route("GET /repositories/{id}", "", byID)
	route("GET /repositories/{id}/{rest...}", "", byID)
}

// number is a numeric part of the path, or 0.
func (q *request) number(name string) int64 {
	number, _ := strconv.ParseInt(q.http.PathValue(name), 10, 64)
	return number
}

// decode reads the request's body. GitHub ignores a field that it doesn't know, but sending one is a fault of ours.
func (q *request) decode(into any) {
	decoder := json.NewDecoder(bytes.NewReader(q.body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		q.complain("bad body for %s %s: %v", q.http.Method, q.http.URL.Path, err)
	}
}

// page is the part of a list that the request asks for, converted. It sets the Link header.
func page[T any](q *request, all []T, convert func(T) object) []object {
	query := q.http.URL.Query()
	size, err := strconv.Atoi(query.Get("per_page"))
	if err != nil {
		size = 30
	}
	number, _ := strconv.Atoi(query.Get("page"))
	size, number = min(size, 100), max(number, 1)
	start := min((number-1)*size, len(all))
	end := min(start+size, len(all))
	if end < len(all) {
		path := q.http.URL.EscapedPath()
		if q.repo != nil {
			path = fmt.Sprintf("/repositories/%d/%s", q.repo.ID, strings.SplitN(path, "/", 5)[4])
		}
		link := func(page int, relation string) string {
			query.Set("page", strconv.Itoa(page))
			return fmt.Sprintf(`<%s%s?%s>; rel=%q`, q.URL, path, query.Encode(), relation)
		}
		q.header.Set("Link", link(number+1, "next")+", "+link((len(all)+size-1)/size, "last"))
	}
	return each(all[start:end], convert)
}

func each[T any](all []T, convert func(T) object) []object {
	converted := make([]object, len(all))
	for i, entry := range all {
		converted[i] = convert(entry)
	}
	return converted
}
