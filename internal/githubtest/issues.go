package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	readIssues  = "issues=read;pull_requests=read"
	writeIssues = "issues=write;pull_requests=write"
	maxTitle    = 256
	maxBody     = 65536
)

func init() {
	route("GET R", "", func(q *request) reply {
		return ok(object{
			"id": q.repo.ID, "node_id": q.repo.nodeID(), "full_name": q.repo.name,
			"default_branch": q.repo.DefaultBranch, "has_discussions": q.repo.Discussions != nil,
		})
	})
	// Unlike their parts, issues themselves can't be read with a permission for pull requests, even those that are one.
	route("GET R/issues", "issues=read", listIssues)
	route("POST R/issues", "issues=write", createIssue)
	route("GET R/issues/{number}", "issues=read", onIssue(func(q *request, issue *Issue) reply { return ok(q.issueJSON(issue)) }))
	route("PATCH R/issues/{number}", writeIssues, onIssue(updateIssue))
	issueRead("parent", func(q *request, issue *Issue) reply {
		if issue.Parent == 0 {
			return refusal(http.StatusNotFound, "No parent issue found")
		}
		return ok(q.issueJSON(q.repo.Issues[issue.Parent]))
	})
	route("POST R/issues/{number}/sub_issues", "issues=write", onIssue(addSubIssue))
	// The mux can't tell R/issues/comments/{id} from R/issues/{number}/{part}, so one route takes both.
	route("GET R/issues/{number}/{part}", readIssues, func(q *request) reply {
		if q.http.PathValue("number") == "comments" {
			return onComment("part", func(q *request, comment *Comment) reply { return ok(q.commentJSON(comment)) })(q)
		}
		read := issueReads[q.http.PathValue("part")]
		if read == nil {
			q.complain("unknown request: GET %s", q.http.URL.Path)
			return notFound()
		}
		return onIssue(read)(q)
	})
}

var issueReads = map[string]func(*request, *Issue) reply{}

// issueRead adds the endpoint GET R/issues/{number}/<part>.
func issueRead(part string, handle func(*request, *Issue) reply) { issueReads[part] = handle }

// onIssue finds the issue or pull request that the path names.
func onIssue(handle func(*request, *Issue) reply) func(*request) reply {
	return func(q *request) reply {
		issue := q.repo.Issues[int(q.number("number"))]
		switch {
		case issue == nil:
			return notFound()
		case q.tooNew(issue.CreatedAt):
			return q.notYet(issue)
		case issue.MovedTo != "":
			repo, number, _ := strings.Cut(issue.MovedTo, "#")
			_, rest, _ := strings.Cut(q.http.URL.EscapedPath(), "/issues/"+strconv.Itoa(issue.number))
			return q.moved(q.state.repo(repo), "/issues/"+number+rest)
		case !q.mayChange(issue):
			return q.forbidden()
		}
		return handle(q, issue)
	}
}

// mayChange holds a write that lists both permissions to the one for the item's kind.
func (q *request) mayChange(issue *Issue) bool {
	return q.needs != writeIssues || q.may(map[bool]string{false: "issues=write", true: writePulls}[issue.Pull != nil])
}

func (r *Repo) nodeID() string { return fmt.Sprintf("R_%d", r.ID) }

func (i *Issue) nodeID() string {
	if i.Pull != nil {
		return fmt.Sprintf("PR_%d", i.ID)
	}
	return fmt.Sprintf("I_%d", i.ID)
}

func (s *Server) issueURL(issue *Issue) string {
	if issue.Pull != nil {
		return fmt.Sprintf("%s/%s/pull/%d", s.WebURL, issue.repo.name, issue.number)
	}
	return fmt.Sprintf("%s/%s/issues/%d", s.WebURL, issue.repo.name, issue.number)
}

func (i *Issue) stateName() string {
	if i.Closed {
		return "closed"
	}
	return "open"
}

// issueExtras add fields to REST's form of an issue.
var issueExtras []func(*Server, *Issue) object

func (s *Server) issueJSON(issue *Issue) object {
	children := 0
	for _, other := range issue.repo.Issues {
		if other.Parent == issue.number {
			children++
		}
	}
	fields := object{
		"id": issue.ID, "node_id": issue.nodeID(), "number": issue.number, "title": issue.Title, "body": issue.Body,
		"url": fmt.Sprintf("%s/repos/%s/issues/%d", s.URL, issue.repo.name, issue.number), "html_url": s.issueURL(issue),
		"repository_url": s.URL + "/repos/" + issue.repo.name, "user": userJSON(issue.Author),
		"labels": each(issue.Labels, issue.repo.labelJSON), "assignees": each(issue.Assignees, userJSON),
		"state": issue.stateName(), "state_reason": orNull(issue.StateReason), "locked": issue.Locked, "comments": len(issue.Comments),
		"created_at": timeJSON(issue.CreatedAt), "closed_at": timeJSON(issue.ClosedAt), "sub_issues_summary": object{"total": children},
	}
	if issue.Pull != nil {
		fields["pull_request"] = object{"html_url": s.issueURL(issue)}
	}
	for _, extra := range issueExtras {
		maps.Copy(fields, extra(s, issue))
	}
	return fields
}

func listIssues(q *request) reply {
	query := q.http.URL.Query()
	state, creator := cmp.Or(query.Get("state"), "open"), query.Get("creator")
	since, _ := time.Parse(time.RFC3339, query.Get("since"))
	issues := slices.DeleteFunc(sorted(q.repo.Issues), func(issue *Issue) bool {
		return state != "all" && state != issue.stateName() || creator != "" && !strings.EqualFold(creator, issue.Author) ||
			issue.CreatedAt.Before(since) && issue.ClosedAt.Before(since) || issue.MovedTo != "" || q.unlisted(issue.CreatedAt)
	})
	if query.Get("direction") != "asc" {
		slices.Reverse(issues)
	}
	return ok(page(q, issues, q.issueJSON))
}

// issueSetters apply one field of a create or update request. A refusal has a status.
var issueSetters = map[string]func(q *request, issue *Issue, value json.RawMessage) reply{
	"title": setter(func(_ *request, issue *Issue, title string) reply {
		if title == "" || utf8.RuneCountInString(title) > maxTitle {
			return invalid("title", "invalid", "title is blank or too long (maximum is 256 characters)")
		}
		issue.Title = title
		return reply{}
	}),
	"body": setter(func(_ *request, issue *Issue, body string) reply {
		issue.Body = body
		return checkBody(body)
	}),
	"labels": setter(func(q *request, issue *Issue, labels []string) reply {
		if q.token.NoPush {
			return reply{}
		}
		issue.Labels = nil
		return issue.addLabels(labels...)
	}),
	"assignees": setter(func(q *request, issue *Issue, logins []string) reply {
		if hasName(logins, "outsider") || hasName(logins, "ghost") {
			return invalid("assignees", "invalid", "")
		}
		if !q.token.NoPush {
			issue.Assignees = logins
		}
		return reply{}
	}),
	"state": setter(func(q *request, issue *Issue, state string) reply {
		if issue.stateName() != state {
			issue.Closed, issue.StateReason, issue.ClosedAt = false, "reopened", time.Time{}
			if state == "closed" {
				issue.Closed, issue.StateReason, issue.ClosedAt = true, "completed", q.Clock.Now()
			}
		}
		return reply{}
	}),
	"state_reason": setter(func(_ *request, issue *Issue, reason string) reply {
		issue.StateReason = reason
		return reply{}
	}),
}

func setter[T any](set func(*request, *Issue, T) reply) func(*request, *Issue, json.RawMessage) reply {
	return func(q *request, issue *Issue, raw json.RawMessage) reply {
		var value T
		if err := json.Unmarshal(raw, &value); err != nil {
			return invalid("", "invalid", err.Error())
		}
		return set(q, issue, value)
	}
}

func checkBody(body string) reply {
	if utf8.RuneCountInString(body) > maxBody {
		return invalid("body", "custom", "body is too long (maximum is 65536 characters)")
	}
	return reply{}
}

// edited is a copy of the issue with the request's fields set, so that a refusal changes nothing.
func (q *request) edited(issue Issue) (*Issue, reply) {
	var fields map[string]json.RawMessage
	q.decode(&fields)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		set := issueSetters[name]
		if set == nil {
			q.complain("unknown field %q for %s %s", name, q.http.Method, q.http.URL.Path)
		} else if refused := set(q, &issue, fields[name]); refused.status != 0 {
			return nil, refused
		}
	}
	return &issue, reply{}
}

// issueWatchers are told of each change to an issue that a request makes through the shared endpoints.
var issueWatchers []func(q *request, before Issue, after *Issue)

func (q *request) changed(before Issue, after *Issue) {
	for _, watch := range issueWatchers {
		watch(q, before, after)
	}
}

func createIssue(q *request) reply {
	issue, refused := q.edited(Issue{repo: q.repo, number: q.repo.nextNumber(), Author: q.token.Login, CreatedAt: q.Clock.Now()})
	if issue == nil {
		return refused
	} else if issue.Title == "" {
		return invalid("title", "missing_field", "")
	}
	issue.ID, q.repo.Issues[issue.number] = q.state.newID(), issue
	q.changed(Issue{}, issue)
	return made(q.issueJSON(issue))
}

func updateIssue(q *request, issue *Issue) reply {
	updated, refused := q.edited(*issue)
	if updated == nil {
		return refused
	}
	before := *issue
	*issue = *updated
	q.changed(before, issue)
	return ok(q.issueJSON(issue))
}

func addSubIssue(q *request, parent *Issue) reply {
	var body struct {
		ID int64 `json:"sub_issue_id"`
	}
	q.decode(&body)
	for _, child := range q.state.allIssues() {
		switch {
		case child.ID != body.ID, q.tooNew(child.CreatedAt):
		case child.Parent != 0, child == parent, child.Pull != nil, parent.Pull != nil:
			return invalid("sub_issue_id", "custom", "Issue may not contain duplicate sub-issues and Sub issue may only have one parent")
		default:
			child.Parent = parent.number
			return made(q.issueJSON(parent))
		}
	}
	return notFound()
}
