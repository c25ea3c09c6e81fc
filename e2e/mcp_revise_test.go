package e2e

import (
	"os"
	"regexp"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// propose gives the ID of an accepted call.
func (a *agent) propose(tool, arguments string) string {
	a.Helper()
	reply := a.call(tool, arguments)
	a.must(match(reply, "~^Accepted.*with the ID", tool))
	return regexp.MustCompile(`the ID (\w+)`).FindStringSubmatch(reply)[1]
}

func TestMCPAmendsAndWithdraws(t *testing.T) {
	a := newAgent(t, "{add-comment: {}, create-issue: {}, add-labels: {}}")
	a.connect()
	test := a.propose("add_comment", `{"body": "test"}`)
	a.expect("add_comment", `{"body": "The answer."}`,
		`max is 1\. Change an earlier one with amend_proposal.*`+test+` \(add_comment "test"\)\.$`)
	a.expect("add_comment", `{"body": "Hi", "item_number": 8}`, `allows only acme/app#7\. You can't change the policy`)
	a.expect("withdraw_proposal", `{"id": "`+test+`"}`, "withdrawn")
	a.expect("withdraw_proposal", `{"id": "`+test+`"}`, "Not accepted.*no saved proposal.*Nothing is saved")
	comment := a.propose("add_comment", `{"body": "Working"}`)
	issue := a.propose("create_issue", `{"title": "Plan", "body": "Text", "labels": ["question"], "temporary_id": "aw_plan"}`)
	a.propose("add_labels", `{"labels": ["bug"], "item_number": "aw_plan"}`)

	// An ID outlasts the server.
	a.connect()
	a.expect("withdraw_proposal", `{"id": "`+issue+`"}`, "Not accepted.*add_labels proposal.*would be lost")
	a.expect("amend_proposal", `{"id": "`+comment+`", "fields": {"item_number": 8}}`, "Not accepted.*allows only")
	a.expect("amend_proposal", `{"id": "`+comment+`", "fields": {}}`, "Not accepted.*empty")
	a.propose("amend_proposal", `{"id": "`+comment+`", "fields": {"body": "The answer."}}`)
	a.propose("amend_proposal", `{"id": "`+issue+`", "fields": {"title": "A plan", "labels": null}}`)
	a.publish("applied applied applied")
	a.requireState("issues", "{7: {comments: [{body: ~^The answer}]}, 101: {title: A plan, labels: [bug]}}")
}

func TestMCPTakesClaudesInlineComments(t *testing.T) {
	a := newAgent(t, "create-pull-request-review-comment: {max: 2, target: 12}")
	a.must(a.github.Seed(`issues: {12: {pull: {files: [{path: a.go, patch: "@@ -0,0 +1,3 @@\n+a\n+b\n+c"}]}}}`))
	a.connect()
	const tool = "create_inline_comment"
	a.expect(tool, `{"path": "a.go", "body": "test", "line": 1, "confirmed": false}`, "^Nothing is saved")
	a.expect(tool, `{"path": "a.go", "body": "Where?"}`, "Not accepted.*no line")
	a.propose(tool, `{"path": "a.go", "body": "Name this.", "line": 1, "startLine": 1, "commit_id": "abc"}`)
	a.propose(tool, `{"path": "a.go", "body": "Join these.", "startLine": 2, "line": 3, "side": "RIGHT", "confirmed": true}`)
	a.expect(tool, `{"path": "a.go", "body": "More.", "line": 2}`, "Not accepted.*max is 2")
	a.publish("applied applied")
	a.requireState("issues.12.pull.review_comments", "[{line: 1, start_line: 0, body: ~^Name}, {start_line: 2, line: 3, body: ~^Join}]")
}

func TestMCPOffersOnlyUsableFields(t *testing.T) {
	for policy, want := range map[string]string{
		"{add-comment: {discussions: false}, close-issue: {issue-intent: false}, create-pull-request: {}}": `{
		add_comment: "!~comment_id|reply_to_id|\"target", close_issue: "!~issue_number|rationale", create_pull_request: "!~\"base"}`,
		`{add-comment: {allows-comment-ids: [1]}, close-issue: {target: "*"}, create-pull-request: {allowed-base-branches: [dev]}}`: `{
		add_comment: {comment_id: {}, item_number: {}}, close_issue: {issue_number: {}, rationale: {}}, create_pull_request: {base: {}}}`,
	} {
		t.Run("", func(t *testing.T) {
			a := newAgent(t, policy)
			a.connect()
			listed, err := a.session.ListTools(t.Context(), nil)
			a.must(err)
			fields := map[string]any{}
			for _, tool := range listed.Tools {
				fields[tool.Name] = tool.InputSchema.(map[string]any)["properties"]
			}
			a.requireJSON(show(fields), want, "the fields")
		})
	}
}

const pullCall = `{"title": "Count", "body": "On.", "branch": "fix"}`

func newCodingAgent(t *testing.T) *agent {
	t.Helper()
	a := newAgent(t, "create-pull-request: {preserve-branch-name: true, allowed-files: ['src/*.txt']}")
	a.checkOut(map[string]string{"src/a.txt": "one\n"})
	return a
}

func TestMCPLeavesOutFilesFromBeforeTheAgent(t *testing.T) {
	a := newCodingAgent(t)
	a.must(a.write("src/gha-creds-1.txt", "private\n"))
	a.must(a.write("src/gha-creds-2.txt", "private\n"))
	a.connect()
	a.must(a.write("src/new.txt", "new\n"))
	a.git("add", "src/gha-creds-1.txt")
	a.git("commit", "--quiet", "--message", "All that was there")

	// A restart doesn't take the agent's own new file for one from before.
	a.connect()
	a.expect("create_pull_request", pullCall, "It changes: src/new.txt\nThese files are left out.*: src/gha-creds-1.txt$")
	a.must(match(a.read("out/aw-fix.patch"), "!~private", "the patch"))
	a.publish("applied")
	a.requireState("issues.101.pull.files", "[{path: src/new.txt}]")
}

func TestMCPAddsLaterEdits(t *testing.T) {
	edit := func(a *agent) { a.must(a.write("src/a.txt", "three\n")) }
	for name, c := range map[string]struct {
		later        func(*agent)
		saved, patch string
	}{
		"an edit":   {edit, `"!~errors"`, `\+three`},
		"taken out": {func(a *agent) { a.git("checkout", "src") }, `"!~errors"`, `\+two`},
		"forbidden": {func(a *agent) { a.must(a.write("src/a.sh", "true\n")) }, "errors: [~edited files after.*src/a.sh]", `\+two`},
		"another change": {func(a *agent) {
			edit(a)
			a.expect("create_pull_request", `{"title": "More", "body": "On.", "branch": "more"}`, "Not accepted")
		}, "errors: [~another change]", `\+two`},
	} {
		t.Run(name, func(t *testing.T) {
			a := newCodingAgent(t)
			command := a.command("mcp", "--policy", "policy.yml", "--output", agentOutput)
			client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
			session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
			a.must(err)
			a.session = session
			a.must(a.write("src/a.txt", "two\n"))
			a.propose("amend_proposal", `{"id": "`+a.propose("create_pull_request", pullCall)+`", "fields": {"title": "Count on"}}`)
			c.later(a)
			a.must(command.Process.Signal(syscall.SIGTERM))
			_ = session.Wait() // it ends with the server
			a.requireSaved(c.saved)
			a.must(match(a.read("out/aw-fix.patch"), "~"+c.patch, "the patch"))
		})
	}
}

func TestMCPWithdrawsAChangeWithItsPatch(t *testing.T) {
	a := newCodingAgent(t)
	a.connect()
	a.must(a.write("src/a.txt", "two\n"))
	id := a.propose("amend_proposal", `{"id": "`+a.propose("create_pull_request", pullCall)+`", "fields": {"branch": "other"}}`)
	a.must(match(a.read("out/aw-fix.patch")+"|"+a.read("out/aw-other.patch"), `~(?s)^\|.*\+two`, "the patches"))
	a.expect("withdraw_proposal", `{"id": "`+id+`"}`, "withdrawn")
	a.must(a.session.Close())
	if _, err := os.Stat(a.path("out/aw-other.patch")); err == nil {
		t.Error("the patch is still there")
	}
	a.requireSaved("items: []")
}
