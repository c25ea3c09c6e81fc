//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

// workload is a job that both executors understand.
type workload struct {
	name string
	// policy is compiled JSON, and items are JSON objects. PATCH in one stands for the patch's path.
	policy string
	items  []string
	seed   string
	onPull bool
	staged bool
	// artifact, if set, is downloaded in place of a local file.
	artifact []byte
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

var triage = workload{
	name: "triage", policy: `{"add_labels":{"allowed":["bug"]},"add_comment":{"max":1}}`,
	items: []string{`{"type":"add_labels","labels":["bug"]}`, `{"type":"add_comment","body":"` + prose + `"}`},
	done: func(repo *githubtest.Repo) bool {
		return len(repo.Issues[7].Comments) == 1 && slices.Contains(repo.Issues[7].Labels, "bug")
	},
}

func untouched(repo *githubtest.Repo) bool { return len(repo.Issues[7].Comments) == 0 }

var workloads = []workload{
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
		name: "pull request", policy: `{"create_pull_request":{"max":1,"base_branch":"main"}}`, seed: `files: {src/a.txt: "old\n", src/b.txt: "old\n"}`,
		items: []string{`{"type":"create_pull_request","title":"Check the length","body":"` + prose + `","branch":"fix","patch_path":"PATCH"}`},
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

func scalingWorkloads() []workload {
	var all []workload
	for _, count := range []int{500, 5000} {
		all = append(all, workload{
			name: fmt.Sprintf("planning %d comments", count), policy: `{"add_comment":{"max":-1}}`, staged: true, done: untouched,
			items: numbered(count, func(n int) string { return fmt.Sprintf(`{"type":"add_comment","body":"%d. %s"}`, n, prose) }),
		})
	}
	all = append(all, workload{
		name: "2,000 issues, deduplicated among 2,000", policy: `{"create_issue":{"max":-1,"deduplicate_by_title":3}}`,
		staged: true, done: untouched, seed: `issues: {201-2200: {title: "The parser fails on the input 0123456789ab of the suite"}}`,
		items: numbered(2000, func(int) string {
			return fmt.Sprintf(`{"type":"create_issue","title":"The parser fails on the input %.12s of the suite","body":"%s"}`, rand.Text(), prose)
		}),
	})
	const patch = `patch: "@@ -0,0 +1 @@\n+line"`
	all = append(all, workload{
		name: "one finding among 3,000 files", onPull: true, policy: `{"create_pull_request_review_comment":{"max":1}}`,
		seed:  `issues: {12: {pull: {files: [{repeat: 2999, path: a.go, ` + patch + `}, {path: z.go, ` + patch + `}]}}}`,
		items: []string{`{"type":"create_pull_request_review_comment","path":"z.go","line":1,"body":"` + prose + `"}`},
		done:  func(repo *githubtest.Repo) bool { return len(repo.Issues[12].Pull.ReviewComments) == 1 },
	})
	for _, megabytes := range []int64{0, 500} {
		var archive bytes.Buffer
		writer := zip.NewWriter(&archive)
		proposals, _ := writer.Create("agent_output.json") // writing to memory can't fail
		_, _ = io.WriteString(proposals, envelope(triage.items))
		logs, _ := writer.CreateHeader(&zip.FileHeader{Name: "logs/agent.log", Method: zip.Store})
		_, _ = io.CopyN(logs, rand.Reader, megabytes*1e6)
		_ = writer.Close()
		w := triage
		w.name, w.artifact = fmt.Sprintf("triage from an artifact with %d MB of logs", megabytes), archive.Bytes()
		all = append(all, w)
	}
	return all
}
