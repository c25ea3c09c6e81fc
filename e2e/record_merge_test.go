package e2e

import (
	"net/http"
	"strings"
	"testing"
)

func TestRecordKeepsTheHeadThatAMergeMustMatch(t *testing.T) {
	a := newAgent(t, "merge-pull-request: {target: 12, allowed-base-branches: [next]}")
	a.must(a.github.Seed("issues: {12: {id: 4}}"))
	r := a.record()
	first, second := strings.Repeat("b", 40), strings.Repeat("c", 40)
	r.refused("PUT pulls/12/merge", "sha: main", "expected_head_sha")
	r.api("PUT pulls/12/merge", "sha: "+first, http.StatusOK, "merged: true")
	a.requireSaved("items: [{type: merge_pull_request, expected_head_sha: " + first + "}]")
	r.graphQL(`mutation { mergePullRequest(input: {pullRequestId: "PR_4", expectedHeadOid: "`+second+`"}) { clientMutationId } }`,
		"data: {mergePullRequest: {}}")
	r.stop()
	a.requireSaved("items: [{type: merge_pull_request, expected_head_sha: " + second + "}]")
}

func TestRecordUpdatesABranchOnlyFromTheExpectedHead(t *testing.T) {
	a := newAgent(t, `update-pull-request: {target: "*", max: 3, update-branch: true}`)
	a.must(a.github.Seed("issues: {12: {id: 4, behind: 1}, 13-14: {title: Another, behind: 1, pull: {head: other}}}"))
	r := a.record()
	head, other := strings.Repeat("a", 40), strings.Repeat("b", 40)
	r.refused("PUT pulls/12/update-branch", "expected_head_sha: "+other, "head is "+head)
	r.graphQL(`mutation { updatePullRequestBranch(input: {pullRequestId: "PR_4", expectedHeadOid: "`+other+`"}) { clientMutationId } }`,
		"errors: [{message: ~head is "+head+"}]")
	r.api("PUT pulls/13/update-branch", "expected_head_sha: "+strings.ToUpper(head), http.StatusAccepted, "")
	r.api("PATCH pulls/13", "title: Updated", http.StatusOK, "")
	// The policy would merge the base for a proposal that doesn't say.
	r.api("PATCH pulls/14", "title: Renamed", http.StatusOK, "")
	r.stop()
	a.publish("applied applied")
	a.requireState("issues", "{12: {behind: 1}, 13: {title: Updated, behind: 0}, 14: {title: Renamed, behind: 1}}")
}

func TestRecordTakesAPushedCommitForTheExpectedHead(t *testing.T) {
	a := newAgent(t, "push-to-pull-request-branch: {target: 12}\nupdate-pull-request: {target: 12, update-branch: true}")
	a.cloneFromGitHub()
	a.must(a.github.Seed("issues: {12: {behind: 1}}"))
	r := a.record()
	r.shell("git checkout -q faster-parser; "+commitTwo+"git push", "faster-parser -> faster-parser")
	r.api("PUT pulls/12/update-branch", "expected_head_sha: "+a.git("rev-parse", "HEAD"), http.StatusAccepted, "")
	r.stop()
	a.publish("applied applied")
	a.requireState("issues.12.behind", "0")
}
