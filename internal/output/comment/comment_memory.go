package comment

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// CommentMemory is the name of the type whose proposals may also arrive as files.
const CommentMemory = "comment_memory"

// MemoryOptions are the policy keys of comment_memory.
type MemoryOptions struct {
	MemoryID string `json:"memory-id" default:"default" max:"128" pattern:"^[a-zA-Z0-9_-]+$" help:"The memory that a proposal means if it names none."`
}

type commentMemoryFields struct {
	Body     string `json:"body" is:"required" text:"code" help:"All that is to be remembered. It replaces what was there."`
	MemoryID string `json:"memory_id" max:"128" pattern:"^[a-zA-Z0-9_-]+$" help:"Which of the item's memories to write."`
}

// gh-aw reads a memory back from between fences of exactly this length.
const memoryFence = "``````"

// memoryOpening is followed by the memory's ID.
const memoryOpening = memoryFence + "gh-aw-comment-memory:"

var memoryFenceLike = regexp.MustCompile("`{6,}")

func init() {
	output.Register(output.Spec[MemoryOptions, commentMemoryFields]{
		Type: output.Type{
			Name: CommentMemory, Max: 1, Repos: true, Footer: true, Reviewable: true, Restates: true,
			Help:    "Keep notes for later runs in one comment on an issue or a pull request. A file comment-memory/ID.md beside the agent's output counts as a proposal.",
			Target:  output.IssueOrPull,
			Example: output.Example{Policy: `{memory-id: triage}`, Proposal: `{"body": "Asked for a stack trace on Monday."}`},
		},
		Reads: func(c *output.Context, _ MemoryOptions, _ commentMemoryFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target, view.GitHub.Comments), output.ReadLogin}
		},
		Plan:  planCommentMemory,
		Admit: admitCommentMemory,
	})
}

func planCommentMemory(ctx context.Context, c *output.Context, o MemoryOptions, f commentMemoryFields) error {
	if err := c.CheckUnlocked(); err != nil {
		return err
	}
	id, notes := cmp.Or(f.MemoryID, o.MemoryID), strings.TrimRight(f.Body, "\r\n")
	if memoryFenceLike.MatchString(notes) {
		c.Warn("Runs of six or more backticks were shortened to five: they would end the memory, or start another.")
		notes = memoryFenceLike.ReplaceAllString(notes, memoryFence[1:])
	}
	opening := memoryOpening + id + "\n"
	block := opening + notes + "\n" + memoryFence
	text := plan.Paragraphs("### Comment Memory", block)
	operation := op.PostComment{On: c.Target, Body: c.Body(text, output.Layout{})}
	if operation.Body.Text != text {
		c.Item.Warnings = nil
		return plan.Refuse("memory-too-long", "The memory %s doesn't fit in one comment of %d characters, and half a memory would mislead. Shorten it.", id, plan.MaxBody)
	}

	var err error
	switch operation.Replaces, err = memoryComment(ctx, c, opening); {
	case c.Offline(err, "whether a comment holds this memory already"):
	case err != nil:
		return err
	// gh-aw hands over every memory as a file, edited or not. Those that say nothing new must not count toward max.
	case operation.Replaces == nil && strings.TrimSpace(notes) == "":
		return plan.Skip("memory-unchanged", "The memory %s is empty, as it was.", id)
	case operation.Replaces != nil && strings.Contains(operation.Replaces.Body, block) && !operation.Body.Key.In(operation.Replaces.Body):
		unchanged := plan.Skip("memory-unchanged", "The memory %s is as it was.", id)
		unchanged.Existing = new(operation.Replaces.Receipt())
		return unchanged
	}
	c.Do(operation)
	return nil
}

// memoryComment is the first comment of our own login that holds the memory, or nil.
func memoryComment(ctx context.Context, c *output.Context, opening string) (*view.Comment, error) {
	if c.Target.Pending != "" {
		return nil, nil
	}
	comments, err := c.View.Comments(ctx, c.Target)
	if err != nil {
		return nil, err
	}
	login, err := c.View.Login(ctx)
	for _, comment := range comments {
		if strings.EqualFold(comment.Author, login) && strings.Contains(comment.Body, "\n"+opening) {
			return &comment, err
		}
	}
	return nil, err
}

// admitCommentMemory allows one proposal for each memory: two would make two comments, or undo each other.
func admitCommentMemory(c *output.Context, o MemoryOptions, earlier []*output.Context) error {
	idOf := func(c *output.Context) string {
		fields := output.FieldsOf[commentMemoryFields](c)
		return cmp.Or(fields.MemoryID, o.MemoryID)
	}
	if at := slices.IndexFunc(earlier, func(other *output.Context) bool { return other.Target.Is(c.Target) && idOf(other) == idOf(c) }); at >= 0 {
		return plan.Refuse("memory-written-twice", "Proposal %d already writes the memory %s on %s. Put all of it in one proposal.", earlier[at].Item.Index, idOf(c), c.Target)
	}
	return nil
}
