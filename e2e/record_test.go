package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func TestRecordRunsACommand(t *testing.T) {
	a := newAgent(t, "add-comment:")
	a.must(a.write("home/.config/gh/config.yml", "aliases: {co: pr checkout}\n"))
	a.env["HOME"] = a.path("home")
	a.env["GIT_CONFIG_COUNT"], a.env["GIT_CONFIG_KEY_0"], a.env["GIT_CONFIG_VALUE_0"] = "1", "user.name", "Kept"
	record := []string{"record", "--policy", "policy.yml", "--output", agentOutput}
	for _, c := range []struct {
		args    []string
		code    int
		printed string
	}{
		{[]string{"--", "sh", "-c", `cat - "$GH_CONFIG_DIR/config.yml"; git config user.name; exit 7`}, 7, `^input.*co: pr.*socket\nKept`},
		{[]string{"--", "sh", "-c", "kill -KILL $$"}, 128 + int(syscall.SIGKILL), "^$"},
		{[]string{"--", "no-such-agent"}, 127, "can't be started"},
		{[]string{"--"}, 2, "no command after --"},
		{[]string{"sh"}, 2, "the command after --"},
	} {
		o := a.exec("input\n", append(record, c.args...)...)
		if o.code != c.code {
			t.Errorf("%q exits with %d, want %d\n%s", c.args, o.code, c.code, o.stderr)
		}
		a.must(match(o.stdout+o.stderr, "~(?s)"+c.printed, strings.Join(c.args, " ")))
	}
	a.requireSaved("items: []")

	delete(a.env, "GITHUB_REPOSITORY")
	a.must(match(a.exec("", append(record, "--", "true")...).stderr, "~Pass --repo", "without a repository"))
}

func TestRecordPassesReadsOn(t *testing.T) {
	a := newAgent(t, "add-comment:")
	a.must(a.github.Seed(`{issues: {7: {comments: [{repeat: 31, body: Old}]}}, artifacts: [{id: 77, name: logs, files: {a.txt: text}}],
repos: {acme/old: {renamed_to: acme/app}}}`))
	r := a.record()
	own := r.variables["GITHUB_API_URL"]
	r.api("GET issues/7", "", http.StatusOK, show(map[string]string{"state": "open", "url": own + "/repos/acme/app/issues/7"}))
	r.api("GET /api/v3/repos/acme/old/issues/8", "", http.StatusOK, "title: Add a dark theme")
	r.api("GET issues/404", "", http.StatusNotFound, "message: Not Found")
	r.api("POST /api/graphql", `query: "query Login { viewer { login } }"`, http.StatusOK, "data: {viewer: {login: ~^github-actions}}")
	if response, _ := r.send("GET issues/7/comments", ""); !strings.HasPrefix(response.Header.Get("Link"), "<"+own+"/repositories/1/") {
		t.Errorf("the next page is at %s", response.Header.Get("Link"))
	}
	// The fake complains if its storage host gets a token, which this client would send to any port of the same host.
	response, body := r.send("GET actions/artifacts/77/zip", "")
	if response.StatusCode != http.StatusOK || !strings.HasPrefix(body, "PK") {
		t.Errorf("the download gives %d: %.100q", response.StatusCode, body)
	}
	for _, request := range a.github.Requests() {
		if request.Token != readToken && request.Name != "GET /blob" {
			t.Errorf("%s has the token %q", request.Name, request.Token)
		}
	}
	r.stop()
	a.requireSaved("items: []")
}

func TestRecordSendsEveryReadToTheAPI(t *testing.T) {
	a := newAgent(t, "add-comment:")
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another host was asked") }))
	defer other.Close()
	a.must(a.write("home/.config/gh/config.yml", "---\n"))
	a.env["HOME"] = a.path("home")
	a.record().api("GET /api/v3@"+other.Listener.Addr().String()+"/x", "", http.StatusNotFound, "")
}

func TestRecordPassesNoWriteOn(t *testing.T) {
	a := newAgent(t, "add-labels:")
	r := a.record()
	const lock = `mutation Lock { lockLockable(input: {lockableId: "I_5001"}) { clientMutationId } }`
	r.refused("PUT issues/7/lock", "", "no output type")
	r.refused("PUT issues/7/lock", "", "no output type")
	r.refused("POST issues/7/comments", "body: Hi", "doesn't declare add_comment.*go on without")
	r.refused("PATCH issues/7", "{issue_field_values: [{field_id: 1}]}", `no output type.* with the field "issue_field_values"`)
	r.graphQL(lock, "errors: [{message: ~no output type}]")
	r.graphQL("# query\n"+lock, "errors: [{message: ~no output type}]")
	r.graphQL("query Read { viewer { login } } "+lock, "errors: [{message: ~operationName}]")
	r.graphQL("mutation {", "errors: [{message: ~can't be parsed}]")
	mixed := map[string]string{"query": "query Read { viewer { login } } " + lock, "operationName": "Read"}
	r.refused("POST /graphql", show(mixed), "never sent")
	if response, reply := r.send("POST issues/7/labels", `{"labels": `); response.StatusCode != http.StatusBadRequest {
		t.Errorf("a broken body gives %d: %s", response.StatusCode, reply)
	}
	r.stop()
	a.requireSaved(`items: [{type: report_missing_tool, tool: PUT /repos/acme/app/issues/7/lock},
		{tool: PATCH /repos/acme/app/issues/7}, {tool: mutation lockLockable}]`)
	a.publish("recorded recorded recorded")
}

func TestRecordKeepsStandInsAcrossRestarts(t *testing.T) {
	a := newAgent(t, "{footer: false, create-issue: {max: 2}, add-comment: {max: 2}}")
	r := a.record()
	const issue, comment = "https://github.com/acme/app/issues/900000001", "issues/comments/9000000000002"
	r.api("POST issues", "title: Plan", http.StatusCreated, "{number: 900000001, html_url: '"+issue+"'}")
	r.api("POST issues", "title: Plan", http.StatusCreated, "number: 900000001")
	r.api("POST issues/7/comments", "body: Working", http.StatusCreated, "id: 9000000000002")
	r.stop()

	r = a.record()
	text := "See [the plan](" + issue + "), <" + issue + "> or acme/app#900000001, but not #900000009."
	r.api("PATCH "+comment, show(map[string]string{"body": text}), http.StatusOK, "body: '~^See the plan \\(#900000001\\)'")
	r.api("GET issues/7/comments", "", http.StatusOK, "[{id: 9000000000002}]")
	r.api("POST issues", "{title: A mistake, body: Text}", http.StatusCreated, "number: 900000003")
	r.api("POST issues/900000003/comments", "body: More", http.StatusCreated, "")
	r.api("GET issues", "", http.StatusOK, "[{title: A mistake, comments: 1}, {title: Plan}, {number: 12}, {number: 8}, {comments: 1}]")
	r.api("PATCH issues/900000003", "state: closed", http.StatusOK, "")
	r.api("GET issues/900000003", "", http.StatusNotFound, "")
	r.graphQL(`query Both { repository(owner: "acme", name: "app") { new: issue(number: 900000001) { title labels(first: 5) { totalCount } }
		old: issue(number: 7) { comments(last: 1) { totalCount nodes { viewerDidAuthor } } } gone: issue(number: 900000003) { id } } }`,
		`{data: {repository: {new: {title: Plan, labels: {totalCount: 0}},
		old: {comments: {totalCount: 1, nodes: [{viewerDidAuthor: true}]}}}},
		errors: [{path: [repository, gone]}]}`)
	r.stop()
	a.publish("applied applied")
	a.requireState("issues.7.comments", `[{body: '~^See the plan \(#101\), #101 or #101, but not #900000009\.'}]`)
	a.requireState("issues.101", "{title: Plan, parent: 0}")
}

func TestRecordSharesAFileWithMCP(t *testing.T) {
	a := newAgent(t, "{add-comment: {max: 21}, add-labels: {max: 1, allowed: [bug, question]}}")
	r := a.record()
	a.connect()
	a.expect("add_labels", `{"labels": ["bug"]}`, "^Accepted")
	r.api("POST issues/7/labels", "[question]", http.StatusOK, "[{name: needs-triage}, {name: bug}, {name: question}]")
	r.refused("POST issues/7/labels", "labels: [{name: enhancement}]", "enhancement.*allowed")
	var calls sync.WaitGroup
	for i := range 10 {
		calls.Go(func() { r.send("POST issues/7/comments", fmt.Sprintf(`{"body": "Recorded %d"}`, i)) })
		calls.Go(func() { a.call("add_comment", fmt.Sprintf(`{"body": "Called %d"}`, i)) })
	}
	calls.Wait()
	r.api("POST issues/7/comments", "body: The last", http.StatusCreated, "")
	a.expect("add_comment", `{"body": "Too many"}`, "Not accepted.*max is 21")
	r.stop()
	a.publish(strings.TrimSpace(strings.Repeat("applied ", 22)))
	a.requireState("issues.7.labels", "[needs-triage, bug, question]")
}

func TestRecordAddsToATextThatItMayNotReplace(t *testing.T) {
	a := newAgent(t, "update-issue: {footer: false}")
	r := a.record()
	r.refused("PATCH issues/7", "body: Mine.", "Send the present text unchanged")
	r.refused("PATCH issues/7", "title: Mine", "title")
	r.api("PATCH issues/7", `body: "It crashes on empty input.\n\nOne."`, http.StatusOK, "")
	r.api("GET issues/7", "", http.StatusOK, `body: "It crashes on empty input.\n\nOne."`)
	r.api("PATCH issues/7", `body: "It crashes on empty input.\n\nOne. Two."`, http.StatusOK, "")
	r.stop()
	a.publish("applied")
	a.requireState("issues.7.body", `'~^It crashes on empty input\.[\s-]+One\. Two\.\s*(<!--|$)'`)
}

func TestRecordHoldsAPendingReview(t *testing.T) {
	a := newAgent(t, "{submit-pull-request-review: {target: 12}, create-pull-request-review-comment: {target: 12}}")
	a.must(a.github.Seed(`issues: {12: {pull: {files: [{path: a.go, patch: "@@ -0,0 +1,2 @@\n+a\n+b"}]}}}`))
	r := a.record()
	r.refused("POST pulls/12/reviews", "comments: [{path: a.go, position: 1, body: Here}]", "Give line")
	r.api("POST pulls/7/reviews", "body: Hm", http.StatusNotFound, "")
	r.api("POST pulls/12/reviews", "comments: [{path: a.go, line: 1, body: First}]", http.StatusOK, "{state: PENDING, id: 9000000000002}")
	r.graphQL(`mutation { addPullRequestReviewThread(input: {pullRequestReviewId: "PRR_recorded9000000000002", path: "a.go", line: 2,
		body: "Second"}) { thread { line } } }`, "data: {addPullRequestReviewThread: {thread: {line: 2}}}")
	a.requireSaved("{items: [], errors: [~never finished, ~First, ~Second]}")
	r.api("POST pulls/12/reviews/9000000000002/events", "{event: COMMENT, body: Two things.}", http.StatusOK, "state: COMMENTED")
	r.stop()
	a.publish("applied applied applied")
	a.requireState("issues.12.pull", "{reviews: [{body: ~^Two things}], review_comments: [{line: 1}, {line: 2}]}")
}

func TestRecordProposesTheRarerWrites(t *testing.T) {
	a := newAgent(t, `{add-comment: {target: "*", replace-older-comments: true, max: 2}, hide-comment: {}, create-check-run: {name: Review},
create-discussion: {}, update-discussion: {target: 20, operation: replace}, close-discussion: {target: "*"},
update-issue: {status: true, labels: true},
mark-pull-request-as-ready-for-review: {target: 12}, merge-pull-request: {target: 12, allowed-base-branches: [dev]},
update-pull-request: {target: 12, update-branch: true}}`)
	a.must(a.github.Seed(`{issues: {7: {id: 1, comments: [{id: 2, body: Spam}, {id: 3, author: "github-actions[bot]", body: Ours}]},
12: {id: 4}},
discussions: {20: {id: 5}}}`))
	a.env["GITHUB_SHA"] = strings.Repeat("a", 40)
	r := a.record()
	for _, mutation := range []string{
		`minimizeComment(input: {subjectId: "IC_2", classifier: SPAM})`,
		`updateIssueComment(input: {id: "IC_3", body: "Newer"})`,
		`addLabelsToLabelable(input: {labelableId: "I_1", labelIds: ["LA_100001"]})`,
		`closeIssue(input: {issueId: "I_1"})`,
		`createDiscussion(input: {repositoryId: "R_1", title: "News", body: "Text"})`,
		`addDiscussionComment(input: {discussionId: "D_5", body: "Noted."})`,
		`updateDiscussion(input: {discussionId: "D_5", body: "Rewritten."})`,
		`closeDiscussion(input: {discussionId: "D_5", reason: OUTDATED})`,
		`markPullRequestReadyForReview(input: {pullRequestId: "PR_4"})`,
		`updatePullRequestBranch(input: {pullRequestId: "PR_4"})`,
	} {
		r.graphQL("mutation { done: "+mutation+" { __typename } }", "data: {done: {__typename: ~Payload}}")
	}
	r.api("POST check-runs", "{name: Any, conclusion: success, output: {title: Fine, summary: All is well.}}", http.StatusCreated, "")
	r.api("PUT pulls/12/merge", "merge_method: squash", http.StatusOK, "merged: true")
	r.stop()
	a.requireSaved(`items: [{type: hide_comment, comment_id: IC_2, reason: SPAM}, {type: add_comment, item_number: 7, body: Newer},
		{type: update_issue, labels: [needs-triage, bug], status: closed}, {type: create_discussion, title: News},
		{type: add_comment, item_number: 20}, {type: update_discussion, discussion_number: 20, body: Rewritten.},
		{type: close_discussion, reason: OUTDATED}, {type: mark_pull_request_as_ready_for_review, pull_request_number: 12},
		{type: update_pull_request, update_branch: true}, {type: create_check_run, title: Fine},
		{type: merge_pull_request, merge_method: squash}]`)
}

func TestRecordPutsTheWriterOnlyInThePlaceOfMe(t *testing.T) {
	a := newAgent(t, "add-comment:")
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = fmt.Fprint(w, r.FormValue("q")) }))
	defer api.Close()
	a.env["GITHUB_API_URL"] = api.URL
	r := a.record("--writer-login", "my-app[bot]")
	_, reply := r.send("GET /search/issues?q=mentions:@me-too+(author:@me)+-assignee:@me", "")
	a.must(match(reply, "mentions:@me-too (author:app/my-app) -assignee:app/my-app", "the search"))
}
