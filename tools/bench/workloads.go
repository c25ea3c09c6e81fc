//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// workload is one run of a command, with all that it finds on disk and on GitHub.
type workload struct {
	name string
	// policy is YAML for the input, or compiled JSON for a job that gh-aw made.
	// items are JSON objects, and PATCH in one stands for the path of the patch.
	policy string
	items  []string
	seed   string
	onPull bool
	staged bool
	// args replace the command "action". files lie beside the proposals, and env is added to the runner's variables.
	args       []string
	files, env map[string]string
	// before sets up what a seed can't, or what is too large to keep in memory between runs. It is not timed.
	before func(*rig) error
	// prints is a part of what the command must print, and status its exit status.
	prints string
	status int
	// done reports whether GitHub holds what the job should leave. A quick failure must not pass for a quick run.
	done func(*githubtest.Repo) bool
}

func numbered(count int, item func(n int) string) []string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i + 1)
	}
	return items
}

const prose = "The parser reads past the end of empty input. It should check the length first, in `parse()`."

const pullRequest = `{"type":"create_pull_request","title":"Check the length","body":"` + prose + `","branch":"fix","patch_path":"PATCH"}`

var triage = workload{
	name: "triage", policy: `{"add_labels":{"allowed":["bug"]},"add_comment":{"max":1}}`,
	items: []string{`{"type":"add_labels","labels":["bug"]}`, `{"type":"add_comment","body":"` + prose + `"}`},
	done: func(repo *githubtest.Repo) bool {
		return len(repo.Issues[7].Comments) == 1 && slices.Contains(repo.Issues[7].Labels, "bug")
	},
}

func untouched(repo *githubtest.Repo) bool { return len(repo.Issues[7].Comments) == 0 }

// sharedWorkloads are the small jobs, which a peer understands too.
var sharedWorkloads = []workload{
	triage,
	{name: "staged", policy: triage.policy, items: triage.items, staged: true, done: untouched},
	{
		name: "plan", policy: `{"create_issue":{"max":5}}`,
		items: numbered(5, func(n int) string {
			parent := map[bool]string{true: `"parent":"aw_step1",`}[n > 1]
			return fmt.Sprintf(`{"type":"create_issue","temporary_id":"aw_step%d",%s"title":"Step %[1]d","body":"%[3]s"}`, n, parent, prose)
		}),
		done: func(repo *githubtest.Repo) bool {
			return repo.Issues[105] != nil && repo.Issues[105].Parent == 101 && repo.Issues[101].Parent == 7
		},
	},
	{
		name: "review", onPull: true, policy: `{"create_pull_request_review_comment":{"max":10},"submit_pull_request_review":{"max":1}}`,
		seed: `issues: {12: {pull: {files: [{path: a.go, patch: "@@ -0,0 +1,10 @@` + strings.Repeat(`\n+line`, 10) + `"}]}}}`,
		items: append(numbered(10, func(n int) string {
			return fmt.Sprintf(`{"type":"create_pull_request_review_comment","path":"a.go","line":%d,"body":"%s"}`, n, prose)
		}), `{"type":"submit_pull_request_review","event":"COMMENT","body":"Ten findings."}`),
		done: func(repo *githubtest.Repo) bool { return len(repo.Issues[12].Pull.Reviews) == 1 },
	},
	{
		name: "pull request", policy: `{"create_pull_request":{"max":1,"base_branch":"main"}}`, items: []string{pullRequest},
		seed: `files: {src/a.txt: "old\n", src/b.txt: "old\n"}`, before: (*rig).checkOut,
		done: func(repo *githubtest.Repo) bool {
			return repo.Issues[101] != nil && repo.Issues[101].Pull != nil && len(repo.Issues[101].Pull.Files) == 2
		},
	},
	{
		name: "bulk", policy: `{"add_comment":{"max":40,"target":"*"}}`, seed: `issues: {201-240: {title: One of many}}`,
		items: numbered(40, func(n int) string {
			return fmt.Sprintf(`{"type":"add_comment","item_number":%d,"body":"%s"}`, 200+n, prose)
		}),
		done: func(repo *githubtest.Repo) bool {
			return len(repo.Issues[201].Comments)+len(repo.Issues[240].Comments) == 2
		},
	},
}

func envelope(items []string) string { return `{"items":[` + strings.Join(items, ",") + `]}` }
