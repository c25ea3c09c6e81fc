package record

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/agent/record/graphql"
	"github.com/safeoutputs/safe-outputs/internal/agent/record/upstream"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// reading is a REST read in which proposals show. local answers for a stand-in, and amend changes GitHub's reply.
type reading struct {
	local func(c *call, p *proposal) (any, error)
	amend func(c *call, reply any, last bool) any
}

var (
	itemReading    = reading{local: (*call).localItem, amend: (*call).amendItem}
	commentReading = reading{local: (*call).localComment, amend: (*call).amendComment}

	readings = map[string]reading{
		"issues":                      {amend: (*call).amendItems},
		"pulls":                       {amend: (*call).amendItems},
		"issues/{number}":             itemReading,
		"pulls/{number}":              itemReading,
		"issues/{number}/labels":      {local: (*call).localLabels, amend: (*call).amendLabels},
		"issues/{number}/comments":    listReading(func(d pending) []*proposal { return d.comments }),
		"pulls/{number}/comments":     listReading(func(d pending) []*proposal { return d.inline }),
		"pulls/{number}/reviews":      listReading(func(d pending) []*proposal { return d.reviews }),
		"issues/comments/{id}":        commentReading,
		"pulls/comments/{id}":         commentReading,
		"pulls/{number}/reviews/{id}": commentReading,
	}
	readRoutes = func() (rows []row) {
		for pattern := range readings {
			rows = append(rows, row{name: "GET " + pattern})
		}
		return rows
	}()
)

// serveRead passes a REST read on. What is proposed shows in the reply, as if it were written.
func (r *Recorder) serveRead(ctx context.Context, c *call) error {
	path, query := r.writer.inRead(c.path, c.request.URL.RawQuery)
	if query != "" && !strings.HasSuffix(path, "/graphql") {
		path += "?" + query
	}
	if c.request.Method == http.MethodHead {
		return c.relay(c.github.Head(ctx, path))
	}
	route := findRoute(c, readRoutes)
	if route == nil {
		return c.relay(c.github.Get(ctx, path))
	}
	var err error
	if c.ledger, err = r.openLedger(); err != nil {
		return err
	}
	if len(c.proposals) == 0 {
		return c.relay(c.github.Get(ctx, path))
	}
	how := readings[strings.TrimPrefix(route.name, "GET ")]
	if p := c.standIn(max(c.number, c.id)); p != nil {
		return c.serveLocal(ctx, how, p)
	}
	// The client's cached copy lacks what was proposed since, though GitHub's has not changed.
	c.github.Header.Del("If-None-Match")
	c.github.Header.Del("If-Modified-Since")
	response, err := c.github.Get(ctx, path)
	if err != nil {
		return err
	}
	last := !strings.Contains(response.Header.Get("Link"), `rel="next"`)
	return c.relayAmended(response, func(reply any) any { return how.amend(c, reply, last) })
}

func (c *call) serveLocal(ctx context.Context, how reading, p *proposal) error {
	accept := c.request.Header.Get("Accept")
	if p.Type == createPull && (strings.Contains(accept, "diff") || strings.Contains(accept, "patch")) {
		return c.serveDiff(ctx, p)
	}
	reply, err := how.local(c, p)
	if err == nil {
		c.reply(http.StatusOK, reply)
	}
	return err
}

// relayAmended sends GitHub's reply on with the changes that amend makes to it. A reply that stays the same keeps its bytes.
func (c *call) relayAmended(response *upstream.Reply, amend func(reply any) any) error {
	if response.StatusCode != http.StatusOK || !response.IsJSON() {
		return c.relay(response, nil)
	}
	body, err := response.ReadBody()
	if err != nil {
		return err
	}
	var reply any
	if graphql.Decode(body, &reply) == nil {
		before, _ := json.Marshal(reply) // it was read from JSON
		if after, err := json.Marshal(amend(reply)); err == nil && !bytes.Equal(before, after) {
			body = after
			for _, name := range []string{"Content-Length", "Etag", "Last-Modified"} {
				response.Header.Del(name)
			}
		}
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return c.relay(response, nil)
}

func (c *call) localItem(p *proposal) (any, error) {
	it, err := c.proposedItem(p)
	if err != nil || it.kind != plan.KindPullRequest && strings.Contains(c.path, "/pulls/") {
		return nil, errNotFound
	}
	return c.restItem(it), nil
}

func (c *call) localLabels(p *proposal) (any, error) {
	it, err := c.proposedItem(p)
	if err != nil {
		return nil, err
	}
	return each(c.after(it).labels, restLabel), nil
}

func (c *call) localComment(p *proposal) (any, error) {
	if _, isComment := commentTypes[p.Type]; !isComment {
		return nil, errNotFound
	}
	return c.restComment(p), nil
}

func listReading(of func(pending) []*proposal) reading {
	return reading{
		local: func(c *call, _ *proposal) (any, error) {
			if !c.isFirstPage() {
				return []object{}, nil
			}
			return each(of(c.pendingFor(c.place())), c.restComment), nil
		},
		amend: func(c *call, reply any, last bool) any {
			list, isList := reply.([]any)
			// A client that reads on until a page is empty must come to an end.
			if !isList || len(list) == 0 && !c.isFirstPage() {
				return reply
			}
			for _, comment := range list {
				c.amendComment(comment, last)
			}
			for _, p := range of(c.pendingFor(c.place())) {
				if last {
					list = append(list, c.restComment(p))
				}
			}
			return list
		},
	}
}

func (c *call) isFirstPage() bool { return parseNumber(c.request.URL.Query().Get("page")) <= 1 }

// amendComment shows the new text of a comment that is to be overwritten.
func (c *call) amendComment(reply any, _ bool) any {
	comment, _ := reply.(object)
	id, _ := comment["id"].(json.Number)
	if p := c.last(func(p *proposal) bool { return p.Type == addComment && string(p.CommentID) == string(id) }); p != nil && id != "" {
		comment["body"] = c.spell(text(p.Body))
	}
	return reply
}

func (c *call) amendItem(reply any, _ bool) any {
	members, _ := reply.(object)
	digits, _ := members["number"].(json.Number)
	if digits == "" {
		return reply
	}
	d := c.pendingFor(place{Repo: c.repo, Number: parseNumber(string(digits))})
	if d.title != nil {
		members["title"] = *d.title
	}
	if d.body != nil {
		present, _ := members["body"].(string)
		members["body"] = d.body(present)
	}
	if d.closed != nil {
		members["state"] = stateName(*d.closed)
	}
	if _, has := members["merged"]; has && d.merged {
		members["merged"] = true
	}
	if d.ready {
		members["draft"] = false
	}
	if count, has := members["comments"].(json.Number); has {
		members["comments"] = graphql.Plus(count, len(d.comments))
	}
	for name, amended := range map[string]any{
		"labels":              relist(members["labels"], "name", d.labels, restLabel),
		"assignees":           relist(members["assignees"], "login", d.assignees, restUser),
		"requested_reviewers": relist(members["requested_reviewers"], "login", change{add: d.reviewers}, restUser),
	} {
		if amended != nil {
			members[name] = amended
		}
	}
	return reply
}

func (c *call) amendLabels(reply any, last bool) any {
	if !last || !c.isFirstPage() {
		return reply
	}
	return relist(reply, "name", c.pendingFor(c.place()).labels, restLabel)
}

// relist applies a change to a list of objects that have their name under key.
func relist(reply any, key string, how change, render func(string) object) any {
	list, isList := reply.([]any)
	if !isList {
		return reply
	}
	var present []string
	list = slices.DeleteFunc(list, func(member any) bool {
		members, _ := member.(object)
		name, _ := members[key].(string)
		present = append(present, login(name))
		return !how.keeps(login(name))
	})
	for _, name := range how.added(present) {
		list = append(list, render(name))
	}
	return list
}

// amendItems puts the proposed items that fit the query at the head of a list, where the newest are.
func (c *call) amendItems(reply any, last bool) any {
	list, isList := reply.([]any)
	if !isList {
		return reply
	}
	for _, member := range list {
		c.amendItem(member, last)
	}
	query := c.request.URL.Query()
	head := query.Get("head")
	f := filter{
		kinds: []plan.Kind{plan.KindPullRequest}, head: head[strings.IndexByte(head, ':')+1:], base: query.Get("base"),
		labels: strings.FieldsFunc(query.Get("labels"), func(char rune) bool { return char == ',' }),
	}
	if strings.HasSuffix(c.path, "/issues") {
		f.kinds = append(f.kinds, plan.KindIssue)
	}
	if !c.isFirstPage() || query.Get("state") == "closed" || hasAny(query, "milestone", "assignee", "creator", "mentioned", "type") {
		return list
	}
	return append(each(c.proposedItems(c.repo, f), func(it *item) any { return c.restItem(it) }), list...)
}

func hasAny(query url.Values, keys ...string) bool { return slices.ContainsFunc(keys, query.Has) }

// filter is what a list of open items asks for.
type filter struct {
	kinds      []plan.Kind
	head, base string
	labels     []string
}

// proposedItems lists the stand-ins that fit, newest first.
func (l *ledger) proposedItems(repo plan.Repo, f filter) []*item {
	var items []*item
	for _, p := range slices.Backward(l.all(func(p *proposal) bool { return p.Repo.Is(repo) && p.standIn() != 0 })) {
		it, err := l.proposedItem(p)
		if err == nil && slices.Contains(f.kinds, it.kind) && len(without(f.labels, it.labels)) == 0 &&
			(f.head == "" || f.head == it.head) && (f.base == "" || f.base == it.base) {
			items = append(items, it)
		}
	}
	return items
}
