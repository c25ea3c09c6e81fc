package github

import (
	"context"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

// memory holds what has been read, or is being read.
type memory struct {
	facts sync.Map
	// login outlasts the other facts, since it never changes.
	login *sync.Map
}

func newMemory() *memory { return &memory{login: &sync.Map{}} }

// Remember fetches a fact once. Later and simultaneous callers share the result, a failure included.
func Remember[T any](c *Client, fact string, fetch func() (T, error)) (T, error) {
	return lazy.Once(&c.memory.facts, fact, fetch)
}

// Knows reports whether a fact has been asked for, so that asking again costs no request.
func (c *Client) Knows(fact string) bool {
	_, known := c.memory.facts.Load(fact)
	return known
}

// Fresh is the same client without its memory, but for who it is.
func (c *Client) Fresh() *Client {
	return &Client{REST: c.REST, through: c.through, memory: &memory{login: c.memory.login}}
}

// Knowing is the same client with the memory of another, which must have the same token.
func (c *Client) Knowing(other *Client) *Client {
	return &Client{REST: c.REST, through: c.through, memory: other.memory}
}

// Login is the account that the token writes as. Only GraphQL answers this for the job's token and for an app's.
func (c *Client) Login(ctx context.Context) (string, error) {
	return lazy.Once(c.memory.login, "login", func() (string, error) {
		var data struct{ Viewer struct{ Login string } }
		err := c.GraphQL(ctx, `query Viewer { viewer { login } }`, nil, &data)
		return data.Viewer.Login, err
	})
}
