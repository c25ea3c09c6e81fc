package github

import (
	"slices"
	"strings"
)

// Phrase is a cause that GitHub tells only in the words of an error. Only this file can make one.
type Phrase struct{ wordings []string }

func phrase(lowerCaseWordings ...string) Phrase { return Phrase{lowerCaseWordings} }

// GitHub promises few of these words, so each has its source: a page of GitHub's docs, a public thread, or a file that matches
// on the same words. "gh-aw" is actions/setup/js in github/gh-aw. "Reported" means seen in other clients' source, and no better.
var (
	// Docs: "Rate limits for the REST API".
	rateLimit = phrase("rate limit")
	// The limit on creating content, which comes as a validation error: cli/cli#4801.
	tooQuick = phrase("secondary rate limit", "was submitted too quickly")
	// A 403 (gh-aw error_recovery.cjs), and a 422 (qoomon/actions--create-commit#90).
	timedOut = phrase("can be created or updated due to timeout", "your request timed out")
	// GraphQL's words for a time-out or a crash. Reported.
	crashed = phrase("something went wrong while executing")
	// GraphQL's "required scopes" for a classic token. Reported.
	lacksScope = phrase("scope")
	// gh-aw error_helpers.cjs. The second wording is unconfirmed, and the third is reported for a review.
	locked = phrase("is locked", "is currently locked", "lock prevents review")
	// octokit/octokit.graphql.net#201.
	unknownNode = phrase("could not resolve to")
	// A pull request from a branch that GitHub doesn't know: keanemind/jj-stack#4.
	unknownHead = phrase("head invalid")
	// The 404 for an issue that is no sub-issue. Reported.
	noParent = phrase("no parent issue")

	// NotAccessible is a missing permission. Docs: "Troubleshooting the REST API".
	NotAccessible = phrase("not accessible")
	// AlreadyExists is a validation error's code. Docs: "Troubleshooting the REST API".
	AlreadyExists = phrase("already_exists")
	// BadAssignee is the field that a validation error names for a login that can't be assigned. Unconfirmed.
	BadAssignee = phrase("assignee")
	// NoSuchLabel is the 404 for removing a label that an item lacks: gh-aw remove_labels.cjs.
	NoSuchLabel = phrase("label does not exist")
	// NoSuchRef is the 422 for a branch that is gone: cli/cli pkg/cmd/repo/sync/sync.go.
	NoSuchRef = phrase("reference does not exist")
	// NotFastForward is the 422 for a branch that has moved: cli/cli pkg/cmd/repo/sync/sync.go.
	NotFastForward = phrase("fast forward", "fast-forward")
	// PullsDisabled is the repository's setting against pull requests by Actions: gh-aw create_pull_request.cjs.
	PullsDisabled = phrase("not permitted to create")
	// VerdictBarred is a verdict on one's own pull request (gh-aw pr_review_buffer.cjs), or one that a setting forbids (reported).
	VerdictBarred = phrase("own pull request", "not permitted to approve")
	// BadCommit is a review of a commit that a force push removed: "The commitOID is not part of the pull request". Reported.
	BadCommit = phrase("commit")
	// UpToDate is a branch that needs no update: gh-aw update_pull_request.cjs.
	UpToDate = phrase("no new commits")
	// Stacked is an update of a pull request in a stack: gh-aw update_pull_request.cjs.
	Stacked = phrase("stacked")
	// NotUpdatable is an update that conflicts, has lost its branch, or would change a workflow: gh-aw update_pull_request.cjs.
	NotUpdatable = phrase("merge conflict", "head ref does not exist", "workflow")
	// NoRunDetails is an older server's refusal of that field of a dispatch: gh-aw dispatch_workflow.cjs.
	NoRunDetails = phrase("return_run_details")
)

func (p Phrase) in(message string) bool {
	message = strings.ToLower(message)
	return slices.ContainsFunc(p.wordings, func(wording string) bool { return strings.Contains(message, wording) })
}

// Says reports whether GitHub turned a request down with the phrase. An unclear reply says nothing, whatever its words.
func Says(err error, p Phrase) bool {
	failure := AsError(err)
	return failure != nil && !failure.Unclear() && p.in(failure.Message)
}
