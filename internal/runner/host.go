package runner

import (
	"cmp"
	"fmt"
	"strings"
)

// DefaultHost is GitHub's own.
const DefaultHost = "github.com"

// GHHost is the host that a user of gh has chosen, or empty.
func (e Env) GHHost() string {
	return HostOf(strings.TrimSpace(e["GH_HOST"]))
}

// HostOf takes a URL, or a host alone.
func HostOf(address string) string {
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		address = rest
	}
	host, _, _ := strings.Cut(address, "/")
	return strings.ToLower(host)
}

// IsEnterpriseServer tells GitHub Enterprise Server from the hosts that GitHub runs, as gh does.
func IsEnterpriseServer(host string) bool {
	return host != "" && host != DefaultHost && !strings.HasSuffix(host, "."+DefaultHost) && !strings.HasSuffix(host, ".ghe.com")
}

// ServerURL is where GitHub's pages are.
func (e Env) ServerURL() string {
	return strings.TrimSuffix(cmp.Or(e["GITHUB_SERVER_URL"], "https://"+cmp.Or(e.GHHost(), DefaultHost)), "/")
}

// APIURL is where GitHub's API is. The error says that GH_HOST names another host, which the token may be meant for.
func (e Env) APIURL() (string, error) {
	api, server, chosen := e["GITHUB_API_URL"], e.ServerURL(), e.GHHost()
	switch host := strings.TrimPrefix(HostOf(server), "api."); {
	case api != "":
	case IsEnterpriseServer(host):
		api = server + "/api/v3"
	default:
		api = "https://api." + host
	}
	agrees := chosen == "" || strings.TrimPrefix(chosen, "api.") == strings.TrimPrefix(HostOf(api), "api.")
	if agrees || chosen == HostOf(e["GITHUB_SERVER_URL"]) {
		return api, nil
	}
	return api, fmt.Errorf("GH_HOST is %s, and the GITHUB_ variables name %s. The token may be for either, so unset one",
		chosen, HostOf(api))
}
