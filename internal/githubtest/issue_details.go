package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// RepoIssueDetails holds a repository's milestones, issue types, issue fields and coding agent.
type RepoIssueDetails struct {
	// Milestones are titles. Their numbers follow from their positions, as do the IDs of types and fields.
	Milestones  []string      `json:"milestones"`
	IssueTypes  []string      `json:"issue_types"`
	IssueFields []*IssueField `json:"issue_fields"`
	// HoldsUnsure makes a change of low confidence a suggestion, unasked.
	HoldsUnsure bool `json:"holds_unsure"`
	// RefusesGrounds is a server that knows no rationale or confidence.
	RefusesGrounds bool         `json:"refuses_grounds"`
	NoCodingAgent  bool         `json:"no_coding_agent"`
	AgentTasks     []*AgentTask `json:"agent_tasks"`
}

// IssueDetails holds an issue's milestone, type, fields and relations.
type IssueDetails struct {
	Milestone int    `json:"milestone"`
	Type      string `json:"type"`
	// Fields are by name. A value is text, a number or a list of option names.
	Fields map[string]any `json:"fields"`
	// BlockedBy and DuplicateOf are spelt owner/name#number.
	BlockedBy   []string `json:"blocked_by"`
	DuplicateOf string   `json:"duplicate_of"`
	// AgentAssignment holds the settings with which the coding agent was assigned.
	AgentAssignment map[string]any `json:"agent_assignment"`
	// Behind counts the commits of a pull request's base that its head lacks.
	Behind int `json:"behind"`
	// UpdateRefusal is GitHub's answer to an update of the branch, if that can't be made.
	UpdateRefusal string `json:"update_refusal"`
}

func (i *Issue) fullName() string { return fmt.Sprintf("%s#%d", i.repo.name, i.number) }

func (s *State) issueWhere(matches func(*Issue) bool) *Issue {
	all := s.allIssues()
	if at := slices.IndexFunc(all, matches); at >= 0 {
		return all[at]
	}
	return nil
}

func (r *Repo) milestoneJSON(title string) object {
	number := slices.Index(r.Milestones, title) + 1
	return object{"id": r.ID*1000 + int64(number), "node_id": fmt.Sprintf("MI_%d_%d", r.ID, number), "number": number, "title": title}
}

func (r *Repo) issueTypeID(name string) int64 { return int64(slices.Index(r.IssueTypes, name) + 1) }

func (r *Repo) issueTypeJSON(name string) object {
	return object{"id": r.issueTypeID(name), "name": name, "is_enabled": true}
}

func init() {
	issueExtras = append(issueExtras, func(_ *Server, issue *Issue) object {
		extras := object{"milestone": nil, "type": nil}
		if issue.Milestone != 0 {
			extras["milestone"] = issue.repo.milestoneJSON(issue.repo.Milestones[issue.Milestone-1])
		}
		if issue.Type != "" {
			extras["type"] = issue.repo.issueTypeJSON(issue.Type)
		}
		return extras
	})
	route("GET R/milestones", readIssues, func(q *request) reply { return ok(page(q, q.repo.Milestones, q.repo.milestoneJSON)) })
	route("POST R/milestones", writeIssues, func(q *request) reply {
		var milestone struct{ Title string }
		q.decode(&milestone)
		if hasName(q.repo.Milestones, milestone.Title) {
			return invalid("title", "already_exists", "")
		}
		q.repo.Milestones = append(q.repo.Milestones, milestone.Title)
		return made(q.repo.milestoneJSON(milestone.Title))
	})
	route("GET R/issue-types", "", func(q *request) reply { return ok(each(q.repo.IssueTypes, q.repo.issueTypeJSON)) })
	issueSetters["milestone"] = setter(func(q *request, issue *Issue, number int) reply {
		if number < 0 || number > len(q.repo.Milestones) {
			return invalid("milestone", "invalid", "")
		} else if !q.token.NoPush {
			issue.Milestone = number
		}
		return reply{}
	})
	issueSetters["type"] = setter(setIssueType)
	issueSetters["duplicate_issue_id"] = setter(func(q *request, issue *Issue, id int64) reply {
		original := q.state.issueWhere(func(other *Issue) bool { return other.ID == id })
		if original == nil {
			return invalid("duplicate_issue_id", "invalid", "")
		}
		issue.DuplicateOf = original.fullName()
		return reply{}
	})
	mutation("closeIssue", "issues=write", closeIssue)

	route("GET R/issues/{number}/dependencies/blocked_by", "issues=read", onIssue(func(q *request, issue *Issue) reply {
		return ok(page(q, issue.BlockedBy, func(name string) object {
			return q.issueJSON(q.state.issueWhere(func(other *Issue) bool { return other.fullName() == name }))
		}))
	}))
	route("POST R/issues/{number}/dependencies/blocked_by", "issues=write", onIssue(addBlocker))
	route("PUT R/pulls/{number}/update-branch", "contents=write", onPull(updateBranch))
	fields(func(_ *request, issue *Issue) object {
		status := map[bool]string{true: "AHEAD", false: "DIVERGED"}[issue.Behind == 0]
		compare := object{"behindBy": issue.Behind, "aheadBy": 1, "status": status}
		return object{"closed": issue.Closed, "baseRef": object{"compare": compare}}
	})
}

func setIssueType(q *request, issue *Issue, raw json.RawMessage) reply {
	var change struct {
		Value string
		grounds
	}
	if json.Unmarshal(raw, &change.Value) != nil && (json.Unmarshal(raw, &change) != nil || q.repo.RefusesGrounds) {
		return invalid("type", "invalid", "")
	}
	if change.Value != "" && !slices.Contains(q.repo.IssueTypes, change.Value) {
		return invalid("type", "invalid", "")
	}
	if !q.token.NoPush && !q.holds(issue, change.grounds, Suggestion{Action: "set_type", TargetID: q.repo.issueTypeID(change.Value)}) {
		issue.Type = change.Value
	}
	return reply{}
}

func closeIssue(q *request, input arguments) (object, error) {
	issue, err := nodeAs[*Issue](q, input.text("issueId"))
	if err != nil {
		return nil, err
	}
	given, err := issue.repo.groundsIn(input, "isSuggestion")
	if err != nil {
		return nil, err
	}
	suggestion, duplicateOf := Suggestion{Action: "close_issue"}, ""
	if id := input.text("duplicateIssueId"); id != "" {
		original, err := nodeAs[*Issue](q, id)
		if err != nil {
			return nil, err
		}
		suggestion.TargetID, duplicateOf = original.ID, original.fullName()
	}
	if !issue.Closed && !q.holds(issue, given, suggestion) {
		issue.Closed, issue.ClosedAt = true, q.Clock.Now()
		issue.StateReason, issue.DuplicateOf = strings.ToLower(cmp.Or(input.text("stateReason"), "completed")), duplicateOf
	}
	return object{"issue": issue}, nil
}

func addBlocker(q *request, issue *Issue) reply {
	var body struct {
		ID int64 `json:"issue_id"`
	}
	q.decode(&body)
	blocker := q.state.issueWhere(func(other *Issue) bool { return other.ID == body.ID && other.Pull == nil })
	switch {
	case blocker == nil:
		return notFound()
	case blocker == issue, slices.Contains(issue.BlockedBy, blocker.fullName()), slices.Contains(blocker.BlockedBy, issue.fullName()):
		return invalid("issue_id", "custom", "The dependency exists already, or would be circular")
	}
	issue.BlockedBy = append(issue.BlockedBy, blocker.fullName())
	return made(q.issueJSON(issue))
}

func updateBranch(q *request, issue *Issue) reply {
	var body struct {
		Head string `json:"expected_head_sha"`
	}
	q.decode(&body)
	switch {
	case body.Head != "" && body.Head != q.headSHA(issue):
		return refusal(http.StatusUnprocessableEntity, "expected head sha didn't match current head ref.")
	case issue.UpdateRefusal != "":
		return refusal(http.StatusUnprocessableEntity, issue.UpdateRefusal)
	case issue.Behind == 0:
		return refusal(http.StatusUnprocessableEntity, "There are no new commits on the base branch.")
	}
	issue.Behind = 0
	return reply{http.StatusAccepted, object{"message": "Updating pull request branch.", "url": q.issueURL(issue)}}
}
