package cli

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

const (
	defaultHost = "github.com"
	extraRoots  = "NODE_EXTRA_CA_CERTS"
)

// connect makes the job's way to GitHub. It sends no request.
func (j *job) connect() error {
	api, err := j.apiURL()
	if err != nil {
		return err
	}
	graphQL := strings.TrimSuffix(strings.TrimSuffix(api, "/"), "/v3") + "/graphql"
	j.run.APIURL = api
	j.hub, err = github.NewHub(github.Config{
		APIURL: api, GraphQLURL: cmp.Or(j.Env["GITHUB_GRAPHQL_URL"], graphQL), UserAgent: "safe-outputs/" + strings.Trim(version(), "()"),
		Roots: j.roots(), Clock: j.Clock, Log: j.log.Print, Secrets: func() []string { return j.vault.secrets() },
	})
	if address, token := j.Env["ACTIONS_RESULTS_URL"], j.Env["ACTIONS_RUNTIME_TOKEN"]; err == nil && address != "" && token != "" {
		j.service, err = artifact.NewService(j.hub, address, token)
	}
	return err
}

// ghHost is the host that a user of gh has chosen, or empty.
func ghHost(env runner.Env) string {
	return hostOf(strings.TrimSpace(env["GH_HOST"]))
}

// hostOf takes a URL, or a host alone.
func hostOf(address string) string {
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		address = rest
	}
	host, _, _ := strings.Cut(address, "/")
	return strings.ToLower(host)
}

// isEnterpriseServer tells GitHub Enterprise Server from the hosts that GitHub runs, as gh does.
func isEnterpriseServer(host string) bool {
	return host != "" && host != defaultHost && !strings.HasSuffix(host, "."+defaultHost) && !strings.HasSuffix(host, ".ghe.com")
}

// serverURL is where GitHub's pages are.
func serverURL(env runner.Env) string {
	return strings.TrimSuffix(cmp.Or(env["GITHUB_SERVER_URL"], "https://"+cmp.Or(ghHost(env), defaultHost)), "/")
}

// apiURL never sends a token that was meant for one host to another.
func (j *job) apiURL() (string, error) {
	api, server, chosen := j.Env["GITHUB_API_URL"], serverURL(j.Env), ghHost(j.Env)
	switch host := strings.TrimPrefix(hostOf(server), "api."); {
	case api != "":
	case isEnterpriseServer(host):
		api = server + "/api/v3"
	default:
		api = "https://api." + host
	}
	// The action's token comes from its input, which GH_HOST says nothing about.
	agrees := chosen == "" || strings.TrimPrefix(chosen, "api.") == strings.TrimPrefix(hostOf(api), "api.")
	if agrees || j.inAction || j.token == "" || chosen == hostOf(j.Env["GITHUB_SERVER_URL"]) {
		return api, nil
	}
	return "", fmt.Errorf("GH_HOST is %s, and the GITHUB_ variables name %s. The token may be for either, so unset one",
		chosen, hostOf(api))
}

// checkHost keeps a token from going to github.com only because no variable names the host that a result came from.
func (j *job) checkHost(writes []history.Write) error {
	if cmp.Or(j.Env["GITHUB_API_URL"], j.Env["GITHUB_SERVER_URL"], ghHost(j.Env)) != "" {
		return nil
	}
	for _, write := range writes {
		if host := hostOf(write.URL); host != "" && host != defaultHost {
			return fmt.Errorf("run %s wrote to %q, and not to github.com. Set GH_HOST to the host that your token is for", write.Run, host)
		}
	}
	return nil
}

// roots adds the authorities that the runner's docs have an operator name for JavaScript actions. It is nil without any.
// As in Node, a file that can't be used is only a warning, since the system's may do.
func (j *job) roots() *x509.CertPool {
	path := j.Env[extraRoots]
	if path == "" {
		return nil
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	switch certificates, err := os.ReadFile(path); {
	case err != nil && j.hiddenFromHost(path):
		j.log.Annotate(runner.Warning, extraRoots+" is ignored, since a container action can't see "+path+
			". Copy the file to ${{ runner.temp }} and name the copy, or use the Node launcher.")
	case err != nil:
		j.log.Annotate(runner.Warning, fmt.Sprintf("%s is ignored: %v.", extraRoots, err))
	case !roots.AppendCertsFromPEM(certificates):
		j.log.Annotate(runner.Warning, extraRoots+" is ignored, since "+path+" holds no certificate in PEM form.")
	}
	return roots
}

// hiddenFromHost reports whether this is a container action, and the path lies in none of the folders that the runner mounts.
func (j *job) hiddenFromHost(path string) bool {
	return j.Env["GITHUB_WORKSPACE"] == "/github/workspace" && filepath.IsAbs(path) && !strings.HasPrefix(path, "/github/")
}
