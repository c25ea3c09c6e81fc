package output

import (
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Context is what a type knows of one proposal that has passed the shared checks. Each call gets a copy of its own,
// so nothing that a type does to it reaches the engine. A type answers with steps, a verdict and notes.
type Context struct {
	Notes
	Directory
	Type   *Type
	Common Common
	// Max is the policy's limit on proposals of the type, or -1 if there is none.
	Max      int
	Messages *ghaw.Messages
	Lists    SharedLists
	// ClosesExpired says that we close what has expired, and so only what the policy's expires has marked.
	ClosesExpired bool
	Run           *plan.Run
	View          view.GitHub
	// Index is the proposal's place in the agent's output, and TemporaryID the name that it gives to what it creates.
	Index       int
	TemporaryID plan.TempID
	// Fields are the proposal's own, valid and, by the time of Plan, cleaned.
	Fields json.RawMessage
	// Target is the authorized repository and, for a type that has one, the item.
	Target plan.Ref
	// Subject is the target item. Offline, only its Ref is known, and its Kind if the event tells.
	Subject *view.Subject
	// Key is the root of the hidden keys of what the proposal creates.
	Key plan.Key
	// Self refers to the item that the proposal creates.
	Self plan.Ref
	Text sanitize.Rules
	// Earlier is nil until Plan has returned ErrNeedsEarlier.
	Earlier []*Draft
	// Shared holds the results of Once for the whole plan.
	Shared *sync.Map
}

// Once does the work once for all proposals of a type that give the same key. They share the result, so none may change it.
func Once[T any, K comparable](c Context, key K, work func() (T, error)) (T, error) {
	type typeKey struct {
		typeName string
		key      K
	}
	return lazy.Once(c.Shared, typeKey{c.Type.Name, key}, work)
}

// ErrNeedsEarlier makes the engine call Plan again once Context.Earlier holds the type's accepted proposals before this one.
var ErrNeedsEarlier = errors.New("the proposal depends on the earlier ones of its type")

// Directory answers questions about the policy and the run's other proposals. Asking changes nothing.
type Directory interface {
	// Resolve turns a number or a temporary ID into a reference, in the target's repository.
	Resolve(item ItemRef) (plan.Ref, error)
	// Future is what the item behind a pending reference will be. Only a type with a target and an Item field may ask.
	Future(ref plan.Ref) (*view.Subject, error)
	// KindOf is the kind of thing that a resolved temporary ID names. It is empty if its proposal is of no declared type.
	KindOf(id plan.TempID) plan.Kind
	// Authorize checks a repository against target-repo and allowed-repos.
	Authorize(repo string) (plan.Repo, error)
	// ViewAs reads GitHub with another token. It reports false if the job lacks that one.
	ViewAs(credential plan.Credential) (view.GitHub, bool)
	CodeChanges
}

// Copy is a context that shares nothing with c that a type could change by mistake.
func (c Context) Copy() Context {
	c.Run, c.Fields = new(*c.Run), slices.Clone(c.Fields)
	c.Common.AllowedRepos, c.Common.RequiredLabels = slices.Clone(c.Common.AllowedRepos), slices.Clone(c.Common.RequiredLabels)
	c.Type, c.Messages = clone(c.Type), clone(c.Messages)
	if c.Subject != nil {
		c.Subject = new(*c.Subject)
		c.Subject.Labels = slices.Clone(c.Subject.Labels)
	}
	return c
}

// Record hands the proposal's cleaned fields to later steps and jobs, and sums it up for people.
func (c Context) Record(message string) { c.RecordData(message, c.Fields) }

// CheckUnlocked skips a proposal that would add to a locked conversation.
func (c Context) CheckUnlocked() error {
	if c.Subject.Locked {
		return plan.Skip(plan.CodeLocked, "The conversation on %s is locked.", c.Target)
	}
	return nil
}

func clone[T any](value *T) *T {
	if value == nil {
		return new(T)
	}
	return new(*value)
}
