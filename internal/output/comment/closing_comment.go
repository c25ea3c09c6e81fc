package comment

import (
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
)

// ClosingKey is the policy key of the types that close an item with a comment.
type ClosingKey struct {
	AllowBody bool `json:"allow-body" default:"true" help:"With false, no comment is posted."`
}

// ClosingField is that comment, in a proposal.
type ClosingField struct {
	Body output.Markdown `json:"body" help:"A comment that says why, in Markdown. Without one, none is posted."`
}

// PostsComment reports whether a closing gets the comment, and warns of one that is left out.
func (k ClosingKey) PostsComment(c output.Context, text output.Markdown, intent op.Intent) bool {
	var why string
	switch {
	case text.Blank():
		return false
	case !k.AllowBody:
		why = "the policy sets allow-body: false"
	case intent.Suggest:
		why = "it would announce a closing that is only suggested"
	case c.Subject.Locked:
		why = "the conversation is locked"
	default:
		return true
	}
	c.Warn("The comment was left out: %s.", why)
	c.KeepText(text)
	return false
}

// Close gives the comment, if there is one to post, and then the closing of an issue or pull request.
func (k ClosingKey) Close(c output.Context, text output.Markdown, o op.SetState) output.Steps {
	var steps output.Steps
	if k.PostsComment(c, text, o.Intent) {
		steps.Do(op.ClosingComment{PostComment: c.Comment(text, output.Layout{})})
	}
	if c.Subject.Closed {
		c.KeepText(text)
	}
	steps.Do(o)
	return steps
}
