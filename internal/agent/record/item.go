package record

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// item is an issue, a pull request or a discussion, as GitHub has it or as it is proposed.
type item struct {
	place
	kind                plan.Kind
	nodeID              string
	title, body, author string
	closed, draft       bool
	labels, assignees   []string
	head, headSHA, base string
	// creation is set for a stand-in.
	creation *proposal
}

var createdKinds = map[string]plan.Kind{
	createIssue: plan.KindIssue, createPull: plan.KindPullRequest, createDiscussion: plan.KindDiscussion,
}

// kindNames has what GitHub calls each kind of item, and the types that change one.
var kindNames = map[plan.Kind]struct{ page, typeName, member, idPrefix, update, close string }{
	plan.KindIssue:       {"issues", "Issue", "issue", "I", updateIssue, closeIssue},
	plan.KindPullRequest: {"pull", "PullRequest", "pullRequest", "PR", updatePull, closePull},
	plan.KindDiscussion:  {"discussions", "Discussion", "discussion", "D", updateDiscussion, closeDiscussion},
}

// proposedItem is the stand-in that a proposal creates.
func (l *ledger) proposedItem(p *proposal) (*item, error) {
	if p == nil || createdKinds[p.Type] == "" {
		return nil, errNotFound
	}
	kind := createdKinds[p.Type]
	it := &item{
		place: place{Repo: p.Repo, Number: p.standIn()}, kind: kind, nodeID: p.standIn().nodeID(kindNames[kind].idPrefix),
		title: l.spell(text(p.Title)), body: l.spell(text(p.Body)), author: l.recorder.writer.login(), labels: p.Labels,
		head: p.Branch, base: p.Base, creation: p,
	}
	if kind == plan.KindPullRequest {
		var options struct{ Draft bool }
		l.readOptions(createPull, &options)
		it.draft = options.Draft
		if push, _ := l.recorder.store.Push(p.Branch); push != nil { // without the notes, only the commit is unknown
			it.headSHA = push.Tip
		}
	}
	return it, nil
}

// change is what is proposed for a list of names.
type change struct {
	add, remove []string
	// only is not nil if the list is replaced.
	only []string
}

func (c change) keeps(name string) bool {
	return !plan.HasName(c.remove, name) && (c.only == nil || plan.HasName(c.only, name))
}

// added lists the names that the change brings to a list.
func (c change) added(present []string) []string { return without(with(c.only, c.add), present) }

func (c change) apply(present []string) []string {
	return with(slices.DeleteFunc(slices.Clone(present), func(name string) bool { return !c.keeps(name) }), c.added(present))
}

// with and without never change their list, and ignore case as GitHub does.
func with(list, more []string) []string {
	joined := append([]string{}, list...)
	for _, name := range more {
		if !plan.HasName(joined, name) {
			joined = append(joined, name)
		}
	}
	return joined
}

func without(list, fewer []string) []string {
	return slices.DeleteFunc(append([]string{}, list...), func(name string) bool { return plan.HasName(fewer, name) })
}

// copilot is the name that proposals have for GitHub's agent and its reviewer.
const copilot = "copilot"

func login(name string) string {
	if plan.HasName([]string{copilot, "copilot-swe-agent", "copilot-pull-request-reviewer"}, strings.TrimSuffix(name, "[bot]")) {
		return copilot
	}
	return name
}

// pending is all that is proposed for one item.
type pending struct {
	title *string
	// body gives the new text from the present one.
	body              func(string) string
	closed            *bool
	ready, merged     bool
	labels, assignees change
	reviewers         []string
	resolved          []string

	comments, reviews, inline []*proposal
}

func (l *ledger) pendingFor(at place) pending {
	var d pending
	for _, p := range l.all(func(p *proposal) bool { return p.target().is(at) }) {
		switch p.Type {
		case addComment:
			d.comments = append(d.comments, p)
		case submitReview:
			d.reviews = append(d.reviews, p)
		case inlineComment, inlineReply:
			d.inline = append(d.inline, p)
		case labels.add:
			d.labels.add = with(d.labels.add, p.Labels)
		case labels.remove:
			d.labels.remove = with(d.labels.remove, p.Labels)
		case assignees.add:
			d.assignees.add = with(d.assignees.add, p.Assignees)
		case assignees.remove:
			d.assignees.remove = with(d.assignees.remove, p.Assignees)
		case assignAgent:
			d.assignees.add = with(d.assignees.add, []string{copilot})
		case addReviewer:
			d.reviewers = with(d.reviewers, p.Reviewers)
		case resolveThread:
			d.resolved = append(d.resolved, p.ThreadID)
		case mergePull:
			d.closed, d.merged = new(true), true
		case markReady:
			d.ready = true
		case closeIssue, closePull, closeDiscussion:
			d.closed = new(true)
		case updateIssue, updatePull, updateDiscussion:
			l.addUpdate(&d, p)
		}
	}
	// What came through MCP has no stand-in, and an overwritten comment is no new one.
	unseen := func(p *proposal) bool { return p.standIn() == 0 }
	d.comments, d.reviews = slices.DeleteFunc(d.comments, unseen), slices.DeleteFunc(d.reviews, unseen)
	d.inline = slices.DeleteFunc(d.inline, unseen)
	return d
}

// threads lists the inline comments that answer no other.
func (d pending) threads() []*proposal {
	return slices.DeleteFunc(slices.Clone(d.inline), func(p *proposal) bool { return p.Type != inlineComment })
}

// answering lists the replies to a discussion's comment, or for an empty ID the comments that answer no other.
func (d pending) answering(id string) []*proposal {
	return slices.DeleteFunc(slices.Clone(d.comments), func(p *proposal) bool { return p.ReplyToID != id })
}

func (l *ledger) addUpdate(d *pending, p *proposal) {
	if p.Title != nil {
		d.title = new(l.spell(*p.Title))
	}
	if p.Body != nil {
		d.body = func(present string) string {
			switch proposed := l.spell(*p.Body); p.Operation {
			case "replace":
				return proposed
			case "prepend":
				return plan.Paragraphs(proposed, strings.TrimSpace(present))
			default:
				return plan.Paragraphs(strings.TrimSpace(present), proposed)
			}
		}
	}
	if p.Status != "" {
		d.closed = new(p.Status == "closed")
	}
	d.labels.only, d.assignees.only = p.Labels, p.Assignees
}

// after is the item as it will be once the proposals are carried out.
func (l *ledger) after(before *item) *item {
	it := *before
	if fresh, err := l.proposedItem(it.creation); err == nil {
		it = *fresh
		it.closed = it.creation.withdrawn
	}
	d := l.pendingFor(it.place)
	if d.title != nil {
		it.title = *d.title
	}
	if d.body != nil {
		it.body = d.body(it.body)
	}
	if d.closed != nil {
		it.closed = *d.closed
	}
	it.draft = it.draft && !d.ready
	it.labels, it.assignees = d.labels.apply(it.labels), d.assignees.apply(it.assignees)
	return &it
}
