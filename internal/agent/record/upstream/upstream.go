// Package upstream is the recorder's only way to GitHub. It can send a GET, a HEAD or a GraphQL query, and nothing that writes.
// The caller's token goes to GitHub's API and nowhere else.
package upstream

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/agent/record/graphql"
)

// Addresses are the URLs of GitHub's REST API, its GraphQL API and its pages, and the recorder's own.
type Addresses struct{ API, GraphQL, Server, Own string }

// GitHub passes reads on.
type GitHub struct {
	Addresses
	api, server *url.URL
	network     http.RoundTripper
	// apiField matches the start of a JSON member that holds an address of the API.
	apiField *regexp.Regexp
	// downloads maps a path of the recorder to the address that GitHub redirected to.
	downloads sync.Map
}

// New checks the addresses. It makes no request.
func New(addresses Addresses) (*GitHub, error) {
	addresses.API = strings.TrimSuffix(addresses.API, "/")
	api, apiErr := url.Parse(addresses.API)
	server, serverErr := url.Parse(addresses.Server)
	return &GitHub{
		Addresses: addresses, api: api, server: server,
		network:  &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 20},
		apiField: regexp.MustCompile(`((?:url|href)": ?")` + regexp.QuoteMeta(addresses.API+"/")),
	}, errors.Join(apiErr, serverErr)
}

// IsAPI reports whether gh, which sends every call to the recorder, meant this one for the API.
func (g *GitHub) IsAPI(request *http.Request) bool {
	switch host := strings.ToLower(request.Host); host {
	case strings.ToLower(g.server.Host):
		return strings.HasPrefix(request.URL.Path, "/api/") || strings.EqualFold(host, g.api.Host)
	case strings.ToLower(g.api.Host), "api." + strings.ToLower(g.server.Host):
		return true
	default:
		return "http://"+host == g.Own
	}
}

// IsUpload reports whether gh meant the call for the host that takes GitHub's uploads.
func (g *GitHub) IsUpload(request *http.Request) bool {
	return strings.EqualFold(request.Host, "uploads."+g.server.Host)
}

// Owns reports whether the host is one on which this GitHub serves pages or files.
func (g *GitHub) Owns(host string) bool {
	host = "." + strings.ToLower(host)
	return strings.HasSuffix(host, "."+strings.ToLower(g.server.Host)) || strings.HasSuffix(host, ".githubusercontent.com")
}

// Caller is one of the agent's calls.
type Caller struct {
	*GitHub
	// Header is what the agent sent. Only the parts that a read needs are passed on.
	Header http.Header
}

// Reply is GitHub's, and must be relayed or read.
type Reply struct{ *http.Response }

var passedHeaders = []string{
	"Authorization", "Accept", "User-Agent", "X-Github-Api-Version", "Graphql-Features", "X-Github-Next-Global-Id", "Time-Zone",
	"If-None-Match", "If-Modified-Since", "Range", "If-Range",
}

func (c Caller) send(ctx context.Context, method, address string, body []byte) (*Reply, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	for _, name := range passedHeaders {
		if values := c.Header.Values(name); len(values) > 0 {
			request.Header[name] = values
		}
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := c.network.RoundTrip(request) //nolint:bodyclose // Relay or ReadBody closes it
	if err != nil {
		return nil, fmt.Errorf("GitHub can't be reached: %w", err)
	}
	return &Reply{response}, nil
}

// under keeps a slash after the API's address, so that no path can change its host.
func (g *GitHub) under(path string) string { return g.API + "/" + strings.TrimPrefix(path, "/") }

// Get reads an escaped path of the REST API, with its query.
func (c Caller) Get(ctx context.Context, path string) (*Reply, error) {
	return c.send(ctx, http.MethodGet, c.under(path), nil)
}

// Head is like Get.
func (c Caller) Head(ctx context.Context, path string) (*Reply, error) {
	return c.send(ctx, http.MethodHead, c.under(path), nil)
}

// Render has GitHub render Markdown, which is a read although it is a POST.
func (c Caller) Render(ctx context.Context, body []byte) (*Reply, error) {
	return c.send(ctx, http.MethodPost, c.API+"/markdown", body)
}

// Query sends a GraphQL document that has no mutation.
func (c Caller) Query(ctx context.Context, document *graphql.Document) (*Reply, error) {
	body, err := document.AsQuery()
	if err != nil {
		return nil, err
	}
	return c.send(ctx, http.MethodPost, c.GraphQL, body)
}

// Error is GitHub's refusal of a look-up.
type Error struct {
	Status  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// forLookUp keeps only the token, since the other headers are about the agent's own call.
func (c Caller) forLookUp() Caller {
	c.Header = http.Header{"Authorization": c.Header.Values("Authorization"), "User-Agent": {"safe-outputs"}}
	return c
}

// LookUp reads a path of the REST API into reply.
func (c Caller) LookUp(ctx context.Context, path string, reply any) error {
	response, err := c.forLookUp().Get(ctx, path)
	if err != nil {
		return err
	}
	return decode(response, reply)
}

// Ask runs a query of the recorder's own, and reads its data into reply.
func (c Caller) Ask(ctx context.Context, query string, variables graphql.Object, reply any) error {
	document, err := graphql.New(query, variables)
	if err != nil {
		return err
	}
	response, err := c.forLookUp().Query(ctx, document)
	if err != nil {
		return err
	}
	answer := struct {
		Data   any
		Errors []struct{ Type, Message string }
	}{Data: reply}
	if err := decode(response, &answer); err != nil || len(answer.Errors) == 0 {
		return err
	}
	status := map[string]int{"NOT_FOUND": http.StatusNotFound, "FORBIDDEN": http.StatusForbidden}[answer.Errors[0].Type]
	return &Error{Status: max(status, http.StatusBadRequest), Message: answer.Errors[0].Message}
}

// maxReply is far above any reply that the recorder has to read itself.
const maxReply = 140 << 20

// ReadBody reads a reply whole, and closes it.
func (r *Reply) ReadBody() ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, maxReply))
	return body, errors.Join(err, r.Body.Close())
}

func decode(response *Reply, reply any) error {
	body, err := response.ReadBody()
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		refusal := &Error{Message: http.StatusText(response.StatusCode)}
		_ = json.Unmarshal(body, &struct{ Message *string }{&refusal.Message}) // the status says enough
		refusal.Status = max(response.StatusCode, http.StatusBadRequest)
		return refusal
	}
	return json.Unmarshal(body, reply)
}
