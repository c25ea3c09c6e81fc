//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

const (
	comment = `{"type":"add_comment","body":"` + prose + `"}`
	issue   = `{"type":"create_issue","title":"Check the length","body":"` + prose + `"}`
	bot     = `author: "github-actions[bot]"`
	oneLine = `patch: "@@ -0,0 +1 @@\n+line"`
)

func hasComments(count int) func(*githubtest.Repo) bool {
	return func(repo *githubtest.Repo) bool { return len(repo.Issues[7].Comments) == count }
}

// largeRepositories are small jobs among much that is none of their business.
func largeRepositories() []workload {
	const longThread = "issues: {7: {comments: [{repeat: 3000, body: A remark.}]}}"
	return []workload{
		{
			name: "One comment, on an issue with 3,000", policy: "add-comment:", items: []string{comment}, seed: longThread,
			done: hasComments(3001),
		},
		{
			name: "The same, with the reply lost to a 502", policy: "add-comment:", items: []string{comment}, seed: longThread,
			before: func(r *rig) error {
				r.github.Inject(githubtest.Fault{Kind: githubtest.LostJSON, Match: regexp.MustCompile("POST .*/comments"), Times: 1})
				return nil
			},
			done: hasComments(3001),
		},
		{
			name: "One label, in a repository with 3,000", policy: "add-labels:",
			items: []string{`{"type":"add_labels","labels":["area/2999"]}`},
			seed:  "labels: [" + strings.Join(numbered(3000, func(n int) string { return fmt.Sprint("area/", n) }), ",") + "]",
			done:  func(repo *githubtest.Repo) bool { return slices.Contains(repo.Issues[7].Labels, "area/2999") },
		},
		{
			name: "Re-run of one issue, among 5,000 by the bot", policy: "create-issue:", items: []string{issue},
			seed: "issues: {1001-6000: {title: Other, " + bot + "}}",
			before: func(r *rig) error {
				err := r.runEarlier("action")
				r.env["GITHUB_RUN_ATTEMPT"] = "2"
				return err
			},
			done: func(repo *githubtest.Repo) bool { return len(repo.Issues) == 3+5000+1 },
		},
		{
			name: "One finding, on a pull request of 3,000 files", onPull: true, policy: "create-pull-request-review-comment:",
			seed:  `issues: {12: {pull: {files: [{repeat: 2999, path: a.go, ` + oneLine + `}, {path: z.go, ` + oneLine + `}]}}}`,
			items: []string{`{"type":"create_pull_request_review_comment","path":"z.go","line":1,"body":"` + prose + `"}`},
			done:  func(repo *githubtest.Repo) bool { return len(repo.Issues[12].Pull.ReviewComments) == 1 },
		},
		fromArtifact(0),
		fromArtifact(500),
	}
}

func fromArtifact(megabytes int64) workload {
	w := triage
	w.name = fmt.Sprintf("Triage from an artifact with %d MB of logs", megabytes)
	w.before = func(r *rig) error {
		var archive bytes.Buffer
		archive.Grow(int(megabytes+1) * 1e6)
		writer := zip.NewWriter(&archive)
		proposals, _ := writer.Create("agent_output.json") // writing to memory can't fail
		_, _ = io.WriteString(proposals, envelope(triage.items))
		logs, _ := writer.CreateHeader(&zip.FileHeader{Name: "logs/agent.log", Method: zip.Store})
		_, err := io.CopyN(logs, rand.Reader, megabytes*1e6)
		err = errors.Join(err, writer.Close())
		r.github.AddArtifact(githubtest.Artifact{Name: "agent", Content: archive.Bytes()})
		delete(r.env, "GH_AW_AGENT_OUTPUT")
		return err
	}
	return w
}

func comments(count int) []string {
	return numbered(count, func(n int) string { return fmt.Sprintf(`{"type":"add_comment","body":"%d. %s"}`, n, prose) })
}

func largeProposals() []workload {
	const unlimited = "add-comment: {max: -1}"
	return []workload{
		{
			name: "Title and body on 35 issues", policy: `update-issue: {target: "*", max: 35, title: true, body: true}`,
			seed: "issues: {201-235: {title: Old, body: Text.}}",
			items: numbered(35, func(n int) string {
				return fmt.Sprintf(`{"type":"update_issue","issue_number":%d,"title":"New","body":"%s"}`, 200+n, prose)
			}),
			done: func(repo *githubtest.Repo) bool {
				return repo.Issues[235].Title == "New" && strings.Contains(repo.Issues[235].Body, prose)
			},
		},
		{name: "A preview of 500 comments", policy: unlimited, staged: true, items: comments(500), done: untouched},
		{name: "A preview of 5,000 comments", policy: unlimited, staged: true, items: comments(5000), done: untouched},
		{
			name: "A preview of 2,000 issues, deduplicated among 2,000", staged: true,
			policy: "create-issue: {max: -1, deduplicate-by-title: 3}",
			seed:   `issues: {201-2200: {title: "The parser fails on the input 0123456789ab of the suite", ` + bot + `}}`,
			items: numbered(2000, func(int) string {
				title := fmt.Sprintf("The parser fails on the input %.12s of the suite", rand.Text())
				return fmt.Sprintf(`{"type":"create_issue","title":%q,"body":%q}`, title, prose)
			}),
			done: func(repo *githubtest.Repo) bool { return len(repo.Issues) == 3+2000 },
		},
	}
}
