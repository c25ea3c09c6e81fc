package githubtest

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"time"
)

// Discussion is a discussion.
type Discussion struct {
	ID          int64                `json:"id"`
	Title       string               `json:"title"`
	Body        string               `json:"body"`
	Author      string               `json:"author"`
	Category    string               `json:"category"`
	Labels      []string             `json:"labels"`
	Closed      bool                 `json:"closed"`
	StateReason string               `json:"state_reason"`
	Locked      bool                 `json:"locked"`
	Comments    []*DiscussionComment `json:"comments"`
	CreatedAt   time.Time            `json:"created_at"`

	repo   *Repo
	number int
}

// DiscussionComment is a top-level comment or a reply to one.
type DiscussionComment struct {
	Comment
	Replies []*DiscussionComment `json:"replies"`

	discussion *Discussion
	replyTo    *DiscussionComment
}

func (d *Discussion) nodeID() string { return fmt.Sprintf("D_%d", d.ID) }

func (c *DiscussionComment) nodeID() string { return fmt.Sprintf("DC_%d", c.ID) }

// plainID reads the ID that gh builds from a comment's URL. That is GitHub's form: [0, repository, comment] in MessagePack.
func plainID(id string) string {
	encoded, isComment := strings.CutPrefix(id, "DC_")
	packed, err := base64.RawURLEncoding.DecodeString(encoded)
	// Repositories here have small IDs, which take one byte, and comments have larger ones, which follow a byte for their size.
	if !isComment || err != nil || len(packed) < 5 || packed[0] != 0x93 {
		return id
	}
	return "DC_" + new(big.Int).SetBytes(packed[4:]).String()
}

func (s *Server) discussionURL(d *Discussion) string {
	return fmt.Sprintf("%s/%s/discussions/%d", s.WebURL, d.repo.name, d.number)
}

func (s *Server) completeDiscussions() {
	for _, repo := range sorted(s.state.Repos) {
		for _, number := range slices.Sorted(maps.Keys(repo.Discussions)) {
			d := repo.Discussions[number]
			d.repo, d.number, d.Author, d.Category = repo, number, cmp.Or(d.Author, "reporter"), cmp.Or(d.Category, "General")
			s.settle(&d.ID, &d.CreatedAt)
			for _, comment := range d.Comments {
				comment.discussion = d
				s.settle(&comment.ID, &comment.CreatedAt)
				for _, answer := range comment.Replies {
					answer.discussion, answer.replyTo = d, comment
					s.settle(&answer.ID, &answer.CreatedAt)
				}
			}
		}
	}
}

func discussionNodes(s *State) []node {
	var all []node
	for _, repo := range s.Repos {
		for _, d := range repo.Discussions {
			all = append(all, d)
			for _, comment := range d.Comments {
				all = append(all, comment)
				for _, answer := range comment.Replies {
					all = append(all, answer)
				}
			}
		}
	}
	return all
}

func init() {
	completers = append(completers, (*Server).completeDiscussions)
	nodes(discussionNodes)
	fields(func(q *request, repo *Repo) object {
		return object{"discussion": q.needing("discussions=read", func(a arguments) (any, error) {
			if d := repo.Discussions[a.integer("number")]; d != nil && !q.tooNew(d.CreatedAt) {
				return d, nil
			}
			return nil, graphQLError{
				"NOT_FOUND", fmt.Sprintf("Could not resolve to a Discussion with the number of %d.", a.integer("number")),
			}
		})}
	})
	fields(func(q *request, d *Discussion) object {
		return object{
			"__typename": "Discussion", "id": d.nodeID(), "number": d.number, "repository": d.repo, "url": q.discussionURL(d),
			"title": d.Title, "body": d.Body, "author": actor(d.Author), "category": d.repo.categoryJSON(d.Category),
			"closed": d.Closed, "stateReason": orNull(d.StateReason), "locked": d.Locked, "createdAt": timeJSON(d.CreatedAt),
			"isAnswered": false, "answerChosenAt": nil, "answerChosenBy": nil, "reactionGroups": []object{}, "closedAt": nil,
			"labels": connection(allNamed(d.Labels, d.repo.labelNode)), "updatedAt": timeJSON(q.updatedAt(d.nodeID(), d.CreatedAt)),
			"comments": connection(slices.DeleteFunc(slices.Clone(d.Comments), func(c *DiscussionComment) bool {
				return q.unlisted(c.CreatedAt)
			})),
		}
	})
	fields(func(q *request, c *DiscussionComment) object {
		return object{
			"__typename": "DiscussionComment", "id": c.nodeID(),
			"url":  fmt.Sprintf("%s#discussioncomment-%d", q.discussionURL(c.discussion), c.ID),
			"body": c.Body, "author": actor(c.Author), "createdAt": timeJSON(c.CreatedAt), "isMinimized": c.Hidden != "",
			"discussion": c.discussion, "replyTo": c.replyTo, "replies": connection(c.Replies),
			"isAnswer": false, "upvoteCount": 0, "reactionGroups": []object{},
		}
	})
	mutation("addDiscussionComment", "discussions=write", addDiscussionComment)
	mutation("updateDiscussionComment", "discussions=write", func(q *request, input arguments) (object, error) {
		comment, err := nodeAs[*DiscussionComment](q, input.text("commentId"))
		if err == nil {
			comment.Body = input.text("body")
		}
		return object{"comment": comment}, err
	})
}

func addDiscussionComment(q *request, input arguments) (object, error) {
	d, err := nodeAs[*Discussion](q, input.text("discussionId"))
	if err != nil {
		return nil, err
	} else if checkBody(input.text("body")).status != 0 {
		return nil, graphQLError{"UNPROCESSABLE", "Body is too long (maximum is 65536 characters)"}
	}
	comment := &DiscussionComment{
		Comment: Comment{Body: input.text("body"), Author: q.token.Login, CreatedAt: q.Clock.Now()}, discussion: d,
	}
	list := &d.Comments
	if thread := input.text("replyToId"); thread != "" {
		if comment.replyTo, err = nodeAs[*DiscussionComment](q, thread); err != nil {
			return nil, err
		} else if comment.replyTo.replyTo != nil {
			return nil, graphQLError{"UNPROCESSABLE", "Parent comment is already in a thread, cannot reply to it"}
		}
		list = &comment.replyTo.Replies
	}
	comment.ID, *list = q.state.newID(), append(*list, comment)
	return object{"comment": comment}, nil
}
