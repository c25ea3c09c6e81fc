package github

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Client makes requests with one token.
type Client struct {
	// REST doesn't escape every path segment. Pass it only names that are known to be safe, or use Path.
	REST   *gogithub.Client
	hub    *Hub
	memory *memory
}

// Path builds a REST path. Each string stays one segment, whatever it holds, and a plan.Repo stays two.
func Path(format string, parts ...any) string {
	for i, part := range parts {
		if text, ok := part.(string); ok {
			// PathEscape leaves dots, and a segment of them would climb the path.
			if parts[i] = url.PathEscape(text); strings.Trim(text, ".") == "" {
				parts[i] = strings.Repeat("%2E", len(text))
			}
		}
	}
	return fmt.Sprintf(format, parts...)
}

// Segments escapes a name that may span several segments of a path, such as a file's or a git reference's.
func Segments(name string) string {
	segments := strings.Split(name, "/")
	for i, segment := range segments {
		segments[i] = Path("%s", segment)
	}
	return strings.Join(segments, "/")
}

// Do makes one REST request. body is sent as JSON, and the reply is decoded into reply. Either may be nil.
func (c *Client) Do(ctx context.Context, method, path string, body, reply any, options ...gogithub.RequestOption) error {
	_, err := c.do(ctx, method, path, body, reply, options...)
	return err
}

func (c *Client) do(ctx context.Context, method, path string, body, reply any, options ...gogithub.RequestOption) (*gogithub.Response, error) {
	request, err := c.REST.NewRequest(method, path, body, options...)
	if err != nil {
		return nil, err
	}
	var unsent bool
	response, err := c.REST.Do(context.WithValue(ctx, unsentKey{}, &unsent), request, reply)
	if unsent && errors.Is(err, context.Canceled) {
		return nil, plan.Stopped()
	}
	return response, err
}

// unsentKey holds where the transport notes that it held a write back, as opposed to one cut short, which may have landed.
// An error can't say so: once the job is stopped, go-github replaces it with the context's.
type unsentKey struct{}

var nextLink = regexp.MustCompile(`<([^>]+)>;\s*rel="next"`)

// Pages reads a list page by page, following GitHub's links, for as long as more returns true.
func Pages[Page any](ctx context.Context, c *Client, path string, query url.Values, more func(Page) bool) error {
	next := strings.TrimSuffix(path+"?per_page=100&"+query.Encode(), "&")
	for {
		var page Page
		response, err := c.do(ctx, http.MethodGet, next, nil, &page)
		if err != nil {
			return err
		}
		link := nextLink.FindStringSubmatch(response.Header.Get("Link"))
		if !more(page) || link == nil {
			return nil
		}
		// The link names the repository by its ID. Only its query is taken, so that the request stays in scope.
		_, nextQuery, _ := strings.Cut(link[1], "?")
		next = path + "?" + nextQuery
	}
}

// List reads every page of a list whose pages are arrays, converting each entry.
func List[Entry, T any](ctx context.Context, c *Client, path string, query url.Values, convert func(Entry) T) ([]T, error) {
	var all []T
	err := Pages(ctx, c, path, query, func(page []Entry) bool {
		for _, entry := range page {
			all = append(all, convert(entry))
		}
		return true
	})
	return all, err
}

// Variables are those of a GraphQL document. Values travel here, never in the document's text.
type Variables map[string]any

// GraphQL runs a document that starts with "query" or "mutation", and decodes its data into data, which may be nil.
func (c *Client) GraphQL(ctx context.Context, document string, variables Variables, data any, options ...gogithub.RequestOption) error {
	var reply struct {
		Data json.RawMessage `json:"data"`
	}
	body := map[string]any{"query": document, "variables": variables}
	if err := c.Do(ctx, http.MethodPost, c.hub.graphQL.String(), body, &reply, options...); err != nil || data == nil {
		return err
	}
	return json.Unmarshal(reply.Data, data)
}

// Connection is a page of a GraphQL list. Select it as "nodes{…} pageInfo{hasNextPage endCursor}".
type Connection[Node any] struct {
	Nodes    []Node
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

// Nodes reads every page of the connection that pick finds in a query's data. The query takes $after.
func Nodes[Data, Node any](ctx context.Context, c *Client, query string, variables Variables, pick func(Data) Connection[Node]) ([]Node, error) {
	var all []Node
	for {
		var data Data
		if err := c.GraphQL(ctx, query, variables, &data); err != nil {
			return nil, err
		}
		page := pick(data)
		if all = append(all, page.Nodes...); !page.PageInfo.HasNextPage {
			return all, nil
		}
		variables["after"] = page.PageInfo.EndCursor
	}
}

// memory holds what has been read, or is being read.
type memory struct{ facts sync.Map }

// Remember fetches a fact once. Later and simultaneous callers share the result, a failure included.
func Remember[T any](c *Client, fact string, fetch func() (T, error)) (T, error) {
	stored, _ := c.memory.facts.LoadOrStore(fact, sync.OnceValues(fetch))
	recall, _ := stored.(func() (T, error))
	return recall()
}

// Fresh is the same client without its memory, but for who it is.
func (c *Client) Fresh() *Client {
	fresh := &Client{REST: c.REST, hub: c.hub, memory: &memory{}}
	if login, known := c.memory.facts.Load(loginFact); known {
		fresh.memory.facts.Store(loginFact, login)
	}
	return fresh
}

const loginFact = "login"

// Login is the account that the token writes as. Only GraphQL answers this for the job's token and for an app's.
func (c *Client) Login(ctx context.Context) (string, error) {
	return Remember(c, loginFact, func() (string, error) {
		var data struct{ Viewer struct{ Login string } }
		err := c.GraphQL(ctx, `query Viewer { viewer { login } }`, nil, &data)
		return data.Viewer.Login, err
	})
}

// Actor is a GraphQL author. Select it as "author{login __typename}".
type Actor struct {
	Login    string
	Typename string `json:"__typename"`
}

// RESTLogin is the login as REST spells it: GraphQL leaves the suffix off an app's, which a person could then share.
func (a Actor) RESTLogin() string {
	if a.Typename == "Bot" {
		return strings.TrimSuffix(a.Login, "[bot]") + "[bot]"
	}
	return a.Login
}

// IssuePath is the REST path of an issue or pull request.
func IssuePath(ref plan.Ref) string { return Path("repos/%s/issues/%d", ref.Repo, ref.Number) }

// PullPath is the REST path of a pull request.
func PullPath(ref plan.Ref) string { return Path("repos/%s/pulls/%d", ref.Repo, ref.Number) }
