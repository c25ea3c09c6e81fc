package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
)

// PullMerging holds what a pull request's merge depends on.
type PullMerging struct {
	// MergeState is GitHub's mergeable_state, and clean by default. It is unknown for the next UnknownFor reads.
	MergeState string     `json:"merge_state"`
	UnknownFor int        `json:"unknown_for"`
	Merge      *Merge     `json:"merge"`
	Runs       []*PullRun `json:"runs"`
}

// Merge is how a pull request was merged.
type Merge struct {
	Head    string `json:"sha"`
	Method  string `json:"merge_method"`
	Title   string `json:"commit_title"`
	Message string `json:"commit_message"`
}

// PullRun is a workflow run that awaits approval until it has an approver. Its commit defaults to the head.
type PullRun struct {
	ID         int64  `json:"id"`
	Workflow   string `json:"workflow"`
	Event      string `json:"event"`
	Commit     string `json:"commit"`
	ApprovedBy string `json:"approved_by"`
}

var mergeCommit = strings.Repeat("e", 40)

func init() {
	pullExtras = append(pullExtras, func(_ *Server, issue *Issue) object {
		switch pull := issue.Pull; {
		case pull.Merge != nil:
			return object{"mergeable": nil, "mergeable_state": "unknown", "merge_commit_sha": mergeCommit}
		case pull.UnknownFor > 0:
			pull.UnknownFor--
			return object{"mergeable": nil, "mergeable_state": "unknown"}
		default:
			return object{"mergeable": pull.MergeState != "dirty", "mergeable_state": cmp.Or(pull.MergeState, "clean")}
		}
	})
	route("PUT R/pulls/{number}/merge", "contents=write", onPull(mergePull))

	fields(func(_ *request, issue *Issue) object {
		if issue.Pull == nil {
			return nil
		}
		return object{"isDraft": issue.Pull.Draft}
	})
	mutation("markPullRequestReadyForReview", "contents=write", func(q *request, input arguments) (object, error) {
		issue, err := nodeAs[*Issue](q, input.text("pullRequestId"))
		if err != nil {
			return nil, err
		}
		issue.Pull.Draft = false
		q.history.addEvent(q, issue, object{"event": "ready_for_review"})
		return object{"pullRequest": issue}, nil
	})

	route("GET R/actions/runs/{run}", "actions=read", func(q *request) reply {
		if created, known := q.state.RunsCreated[q.http.PathValue("run")]; known {
			return ok(object{"id": q.number("run"), "created_at": timeJSON(created)})
		}
		found := onPullRun(func(q *request, issue *Issue, run *PullRun) reply { return ok(q.pullRunJSON(issue, run)) })(q)
		if found.status == http.StatusNotFound {
			return q.plainRun()
		}
		return found
	})
	route("POST R/actions/runs/{run}/approve", "actions=write", onPullRun(func(q *request, _ *Issue, run *PullRun) reply {
		if run.ApprovedBy != "" {
			return refusal(http.StatusForbidden, "This workflow run is not waiting for approval")
		}
		run.ApprovedBy = q.token.Login
		return made(object{})
	}))
}

func mergePull(q *request, issue *Issue) reply {
	var merge Merge
	q.decode(&merge)
	switch {
	case issue.Closed, issue.Pull.Draft, issue.Pull.MergeState == "dirty", issue.Pull.MergeState == "blocked":
		return refusal(http.StatusMethodNotAllowed, "Pull Request is not mergeable")
	case merge.Head != "" && merge.Head != q.headSHA(issue):
		return refusal(http.StatusConflict, "Head branch was modified. Review and try the merge again.")
	}
	issue.Closed, issue.ClosedAt, issue.Pull.MergedAt, issue.Pull.Merge = true, q.Clock.Now(), q.Clock.Now(), &merge
	return ok(object{"sha": mergeCommit, "merged": true, "message": "Pull Request successfully merged"})
}

func onPullRun(handle func(*request, *Issue, *PullRun) reply) func(*request) reply {
	return func(q *request) reply {
		for _, issue := range sorted(q.repo.Issues) {
			for _, run := range cmp.Or(issue.Pull, &Pull{}).Runs {
				if run.ID == q.number("run") {
					return handle(q, issue, run)
				}
			}
		}
		return notFound()
	}
}

func (q *request) pullRunJSON(issue *Issue, run *PullRun) object {
	fields := object{
		"id": run.ID, "workflow_id": userID(run.Workflow), "path": ".github/workflows/" + run.Workflow,
		"event":    cmp.Or(run.Event, "pull_request"),
		"html_url": fmt.Sprintf("%s/%s/actions/runs/%d", q.WebURL, q.repo.name, run.ID),
		"status":   "completed", "conclusion": "action_required", "triggering_actor": userJSON(cmp.Or(run.ApprovedBy, issue.Author)),
		"head_sha": cmp.Or(run.Commit, q.headSHA(issue)), "head_branch": issue.Pull.Head,
		"head_repository": object{"full_name": cmp.Or(issue.Pull.HeadRepo, q.repo.name)}, "pull_requests": []object{},
	}
	if run.ApprovedBy != "" {
		fields["status"], fields["conclusion"] = "queued", nil
	}
	// GitHub names no pull request in the run of one from a fork.
	if issue.Pull.HeadRepo == "" && !issue.Closed {
		fields["pull_requests"] = []object{
			{"number": issue.number, "url": fmt.Sprintf("%s/repos/%s/pulls/%d", q.URL, q.repo.name, issue.number)},
		}
	}
	return fields
}
