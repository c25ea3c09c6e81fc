package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// hugePull has 3,000 files, of which only the first and the last have names of their own.
func hugePull(t *testing.T) *trial {
	t.Helper()
	tr := reviewTrial(t)
	const patch = `patch: "@@ -0,0 +1 @@\n+package parser"`
	seed := fmt.Sprintf(`issues: {12: {pull: {files: [{path: a.go, %s}, {repeat: 2998, path: m.go, %[1]s}, {path: z.go, %[1]s}]}}}`, patch)
	if err := tr.github.Seed(seed); err != nil {
		t.Fatal(err)
	}
	return tr
}

func TestFindingOnTheFirstPageOfFilesReadsNoOther(t *testing.T) {
	tr := hugePull(t)
	tr.proposeFinding("a.go", "Unused.")
	if o := tr.mustPass(tr.run()); len(o.requests) != 5 || len(tr.reviewed().ReviewComments) != 1 {
		t.Errorf("%d requests:\n%s", len(o.requests), o.stdout)
	}
}

// No later page is answered until 15 are asked for, so the 29 of them take two rounds at most.
func TestLaterPagesOfFilesAreReadSideBySide(t *testing.T) {
	tr := hugePull(t)
	upstream, err := url.Parse(tr.env["GITHUB_API_URL"])
	if err != nil {
		t.Fatal(err)
	}
	var asked atomic.Int32
	enough := make(chan struct{})
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/files") && r.URL.Query().Get("page") != "1" {
			if asked.Add(1) == 15 {
				close(enough)
			}
			select {
			case <-enough:
			case <-time.After(20 * time.Second):
				http.Error(w, "the pages are read one by one", http.StatusBadRequest)
				return
			}
		}
		httputil.NewSingleHostReverseProxy(upstream).ServeHTTP(w, r)
	}))
	defer front.Close()
	tr.env["GITHUB_API_URL"] = front.URL
	tr.proposeFinding("z.go", "Unused.")
	o := tr.mustPass(tr.run())
	if asked.Load() != 29 || len(o.result.Items[0].Warnings) > 0 || len(tr.reviewed().ReviewComments) != 1 {
		t.Errorf("%d later pages were read:\n%s", asked.Load(), o.stdout)
	}
}
