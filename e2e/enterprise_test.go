package e2e

import (
	"encoding/pem"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// enterprise is a trial in a shell, whose GitHub is behind a certificate of its own. No variable names that host yet.
// Every other host is reached through a proxy on loopback, which lets nothing through and fails the test.
func enterprise(t *testing.T) (tr *trial, host string) {
	t.Helper()
	tr = newTrial(t, "add-comment: {target: 7}", comments(1)...)
	tr.save()
	api, err := url.Parse(tr.github.URL)
	if err != nil {
		t.Fatal(err)
	}
	front := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(api))
	front.Config.ErrorLog = log.New(io.Discard, "", 0)
	front.StartTLS()
	t.Cleanup(front.Close)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a request was meant for %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	if err := tr.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw}))); err != nil {
		t.Fatal(err)
	}
	tr.github.WebURL = front.URL
	tr.env = map[string]string{"HTTPS_PROXY": proxy.URL, "NODE_EXTRA_CA_CERTS": tr.path("ca.pem"), "GH_TOKEN": githubtest.JobToken}
	return tr, strings.TrimPrefix(front.URL, "https://")
}

var applyInShell = []string{"apply", "--policy", "policy.yml", "--repo", githubtest.Home, "--results-dir", "out", "agent_output.json"}

func TestTokenGoesOnlyToTheHostThatGHNames(t *testing.T) {
	tr, host := enterprise(t)
	maps.Copy(tr.env, map[string]string{"GH_HOST": host, "GH_TOKEN": "token-for-github-com", "GH_ENTERPRISE_TOKEN": githubtest.JobToken})
	for _, args := range [][]string{applyInShell, {"outcomes", "out"}, {"undo", "--yes", "out"}} {
		if o := tr.exec("", args...); o.code != 0 || len(o.requests) == 0 {
			t.Fatalf("%s: exit status %d\n%s%s", args[0], o.code, o.stdout, o.stderr)
		}
	}

	delete(tr.env, "GH_HOST")
	if o := tr.exec("", "undo", "out"); o.code != 2 || !strings.Contains(o.stderr, "Set GH_HOST") {
		t.Errorf("with no host: exit status %d\n%s", o.code, o.stderr)
	}
	tr.env["GH_HOST"], tr.env["GITHUB_API_URL"] = host, tr.github.URL
	if o := tr.exec("", applyInShell...); o.code != 2 || len(o.requests) > 0 || !strings.Contains(o.stderr, "unset one") {
		t.Errorf("with two hosts: exit status %d\n%s", o.code, o.stderr)
	}
}

func TestUntrustedCertificateIsNamedAtOnce(t *testing.T) {
	tr, host := enterprise(t)
	tr.env["GH_HOST"], tr.env["NODE_EXTRA_CA_CERTS"] = host, tr.path("policy.yml")
	o := tr.exec("", applyInShell...)
	printed := o.stdout + o.stderr
	if o.code != 1 || !strings.Contains(printed, "holds no certificate") || !strings.Contains(printed, "set NODE_EXTRA_CA_CERTS") ||
		strings.Contains(printed, "Waiting") || strings.Contains(printed, "Re-run") {
		t.Errorf("exit status %d\n%s", o.code, printed)
	}
}
