// Package github connects to GitHub, for planning and applying from Go.
package github

import (
	"cmp"
	"crypto/x509"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/clock"
	transport "github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/runner"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/vault"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Config says where GitHub is, and what to write with.
type Config struct {
	// Token is the one that writes. Without it, nothing is sent, and a plan lists what it could not check.
	Token string
	// Env holds variables as the Actions runner sets them, such as GITHUB_API_URL. Without any, the host is github.com.
	// The values of those that are named like secrets are kept out of every request and result.
	Env map[string]string
	// UserAgent, Roots and Log are optional. Log is told of each wait.
	UserAgent string
	Roots     *x509.CertPool
	Log       func(message string)

	// Clock and Vault are for this module's own commands and tests.
	Clock clock.Clock
	Vault *vault.Vault
}

// Connection holds the tokens, the rate limits and what has been read. Use a new one for each run. Its fields are for this module.
type Connection struct {
	Env   map[string]string
	Hub   *transport.Hub
	Vault *vault.Vault
	// Artifacts is nil where the runner gives no access to artifacts.
	Artifacts *artifact.Service
}

// Connect checks the configuration. It sends no request.
func Connect(config Config) (*Connection, error) {
	env := runner.Env(config.Env)
	if env == nil {
		env = runner.Env{}
	}
	api, err := env.APIURL()
	if err != nil && config.Token != "" {
		return nil, err
	}
	c := &Connection{Env: env, Vault: config.Vault}
	if c.Vault == nil {
		c.Vault = vault.New(env)
		c.Vault.Keep(plan.DefaultToken, config.Token)
	}
	if config.Log == nil {
		config.Log = func(string) {}
	}
	graphQL := strings.TrimSuffix(strings.TrimSuffix(api, "/"), "/v3") + "/graphql"
	c.Hub, err = transport.NewHub(transport.Config{
		APIURL: api, GraphQLURL: cmp.Or(env["GITHUB_GRAPHQL_URL"], graphQL), UserAgent: cmp.Or(config.UserAgent, "safe-outputs"),
		Roots: config.Roots, Clock: cmp.Or[clock.Clock](config.Clock, clock.System{}), Log: config.Log,
		Secrets: func() []string { return c.Vault.Secrets() },
	})
	if address, token := env["ACTIONS_RESULTS_URL"], env["ACTIONS_RUNTIME_TOKEN"]; err == nil && address != "" && token != "" {
		c.Artifacts, err = artifact.NewService(c.Hub, address, token)
	}
	return c, err
}

// View reads GitHub with one of the tokens. It reports false if that one is missing. The default one is always there.
func (c *Connection) View(credential plan.Credential) (view.GitHub, bool) {
	token, held := c.Vault.Token(credential)
	return read.With(c.Hub.Reader(token)), held || credential == plan.DefaultToken
}

// Secrets lists the values that must appear nowhere.
func (c *Connection) Secrets() sanitize.Secrets { return c.Vault.Secrets() }
