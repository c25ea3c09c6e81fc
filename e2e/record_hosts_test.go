package e2e

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// sendAsGH takes a call as "METHOD HOST/PATH".
func (r *recorder) sendAsGH(call string) (http.Header, string) {
	r.Helper()
	client := &http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return (&net.Dialer{}).DialContext(ctx, "unix", filepath.Join(r.variables["GH_CONFIG_DIR"], "socket"))
	}}}
	method, address, _ := strings.Cut(call, " ")
	request, err := http.NewRequestWithContext(r.Context(), method, "http://"+address, strings.NewReader(`{"body": "Hi"}`))
	r.must(err)
	request.Header = http.Header{"Accept": {"diff"}, "Authorization": {"token theirs"}}
	response, err := client.Do(request)
	r.must(err)
	reply, err := io.ReadAll(response.Body)
	r.must(err)
	r.must(response.Body.Close())
	return response.Header, string(reply)
}

// gh sends every call to the recorder's socket, whichever host it is for.
func TestRecordTellsHostsApartOnTheSocket(t *testing.T) {
	a := newAgent(t, "add-comment:")
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s/api/v3/next>; rel="next"`, r.Host))
		_, _ = fmt.Fprint(w, r.Method, " ", r.URL, " ", r.Header.Get("Accept"), " ", r.Header.Get("Authorization"))
	}))
	defer api.Close()
	a.env["GITHUB_SERVER_URL"], a.env["GITHUB_API_URL"] = "https://git.example.test", api.URL+"/api/v3"
	r := a.record()
	for call, want := range map[string]string{
		"GET git.example.test/api/v3/repos/acme/app/pulls/12?a=b%20c": `^GET /api/v3/repos/acme/app/pulls/12\?a=b%20c diff token theirs ` +
			`<https://git.example.test/api/v3/next>`,
		"POST git.example.test/api/v3/repos/acme/app/issues/7/comments": `https://git.example.test/acme/app/issues/7#issuecomment-`,
		// This host is the test's own, and speaks no TLS. The call must fail there, and not reach the API with its token.
		"GET " + strings.TrimPrefix(a.github.URL, "http://") + "/repos/acme/app":  "can't be reached",
		"POST " + strings.TrimPrefix(a.github.URL, "http://") + "/repos/acme/app": "not this job's GitHub",
	} {
		header, reply := r.sendAsGH(call)
		a.must(match(reply+" "+header.Get("Link"), "~"+want, call))
	}
	r.stop()
	a.requireSaved("items: [{type: add_comment}]")
}

func TestRecordLeavesPushesToOtherHostsAlone(t *testing.T) {
	a := newAgent(t, "create-pull-request:")
	a.cloneFromGitHub()
	other := newGitRepo(t)
	other.git("", "config", "http.receivepack", "true")
	git, err := exec.LookPath("git")
	a.must(err)
	host := httptest.NewServer(&cgi.Handler{
		Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + other.folder, "GIT_HTTP_EXPORT_ALL=1"},
	})
	defer host.Close()
	// The recorder sees every push that has the scheme of GitHub's address.
	a.env["GITHUB_SERVER_URL"] = "http://git.example.test"
	r := a.record()
	r.shell("git push "+host.URL+"/ HEAD:refs/heads/copy", "To recorded://127.0.0.1.*new branch")
	r.stop()
	a.must(match(other.git("", "log", "--format=%s", "copy"), "Start\n", "the other host's branch"))
	a.requireSaved(`"!~copy"`)
}
