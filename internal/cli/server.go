package cli

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/runner"
	"github.com/safeoutputs/safe-outputs/pkg/github"
)

const extraRoots = "NODE_EXTRA_CA_CERTS"

// connect makes the job's way to GitHub. It sends no request.
func (j *job) connect() (err error) {
	env := j.Env
	if j.inAction {
		// The action's token comes from its input, which GH_HOST says nothing about.
		env = maps.Clone(env)
		delete(env, "GH_HOST")
	}
	j.github, err = github.Connect(github.Config{
		Token: j.token, Env: env, UserAgent: "safe-outputs/" + strings.Trim(version(), "()"),
		Roots: j.roots(), Log: j.log.Print, Clock: j.Clock, Vault: j.vault,
	})
	if err == nil {
		j.hub, j.service = j.github.Hub, j.github.Artifacts
	}
	return err
}

// checkHost keeps a token from going to github.com only because no variable names the host that a result came from.
func (j *job) checkHost(writes []history.Write) error {
	if cmp.Or(j.Env["GITHUB_API_URL"], j.Env["GITHUB_SERVER_URL"], j.Env.GHHost()) != "" {
		return nil
	}
	for _, write := range writes {
		if host := runner.HostOf(write.URL); host != "" && host != runner.DefaultHost {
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
