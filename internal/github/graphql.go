package github

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	gogithub "github.com/google/go-github/v66/github"
)

// Variables are those of a GraphQL document. Values travel here, never in the document's text.
type Variables map[string]any

// GraphQL runs a document that starts with "query" or "mutation", and decodes its data into data, which may be nil.
func (c *Client) GraphQL(ctx context.Context, document string, variables Variables, data any, options ...gogithub.RequestOption) error {
	var reply struct {
		Data json.RawMessage `json:"data"`
	}
	body := map[string]any{"query": document, "variables": variables}
	if err := c.Do(ctx, http.MethodPost, c.through.hub.graphQL.String(), body, &reply, options...); err != nil || data == nil {
		return err
	}
	return json.Unmarshal(reply.Data, data)
}

// Visible runs a query for lists that may hold entries which the token can't see, or which are gone. GitHub gives the others
// together with an error for each of those. A read that must miss nothing, such as that of an item's labels, uses GraphQL.
func (c *Client) Visible(ctx context.Context, query string, variables Variables, data any) error {
	err := c.GraphQL(ctx, query, variables, data)
	if failure := AsError(err); failure != nil && failure.partial != nil {
		return json.Unmarshal(failure.partial, data)
	}
	return err
}

// Connection is a page of a GraphQL list. Select it as "nodes{…} pageInfo{hasNextPage endCursor}".
type Connection[Node any] struct {
	Nodes    Entries[Node]
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

// Entries is a GraphQL list without the nulls that stand for what the token can't see.
type Entries[Node any] []Node

// UnmarshalJSON implements json.Unmarshaler.
func (e *Entries[Node]) UnmarshalJSON(raw []byte) error {
	var nodes []*Node
	err := json.Unmarshal(raw, &nodes)
	*e = nil
	for _, node := range nodes {
		if node != nil {
			*e = append(*e, *node)
		}
	}
	return err
}

// Nodes reads every page of the connection that pick finds in a query's data, as far as it is Visible. The query takes $after.
func Nodes[Data, Node any](
	ctx context.Context, c *Client, query string, variables Variables, pick func(Data) Connection[Node],
) ([]Node, error) {
	return walk(variables, pick, func(data *Data) error { return c.Visible(ctx, query, variables, data) })
}

// EveryNode is Nodes for a list that a safeguard depends on. It fails if an entry can't be seen.
func EveryNode[Data, Node any](
	ctx context.Context, c *Client, query string, variables Variables, pick func(Data) Connection[Node],
) ([]Node, error) {
	return walk(variables, pick, func(data *Data) error { return c.GraphQL(ctx, query, variables, data) })
}

func walk[Data, Node any](variables Variables, pick func(Data) Connection[Node], fetch func(*Data) error) ([]Node, error) {
	var all []Node
	for {
		var data Data
		if err := fetch(&data); err != nil {
			return nil, err
		}
		page := pick(data)
		all = append(all, page.Nodes...)
		if !page.PageInfo.HasNextPage {
			return all, nil
		}
		variables["after"] = page.PageInfo.EndCursor
	}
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
