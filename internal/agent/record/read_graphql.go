package record

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/agent/record/graphql"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// serveQuery passes a GraphQL query on as it is. GitHub answers null for a stand-in, with an error, and the rest as usual.
// The recorder then fills in the stand-ins, and shows what is proposed for the other items.
func (r *Recorder) serveQuery(ctx context.Context, c *call, document *graphql.Document) error {
	if c.fromGH {
		r.noteClosing(document.Root())
	}
	if _, err := document.AsQuery(); err != nil {
		return refuse("%v.", err)
	}
	var err error
	if c.ledger, err = r.openLedger(); err != nil {
		return err
	}
	response, err := c.github.Query(ctx, document)
	if err != nil || len(c.proposals) == 0 && r.writer == "" {
		return c.relay(response, err)
	}
	return c.relayAmended(response, func(reply any) any {
		envelope, _ := reply.(object)
		if data, isObject := envelope["data"].(object); isObject {
			q := &query{ledger: c.ledger}
			q.amendRoot(document.Root(), data)
			q.dropErrors(envelope)
			if r.writer != "" {
				r.writer.amendViewer(document.Root(), data)
			}
		}
		return reply
	})
}

var itemMembers = []string{"issue", "pullRequest", "issueOrPullRequest", "discussion"}

func repoOf(repository graphql.Field) plan.Repo {
	return plan.Repo(strings.ToLower(repository.Text("owner") + "/" + repository.Text("name")))
}

// noteClosing knows the query of "gh issue close" and "gh pr close". A command that only comments asks for the URL, and not the state.
func (r *Recorder) noteClosing(root graphql.Field) {
	r.memory.Lock()
	defer r.memory.Unlock()
	for _, repository := range root.Fields("") {
		for _, field := range repository.Fields("") {
			if slices.Contains(itemMembers, field.Name) {
				at := place{Repo: repoOf(repository), Number: parseNumber(field.Text("number"))}
				r.closing[at] = field.Selects("state") && !field.Selects("url")
			}
		}
	}
}

// isClosing reports whether gh is about to close the item. It says so once.
func (r *Recorder) isClosing(at place) bool {
	r.memory.Lock()
	defer r.memory.Unlock()
	defer delete(r.closing, at.key())
	return r.closing[at.key()]
}

// query amends one reply.
type query struct {
	*ledger
	// filled has the paths at which a stand-in was put.
	filled []string
}

func (q *query) dropErrors(envelope object) {
	errs, _ := envelope["errors"].([]any)
	errs = slices.DeleteFunc(errs, func(entry any) bool {
		members, _ := entry.(object)
		return slices.Contains(q.filled, fmt.Sprint(members["path"]))
	})
	envelope["errors"] = errs
	if len(errs) == 0 {
		delete(envelope, "errors")
	}
}

// localNode is nil unless the number is a stand-in.
func (q *query) localNode(n number, nodeID string) object {
	p := q.standIn(n)
	if it, err := q.proposedItem(p); err == nil {
		return q.itemNode(it)
	}
	switch {
	case p == nil || commentTypes[p.Type].name == "":
		return nil
	case strings.HasPrefix(nodeID, "PRRT"):
		return q.threadNode(p)
	}
	return q.commentNode(p)
}

func (q *query) fill(field graphql.Field, node object, path []any) any {
	q.filled = append(q.filled, fmt.Sprint(path))
	return field.Select(node)
}

func (q *query) amendRoot(root graphql.Field, data object) {
	for _, field := range root.Fields("") {
		switch field.Name {
		case "repository":
			if repository, isObject := data[field.Key].(object); isObject {
				q.amendRepository(field, repository)
			}
		case "node":
			data[field.Key] = q.amendNode(field, field.Text("id"), data[field.Key], []any{field.Key})
		case "nodes":
			ids, _ := field.Argument("ids").([]any)
			nodes, _ := data[field.Key].([]any)
			for i := range min(len(ids), len(nodes)) {
				nodes[i] = q.amendNode(field, fmt.Sprint(ids[i]), nodes[i], []any{field.Key, i})
			}
		}
	}
}

func (q *query) amendNode(field graphql.Field, id string, reply any, path []any) any {
	if node := q.localNode(standInOf(id), id); node != nil {
		return q.fill(field, node, path)
	}
	q.recorder.memory.Lock()
	at, known := q.recorder.places[id]
	q.recorder.memory.Unlock()
	if members, isObject := reply.(object); isObject && known {
		q.amendItem(field, members, at)
	}
	return reply
}

func (q *query) amendRepository(repository graphql.Field, reply object) {
	repo := repoOf(repository)
	for _, field := range repository.Fields("") {
		members, found := reply[field.Key].(object)
		switch n := parseNumber(field.Text("number")); {
		case found && (field.Name == "issues" || field.Name == "pullRequests"):
			q.amendItems(graphql.Page{Field: field, Reply: members}, repo)
		case !slices.Contains(itemMembers, field.Name):
		case found:
			q.amendItem(field, members, place{Repo: repo, Number: n})
		default:
			it, err := q.proposedItem(q.standIn(n))
			if err == nil && it.Repo.Is(repo) && (field.Name == "issueOrPullRequest" || field.Name == kindNames[it.kind].member) {
				reply[field.Key] = q.fill(field, q.itemNode(it), []any{repository.Key, field.Key})
			}
		}
	}
}

func (q *query) amendItems(page graphql.Page, repo plan.Repo) {
	page.Keep(func(field graphql.Field, node object) bool {
		q.amendItem(field, node, place{Repo: repo, Number: parseNumber(fmt.Sprint(field.Member(node, "number")))})
		return true
	})
	filters, _ := page.Argument("filterBy").(object)
	for _, value := range filters {
		if value != nil {
			return
		}
	}
	if states := page.Text("states"); states != "" && !strings.Contains(states, "OPEN") {
		return
	}
	f := filter{kinds: []plan.Kind{plan.KindIssue}, head: page.Text("headRefName"), base: page.Text("baseRefName")}
	if page.Name == "pullRequests" {
		f.kinds = []plan.Kind{plan.KindPullRequest}
	}
	wanted, _ := page.Argument("labels").([]any)
	f.labels = each(wanted, func(name any) string { return fmt.Sprint(name) })
	page.Prepend(each(q.proposedItems(repo, f), q.itemNode))
}

func (q *query) amendItem(selected graphql.Field, reply object, at place) {
	// gh asks for further pages of comments by the item's ID.
	if id, isText := selected.Member(reply, "id").(string); isText && at.Number != 0 {
		q.recorder.memory.Lock()
		q.recorder.places[id] = at
		q.recorder.memory.Unlock()
	}
	d := q.pendingFor(at)
	scalars := object{}
	if d.title != nil {
		scalars["title"] = *d.title
	}
	if d.body != nil {
		present, _ := selected.Member(reply, "body").(string)
		scalars["body"] = d.body(present)
	}
	if d.closed != nil {
		scalars["closed"], scalars["state"] = *d.closed, strings.ToUpper(stateName(*d.closed))
	}
	if d.merged {
		scalars["merged"], scalars["state"] = true, "MERGED"
	}
	if d.ready {
		scalars["isDraft"] = false
	}
	for _, field := range selected.Fields("") {
		value, answered := reply[field.Key]
		if members, isObject := value.(object); isObject {
			q.amendList(graphql.Page{Field: field, Reply: members}, d)
		} else if proposed, has := scalars[field.Name]; has && answered {
			reply[field.Key] = proposed
		}
	}
}

func (q *query) amendList(page graphql.Page, d pending) {
	switch page.Name {
	case "labels":
		relistPage(page, "name", d.labels, labelNode)
	case "assignees", "assignedActors":
		relistPage(page, "login", d.assignees, actorNode)
	case "comments":
		page.Keep(func(comment graphql.Field, node object) bool {
			id, _ := comment.Member(node, "id").(string)
			for _, field := range comment.Fields("") {
				if replies, isObject := node[field.Key].(object); isObject && field.Name == "replies" && id != "" {
					graphql.Page{Field: field, Reply: replies}.Append(each(d.answering(id), q.commentNode))
				}
			}
			return true
		})
		page.Append(each(d.answering(""), q.commentNode))
	case "reviews":
		page.Append(each(d.reviews, q.commentNode))
	case "reviewRequests":
		page.Append(each(d.reviewers, requestNode))
	case "reviewThreads":
		page.Keep(func(thread graphql.Field, node object) bool {
			id, _ := thread.Member(node, "id").(string)
			for _, field := range thread.Fields("") {
				if field.Name == "isResolved" && slices.Contains(d.resolved, id) {
					node[field.Key] = true
				}
			}
			return true
		})
		page.Append(each(d.threads(), q.threadNode))
	}
}

// relistPage applies a change to a connection whose nodes have their name in the field key.
func relistPage(page graphql.Page, key string, how change, render func(string) object) {
	var present []string
	page.Keep(func(field graphql.Field, node object) bool {
		name, selected := field.Member(node, key).(string)
		present = append(present, login(name))
		return !selected || how.keeps(login(name))
	})
	page.Append(each(how.added(present), render))
}
