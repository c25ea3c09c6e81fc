package record

import (
	"fmt"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/agent/record/graphql"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, member := range list {
		converted[i] = convert(member)
	}
	return converted
}

func (l *ledger) pageURL(at place, kind plan.Kind) string {
	return fmt.Sprintf("%s/%s/%s/%d", l.run.ServerURL, at.Repo, kindNames[kind].page, at.Number)
}

// apiURL is the address that the client would write to next.
func (c *call) apiURL(repo plan.Repo, format string, args ...any) string {
	return c.base() + "/repos/" + string(repo) + fmt.Sprintf(format, args...)
}

func now() string { return time.Now().UTC().Format(time.RFC3339) }

func stateName(closed bool) string {
	if closed {
		return "closed"
	}
	return "open"
}

func restUser(login string) object {
	if strings.HasSuffix(login, "[bot]") {
		return object{"login": login, "type": "Bot"}
	}
	return object{"login": login, "type": "User"}
}

const labelColor = "ededed"

func restLabel(name string) object {
	return object{"node_id": labelPrefix + name, "name": name, "color": labelColor, "description": nil, "default": false}
}

// restItem is the item as it will be. It has the members of an issue, and for a pull request those of one too.
func (c *call) restItem(before *item) object {
	it := c.after(before)
	issueURL, pageURL := c.apiURL(it.Repo, "/issues/%d", it.Number), c.pageURL(it.place, it.kind)
	reply := object{
		"node_id": it.nodeID, "number": int64(it.Number), "title": it.title, "body": it.body, "user": restUser(it.author),
		"state": stateName(it.closed), "locked": false, "milestone": nil,
		"labels": each(it.labels, restLabel), "assignees": each(it.assignees, restUser),
		"url": issueURL, "html_url": pageURL, "comments_url": issueURL + "/comments", "repository_url": c.apiURL(it.Repo, ""),
		"updated_at": now(),
	}
	if it.creation != nil {
		reply["id"], reply["created_at"], reply["comments"] = int64(it.Number), now(), len(c.pendingFor(it.place).comments)
	}
	if it.kind != plan.KindPullRequest {
		return reply
	}
	pullURL := c.apiURL(it.Repo, "/pulls/%d", it.Number)
	if !strings.Contains(c.path, "/pulls") {
		reply["pull_request"] = object{"url": pullURL, "html_url": pageURL}
		return reply
	}
	repo := object{"full_name": it.Repo, "name": it.Repo.Name(), "owner": restUser(it.Repo.Owner())}
	reply["url"], reply["issue_url"], reply["draft"], reply["merged"] = pullURL, issueURL, it.draft, c.pendingFor(it.place).merged
	reply["head"], reply["base"] = object{"ref": it.head, "sha": it.headSHA, "repo": repo}, object{"ref": it.base, "repo": repo}
	reply["requested_reviewers"] = each(c.pendingFor(it.place).reviewers, restUser)
	return reply
}

func (p *proposal) reviewState() string {
	switch {
	case p.held:
		return "PENDING"
	case p.Event == "APPROVE":
		return "APPROVED"
	case p.Event == "REQUEST_CHANGES":
		return "CHANGES_REQUESTED"
	}
	return "COMMENTED"
}

var commentTypes = map[string]struct{ name, idPrefix string }{
	addComment: {"IssueComment", "IC"}, submitReview: {"PullRequestReview", "PRR"},
	inlineComment: {"PullRequestReviewComment", "PRRC"}, inlineReply: {"PullRequestReviewComment", "PRRC"},
}

// restComment is a proposed comment of any kind, or a review.
func (c *call) restComment(p *proposal) object {
	id := p.commentID()
	reply := object{
		"id": int64(id), "node_id": id.nodeID(commentTypes[p.Type].idPrefix), "body": c.spell(text(p.Body)),
		"user":     restUser(c.recorder.writer.login()),
		"html_url": c.commentURL(p), "created_at": now(), "updated_at": now(), "author_association": "NONE",
	}
	if p.Type == addComment {
		reply["url"], reply["issue_url"] = c.apiURL(p.Repo, "/issues/comments/%d", id), c.apiURL(p.Repo, "/issues/%d", p.Item)
		return reply
	}
	reply["pull_request_url"], reply["commit_id"] = c.apiURL(p.Repo, "/pulls/%d", p.Item), c.run.HeadSHA
	if p.Type == submitReview {
		reply["state"], reply["submitted_at"] = p.reviewState(), now()
		return reply
	}
	reply["url"], reply["path"], reply["line"], reply["side"] = c.apiURL(p.Repo, "/pulls/comments/%d", id), p.Path, p.Line, p.Side
	if p.StartLine != 0 {
		reply["start_line"] = p.StartLine
	}
	if p.Type == inlineReply {
		reply["in_reply_to_id"] = p.CommentID
	}
	return reply
}

func actorNode(login string) object {
	if name, isApp := strings.CutSuffix(login, "[bot]"); isApp {
		return object{"__typename": "Bot", "login": name}
	}
	return object{"__typename": "User", "login": login, "name": ""}
}

func labelNode(name string) object {
	return object{"__typename": "Label", "id": labelPrefix + name, "name": name, "color": labelColor, "description": ""}
}

func requestNode(login string) object { return object{"requestedReviewer": actorNode(login)} }

func connect[T any](list []T, convert func(T) object) graphql.Connection {
	return func() []object { return each(list, convert) }
}

// itemNode is the item as it will be.
func (l *ledger) itemNode(before *item) object {
	it, d := l.after(before), l.pendingFor(before.place)
	owner := object{"__typename": "Organization", "login": it.Repo.Owner()}
	repo := object{"__typename": "Repository", "nameWithOwner": it.Repo, "name": it.Repo.Name(), "owner": owner}
	node := object{
		"__typename": kindNames[it.kind].typeName, "id": it.nodeID, "number": int64(it.Number), "url": l.pageURL(it.place, it.kind),
		"title": it.title, "body": it.body, "author": actorNode(it.author), "repository": repo, "updatedAt": now(),
		"state": strings.ToUpper(stateName(it.closed)), "closed": it.closed, "locked": false, "reactionGroups": []object{},
		"labels": connect(it.labels, labelNode), "comments": connect(d.comments, l.commentNode),
		"assignees": connect(it.assignees, actorNode), "assignedActors": connect(it.assignees, actorNode),
		"isDraft": it.draft, "headRefName": it.head, "headRefOid": it.headSHA, "baseRefName": it.base, "isCrossRepository": false,
		"headRepository": repo, "headRepositoryOwner": owner, "mergeable": "UNKNOWN", "mergeStateStatus": "UNKNOWN",
		"reviews": connect(d.reviews, l.commentNode), "reviewRequests": connect(d.reviewers, requestNode),
		"reviewThreads": connect(d.threads(), l.threadNode),
	}
	if d.merged {
		node["merged"], node["state"] = true, "MERGED"
	}
	if p := it.creation; p != nil {
		node["databaseId"], node["createdAt"], node["viewerDidAuthor"] = int64(it.Number), now(), true
		node["category"] = object{"name": p.Category}
	}
	return node
}

// payload is that of a mutation that gives its item.
func (l *ledger) payload(it *item) object { return object{kindNames[it.kind].member: l.itemNode(it)} }

// commentNode is a proposed comment of any kind, or a review.
func (l *ledger) commentNode(p *proposal) object {
	id, kind := p.commentID(), commentTypes[p.Type]
	var discussion any
	if p.Type == addComment && l.kindOf(p.target()) == plan.KindDiscussion {
		kind.name, kind.idPrefix = "DiscussionComment", "DC"
		discussion = object{"id": l.subjectAt(p.target()).nodeID, "number": int64(p.Item)}
	}
	return object{
		"discussion": discussion,
		"__typename": kind.name, "id": id.nodeID(kind.idPrefix), "databaseId": int64(id), "fullDatabaseId": id.String(),
		"url": l.commentURL(p), "body": l.spell(text(p.Body)), "author": actorNode(l.recorder.writer.login()), "authorAssociation": "NONE",
		"viewerDidAuthor": true, "createdAt": now(), "updatedAt": now(), "submittedAt": now(), "reactionGroups": []object{},
		"isMinimized": false, "includesCreatedEdit": false, "state": p.reviewState(), "path": p.Path, "line": p.Line,
	}
}

func (l *ledger) threadNode(p *proposal) object {
	return object{
		"__typename": "PullRequestReviewThread", "id": p.standIn().nodeID("PRRT"), "isResolved": false, "isOutdated": false,
		"path": p.Path, "line": p.Line, "comments": connect([]*proposal{p}, l.commentNode),
	}
}
