package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestMCPOffersOpenFindings(t *testing.T) {
	a := newAgent(t, "create-pull-request-review-comment:")
	const seed = `issues: {12: {pull: {files: [{path: a.go, patch: "@@ -0,0 +1,2 @@\n+one\n+two"}]}}}`
	const first = `{"items": [
		{"type": "create_pull_request_review_comment", "path": "a.go", "line": 1, "body": "Off by one."},
		{"type": "create_pull_request_review_comment", "path": "a.go", "line": 2, "body": "May be nil.", "finding_id": "nil-two"}]}`
	a.must(a.github.Seed(seed))
	a.must(a.write("first.json", first))
	a.env["INPUT_TARGET"], a.env["INPUT_AGENT-OUTPUT"] = "12", a.path("first.json")
	if o := a.exec("", "action"); o.code != 0 {
		t.Fatal(o.stdout)
	}

	a.env["GITHUB_RUN_ID"], a.env["INPUT_AGENT-OUTPUT"] = "4243", a.path(agentOutput)
	a.connect("--target", "12")
	var reply struct {
		Findings []map[string]any `json:"findings"`
	}
	text := a.call("list_open_findings", `{}`)
	if err := json.Unmarshal([]byte(text), &reply); err != nil || len(reply.Findings) != 2 {
		t.Fatalf("the reply is %s", text)
	}
	want := map[string]any{"finding_id": "nil-two", "path": "a.go", "body": "May be nil.", "thread_id": "~^PRRT_"}
	a.must(match(reply.Findings[1], want, "finding"))
	a.expect("list_open_findings", `{"repo": "acme/other"}`, "^Not accepted.*allows no review")

	// With its ID, a finding is recognised in any words.
	again := fmt.Sprintf(`{"path": "a.go", "line": 1, "body": "Still wrong.", "finding_id": %q}`, reply.Findings[0]["finding_id"])
	a.expect("create_pull_request_review_comment", again, "^Accepted")
	if o := a.exec("", "action"); len(o.result.Items) != 1 || o.result.Items[0].URL != reply.Findings[0]["url"] {
		t.Errorf("the finding is not kept:\n%s", o.stdout)
	}

	a.connect("--target", "12", "--id", "another")
	a.expect("list_open_findings", `{}`, `^\{"findings":\[\]\}$`)

	delete(a.env, "GH_TOKEN")
	a.connect("--target", "12")
	if text := a.call("list_open_findings", `{}`); !strings.HasPrefix(text, "protocol error") {
		t.Errorf("without a token, the reply is %s", text)
	}
}
