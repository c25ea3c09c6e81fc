package issue

import (
	"cmp"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// Update collects the changes of a proposal that has several fields, each of which stands alone.
type Update struct {
	output.Context
	output.Steps
	// withheld is the verdict if nothing else is left.
	withheld *plan.Verdict
}

// Permits reports whether a field is given and enabled. One that the policy doesn't enable is left out with a warning.
func (u *Update) Permits(field string, given, enabled bool) bool {
	if given && !enabled {
		u.LeaveOut(plan.Refuse("field-not-permitted", "The field %s is not permitted. To allow it, set %s: true under %s:.",
			field, strings.ReplaceAll(field, "_", "-"), u.Type.Key()))
	}
	return given && enabled
}

// LeaveOut warns of a field that is left out. The first such verdict stands if no change is left.
func (u *Update) LeaveOut(verdict *plan.Verdict) {
	u.Warn("%s", verdict.Message)
	u.withheld = cmp.Or(u.withheld, verdict)
}

// NoLabelLeft is the verdict on labels that were all left out, which is no request to clear the others.
func NoLabelLeft() *plan.Verdict {
	return plan.Refuse("no-label-left", "The labels stay as they are, since none of the proposed ones is left.")
}

// Alone adds a step that doesn't wait for the proposal's others.
func (u *Update) Alone(o plan.Op) *plan.Step {
	step := u.Do(o)
	step.After = nil
	return step
}

// Finish gives the steps, or the verdict on a proposal of which no change is left. fields names those that it could have given.
func (u *Update) Finish(fields string) (output.Steps, error) {
	switch {
	case len(u.Steps) > 0:
		return u.Steps, nil
	case u.withheld == nil:
		return nil, plan.Refuse("invalid-proposal", "The proposal changes nothing. Give at least one of %s.", fields)
	}
	return nil, u.Explain(u.withheld, "No change is left to make.")
}

// TextFields are the fields that change an item's title and description.
type TextFields struct {
	Title     output.Title     `json:"title" help:"The new title."`
	Body      output.Markdown  `json:"body" help:"Text for the description, in Markdown."`
	Operation op.BodyOperation `json:"operation" enum:"append,prepend,replace,replace-island" help:"Where body goes, if the policy leaves the choice. replace-island overwrites only what this workflow wrote that way before."`
}

// leastText is the least that is worth posting of a text that has to be cut, in characters.
const leastText = 500

// EditText adds the changes to the title and the description, as far as the policy enables them.
func (u *Update) EditText(f TextFields, title, body bool, keys output.OperationKeys) error {
	if u.Permits("title", f.Title.String() != "", title) {
		u.Alone(op.Retitle{Of: u.Target, Title: u.Title("", f.Title)})
	}
	if !u.Permits("body", !f.Body.Blank(), body) {
		return nil
	}
	// The key has a root of its own: a key of the run's root in a description says that the run created the item.
	key := plan.RunKey(u.Run.Repo, u.Run.Origin+" edits").Derive(u.Key.String())
	edit, fitted, err := u.FitBody(f.Body, keys.Choose(u.Context, f.Operation), key)
	if err == nil {
		u.Alone(op.EditBody{Of: u.Target, Edit: edit, Body: fitted, Proposed: f.Body.String()})
	}
	return err
}

// FitBody frames text, and cuts it to the room that the operation leaves in the target's description.
func (u *Update) FitBody(text output.Markdown, operation op.BodyOperation, key plan.Key) (op.BodyEdit, plan.Body, error) {
	edit := op.BodyEdit{Operation: operation, Island: cmp.Or(u.Run.Workflow.ID, u.Run.Workflow.Name), Key: key, Run: u.Key}
	layout := output.Layout{Limit: plan.MaxBody}
	if !key.In(u.Subject.Body) {
		layout.Limit = max(edit.Room(u.Subject.Body, plan.MaxBody), 1)
	}
	if operation == op.Replace {
		layout.Markers = u.MarkersToKeep()
	}
	fitted := u.Body(text, layout)
	fitted.Key = key
	if fitted.Text != text.String() && sanitize.Length(fitted.Text) < leastText {
		return edit, fitted, plan.Refuse("body-full", "The description of %s has no room for the text within GitHub's %d characters, "+
			"and what is there is never cut. Use replace or replace-island, or a comment.", u.Target, plan.MaxBody)
	}
	return edit, fitted, nil
}
