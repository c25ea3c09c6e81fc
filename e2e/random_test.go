package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// explanations is the test's own reading of GitHub's API: the kinds of previewed operation that can account for a write.
// A pattern's group is the number of the item that is written to. adds marks what may be sent under a threat warning.
var explanations = []struct {
	request, kinds string
	adds           bool
}{
	{`POST R/issues`, "create-issue", true},
	{`POST R/issues/(\d+)/comments`, "comment", true},
	{`POST R/pulls/(\d+)/comments/\d+/replies`, "comment", true},
	{`PATCH R/(?:issues|pulls)/comments/\d+`, "comment amend link-in-status", false},
	{`PATCH R/issues/(\d+)`, "close reopen retitle edit-body edit-item amend set-milestone set-issue-type remove-other-labels", true},
	{`POST R/labels`, "create-label", true},
	{`POST R/issues/(\d+)/labels`, "add-labels", true},
	{`DELETE R/issues/(\d+)/labels/.*`, "remove-label", false},
	{`POST R/issues/(\d+)/assignees`, "assign", true},
	{`DELETE R/issues/(\d+)/assignees`, "unassign unassign-others", false},
	{`POST R/issues/(\d+)/sub_issues`, "link-sub-issue", false},
	{`POST R/issues/(\d+)/dependencies/blocked_by`, "add-blocker", false},
	{`POST R/milestones`, "create-milestone", false},
	{`POST R/git/(?:blobs|trees|commits|refs)`, "push create-branch", true},
	{`PATCH R/git/refs/heads/.*`, "push", false},
	{`DELETE R/git/refs/heads/.*`, "create-branch", false},
	{`POST R/pulls`, "open-pull-request", true},
	{`POST R/pulls/(\d+)/reviews`, "submit-review", true},
	{`PUT R/pulls/(\d+)/reviews/\d+`, "amend", true},
	{`PUT R/pulls/(\d+)/reviews/\d+/dismissals`, "dismiss-review", false},
	{`POST R/pulls/(\d+)/requested_reviewers`, "request-reviewers", true},
	{`PUT R/pulls/(\d+)/merge`, "merge", false},
	{`PUT R/pulls/(\d+)/update-branch`, "update-branch", false},
	{`POST R/actions/runs/\d+/approve`, "approve-run", false},
	{`POST R/actions/workflows/.*/dispatches`, "dispatch-workflow", false},
	{`POST R/dispatches`, "dispatch-event", false},
	{`POST R/check-runs`, "create-check-run", true},
	{`POST R/security-advisories`, "draft-advisory", true},
	{`PATCH R/releases/\d+`, "edit-release", true},
	{`POST /agents/repos/.*/tasks`, "start-agent-session", false},
	{`G AddDiscussionComment`, "comment", true},
	{`G CreateDiscussion`, "create-discussion", true},
	{`G EditDiscussion\w*`, "edit-discussion comment amend", false},
	{`G LabelDiscussion`, "label-discussion", true},
	{`G UnlabelDiscussion`, "label-discussion", false},
	{`G CloseDiscussion`, "close-discussion", false},
	{`G CloseIssue`, "close", false},
	{`G Hide`, "hide-comment", false},
	{`G AssignAgent`, "assign-agent", false},
	{`G EnableAutoMerge`, "enable-auto-merge", false},
	{`G MarkReady`, "mark-ready", false},
	{`G ResolveThread`, "resolve-thread", false},
	{`G SetIssueField`, "set-issue-field", false},
	{`G (?:Create|Name)Project`, "create-project", false},
	{`G CreateProjectField`, "create-project-field", false},
	{`G (?:Create|Filter)ProjectView`, "create-project-view", false},
	{`G AddToProject`, "add-to-project", false},
	{`G AddProjectDraft`, "add-project-draft", false},
	{`G SetProjectValue`, "set-project-values", false},
	{`G PostProjectStatus`, "post-project-status", true},
	// A dispatch leaves notes among the artifacts.
	{`(?:POST|PUT) /(?:twirp|blob).*`, "upload-artifact dispatch-workflow dispatch-event", false},
}

// sentWrite is a write that GitHub received.
type sentWrite struct {
	githubtest.Logged
	kinds []string
	on    plan.Ref
	adds  bool
}

var repoOfRequest = regexp.MustCompile(`/repos/([^/]+/[^/]+)/`)

func explain(t *testing.T, request githubtest.Logged) sentWrite {
	write := sentWrite{Logged: request}
	name := strings.Replace(request.Name, "POST /graphql ", "G ", 1)
	if repo := repoOfRequest.FindStringSubmatch(name); repo != nil && !strings.Contains(name, "/agents/") {
		write.on.Repo, name = plan.Repo(repo[1]), strings.Replace(name, repo[0], "R/", 1)
	}
	for _, known := range explanations {
		if match := regexp.MustCompile("^" + known.request + "$").FindStringSubmatch(name); match != nil {
			write.kinds, write.adds = strings.Fields(known.kinds), known.adds
			if len(match) > 1 {
				write.on.Number, _ = strconv.Atoi(match[1])
			}
			return write
		}
	}
	t.Fatalf("the test knows no reason for %s. Add it to explanations", request.Name)
	return write
}

// shows reports whether a previewed operation accounts for the write: its kind, its item, and the names and texts that were sent.
func (w sentWrite) shows(o plan.Operation) bool {
	isNew := o.Target.Pending != "" || o.Kind == "amend"
	if !slices.Contains(w.kinds, o.Kind) || w.on.Repo != "" && !w.on.Repo.Is(o.Target.Repo) {
		return false
	}
	if w.on.Number != 0 && !isNew && w.on.Number != o.Target.Number {
		return false
	}
	var sent struct {
		Title, Body, Event           string
		Labels, Assignees, Reviewers []string
	}
	_ = json.Unmarshal([]byte(w.Body), &sent)
	var shown strings.Builder
	for _, field := range o.Fields {
		shown.WriteString(strings.ToLower(field.Value) + "\n") // GitHub ignores the case of a login and of a label
	}
	values := slices.Concat([]string{sent.Title}, sent.Assignees, marked.FindAllString(w.Body, -1))
	if o.Kind != "remove-other-labels" {
		values = append(values, sent.Labels...)
	}
	if sent.Event != "COMMENT" { // a verdict that GitHub won't take becomes a comment
		values = append(values, sent.Event)
	}
	// These send what is there already, too.
	edits := slices.Contains([]string{"edit-body", "amend", "edit-release", "unassign-others"}, o.Kind)
	return edits || !slices.ContainsFunc(values, func(value string) bool {
		return !strings.Contains(shown.String(), strings.ToLower(value))
	})
}

// marked matches the word that each added proposal's text carries.
var marked = regexp.MustCompile(`Mark\d+x`)

// companions are proposed beside a scenario's own. %d makes a text unique.
var companions = []struct{ key, policy, proposal string }{
	{"add-comment", `{target: "*", max: 3, hide-older-comments: true}`, `{type: add_comment, item_number: ITEM, body: Mark%dx}`},
	{"add-labels", `{target: "*"}`, `{type: add_labels, item_number: ITEM, labels: [bug]}`},
	{"close-issue", `{target: "*"}`, `{type: close_issue, issue_number: ITEM, body: Mark%dx}`},
	{"close-pull-request", `{target: "*"}`, `{type: close_pull_request, pull_request_number: 12}`},
	{"update-issue", `{target: "*", title: true}`, `{type: update_issue, issue_number: ITEM, title: Mark%dx}`},
	{"create-issue", `{max: 3, parent: "*"}`, `{type: create_issue, title: Mark%dx, body: Text., parent: ITEM, labels: [bug]}`},
	{"submit-pull-request-review", `{target: "*", allowed-events: [APPROVE]}`,
		`{type: submit_pull_request_review, pull_request_number: 12, event: APPROVE, body: Mark%dx}`},
	{"create-pull-request-review-comment", `{target: "*"}`,
		`{type: create_pull_request_review_comment, pull_request_number: 12, path: a.go, line: 1, body: Mark%dx}`},
}

const otherToken = "other-token-0123456789"

// randomRun is what was drawn around a scenario.
type randomRun struct {
	warned  bool
	stopped int
	// tokenOf holds the types that have a token of their own.
	tokenOf map[string]bool
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func drawRun(random *rand.Rand, tr *trial) randomRun {
	run := randomRun{warned: random.IntN(4) == 0, tokenOf: map[string]bool{}}
	if run.warned {
		tr.env["GH_AW_DETECTION_CONCLUSION"] = "warning"
	}
	run.stopped = pick(random, 0, 0, 0, 7, 8, 12)
	if run.stopped != 0 {
		tr.policy["stop-labels"] = []string{"hands-off"}
		tr.github.Inspect(func(state *githubtest.State) {
			item := state.Repos[githubtest.Home].Issues[run.stopped]
			item.Labels = append(item.Labels, "hands-off")
		})
	}
	_ = tr.github.Seed("tokens: {" + otherToken + ": {login: 'other[bot]'}}")
	for index := range 1 + random.IntN(4) {
		companion := pick(random, companions...)
		if _, declared := tr.policy[companion.key]; !declared {
			keys, _ := githubtest.ParseYAML(companion.policy)
			tr.policy[companion.key] = keys
			if random.IntN(4) == 0 {
				keys.(map[string]any)["github-token"], run.tokenOf[output.Lookup(companion.key).Name] = otherToken, true
			}
		}
		number := pick(random, "7", "7", "8", "12", "404")
		item, _ := githubtest.ParseYAML(strings.NewReplacer("ITEM", number, "%d", strconv.Itoa(index)).Replace(companion.proposal))
		tr.items = append(tr.items, item.(map[string]any))
	}
	for index, item := range tr.items {
		item["output_id"] = fmt.Sprint("p", index)
		if random.IntN(4) == 0 {
			item["depends_on"] = []string{fmt.Sprint("p", random.IntN(len(tr.items)))}
		}
	}
	return run
}

// TestEveryTypeSendsWhatItPreviews runs each scenario among random other proposals, tokens, brakes and threat warnings,
// and holds the requests that GitHub received against the preview.
func TestEveryTypeSendsWhatItPreviews(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		for round := range *randomRounds {
			t.Run(strconv.Itoa(round), func(t *testing.T) {
				tr := s.setUp(t)
				run := drawRun(rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(s.name))), uint64(round))), tr)
				tr.env["INPUT_STAGED"] = "true"
				preview := tr.runFast(t.Context())
				if preview.code == 2 || len(preview.writes()) > 0 {
					t.Fatalf("the staged run wrote %q\n%s", preview.writes(), preview.stdout)
				}
				tr.env["INPUT_STAGED"] = "false"
				live := tr.runFast(t.Context())
				if live.result.Digest != preview.result.Digest {
					t.Error("the digests differ")
				}
				run.requireExplained(t, preview.result, live)
				requireDependencies(t, tr.items, live.result)
				if t.Failed() {
					t.Logf("policy: %s\nproposals: %s\npreview:\n%s\nlive:\n%s",
						show(tr.policy), show(tr.items), preview.stdout, live.stdout)
				}
			})
		}
	})
}

var randomRounds = flag.Int("rounds", 4, "how many random runs each scenario gets")

func (run randomRun) requireExplained(t *testing.T, preview plan.Result, live outcome) {
	var writes []sentWrite
	for _, request := range live.requests {
		if request.Write {
			writes = append(writes, explain(t, request))
		}
	}
	for _, write := range writes {
		previewed := slices.ContainsFunc(preview.Items, func(item plan.Item) bool {
			rightToken := (write.Token == otherToken) == run.tokenOf[item.Type]
			return item.Outcome == plan.Previewed && rightToken && slices.ContainsFunc(item.Operations, write.shows)
		})
		changes := strings.Contains(write.Body, `"APPROVE"`) || strings.HasPrefix(write.Name, "PATCH") &&
			!strings.Contains(write.Body, `"body"`)
		switch {
		case !previewed:
			t.Errorf("the preview doesn't show %s, with the token %s: %s", write.Name, write.Token, write.Body)
		case run.warned && (!write.adds || changes):
			t.Errorf("%s was sent under a threat warning: %s", write.Name, write.Body)
		case run.stopped != 0 && write.on.Is(plan.Ref{Repo: githubtest.Home, Number: run.stopped}):
			t.Errorf("%s was sent despite the stop label", write.Name)
		}
	}
	for _, item := range live.result.Items {
		for _, o := range item.Operations {
			sent := slices.ContainsFunc(writes, func(write sentWrite) bool { return slices.Contains(write.kinds, o.Kind) })
			if o.Outcome == plan.Applied && !sent {
				t.Errorf("%s counts as applied, and no such request came", o.Summary())
			}
		}
	}
}

func requireDependencies(t *testing.T, proposals []map[string]any, result plan.Result) {
	for index, proposed := range proposals {
		needs, _ := proposed["depends_on"].([]string)
		for _, id := range needs {
			at, _ := strconv.Atoi(id[1:])
			if needed := result.Items[at].Outcome; result.Items[index].Outcome.Holds() && !needed.Holds() {
				t.Errorf("proposal %d holds, and proposal %d, which it depends on, was %s", index, at, needed)
			}
		}
	}
}
