// Package output is what an output type sees: its context, its typed fields and the lists of a policy.
// The types themselves are in the packages below it. None sees a token, HTTP or the staged flag.
package output

import (
	"context"
	"encoding/json"
	"io/fs"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Type is what the engine needs to know of an output type to enforce the shared rules on it.
type Type struct {
	// Name is spelt with underscores. Aliases are older names.
	Name    string
	Aliases []string
	Help    string
	// Max is the number of proposals that a run may make when the policy doesn't say.
	Max int
	// Target is set when a proposal acts on an item. The type then takes target and the required-* filters.
	Target Target
	// Repos gives the type target-repo and allowed-repos; Footer gives it footer and body-footer.
	Repos, Footer bool
	// Creates is the kind of thing that a proposal's temporary_id names.
	Creates plan.Kind
	// PartOf is the kind of thing that all proposals for one item, of any type with the same PartOf, make together.
	PartOf plan.Kind
	// Posts is the kind of thing that the budgets count, where neither Creates nor PartOf says.
	Posts plan.Kind
	// Relabels marks a type that puts labels on its target. It then takes one-of and re-add.
	Relabels bool
	// Reviewable types are still planned under a threat warning. Of their steps, only those that add something for review run.
	Reviewable bool
	// Implicit types are on unless the policy turns them off. Internal ones load, but no agent may propose them.
	Implicit, Internal bool
	// Delegated types are carried out by another job, which reads the agent's output itself. They are only recorded here.
	Delegated bool
	// Delivers marks a code change, which comments may announce and closing may depend on.
	Delivers bool
	// Merges marks a type whose text, like that of one that Delivers, takes effect on a merge: its closing keywords close issues.
	Merges bool
	// Token is used, if the job has it, where the policy gives the type no token of its own.
	Token plan.Credential
	// Tokenless types send no request with a token of their own, so a hand-written policy can't give them one.
	Tokenless bool
	// OtherJobs lists policy keys that other gh-aw jobs act on.
	OtherJobs []string
	// Unsupported maps policy keys that we can't honour to the reason.
	Unsupported map[string]string
	// Example is a policy's value for the type, in YAML, and a proposal's fields, in JSON.
	Example Example
}

// Example is shown in the docs, and run by a test.
type Example struct{ Policy, Proposal string }

// Target describes the item that a type acts on.
type Target struct {
	Kinds []plan.Kind
	// Field names the item in a proposal. The usual other names for a number are accepted too.
	Field string
	// Optional means that there is no item unless the policy sets target.
	Optional bool
}

// The usual targets.
var (
	IssueTarget      = Target{Kinds: []plan.Kind{plan.KindIssue}, Field: "issue_number"}
	PullTarget       = Target{Kinds: []plan.Kind{plan.KindPullRequest}, Field: "pull_request_number"}
	DiscussionTarget = Target{Kinds: []plan.Kind{plan.KindDiscussion}, Field: "discussion_number"}
	IssueOrPull      = Target{Kinds: []plan.Kind{plan.KindIssue, plan.KindPullRequest}, Field: "item_number"}
	CommentTarget    = Target{Kinds: []plan.Kind{plan.KindIssue, plan.KindPullRequest, plan.KindDiscussion}, Field: "item_number"}
	// AssignmentTarget is an issue, or a pull request in its capacity as one.
	AssignmentTarget = Target{Kinds: IssueOrPull.Kinds, Field: "issue_number"}
)

// Spec defines a type with policy keys O and proposal fields F, both structs tagged for package shape.
// Only Type and Plan are required.
type Spec[O, F any] struct {
	Type
	// Configure checks what the tags can't, and settles keys that mean the same as a common one.
	Configure func(options *O, common *Common) error
	// Permissions defaults to write access to the kinds of item that the type may target.
	Permissions func(options O, common Common) Permissions
	// Grant says what the policy keys open to the type's steps, beyond its target.
	Grant func(options O) Grant
	// Implied gives the proposals that the agent's files stand for, beside those of the type that it made.
	Implied func(options O, files fs.FS, proposed []proposal.Proposal) ([]proposal.Proposal, error)
	// Locate gives the item that a proposal names by other means than a number, such as a comment's ID.
	// The engine checks it like a number. The zero Ref means that the proposal names none.
	Locate func(ctx context.Context, c Context, options O, fields F) (plan.Ref, error)
	// Reads lists facts that will be needed, so that they are fetched beside the target and not after it.
	Reads func(c Context, options O, fields F) []Read
	// Plan gives the proposal's steps, or a verdict. Calls run side by side. A proposal with neither is recorded.
	Plan func(ctx context.Context, c Context, options O, fields F) (Steps, error)
	// Admit judges a planned proposal against the earlier accepted ones of its type.
	Admit func(draft *Draft, options O, earlier []*Draft) error
	// Chores names the work that the type's keys ask for, seeing the proposals of every type. It is called only if none is lost.
	Chores func(options O, accepted []*Draft) []Chore
	// Merge may rework the steps of the type's accepted proposals, seeing those of every type. The engine checks them again.
	// If a proposal is lost after that, the steps are put back and Merge is called anew.
	Merge func(options O, own, all []*Draft)
	// Outputs gives step outputs from the type's items, whatever their outcome.
	Outputs func(options O, run *plan.Run, items []plan.Item) map[string]string
	// Files gives files for later steps, by the name of the step output that gets the file's path.
	Files func(options O, run *plan.Run, items []plan.Item) map[string]File
}

// File is written to the workspace.
type File struct {
	Name    string
	Content []byte
}

// Definition is a Spec of any types.
type Definition struct {
	Type
	// Options and Fields describe the type's own policy keys and proposal fields.
	Options, Fields func() *shape.Shape
	// Configure binds the type to its policy keys, given as JSON of the shape Options.
	Configure func(options json.RawMessage, common *Common) (Handler, error)
}

var catalogue []*Definition

// Register adds a built-in type to the catalogue. Call it from init.
func Register[O, F any](spec Spec[O, F]) { catalogue = append(catalogue, Define(&spec)) }

// All lists the built-in types by name.
func All() []*Definition {
	return slices.SortedFunc(slices.Values(catalogue), func(a, b *Definition) int { return strings.Compare(a.Name, b.Name) })
}

// Lookup finds a built-in type by any of its names, or returns nil.
func Lookup(name string) *Definition {
	for _, definition := range catalogue {
		if definition.Answers(name) {
			return definition
		}
	}
	return nil
}

// Answers reports whether name is one of the type's names.
func (t Type) Answers(name string) bool {
	name = shape.Snake(name)
	return t.Name == name || slices.Contains(t.Aliases, name)
}

// Key is the type's name as a policy file spells it.
func (t Type) Key() string { return shape.Kebab(t.Name) }

// ExampleProposal is the example's whole proposal, type included.
func (t Type) ExampleProposal() string {
	return strings.Replace(`{"type": "`+t.Name+`", `+strings.TrimPrefix(t.Example.Proposal, "{"), ", }", "}", 1)
}

// MaxKey names the key that limits the type's proposals: one of its own with the flag max, which the key max can only lower, or else max.
func (d *Definition) MaxKey() string {
	for _, key := range d.Options().Keys {
		if key.Is("max") {
			return key.Name
		}
	}
	return "max"
}
