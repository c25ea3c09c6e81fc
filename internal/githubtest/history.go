package githubtest

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"
)

// history holds the issue events and the edit histories that requests have caused; a seed causes none.
// It is no part of State: two runs that leave the same things behind may get there by different ways.
type history struct {
	// events are by issue ID, and revisions by node ID. Both are oldest first.
	events    map[int64][]object
	revisions map[string][]object
	// updated is when a request last changed a thing that has no history, by a name for it.
	updated map[string]time.Time
}

// watch looks at the state before a request. The function that it returns notes what the request changed.
func (h *history) watch(q *request, write bool) func() {
	if !write {
		return func() {}
	}
	if h.events == nil {
		h.events, h.revisions, h.updated = map[int64][]object{}, map[string][]object{}, map[string]time.Time{}
	}
	issues := map[*Issue]traits{}
	for _, issue := range q.state.allIssues() {
		issues[issue] = traitsOf(issue)
	}
	var bodies map[string]string
	if q.http.Method != http.MethodPost || q.isGraphQL() {
		bodies = q.state.bodies()
	}
	return func() {
		for _, issue := range q.state.allIssues() {
			before, existed := issues[issue]
			if !existed {
				before.title, before.draft = issue.Title, traitsOf(issue).draft
			}
			for _, event := range before.eventsUntil(traitsOf(issue)) {
				h.addEvent(q, issue, event)
			}
		}
		if bodies != nil {
			h.addRevisions(q, bodies)
		}
	}
}

// updatedAt is when a request last changed the named thing, or else when it was made. A seed counts as a week old.
func (s *Server) updatedAt(name string, created time.Time) time.Time {
	return cmp.Or(s.history.updated[name], created, s.Clock.Now().AddDate(0, 0, -7))
}

// traits are the parts of an issue whose changes are events.
type traits struct {
	title             string
	closed, merged    bool
	labels, assignees []string

	parent           int
	draft, autoMerge bool
	blockers         []string
}

func traitsOf(issue *Issue) traits {
	pull := cmp.Or(issue.Pull, &Pull{})
	return traits{
		parent: issue.Parent, blockers: slices.Clone(issue.BlockedBy),
		draft: pull.Draft, autoMerge: pull.AutoMerge != "",
		title: issue.Title, closed: issue.Closed, merged: issue.Pull != nil && !issue.Pull.MergedAt.IsZero(),
		labels: slices.Clone(issue.Labels), assignees: slices.Clone(issue.Assignees),
	}
}

func (t traits) eventsUntil(after traits) []object {
	var events []object
	members := func(name string, in, notIn []string, detail func(string) object) {
		for _, member := range in {
			if !hasName(notIn, member) {
				events = append(events, detail(member))
				events[len(events)-1]["event"] = name
			}
		}
	}
	label := func(name string) object { return object{"label": object{"name": name}} }
	assignee := func(login string) object { return object{"assignee": userJSON(login)} }
	members("labeled", after.labels, t.labels, label)
	members("unlabeled", t.labels, after.labels, label)
	members("assigned", after.assignees, t.assignees, assignee)
	members("unassigned", t.assignees, after.assignees, assignee)
	blocker := func(name string) object {
		repo, digits, _ := strings.Cut(name, "#")
		return object{"blocking_issue": object{"number": json.Number(digits), "repository": object{"nameWithOwner": repo}}}
	}
	members("blocked_by_added", after.blockers, t.blockers, blocker)
	members("blocked_by_removed", t.blockers, after.blockers, blocker)
	for _, change := range []struct {
		happened bool
		event    string
	}{
		{t.parent != after.parent && t.parent != 0, "parent_issue_removed"},
		{t.parent != after.parent && after.parent != 0, "parent_issue_added"},
		{!t.draft && after.draft, "convert_to_draft"}, {t.autoMerge && !after.autoMerge, "auto_merge_disabled"},
	} {
		if change.happened {
			events = append(events, object{"event": change.event})
		}
	}
	if t.title != after.title {
		events = append(events, object{"event": "renamed", "rename": object{"from": t.title, "to": after.title}})
	}
	if t.merged != after.merged {
		events = append(events, object{"event": "merged"})
	}
	if t.closed != after.closed {
		events = append(events, object{"event": map[bool]string{true: "closed", false: "reopened"}[after.closed]})
	}
	return events
}

func (h *history) addEvent(q *request, issue *Issue, event object) {
	maps.Copy(event, object{"id": len(h.events[issue.ID]) + 1, "actor": userJSON(q.token.Login), "created_at": timeJSON(q.Clock.Now())})
	if assignee, isAssignment := event["assignee"]; isAssignment {
		// REST names the assignee as the actor of these.
		event["actor"], event["assigner"] = assignee, event["actor"]
	}
	h.events[issue.ID] = append(h.events[issue.ID], event)
}

// bodies gives the text of every node that has one.
func (s *State) bodies() map[string]string {
	bodies := map[string]string{}
	for _, list := range finders {
		for _, found := range list(s) {
			if value := reflect.Indirect(reflect.ValueOf(found)); value.Kind() == reflect.Struct && value.FieldByName("Body").IsValid() {
				bodies[found.nodeID()] = value.FieldByName("Body").String()
			}
		}
	}
	return bodies
}

// addRevisions keeps each edit's whole text. As on GitHub, the first edit also makes an entry of the original.
func (h *history) addRevisions(q *request, before map[string]string) {
	for id, body := range q.state.bodies() {
		original, existed := before[id]
		if !existed || original == body {
			continue
		}
		revision := func(editor any, text string) object {
			return object{"editor": editor, "diff": text, "editedAt": timeJSON(q.Clock.Now()), "deletedAt": nil}
		}
		h.updated[id] = q.Clock.Now()
		if h.revisions[id] == nil {
			h.revisions[id] = []object{revision(nil, original)}
		}
		h.revisions[id] = append(h.revisions[id], revision(actor(q.token.Login), body))
	}
}
