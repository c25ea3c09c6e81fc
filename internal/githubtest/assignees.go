package githubtest

import (
	"encoding/json"
	"hash/crc32"
	"slices"
	"strings"
)

const maxAssignees = 10

func init() {
	route("POST R/issues/{number}/assignees", writeIssues, onIssue(addAssignees))
	route("DELETE R/issues/{number}/assignees", writeIssues, onIssue(func(q *request, issue *Issue) reply {
		var body struct{ Assignees []string }
		q.decode(&body)
		before := *issue
		issue.Assignees = slices.DeleteFunc(slices.Clone(issue.Assignees), func(login string) bool {
			return !q.token.NoPush && hasName(body.Assignees, login)
		})
		q.changed(before, issue)
		return ok(q.issueJSON(issue))
	}))
	fields(func(*request, query) object {
		return object{"user": resolver(func(a arguments) (any, error) {
			return object{"__typename": "User", "login": a.text("login"), "databaseId": userID(a.text("login"))}, nil
		})}
	})
}

func userID(login string) int64 {
	return int64(crc32.ChecksumIEEE([]byte(strings.ToLower(login))) >> 1)
}

// addAssignees silently ignores the login "outsider", who has no access.
func addAssignees(q *request, issue *Issue) reply {
	var body struct{ Assignees []json.RawMessage }
	q.decode(&body)
	before := *issue
	for _, raw := range body.Assignees {
		var entry struct {
			Login string
			grounds
		}
		if json.Unmarshal(raw, &entry.Login) != nil && (json.Unmarshal(raw, &entry) != nil || q.repo.RefusesGrounds) {
			return invalid("assignees", "invalid", "")
		}
		if !q.token.NoPush && entry.Login != "outsider" {
			q.assign(issue, entry.Login, entry.grounds)
		}
	}
	q.changed(before, issue)
	return made(q.issueJSON(issue))
}

// assign reports whether the login is newly assigned.
func (q *request) assign(issue *Issue, login string, given grounds) bool {
	if hasName(issue.Assignees, login) || len(issue.Assignees) == maxAssignees ||
		q.holds(issue, given, Suggestion{Action: "add_assignee", TargetID: userID(login)}) {
		return false
	}
	issue.Assignees = append(slices.Clip(issue.Assignees), login)
	return true
}
