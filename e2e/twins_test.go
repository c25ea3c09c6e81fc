package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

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

// Whichever replies are lost, and for however long within the settling time the lists lag, one copy of each comment stays.
func TestRandomLagLeavesOneOfEach(t *testing.T) {
	kinds := []githubtest.FaultKind{githubtest.LostJSON, githubtest.Drop, githubtest.Late, githubtest.Fail}
	for seed := range 25 {
		draw := rapid.Custom(func(t *rapid.T) githubtest.Fault {
			return githubtest.Fault{
				Kind: rapid.SampledFrom(kinds).Draw(t, "kind"), Match: regexp.MustCompile("POST .*/comments"),
				Skip: rapid.IntRange(0, 2).Draw(t, "skip"), Times: rapid.IntRange(1, 2).Draw(t, "times"),
			}
		})
		fault, lag := draw.Example(seed), rapid.IntRange(0, 9).Example(seed)+seed%2*10
		tr := newTrial(t, "add-comment: {max: 3}", comments(3)...)
		tr.github.Inspect(func(state *githubtest.State) { state.ListLag = lag })
		tr.github.Inject(fault)
		o := tr.mustPass(tr.runFast(t.Context()))
		tr.github.Inject()
		if tr.commentCount() != 3 {
			t.Errorf("%+v with a lag of %d s: %d comments\n%s", fault, lag, tr.commentCount(), o.stdout)
		}
	}
}

func TestTwinOfAReplyIsDeleted(t *testing.T) {
	archive, err := readScenario("reply_to_pull_request_review_comment")
	if err != nil {
		t.Fatal(err)
	}
	clean, tr := scenario{archive: archive}.setUp(t), scenario{archive: archive}.setUp(t)
	clean.mustPass(clean.run())
	tr.github.Inspect(func(state *githubtest.State) { state.ListLag = 20 })
	tr.github.Inject(githubtest.Fault{Kind: githubtest.LostJSON, Match: regexp.MustCompile("/replies$"), Times: 1})
	o := tr.mustPass(tr.runFast(t.Context()))
	replies := func(tr *trial) (count int) {
		tr.github.Inspect(func(state *githubtest.State) {
			count = len(state.Repos[githubtest.Home].Issues[12].Pull.ReviewComments)
		})
		return count
	}
	if replies(tr) != replies(clean) || !strings.Contains(o.stdout, "younger copy was withdrawn") {
		t.Errorf("%d comments, want %d\n%s", replies(tr), replies(clean), o.stdout)
	}
}
