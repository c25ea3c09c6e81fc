package record

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// configureClients gives the variables that lead SDKs, gh and git to the recorder.
func (r *Recorder) configureClients(env runner.Env, socket string) ([]string, error) {
	variables := []string{"GITHUB_API_URL=" + r.address, "GITHUB_GRAPHQL_URL=" + r.address + "/graphql", "GH_CONFIG_DIR=" + r.folder}
	var err error
	if r.store.AgentUser == "" {
		err = configureGH(ghConfigFolder(env), r.folder, socket)
	} else {
		err = shareGH(r.folder, socket, runner.HostOf(r.store.Input.Run.ServerURL))
	}
	if err != nil {
		return nil, fmt.Errorf("gh can't be configured: %w", err)
	}
	settings, err := gitSettings(r.store.Input.Run.ServerURL, r.address)
	if err != nil {
		return nil, err
	}
	// Settings that the variables hold already stay in force.
	count, err := strconv.ParseUint(cmp.Or(env["GIT_CONFIG_COUNT"], "0"), 10, 16)
	if err != nil {
		return nil, fmt.Errorf("GIT_CONFIG_COUNT is %q, and git needs a number there", env["GIT_CONFIG_COUNT"])
	}
	for _, setting := range settings {
		variables = append(variables,
			fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, setting.key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, setting.value))
		count++
	}
	return append(variables, fmt.Sprintf("GIT_CONFIG_COUNT=%d", count)), nil
}

// ghConfigFolder follows "gh help environment".
func ghConfigFolder(env runner.Env) string {
	switch {
	case env["GH_CONFIG_DIR"] != "":
		return env["GH_CONFIG_DIR"]
	case env["XDG_CONFIG_HOME"] != "":
		return filepath.Join(env["XDG_CONFIG_HOME"], "gh")
	case env["APPDATA"] != "":
		return filepath.Join(env["APPDATA"], "GitHub CLI")
	}
	return filepath.Join(env["HOME"], ".config", "gh")
}

// configureGH copies the user's aliases and logins, and has gh send every call to the socket.
func configureGH(from, to, socket string) error {
	var theirs map[string]yaml.Node
	for _, name := range []string{"config.yml", "hosts.yml"} {
		content, err := os.ReadFile(filepath.Join(from, name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
		case name == "config.yml":
			err = yaml.Unmarshal(content, &theirs)
		default:
			err = os.WriteFile(filepath.Join(to, name), content, 0o600)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", filepath.Join(from, name), err)
		}
	}
	settings := map[string]yaml.Node{}
	maps.Copy(settings, theirs)
	settings["http_unix_socket"] = yaml.Node{Kind: yaml.ScalarNode, Value: socket}
	content, err := yaml.Marshal(settings)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(to, "config.yml"), content, 0o600)
}

// shareGH lets another user's gh reach the socket. That user gets none of this one's configuration, which may hold tokens.
func shareGH(folder, socket, host string) error {
	for name, settings := range map[string]any{
		// Without the version, gh would try to migrate a file that it may not write.
		"config.yml": map[string]string{"version": "1", "http_unix_socket": socket},
		// Without a token, gh makes no call.
		"hosts.yml": map[string]any{host: map[string]string{"oauth_token": "dummy"}},
	} {
		content, err := yaml.Marshal(settings)
		if err != nil {
			return err
		}
		file := filepath.Join(folder, name)
		if err := errors.Join(os.WriteFile(file, content, 0o600), os.Chmod(file, 0o644)); err != nil {
			return err
		}
	}
	return errors.Join(os.Chmod(socket, 0o666), os.Chmod(folder, 0o711))
}

type gitSetting struct{ key, value string }

// gitHelper is git's remote helper for the scheme "recorded". It hands a push to the recorder if it is for GitHub, whatever
// credentials the URL holds, and any other to where it was going. A plain rewrite of the URL could match only its start.
const gitHelper = `!f() { case "$2" in recorded://HOST/*|recorded://*@HOST/*) ` +
	`exec git -c http.proxy= -c "http.extraHeader=` + gitDirHeader + `: $(git rev-parse --absolute-git-dir)" ` +
	`-c "http.extraHeader=` + gitRemoteHeader + `: ${1##*:*}" ` +
	`remote-http "$1" "ADDRESS` + gitPrefix + `${2#recorded://*/}";; ` +
	`*) exec git remote-SCHEME "$1" "SCHEME${2#recorded}";; esac; }; f`

const (
	gitPrefix    = "/git-push/"
	gitDirHeader = "X-Git-Dir"
	// gitRemoteHeader is empty for a push to a URL.
	gitRemoteHeader = "X-Git-Remote"
)

// plainHost needs no quoting in a shell.
var plainHost = regexp.MustCompile(`^[\w.-]+(:\d+)?$`)

// gitSettings leave fetches alone.
func gitSettings(serverURL, address string) ([]gitSetting, error) {
	server, err := url.Parse(serverURL)
	if err != nil || !plainHost.MatchString(server.Host) || server.Scheme != "https" && server.Scheme != "http" {
		return nil, fmt.Errorf("GITHUB_SERVER_URL is %q. Use an address such as https://github.com", serverURL)
	}
	viaHost := "url.recorded://" + server.Host + "/.pushInsteadOf"
	return []gitSetting{
		{"alias.remote-recorded", strings.NewReplacer("HOST", server.Host, "ADDRESS", address, "SCHEME", server.Scheme).Replace(gitHelper)},
		{"url.recorded://.pushInsteadOf", server.Scheme + "://"},
		{viaHost, "git@" + server.Hostname() + ":"},
		{viaHost, "ssh://git@" + server.Hostname() + "/"},
	}, nil
}
