package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func lineEdit(path, before, after string) string {
	return fmt.Sprintf("diff --git a/%[1]s b/%[1]s\n--- a/%[1]s\n+++ b/%[1]s\n@@ -1 +1 @@\n-%s\n+%s\n", path, before, after)
}

func TestAPatchCostsTheSameRequestsInARepositoryOfAnySize(t *testing.T) {
	t.Parallel()
	requests := func(size int) []string {
		tr := pullTrial(t)
		// The files go in as a value, since a seed of this size is slow to parse.
		tr.github.Inspect(func(state *githubtest.State) {
			files := map[string]string{}
			for i := range size {
				files[fmt.Sprintf("src/%d/%d.txt", i/100, i%100)] = fmt.Sprintln(i)
			}
			state.Repos[githubtest.Home].Files = files
		})
		tr.prepare(nil, lineEdit("src/0/1.txt", "1", "one")+lineEdit("src/0/2.txt", "2", "two"))
		var names []string
		for _, request := range tr.mustPass(tr.run()).requests {
			names = append(names, request.Name)
		}
		slices.Sort(names)
		t.Logf("%d files: %d requests", size, len(names))
		return names
	}
	if small, large := requests(10), requests(100_000); !slices.Equal(small, large) || len(small) > 9 {
		t.Errorf("10 files take %q, and 100,000 take %q", small, large)
	}
}

func TestAPushThatIsOvertakenBecomesAPullRequest(t *testing.T) {
	t.Parallel()
	for fallback, want := range map[bool]plan.Outcome{true: plan.Applied, false: plan.Failed} {
		tr := pullTrial(t)
		tr.policy = map[string]any{"push-to-pull-request-branch": map[string]any{"target": 12, "fallback-as-pull-request": fallback}}
		tr.items = []map[string]any{{"type": "push_to_pull_request_branch", "message": "Fix", "branch": "work"}}
		tr.prepare(githubtest.RepoCode{
			Files:    map[string]string{"a.txt": "one\n"},
			Branches: map[string][]*githubtest.Commit{"faster-parser": {}, "ahead": {{Message: "Theirs"}}},
		}, lineEdit("a.txt", "one", "two"))
		var repo *githubtest.Repo
		tr.github.Inspect(func(state *githubtest.State) { repo = state.Repos[githubtest.Home] })
		// Someone pushes between our reading the branch and our moving it.
		tr.github.Inject(githubtest.Fault{Match: regexp.MustCompile("^PATCH"), Times: 1, Struck: func() {
			repo.Branches["faster-parser"] = repo.Branches["ahead"]
		}})
		if item := tr.runFast(t.Context()).result.Items[0]; item.Outcome != want || item.Fallback != fallback {
			t.Fatalf("%s: %s", item.Outcome, item.Message)
		}
		tr.github.Inspect(func(*githubtest.State) {
			if commits := repo.Branches["faster-parser"]; len(commits) != 1 || commits[0].Message != "Theirs" ||
				(repo.Issues[101] != nil) != fallback {
				t.Errorf("the branch holds %s, and #101 is %s", show(commits), show(repo.Issues[101]))
			}
		})
		// A re-run pushes only what no pull request carries already.
		tr.env["GITHUB_RUN_ATTEMPT"] = "2"
		if again := tr.mustPass(tr.runFast(t.Context())); (len(again.writes()) == 0) != fallback {
			t.Errorf("the re-run wrote %q", again.writes())
		}
	}
}
