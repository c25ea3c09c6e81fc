package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// behind puts a server in front of a trial's GitHub. It calls before with each request, which may hold it back.
func (tr *trial) behind(before func(*http.Request)) {
	tr.t.Helper()
	api, err := url.Parse(tr.github.URL)
	if err != nil {
		tr.t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(api)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		before(r)
		proxy.ServeHTTP(w, r)
	}))
	tr.t.Cleanup(front.Close)
	tr.env["GITHUB_API_URL"], tr.env["GITHUB_GRAPHQL_URL"] = front.URL, front.URL+"/graphql"
}

// meeting holds each caller back until that many have come. It fails the test if they don't.
func meeting(t *testing.T, count int32, what string) func() {
	var arrived atomic.Int32
	all := make(chan struct{})
	return func() {
		if arrived.Add(1) == count {
			close(all)
		}
		select {
		case <-all:
		case <-time.After(20 * time.Second):
			t.Errorf("%s were not under way together", what)
		}
	}
}

func TestTwoReplaysAtOnceLeaveOneOfEach(t *testing.T) {
	issue := map[string]any{"type": "create_issue", "title": "T", "body": "B"}
	tr := newTrial(t, "{create-issue: {}, add-comment: {}}", issue, comments(1)[0])
	tr.save()
	meetings := map[string]func(){"issues": meeting(t, 2, "the issues"), "comments": meeting(t, 2, "the comments")}
	tr.behind(func(r *http.Request) {
		if meet := meetings[path.Base(r.URL.Path)]; meet != nil && r.Method == http.MethodPost {
			meet()
		}
	})
	tr.env["INPUT_RUN-ID"] = githubtest.RunID
	var replays sync.WaitGroup
	for _, name := range []string{"one", "other"} {
		tr.env["RUNNER_TEMP"] = tr.path(name)
		command := tr.command("action")
		replays.Go(func() {
			if printed, err := command.CombinedOutput(); err != nil || !strings.Contains(string(printed), "/issues/101\n") {
				t.Errorf("%v\n%s", err, printed)
			}
		})
	}
	replays.Wait()
	tr.github.Inspect(func(state *githubtest.State) {
		issues := state.Repos[githubtest.Home].Issues
		if len(issues[7].Comments) != 1 || issues[101].Closed || issues[102] == nil || !issues[102].Closed {
			t.Errorf("%d comments, and the issues %+v and %+v", len(issues[7].Comments), issues[101], issues[102])
		}
	})
}
