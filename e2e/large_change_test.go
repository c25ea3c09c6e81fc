package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func countBlobs(o outcome) int {
	return len(slices.DeleteFunc(slices.Clone(o.requests), func(request githubtest.Logged) bool {
		return !strings.HasSuffix(request.Name, "/git/blobs")
	}))
}

// manyEdits makes a repository with a file in each of many folders, and a patch that edits them all.
func manyEdits(count int) (files map[string]string, patch string) {
	files = map[string]string{}
	var text strings.Builder
	for i := range count {
		path := fmt.Sprintf("src/%d/file.txt", i)
		files[path] = fmt.Sprintln(i)
		text.WriteString(lineEdit(path, fmt.Sprint(i), fmt.Sprint("edit ", i)))
	}
	return files, text.String()
}

func TestAPullRequestOf100FilesIn100FoldersTakes20Requests(t *testing.T) {
	t.Parallel()
	tr := pullTrial(t)
	files, patch := manyEdits(100)
	tr.prepare(githubtest.RepoCode{Files: files}, patch)
	o := tr.mustPass(tr.runFast(t.Context()))
	t.Logf("%d requests", len(o.requests))
	if last, _ := tr.lastCommit("work"); len(o.requests) > 20 || len(last.Files) != 100 {
		t.Errorf("%d files took %d requests", len(last.Files), len(o.requests))
	}
}

func TestAPushOf1000FilesToABranchThatHasMovedTakes60Requests(t *testing.T) {
	t.Parallel()
	tr := newTrial(t, "push-to-pull-request-branch: {target: 12}",
		map[string]any{"type": "push_to_pull_request_branch", "message": "Change", "branch": "work", "base_commit": githubtest.FirstCommit})
	files, patch := manyEdits(1000)
	moved := &githubtest.Commit{Branch: "faster-parser", Files: map[string]string{"src/7/other.txt": "new\n"}}
	tr.prepare(githubtest.RepoCode{Files: files, Pushes: []*githubtest.Commit{moved}}, patch)
	o := tr.mustPass(tr.runFast(t.Context()))
	t.Logf("%d requests", len(o.requests))
	if last, _ := tr.lastCommit("faster-parser"); len(o.requests) > 60 || len(last.Files) != 1000 {
		t.Errorf("%d files took %d requests", len(last.Files), len(o.requests))
	}
	for _, request := range o.requests {
		if entries := strings.Count(request.Body, `"path":`); entries > 100 {
			t.Errorf("%s has %d entries", request.Name, entries)
		}
	}
}

func Test90EmptyFilesTake5Writes(t *testing.T) {
	t.Parallel()
	var patch strings.Builder
	for i := range 90 {
		fmt.Fprintf(&patch, "diff --git a/p%[1]d/__init__.py b/p%[1]d/__init__.py\nnew file mode 100644\n", i)
	}
	tr := pullTrial(t)
	tr.prepare(nil, patch.String())
	o := tr.mustPass(tr.runFast(t.Context()))
	if last, _ := tr.lastCommit("work"); len(o.writes()) > 5 || len(last.Files) != 90 {
		t.Errorf("%d files took %q", len(last.Files), o.writes())
	}
}

func binaryFilesTrial(t *testing.T, count int) *trial {
	t.Helper()
	repo, files := newGitRepo(t), snapshot{"a.txt": textFile("a")}
	first := repo.commit(files)
	for i := range count {
		files[fmt.Sprintf("icons/%d.png", i)] = gitFile{"100644", noise(uint64(i), 20)}
	}
	tr := pushTrial(t, repo, "fallback-as-pull-request: false", first, first)
	tr.prepare(nil, repo.git("", "diff", "--binary", first, repo.commit(files, first)))
	return tr
}

func TestABlobThatGetsNoReplyIsTheOnlyOneSentAgain(t *testing.T) {
	t.Parallel()
	tr := binaryFilesTrial(t, 30)
	for _, skip := range []int{5, 15, 29} {
		tr.github.Inject(githubtest.Fault{Kind: githubtest.Fail, Match: regexp.MustCompile("^POST .*/git/blobs$"), Skip: skip, Times: 1})
	}
	o := tr.mustPass(tr.runFast(t.Context()))
	if last, _ := tr.lastCommit("faster-parser"); countBlobs(o) != 33 || len(last.Binary) != 30 {
		t.Errorf("%d files took %d requests for blobs", len(last.Binary), countBlobs(o))
	}
}

func Test900BinaryFilesFinishOnARerun(t *testing.T) {
	t.Parallel()
	tr := binaryFilesTrial(t, 900)
	first := tr.runFast(t.Context())
	if item := first.result.Items[0]; item.Outcome != plan.Failed || !strings.Contains(item.Message, "Re-run") {
		t.Fatalf("%s: %s", item.Outcome, item.Message)
	}
	tr.env["GITHUB_RUN_ATTEMPT"] = "2"
	_ = tr.github.Clock.SleepUntil(t.Context(), tr.github.Clock.Now().Add(time.Hour))
	second := tr.mustPass(tr.runFast(t.Context()))
	sent := countBlobs(first) + countBlobs(second)
	if last, _ := tr.lastCommit("faster-parser"); sent != 900 || len(last.Binary) != 900 {
		t.Errorf("%d files took %d requests for blobs", len(last.Binary), sent)
	}
}
