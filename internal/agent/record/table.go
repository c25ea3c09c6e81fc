package record

import "net/http"

const (
	ok        = http.StatusOK
	created   = http.StatusCreated
	accepted  = http.StatusAccepted
	noContent = http.StatusNoContent
)

// writes maps every REST route and GraphQL mutation that has a type to the function that proposes it. All others are refused.
var writes = []row{
	rest("POST issues/{number}/comments", created, (*call).postComment),
	rest("PATCH issues/comments/{id}", ok, (*call).patchComment),
	rest("DELETE issues/comments/{id}", noContent, (*call).deleteComment),
	mutation("addComment", (*call).addComment),
	mutation("addDiscussionComment", (*call).addDiscussionComment),
	mutation("updateIssueComment", (*call).updateComment),
	mutation("updateDiscussionComment", (*call).updateComment),
	mutation("deleteIssueComment", (*call).deleteNode),
	mutation("deleteDiscussionComment", (*call).deleteNode),
	mutation("minimizeComment", (*call).minimizeComment),

	rest("POST issues/{number}/labels", ok, (*call).postLabels),
	rest("PUT issues/{number}/labels", ok, (*call).putLabels),
	rest("DELETE issues/{number}/labels", noContent, (*call).putLabels),
	rest("DELETE issues/{number}/labels/{name...}", ok, (*call).deleteLabel),
	mutation("addLabelsToLabelable", labelMutation(adding)),
	mutation("removeLabelsFromLabelable", labelMutation(removing)),
	mutation("clearLabelsFromLabelable", labelMutation(replacing)),

	rest("POST issues/{number}/assignees", created, assigneeRoute(adding)),
	rest("DELETE issues/{number}/assignees", ok, assigneeRoute(removing)),
	mutation("addAssigneesToAssignable", assigneeMutation(adding)),
	mutation("removeAssigneesFromAssignable", assigneeMutation(removing)),
	mutation("replaceActorsForAssignable", assigneeMutation(replacing)),

	rest("POST issues", created, (*call).postIssue),
	rest("PATCH issues/{number}", ok, (*call).patchItem),
	rest("POST issues/{number}/sub_issues", created, (*call).postSubIssue),
	mutation("createIssue", (*call).createIssue),
	mutation("updateIssue", (*call).updateItem),
	mutation("updateIssueIssueType", (*call).updateItem),
	mutation("closeIssue", (*call).closeItem),
	mutation("reopenIssue", (*call).reopenItem),
	mutation("deleteIssue", (*call).deleteNode),
	mutation("addSubIssue", (*call).addSubIssue),
	mutation("addBlockedBy", (*call).addBlockedBy),
	mutation("addProjectV2ItemById", (*call).addToProject),

	mutation("createDiscussion", (*call).createDiscussion),
	mutation("updateDiscussion", (*call).updateItem),
	mutation("closeDiscussion", (*call).closeItem),
	mutation("deleteDiscussion", (*call).deleteNode),

	rest("POST pulls", created, (*call).postPull),
	rest("PATCH pulls/{number}", ok, (*call).patchItem),
	rest("PUT pulls/{number}/merge", ok, (*call).putMerge),
	rest("PUT pulls/{number}/update-branch", accepted, (*call).putUpdateBranch),
	rest("POST pulls/{number}/requested_reviewers", created, (*call).postReviewers),
	rest("DELETE pulls/{number}/requested_reviewers", ok, (*call).deleteReviewers),
	mutation("createPullRequest", (*call).createPull),
	mutation("updatePullRequest", (*call).updateItem),
	mutation("closePullRequest", (*call).closeItem),
	mutation("reopenPullRequest", (*call).reopenItem),
	mutation("mergePullRequest", (*call).mergePull),
	mutation("updatePullRequestBranch", (*call).updateBranch),
	mutation("markPullRequestReadyForReview", (*call).markReady),
	mutation("requestReviews", (*call).requestReviews),
	mutation("requestReviewsByLogin", (*call).requestReviews),

	rest("POST pulls/{number}/reviews", ok, (*call).postReview),
	rest("PUT pulls/{number}/reviews/{id}", ok, (*call).putReview),
	rest("DELETE pulls/{number}/reviews/{id}", ok, (*call).deleteReview),
	rest("POST pulls/{number}/reviews/{id}/events", ok, (*call).postReviewEvent),
	rest("PUT pulls/{number}/reviews/{id}/dismissals", ok, (*call).putDismissal),
	rest("POST pulls/{number}/comments", created, (*call).postInline),
	rest("POST pulls/{number}/comments/{id}/replies", created, (*call).postReply),
	rest("PATCH pulls/comments/{id}", ok, (*call).patchInline),
	rest("DELETE pulls/comments/{id}", noContent, (*call).deleteComment),
	mutation("addPullRequestReview", (*call).addReview),
	mutation("submitPullRequestReview", (*call).submitReview),
	mutation("updatePullRequestReview", (*call).updateComment),
	mutation("deletePullRequestReview", (*call).deleteNode),
	mutation("dismissPullRequestReview", (*call).dismissReview),
	mutation("addPullRequestReviewThread", (*call).addThread),
	mutation("addPullRequestReviewThreadReply", (*call).addThreadReply),
	mutation("updatePullRequestReviewComment", (*call).updateComment),
	mutation("deletePullRequestReviewComment", (*call).deleteNode),
	mutation("resolveReviewThread", (*call).resolveThread),
	mutation("unresolveReviewThread", (*call).unresolveThread),

	rest("PATCH releases/{id}", ok, (*call).patchRelease),
	rest("POST actions/workflows/{name}/dispatches", noContent, (*call).dispatchWorkflow),
	rest("POST dispatches", noContent, (*call).dispatchEvent),
	rest("POST actions/runs/{id}/approve", created, (*call).approveRun),
	rest("POST check-runs", created, (*call).postCheckRun),
}
