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
