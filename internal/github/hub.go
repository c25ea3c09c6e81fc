// Package github is the only way to GitHub's API. Every request passes one transport, which adds the token,
// holds it to a host and a scope, refuses writes while planning, and obeys rate limits.
package github

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	gogithub "github.com/google/go-github/v66/github"
	"golang.org/x/oauth2"

	"github.com/safeoutputs/safe-outputs/internal/clock"
)

// Config says where GitHub is.
type Config struct {
	APIURL, GraphQLURL string
	UserAgent          string
	Clock              clock.Clock
	// Roots are the authorities that may sign a server's certificate. Nil means the system's.
	Roots *x509.CertPool
	// Log is told of each wait.
	Log func(message string)
	// Secrets gives the values that no request may carry.
	Secrets func() []string
}

// Hub makes clients that share connections, the rate limits and, per token, what has been read.
type Hub struct {
	config       Config
	api, graphQL *url.URL
	network      http.RoundTripper
	gate         *gate
	readers      sync.Map
	newcomers    newcomers
}

// maxInFlight stays well under GitHub's limit of 100 concurrent requests.
const maxInFlight = 20

// NewHub checks the URLs. It makes no request.
func NewHub(config Config) (*Hub, error) {
	hub := &Hub{config: config, gate: newGate(config.Clock, config.Log)}
	hub.network = &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: hub.TLS(), ForceAttemptHTTP2: true, MaxIdleConnsPerHost: maxInFlight,
		// Every request shares one connection. Without pings, each retry would go down it again after it has silently died.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
	}
	var err error
	if hub.api, err = parseEndpoint(strings.TrimSuffix(config.APIURL, "/") + "/"); err != nil {
		return nil, err
	}
	hub.graphQL, err = parseEndpoint(config.GraphQLURL)
	return hub, err
}

// TLS is the configuration for any connection that the job makes.
func (h *Hub) TLS() *tls.Config {
	return &tls.Config{RootCAs: h.config.Roots, MinVersion: tls.VersionTLS12}
}

func parseEndpoint(address string) (*url.URL, error) {
	endpoint, err := url.Parse(address)
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "https" && endpoint.Scheme != "http" {
		return nil, fmt.Errorf("%q is not the URL of a GitHub API: check GITHUB_API_URL and GITHUB_GRAPHQL_URL", address)
	}
	return endpoint, nil
}

// Scope is what a writing client may reach: patterns of repositories, such as acme/*.
type Scope struct {
	Write, Read []string
}

// Reader can't write. Without a token it is offline: every read gives plan.ErrOffline.
func (h *Hub) Reader(token string) *Client {
	stored, known := h.readers.Load(token)
	if !known {
		stored, _ = h.readers.LoadOrStore(token, h.client(transport{hub: h, authorized: h.authorize(token)}, newMemory()))
	}
	reader, _ := stored.(*Client)
	return reader
}

// Writer can write, but only within scope.
func (h *Hub) Writer(token string, scope Scope) *Client {
	return h.client(transport{hub: h, authorized: h.authorize(token), scope: &scope, mayWrite: true}, h.Reader(token).memory)
}

func (h *Hub) authorize(token string) http.RoundTripper {
	if token == "" {
		return nil
	}
	return &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token}), Base: h.network}
}

func (h *Hub) client(through transport, remembered *memory) *Client {
	rest := gogithub.NewClient(&http.Client{Transport: &through})
	rest.BaseURL, rest.UserAgent = h.api, h.config.UserAgent
	return &Client{REST: rest, through: through, memory: remembered}
}
