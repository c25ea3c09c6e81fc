package write

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// textLeftAlone is leftAlone for a text: a description, a comment or a discussion. It skips the step if the text
// had our key and has lost it, or if the edit would overwrite what someone else, or another run, has written since.
func (j *Job) textLeftAlone(ctx context.Context, of plan.Receipt, what string, edit op.BodyEdit) error {
	if !j.Run.Repeat || j.isNew(of.Ref) {
		return nil
	}
	text, err := j.GitHub.Text(ctx, of.NodeID)
	if err != nil {
		return err
	}
	for _, later := range text.Edits {
		if edit.Key.In(later.Before) || edit.Key.In(later.After) {
			return plan.Skip(plan.CodeChangedSince,
				"An earlier attempt wrote the text, and it has since been edited out of %s. A re-run doesn't undo that.", of.Ref)
		}
	}
	for _, later := range slices.Backward(text.Edits) {
		if !j.Run.IsLater(later.At) || !overwrites(edit, later) {
			continue
		}
		ours, err := j.isLogin(ctx, later.Actor)
		if err != nil {
			return err
		}
		if !ours || !j.wroteEdit(later, edit.Key) {
			return changedSince(later.Actor, what, of.Ref)
		}
	}
	return nil
}

// overwrites reports whether an edit would leave no trace of a later one.
func overwrites(edit op.BodyEdit, later view.Edit) bool {
	return edit.Operation == op.Replace || edit.Operation == op.ReplaceIsland && edit.Apply(later.Before, "") == edit.Apply(later.After, "")
}

// wroteEdit tells this run's edits from those of other runs under the same login, by the keys that they bring.
func (j *Job) wroteEdit(edit view.Edit, key plan.Key) bool {
	own := func(text string) bool { return key.RunIn(text) || j.Run.Key().RunIn(text) }
	before := slices.Collect(sanitize.HiddenLines(edit.Before))
	for line := range sanitize.HiddenLines(edit.After) {
		if strings.HasPrefix(line, plan.KeyOpening) && !own(line) && !slices.Contains(before, line) {
			return false
		}
	}
	return own(edit.After)
}

// commentLeftAlone keeps a re-run from overwriting a comment that a later run has posted or overwritten.
func (j *Job) commentLeftAlone(ctx context.Context, comment *view.Comment, key plan.Key) error {
	if j.Run.IsLater(comment.CreatedAt) && !key.RunIn(comment.Body) {
		return changedSince("Another run", "comment", comment.Ref)
	}
	return j.textLeftAlone(ctx, comment.Receipt(), "comment", op.BodyEdit{Operation: op.Replace, Key: key})
}
