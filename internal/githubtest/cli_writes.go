package githubtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// These are the writes that gh and an agent's scripts make, and the writer doesn't.
// Each mutation is carried out by the REST route that does the same.

func (q *request) asREST(method string, repo *Repo, path string, body object) (object, error) {
	inner := &request{Server: q.Server, header: http.Header{}}
	inner.body, _ = json.Marshal(body) // it holds only JSON values
	var err error
	if inner.http, err = http.NewRequestWithContext(q.http.Context(), method, "/repos/"+repo.name+path, nil); err != nil {
		return nil, err
	}
	inner.http.Header = q.http.Header
	answer := inner.dispatch()
	members, _ := answer.body.(object)
	if answer.status >= http.StatusBadRequest {
		return nil, graphQLError{"UNPROCESSABLE", fmt.Sprint(members["message"], members["errors"])}
	}
	return members, nil
}

// onItem adds a mutation whose input names an issue or a pull request, and which is one request for it.
func onItem(name, member, method, path string, body func(*request, *Issue, arguments) (object, error)) {
	mutation(name, "", func(q *request, input arguments) (object, error) {
		issue, err := nodeAs[*Issue](q, input.text(member))
		if err != nil {
			return nil, err
		}
		fields, err := body(q, issue, input)
		if err != nil {
			return nil, err
		}
		answer, err := q.asREST(method, issue.repo, fmt.Sprintf(path, issue.number), fields)
		return object{"issue": issue, "pullRequest": issue, "commentEdge": object{"node": object{"url": answer["html_url"]}}}, err
	})
}

func constant(body object) func(*request, *Issue, arguments) (object, error) {
	return func(*request, *Issue, arguments) (object, error) { return body, nil }
}

// issueFields puts the input of a mutation that creates or updates an item in REST's terms.
func (q *request) issueFields(repo *Repo, input arguments) (object, error) {
	fields := object{}
	for _, name := range []string{"title", "body"} {
		if input[name] != nil {
			fields[name] = input[name]
		}
	}
	for member, name := range map[string]string{"milestoneId": "milestone", "issueTypeId": "type"} {
		if value, given := input[member]; given && value == nil {
			fields[name] = nil
		}
	}
	var errs []error
	if input["labelIds"] != nil {
		labels, err := repo.labelsByNode(input.texts("labelIds"))
		fields["labels"], errs = labels, append(errs, err)
	}
	if id := input.text("milestoneId"); id != "" {
		milestone, err := nodeAs[named](q, id)
		fields["milestone"], errs = milestone.number, append(errs, err)
	}
	if id := input.text("issueTypeId"); id != "" {
		issueType, err := nodeAs[named](q, id)
		fields["type"], errs = issueType.name, append(errs, err)
	}
	return fields, errors.Join(errs...)
}

// opening adds a mutation that makes an item.
func opening(name, member, path string, body func(*request, *Repo, arguments) (object, error)) {
	mutation(name, "", func(q *request, input arguments) (object, error) {
		repo, err := nodeAs[*Repo](q, input.text("repositoryId"))
		if err != nil {
			return nil, err
		}
		fields, err := body(q, repo, input)
		if err != nil {
			return nil, err
		}
		answer, err := q.asREST(http.MethodPost, repo, path, fields)
		number, _ := answer["number"].(int)
		return object{member: repo.Issues[number]}, err
	})
}

func onIssueComment(name, method string) {
	mutation(name, "", func(q *request, input arguments) (object, error) {
		comment, err := nodeAs[*Comment](q, input.text("id"))
		if err != nil {
			return nil, err
		}
		_, err = q.asREST(method, comment.issue.repo, fmt.Sprint("/issues/comments/", comment.ID), object{"body": input["body"]})
		return object{"issueComment": comment}, err
	})
}

func init() {
	const issue = "/issues/%d"
	edit := func(q *request, i *Issue, input arguments) (object, error) { return q.issueFields(i.repo, input) }
	onItem("updateIssue", "id", http.MethodPatch, issue, edit)
	onItem("updateIssueIssueType", "issueId", http.MethodPatch, issue, edit)
	onItem("updatePullRequest", "pullRequestId", http.MethodPatch, issue, edit)
	onItem("reopenIssue", "issueId", http.MethodPatch, issue, constant(object{"state": "open"}))
	onItem("closePullRequest", "pullRequestId", http.MethodPatch, issue, constant(object{"state": "closed"}))
	onItem("addComment", "subjectId", http.MethodPost, issue+"/comments", func(_ *request, _ *Issue, input arguments) (object, error) {
		return object{"body": input["body"]}, nil
	})
	onItem("replaceActorsForAssignable", "assignableId", http.MethodPatch, issue,
		func(_ *request, _ *Issue, input arguments) (object, error) {
			return object{"assignees": input.texts("actorLogins")}, nil
		})
	onItem("addSubIssue", "issueId", http.MethodPost, issue+"/sub_issues", func(q *request, _ *Issue, input arguments) (object, error) {
		child, err := nodeAs[*Issue](q, input.text("subIssueId"))
		if err != nil {
			return nil, err
		}
		return object{"sub_issue_id": child.ID}, nil
	})
	onItem("addPullRequestReview", "pullRequestId", http.MethodPost, "/pulls/%d/reviews",
		func(_ *request, _ *Issue, input arguments) (object, error) {
			return object{"body": input["body"], "event": input["event"]}, nil
		})
	onItem("requestReviewsByLogin", "pullRequestId", http.MethodPost, "/pulls/%d/requested_reviewers",
		func(_ *request, _ *Issue, input arguments) (object, error) {
			return object{"reviewers": input.texts("userLogins")}, nil
		})
	onIssueComment("updateIssueComment", http.MethodPatch)
	onIssueComment("deleteIssueComment", http.MethodDelete)
	opening("createIssue", "issue", "/issues", (*request).issueFields)
	opening("createPullRequest", "pullRequest", "/pulls", func(_ *request, _ *Repo, input arguments) (object, error) {
		return object{
			"title": input["title"], "body": input["body"], "head": input["headRefName"], "base": input["baseRefName"],
			"draft": input["draft"],
		}, nil
	})

	route("PATCH R/pulls/{number}", writePulls, onPull(updateIssue))
	route("POST R/pulls/{number}/comments", writePulls, onPull(postReviewComment))
}

// postReviewComment makes a review of the one comment, as GitHub does.
func postReviewComment(q *request, issue *Issue) reply {
	var given struct {
		Anchor
		Body     string `json:"body"`
		CommitID string `json:"commit_id"`
	}
	q.decode(&given)
	if !shows(issue.Pull.Files, given.Anchor) || strings.TrimSpace(given.Body) == "" {
		return unprocessable("Line could not be resolved")
	}
	review := &Review{ID: q.state.newID(), Author: q.token.Login, State: "COMMENTED", SubmittedAt: q.Clock.Now(), issue: issue}
	review.Commit = q.headSHA(issue)
	issue.Pull.Reviews = append(issue.Pull.Reviews, review)
	return made(q.reviewCommentJSON(q.addReviewComment(issue, ReviewComment{Anchor: given.Anchor, Body: given.Body, Review: review.ID})))
}
