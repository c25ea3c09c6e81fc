//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// features are the writer's costlier rules, each on a small input and a large one.
func features() []workload {
	kept, capped := triage, triage
	kept.name, kept.env = "Triage, with the upload of its result", map[string]string{"INPUT_KEEP-RESULT": "true"}
	kept.prints = "The result is kept"
	capped.name = "Triage under a ceiling"
	capped.env = map[string]string{"INPUT_CEILING": "{add-labels: {blocked: [question]}, add-comment: }"}
	return []workload{
		kept,
		capped,
		{
			name: "A preview of 5,000 comments under a ceiling", policy: "add-comment: {max: -1}", items: comments(5000), staged: true,
			env: map[string]string{"INPUT_CEILING": "add-comment: {max: 9000}"}, done: untouched,
		},
		merge("A merge", 1),
		merge("A merge with 900 each of files, checks, reviews and threads", 900),
		budget("An issue under a budget", 1),
		budget("An issue under a budget, among 2,000 open ones by the bot", 2000),
		secondReview("A second review, of 5 findings after 5", 5),
		secondReview("A second review, of 500 findings after 500", 500),
	}
}

func merge(name string, count int) workload {
	return workload{
		name: name, onPull: true, items: []string{`{"type":"merge_pull_request","merge_method":"squash"}`},
		policy: `merge-pull-request: {allowed-base-branches: ["work/*"], required-checks: [test], required-approvers: [maintainer]}`,
		seed: fmt.Sprintf(`{check_runs: [{repeat: %d, name: test, conclusion: success}], issues: {12: {pull: {
			base: work/parser, files: [{repeat: %[1]d, path: parser.go}], reviews: [{repeat: %[1]d, author: maintainer, state: APPROVED}],
			review_comments: [{repeat: %[1]d, resolved: true}]}}}}`, count),
		done: func(repo *githubtest.Repo) bool { return repo.Issues[12].Pull.Merge != nil },
	}
}

func budget(name string, others int) workload {
	return workload{
		name: name, policy: "create-issue: {max-open: 5, max-per-day: 5}", items: []string{issue},
		seed: fmt.Sprintf("issues: {201-%d: {title: Other, %s}}", 200+others, bot),
		done: func(repo *githubtest.Repo) bool { return len(repo.Issues) == 3+others+1 },
	}
}

var words = strings.Fields(`buffer cache channel closes context copies deadline drops error escapes field handle header index
	leaks length lock loop map misses offset overflows pointer queue races reader retries shadows slice socket timer token writer`)

// secondReview follows a first one. It repeats all of its findings but the last, and has a new one.
func secondReview(name string, count int) workload {
	finding := func(line int) string {
		random := rand.New(rand.NewPCG(uint64(line), 0))
		text := strings.Join(numbered(25, func(int) string { return words[random.IntN(len(words))] }), " ")
		return fmt.Sprintf(`{"type":"create_pull_request_review_comment","path":"a.go","line":%d,"body":"The %s."}`, line, text)
	}
	lines := numbered(count+1, func(n int) string { return fmt.Sprintf(`\n+step(%d)`, n) })
	return workload{
		name: name, onPull: true, policy: "create-pull-request-review-comment: {max: -1}", items: numbered(count, finding),
		seed: fmt.Sprintf(`issues: {12: {pull: {files: [{path: a.go, patch: "@@ -0,0 +1,%d @@%s"}]}}}`, count+1, strings.Join(lines, "")),
		before: func(r *rig) error {
			if err := r.runEarlier("action"); err != nil {
				return err
			}
			r.env["GITHUB_RUN_ID"] = "4243"
			return r.propose(append(numbered(count-1, finding), finding(count+1)))
		},
		done: func(repo *githubtest.Repo) bool { return len(repo.Issues[12].Pull.ReviewComments) == count+1 },
	}
}
