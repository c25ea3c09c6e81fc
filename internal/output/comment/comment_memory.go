package comment

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const memoryType = "comment_memory"

const memoryHeading = "### Comment Memory"

// memoryOptions are the policy keys of comment_memory.
type memoryOptions struct {
	MemoryID string `json:"memory-id" default:"default" max:"128" pattern:"^[a-zA-Z0-9_-]+$" help:"The memory that a proposal means if it names none."`
}

type commentMemoryFields struct {
	Body     string `json:"body" is:"required" text:"code" help:"All that is to be remembered. It replaces what was there."`
	MemoryID string `json:"memory_id" max:"128" pattern:"^[a-zA-Z0-9_-]+$" help:"Which of the item's memories to write."`
}

const memoryOpening = output.Fence + ghaw.MemoryInfo

func init() {
	output.Register(output.Spec[memoryOptions, commentMemoryFields]{
		Type: output.Type{
			Name: memoryType, Max: 1, Repos: true, Footer: true,
			Help: "Keep notes for later runs in one comment on an issue or a pull request. " +
				"A file comment-memory/ID.md beside the agent's output counts as a proposal.",
			Target:  output.IssueOrPull,
			Example: output.Example{Policy: `{memory-id: triage}`, Proposal: `{"body": "Asked for a stack trace on Monday."}`},
		},
		Reads: func(c output.Context, _ memoryOptions, _ commentMemoryFields) []output.Read {
			return []output.Read{output.ReadOf(c.Target, view.GitHub.Comments), output.ReadLogin}
		},
		Implied: memoryFiles,
		Plan:    planCommentMemory,
		Admit:   admitCommentMemory,
	})
}

func planCommentMemory(ctx context.Context, c output.Context, o memoryOptions, f commentMemoryFields) (output.Steps, error) {
	if err := c.CheckUnlocked(); err != nil {
		return nil, err
	}
	id, notes := cmp.Or(f.MemoryID, o.MemoryID), strings.TrimRight(f.Body, "\r\n")
	text := c.Fenced(c.Markdown(memoryHeading, "body"), ghaw.MemoryInfo+id, notes)
	opening, block := memoryOpening+id+"\n", strings.TrimPrefix(text.String(), memoryHeading+"\n\n")
	operation := op.PostComment{On: c.Target, Body: c.Body(text, output.Layout{})}
	if operation.Body.Text != text.String() {
		return nil, plan.Refuse("memory-too-long",
			"The memory %s doesn't fit in one comment of %d characters, and half a memory would mislead. Shorten it.", id, plan.MaxBody)
	}

	var err error
	switch operation.Replaces, err = memoryComment(ctx, c, opening); {
	case c.Offline(err, "whether a comment holds this memory already"):
	case err != nil:
		return nil, err
	// gh-aw hands over every memory as a file, edited or not. Those that say nothing new must not count toward max.
	case operation.Replaces == nil && strings.TrimSpace(notes) == "":
		return nil, plan.Skip("memory-unchanged", "The memory %s is empty, as it was.", id)
	case operation.Replaces != nil && strings.Contains(operation.Replaces.Body, block) && !operation.Body.Key.In(operation.Replaces.Body):
		unchanged := plan.Skip("memory-unchanged", "The memory %s is as it was.", id)
		unchanged.Existing = new(operation.Replaces.Receipt())
		return nil, unchanged
	}
	return output.Do(operation), nil
}

// memoryComment is the first comment of our own login that holds the memory, or nil.
func memoryComment(ctx context.Context, c output.Context, opening string) (*view.Comment, error) {
	if c.Target.Pending != "" {
		return nil, nil
	}
	comments, err := c.View.Comments(ctx, c.Target)
	if err != nil {
		return nil, err
	}
	own, err := view.Ours(ctx, c.View, comments, func(text string) bool { return holdsMemory(text, opening) })
	if len(own) == 0 {
		return nil, err
	}
	return &own[0], nil
}

// holdsMemory reports whether a comment opens a memory's block itself, and is no reply that repeats one.
func holdsMemory(text, opening string) bool {
	before, _, found := strings.Cut(text, "\n"+opening)
	return found && sanitize.Closer(before) == "" && !ghaw.GoesOnAfterMarkers(text)
}

// admitCommentMemory allows one proposal for each memory: two would make two comments, or undo each other.
func admitCommentMemory(c *output.Draft, o memoryOptions, earlier []*output.Draft) error {
	idOf := func(c *output.Draft) string {
		fields := output.FieldsOf[commentMemoryFields](c)
		return cmp.Or(fields.MemoryID, o.MemoryID)
	}
	if at := slices.IndexFunc(earlier, func(other *output.Draft) bool {
		return other.Target.Is(c.Target) && idOf(other) == idOf(c)
	}); at >= 0 {
		return plan.Refuse("memory-written-twice", "Proposal %d already writes the memory %s on %s. Put all of it in one proposal.",
			earlier[at].Index, idOf(c), c.Target)
	}
	return nil
}
