package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// reads counts the requests to GitHub's API that write nothing.
func (o outcome) reads() int {
	return len(slices.DeleteFunc(slices.Clone(o.requests), func(request githubtest.Logged) bool {
		return request.Write || strings.Contains(request.Name, "/twirp/") || request.Name == "GET /blob"
	}))
}

func (tr *trial) requireReads(o outcome, want plan.Outcome, most int) {
	tr.t.Helper()
	var names []string
	for _, request := range o.requests {
		names = append(names, request.Name)
	}
	tr.mustPass(o)
	if o.reads() > most || o.result.Count(want) != len(o.result.Items) {
		tr.t.Errorf("%d reads, want at most %d: %v\n%s", o.reads(), most, names, o.stdout)
	}
}

// seedMany seeds a YAML list or map with entries made from their numbers.
func (tr *trial) seedMany(frame, entry string, from, count int) {
	tr.t.Helper()
	entries := make([]string, count)
	for i := range entries {
		entries[i] = fmt.Sprintf(entry, from+i)
	}
	if err := tr.github.Seed(fmt.Sprintf(frame, strings.Join(entries, ", "))); err != nil {
		tr.t.Fatal(err)
	}
}

func TestCommentAmongThousandsCostsFewReads(t *testing.T) {
	tr := newTrial(t, "add-comment:", comments(1)...)
	tr.seedMany("issues: {7: {comments: [%s]}}", "{body: Remark %d}", 1, 3000)
	tr.requireReads(tr.run(), plan.Applied, 3)
	tr.env["GITHUB_RUN_ATTEMPT"] = "2"
	tr.requireReads(tr.run(), plan.AlreadyDone, 4)

	// After a fault there is one look, the question of who we are, and the last look for a twin.
	tr.env["GITHUB_RUN_ID"], tr.env["GITHUB_RUN_ATTEMPT"] = "4243", "1"
	tr.github.Inject(githubtest.Fault{Kind: githubtest.LostJSON, Match: regexp.MustCompile("POST .*/comments"), Times: 1})
	tr.requireReads(tr.run(), plan.Applied, 3+3)
	if tr.commentCount() != 3002 {
		t.Errorf("%d comments", tr.commentCount())
	}
}

func TestLabelAmongThousandsCostsOneRound(t *testing.T) {
	tr := newTrial(t, "add-labels:", map[string]any{"type": "add_labels", "labels": []string{"Area/2999"}})
	tr.seedMany("labels: [%s]", "area/%d", 1, 3000)
	meet := meeting(t, 3, "the reads")
	tr.behind(func(r *http.Request) {
		if r.Method == http.MethodGet {
			meet()
		}
	})
	tr.requireReads(tr.run(), plan.Applied, 3)

	tr.items[0]["labels"] = []string{"area/1", "area/2000", "unknown"}
	tr.requireReads(tr.run(), plan.Applied, 5)
	tr.github.Inspect(func(state *githubtest.State) {
		labels := state.Repos[githubtest.Home].Issues[7].Labels
		if !slices.Equal(labels[1:], []string{"area/2999", "area/1", "area/2000"}) {
			t.Errorf("the labels are %v", labels)
		}
	})
}

func TestRerunAmongThousandsOfIssuesCostsFewReads(t *testing.T) {
	const others = `%d: {title: Other, author: "github-actions[bot]"`
	tr := newTrial(t, "create-issue:", map[string]any{"type": "create_issue", "title": "T", "body": "B"})
	tr.seedMany("issues: {%s}", others+"}", 1000, 2500)
	tr.github.AddArtifact(githubtest.Artifact{Name: "agent"})
	tr.mustPass(tr.run())
	tr.env["GITHUB_RUN_ATTEMPT"] = "2"
	tr.requireReads(tr.run(), plan.AlreadyDone, 3)

	now := time.Now().UTC().Format(time.RFC3339)
	tr.seedMany("issues: {%s}", others+`, created_at: "`+now+`"}`, 10000, 2500)
	tr.requireReads(tr.run(), plan.AlreadyDone, 4)
}

// To be sure that there is no earlier work, a re-run reads back to the start of its run, and no further.
func TestUnfinishedRerunReadsBackToItsRunsStart(t *testing.T) {
	issue := map[string]any{"type": "create_issue", "title": "T", "body": "B"}
	tr := newTrial(t, "{create-issue: {}, add-comment: {}}", issue, comments(1)[0])
	tr.seedMany("issues: {%s}", `%d: {title: Other, author: "github-actions[bot]"}`, 1000, 1000)
	tr.seedMany("issues: {7: {comments: [%s]}}", "{body: Remark %d}", 1, 1000)
	tr.github.Inspect(func(state *githubtest.State) {
		state.RunsCreated = map[string]time.Time{githubtest.RunID: time.Now().AddDate(0, 0, -1)}
	})
	tr.env["GITHUB_RUN_ATTEMPT"] = "2"
	tr.requireReads(tr.run(), plan.Applied, 11)
}

func editsOfIssues(t *testing.T, count int, fields map[string]any) *trial {
	t.Helper()
	tr := newTrial(t, `update-issue: {target: "*", max: 50, title: true, body: true}`)
	tr.seedMany("issues: {%s}", "%d: {title: Old, body: Text.}", 200, count)
	for i := range count {
		item := map[string]any{"type": "update_issue", "issue_number": 200 + i}
		maps.Copy(item, fields)
		tr.items = append(tr.items, item)
	}
	return tr
}

// The edit of each body builds on GitHub's reply to that of the title, so the only reads are those of planning.
func TestTitlesAndBodiesTakeOneRoundEach(t *testing.T) {
	tr := editsOfIssues(t, 35, map[string]any{"title": "New", "body": "More."})
	o := tr.run()
	tr.requireReads(o, plan.Applied, 35)
	firstWrite := slices.IndexFunc(o.requests, func(request githubtest.Logged) bool { return request.Write })
	if rounds := len(o.requests) - firstWrite; len(o.writes()) != 70 || rounds != 70 {
		t.Errorf("%d writes in %d rounds", len(o.writes()), rounds)
	}
}

// An edit of a body alone needs a new read of its item, which runs beside the write before.
func TestReadForAnEditTakesNoRoundOfItsOwn(t *testing.T) {
	tr := editsOfIssues(t, 2, map[string]any{"body": "More."})
	meet := meeting(t, 2, "the second read and the first write")
	var reads atomic.Int32
	tr.behind(func(r *http.Request) {
		if name := r.Method + " " + path.Base(r.URL.Path); name == "PATCH 200" || name == "GET 201" && reads.Add(1) == 2 {
			meet()
		}
	})
	tr.requireReads(tr.run(), plan.Applied, 5)
}
