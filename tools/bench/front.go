//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// front stands before the fake GitHub. It delays and counts every request, and serves what only a peer needs:
// git over HTTP, and the GraphQL calls of peer.go.
type front struct {
	*httptest.Server
	github  *githubtest.Server
	latency atomic.Int64
	mutex   sync.Mutex
	traffic traffic
	// baseCommit is the checkout's commit, which the fake knows as githubtest.FirstCommit.
	baseCommit string
}

// traffic counts a run's requests. rounds is the longest chain of them in which each began after the one before was answered.
type traffic struct{ reads, writes, rounds int }

// checkout makes a remote, a clone of it and the patch, as the steps before gh-aw's do.
const checkout = `
git init -q -b main source && cd source && mkdir src && echo old | tee src/a.txt >src/b.txt
git config --global user.name Bench && git config --global user.email bench@example.com
git add . && git commit -qm Start && git clone -q --bare . ../remote.git
echo new | tee src/a.txt >src/b.txt && git commit -qam "Check the length" && git format-patch -1 --stdout >../aw-fix.patch
git clone -q "$1/remote.git" ../workspace && git rev-parse HEAD^`

// These reads are sent by POST.
var (
	isQuery        = regexp.MustCompile(`^\{"query":"(\\n|\s)*query`)
	isArtifactRead = regexp.MustCompile(`^/twirp/.*/(List|Get)\w+$`)
)

func newFront(github *githubtest.Server, folder string) (*front, error) {
	target, err := url.Parse(github.URL)
	if err != nil {
		return nil, err
	}
	git, _ := exec.LookPath("git") // making the checkout reports it
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + folder, "GIT_HTTP_EXPORT_ALL=1"}}
	f, proxy := &front{github: github}, httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(io.Discard, "", 0) // a client may cancel a read that it no longer needs
	f.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/remote.git/") {
			f.pass(false)
			backend.ServeHTTP(w, r)
			return
		}
		body, _ := io.ReadAll(r.Body) // a client that has gone fails the run
		f.pass(r.Method != http.MethodGet && !isQuery.Match(body) && !isArtifactRead.MatchString(r.URL.Path))
		if f.baseCommit != "" {
			body = bytes.ReplaceAll(body, []byte(f.baseCommit), []byte(githubtest.FirstCommit))
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		if r.URL.Path != "/graphql" || !f.answerForPeer(w, body) {
			proxy.ServeHTTP(w, r)
		}
	}))
	return f, nil
}

// pass delays and counts one request.
func (f *front) pass(write bool) {
	f.mutex.Lock()
	round := f.traffic.rounds + 1
	f.mutex.Unlock()
	time.Sleep(time.Duration(f.latency.Load()))
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.traffic.rounds = max(f.traffic.rounds, round)
	if write {
		f.traffic.writes++
	} else {
		f.traffic.reads++
	}
}

// take gives the counts so far, and starts them afresh.
func (f *front) take() traffic {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	counted := f.traffic
	f.traffic = traffic{}
	return counted
}

func (r *rig) checkOut() error {
	script := exec.Command("sh", "-ec", checkout, "sh", r.front.URL)
	script.Dir, script.Env = r.folder, append(script.Environ(), "HOME="+r.folder)
	out, err := script.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	r.front.baseCommit = strings.TrimSpace(string(out))
	return nil
}
