package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Context is one proposal that has passed the shared checks, and collects its operations.
type Context struct {
	Engine
	Type   *Type
	Common Common
	// Max is the policy's limit on proposals of the type, or -1 if there is none.
	Max      int
	Messages Messages
	Run      *plan.Run
	View     view.GitHub
	// Fields are the proposal's own, valid and, by the time of Plan, cleaned.
	Fields json.RawMessage
	// Target is the authorised repository and, for a type that has one, the item.
	Target plan.Ref
	// Subject is the target item. Offline, only its Ref is known, and its Kind if the event tells.
	Subject *view.Subject
	// Key is the root of the hidden keys of what the proposal creates.
	Key plan.Key
	// Self refers to the item that the proposal creates.
	Self plan.Ref
	Text sanitize.Rules
	Item *plan.Item

	Steps []*plan.Step
	// Older is what add_comment may replace.
	Older []view.Comment
}

// Engine is what a type may ask of the engine that calls it.
type Engine interface {
	// Resolve turns a further number or temporary ID of the proposal into a reference, in the target's repository.
	Resolve(item ItemRef) (plan.Ref, error)
	// Future is what the item behind a pending reference will be. Only a type that Relates may ask.
	Future(ref plan.Ref) (*view.Subject, error)
	// KindOf is the kind of thing that a resolved temporary ID names. It is empty if its proposal is of no declared type.
	KindOf(id plan.TempID) plan.Kind
	// Authorize checks a further repository that the proposal names against target-repo and allowed-repos.
	Authorize(repo string) (plan.Repo, error)
	// Stage previews this proposal, for a type whose policy can stage some of its proposals. Nothing undoes it.
	Stage()
	// ViewAs reads GitHub with another token. It reports false if the job lacks that one.
	ViewAs(credential plan.Credential) (view.GitHub, bool)
}

// Do adds what the proposal asks for. Steps run in the order added.
func (c *Context) Do(o plan.Op) *plan.Step { return c.add(o, plan.Main) }

// Create adds the step that makes the item that Self refers to.
func (c *Context) Create(o plan.Op) *plan.Step {
	step := c.Do(o)
	step.Defines = c.Self.Pending
	return step
}

// Prepare adds what the later steps need, given the present state.
func (c *Context) Prepare(o plan.Op) *plan.Step { return c.add(o, plan.Setup) }

// FollowUp adds what completes the work, but doesn't undo it by failing.
func (c *Context) FollowUp(o plan.Op) *plan.Step { return c.add(o, plan.FollowUp) }

// Courtesy adds bookkeeping, whose failure is only a warning.
func (c *Context) Courtesy(o plan.Op) *plan.Step { return c.add(o, plan.Courtesy) }

func (c *Context) add(o plan.Op, role plan.Role) *plan.Step {
	step := &plan.Step{Op: o, Role: role, Serves: []int{c.Item.Index}}
	for _, earlier := range c.Steps {
		if earlier.Role.Essential() && len(earlier.InsteadOf) == 0 {
			step.After = append(step.After, earlier)
		}
	}
	c.Steps = append(c.Steps, step)
	return step
}

// Record hands the proposal's cleaned fields to later steps and jobs, and sums it up for people.
func (c *Context) Record(message string) {
	c.Item.Data, c.Item.Message = c.Fields, message
}

// Warn tells of something that was left out of a proposal that still goes ahead.
func (c *Context) Warn(format string, args ...any) {
	c.Item.Warnings = append(c.Item.Warnings, fmt.Sprintf(format, args...))
}

// Offline reports whether err means that there is no token, and if so lists the check as not made.
func (c *Context) Offline(err error, check string) bool {
	if !errors.Is(err, plan.ErrOffline) {
		return false
	}
	if !slices.Contains(c.Item.Unchecked, check) {
		c.Item.Unchecked = append(c.Item.Unchecked, check)
	}
	return true
}

// Clean applies the text rules, and reports the changes. The engine has done so for every field of
// the proposal; a type does it for agent text from elsewhere, such as a commit message.
func (c *Context) Clean(text string, kind shape.Text, field string) string {
	var changes []sanitize.Change
	switch kind {
	case shape.Markdown:
		text, changes = c.Text.Markdown(text)
	case shape.Title:
		text, changes = c.Text.Title(text)
	case shape.Code:
		text, changes = c.Text.Code(text)
	case shape.Plain:
		text, changes = c.Text.Plain(text)
	}
	for _, change := range changes {
		c.Item.TextChanges = append(c.Item.TextChanges, plan.TextChange{Field: field, Rule: change.Rule, Count: change.Count, Detail: change.Detail})
	}
	return text
}

func (c *Context) CheckUnlocked() error {
	if c.Subject.Locked {
		return plan.Skip(plan.CodeLocked, "The conversation on %s is locked.", c.Target)
	}
	return nil
}
