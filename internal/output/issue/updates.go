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
	*output.Context
	// withheld is the verdict if nothing else is left.
	withheld *plan.Verdict
}

// Permits reports whether a field is given and enabled. One that the policy doesn't enable is left out with a warning.
func (u *Update) Permits(field string, given, enabled bool) bool {
	if given && !enabled {
		u.LeaveOut(plan.Refuse("field-not-permitted", "The field %s is not permitted. To allow it, set %s: true under %s:.", field, strings.ReplaceAll(field, "_", "-"), u.Type.Key()))
	}
	return given && enabled
}

// PermitsUnreviewed is permits for a field whose change takes effect before anyone could read a threat banner.
func (u *Update) PermitsUnreviewed(field string, given, enabled bool) bool {
	permitted := u.Permits(field, given, enabled)
	if permitted && u.Run.Detection.Warns() {
		u.LeaveOut(plan.Block("threat-warning", "The field %s was left out: threat detection gave a warning, and nobody reviews that change before it takes effect.", field))
		return false
	}
	return permitted
}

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

// Finish ends a proposal of which no change is left. fields names those that it could have given.
func (u *Update) Finish(fields string) error {
	if len(u.Steps) > 0 {
		return nil
	} else if u.withheld == nil {
		return plan.Refuse("invalid-proposal", "The proposal changes nothing. Give at least one of %s.", fields)
	}
	u.withheld.Message, u.Item.Warnings = "No change is left to make. "+strings.Join(u.Item.Warnings, " "), nil
	return u.withheld
}

// TextFields are the fields that change an item's title and description.
type TextFields struct {
	Title     string           `json:"title" text:"title" help:"The new title."`
	Body      string           `json:"body" text:"markdown" help:"Text for the description, in Markdown."`
	Operation op.BodyOperation `json:"operation" enum:"append,prepend,replace,replace-island" help:"Where body goes. replace-island overwrites only what this workflow wrote that way before."`
}

// leastText is the least that is worth posting of a text that has to be cut, in characters.
const leastText = 500

func (u *Update) Text(f TextFields, title, body bool, operation op.BodyOperation) error {
	if u.Permits("title", strings.TrimSpace(f.Title) != "", title) {
		u.Alone(op.Retitle{Of: u.Target, Title: u.Title("", strings.TrimSpace(f.Title))})
	}
	if !u.Permits("body", strings.TrimSpace(f.Body) != "", body) {
		return nil
	}
	// The key has a root of its own: a key of the run's root in a description says that the run created the item.
	key := plan.RunKey(u.Run.Repo, u.Run.Origin+" edits").Derive(u.Key.String())
	edit := op.BodyEdit{Operation: cmp.Or(f.Operation, operation), Island: cmp.Or(u.Run.Workflow.ID, u.Run.Workflow.Name), Key: key, Run: u.Key}
	room := plan.MaxBody
	if !key.In(u.Subject.Body) {
		room = max(edit.Room(u.Subject.Body, plan.MaxBody), 1)
	}
	warnings := u.Item.Warnings
	layout := output.Layout{Limit: room}
	if edit.Operation == op.Replace {
		layout.Markers = u.MarkersToKeep()
	}
	fitted := u.Body(f.Body, layout)
	if fitted.Text != f.Body && sanitize.Length(fitted.Text) < leastText {
		u.Item.Warnings = warnings
		return plan.Refuse("body-full", "The description of %s has no room for the text within GitHub's %d characters, and what is there is never cut. Use replace or replace-island, or a comment.", u.Target, plan.MaxBody)
	}
	fitted.Key = key
	u.Alone(op.EditBody{Of: u.Target, Edit: edit, Body: fitted, Proposed: f.Body})
	return nil
}
