package output

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Common holds the policy keys that the engine enforces alike for every type that takes them.
type Common struct {
	RepoKeys
	TargetKeys
	KindKeys
	FooterKeys
	BudgetKeys
	LabelKeys
}

// RepoKeys say which repositories a type may write to.
type RepoKeys struct {
	TargetRepo   string   `json:"target-repo" is:"no-wildcard" help:"The repository to write to, in place of the workflow's own. With *, the proposal names any."`
	AllowedRepos []string `json:"allowed-repos" is:"empty-is-none,no-wildcard" help:"Other repositories that a proposal may name. Patterns such as acme/* work."`
}

// TargetKeys say which items a type may act on.
type TargetKeys struct {
	Target              Scalar   `json:"target" is:"no-wildcard,or-list" help:"The item to act on: triggering (the default), a number, a list of numbers, or * to let the proposal choose."`
	RequiredLabels      []string `json:"required-labels" help:"Labels that the item must all have."`
	RequiredTitlePrefix string   `json:"required-title-prefix" help:"Text that the item's title must start with."`
	RequiredState       string   `json:"required-state" enum:"open,closed" help:"The state that the item must be in."`
}

// Filters reports whether any of the required-* keys is set.
func (k TargetKeys) Filters() bool {
	return len(k.RequiredLabels) > 0 || k.RequiredTitlePrefix != "" || k.RequiredState != ""
}

// Numbers lists the items that target names by number. The loader has put commas between them.
func (k TargetKeys) Numbers() []int {
	var numbers []int
	for entry := range strings.SplitSeq(string(k.Target), ", ") {
		if number, err := strconv.Atoi(entry); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// Listed reports whether target is a list, from which a proposal chooses.
func (k TargetKeys) Listed() bool { return strings.Contains(string(k.Target), ",") }

// KindKeys narrow a type that acts on several kinds of item.
type KindKeys struct {
	Issues       *bool `json:"issues" help:"With false, issues are refused as targets."`
	PullRequests *bool `json:"pull-requests" help:"With false, pull requests are refused as targets. For the types that assign, only true adds them to the permissions that check prints."`
	Discussions  *bool `json:"discussions" help:"With false, discussions are refused as targets. Only true adds them to the permissions that check prints."`
}

// FooterKeys say what follows the agent's text.
type FooterKeys struct {
	Footer     *bool  `json:"footer" help:"With false, the line that names the workflow is left out. Hidden markers stay."`
	BodyFooter string `json:"body-footer" help:"Your own Markdown, added to the end of each body."`
}

// The values of the target key that aren't numbers.
const (
	Triggering = "triggering"
	Any        = "*"
)

// CommonKeys lists the common policy keys that the type takes.
func (t Type) CommonKeys() []shape.Key {
	var keys []shape.Key
	if len(t.Target.Kinds) > 0 {
		keys = append(keys, shape.Of[TargetKeys]().Keys...)
	}
	if len(t.Target.Kinds) > 1 {
		keys = append(keys, shape.Of[KindKeys]().Keys...)
	}
	if t.Repos {
		keys = append(keys, shape.Of[RepoKeys]().Keys...)
	}
	if t.Footer {
		keys = append(keys, shape.Of[FooterKeys]().Keys...)
	}
	for _, key := range slices.Concat(shape.Of[BudgetKeys]().Keys, shape.Of[LabelKeys]().Keys) {
		if t.takes(key.Name) {
			keys = append(keys, key)
		}
	}
	return keys
}

// Kinds lists the kinds of item that the policy leaves to a type.
func (k KindKeys) Kinds(target Target) []plan.Kind {
	switches := map[plan.Kind]*bool{plan.KindIssue: k.Issues, plan.KindPullRequest: k.PullRequests, plan.KindDiscussion: k.Discussions}
	return slices.DeleteFunc(slices.Clone(target.Kinds), func(kind plan.Kind) bool { return IsFalse(switches[kind]) })
}

// IsFalse reports whether a switch is set, and off.
func IsFalse(value *bool) bool { return value != nil && !*value }

// IsTrue reports whether a switch is set, and on.
func IsTrue(value *bool) bool { return value != nil && *value }

// None is the policy keys, or the fields, of a type that has none of its own.
type None struct{}

// Scalar is a string, a number or a boolean, as text.
type Scalar string

// ShapeKind implements shape.Kinded.
func (Scalar) ShapeKind() shape.Kind { return shape.Scalar }

// ItemRef is an item's number or a temporary ID. Directory.Resolve turns it into a reference.
type ItemRef string

// ShapeKind implements shape.Kinded.
func (ItemRef) ShapeKind() shape.Kind { return shape.Item }

// Hours is a duration in a policy. 0 means none.
type Hours int

// ShapeKind implements shape.Kinded.
func (Hours) ShapeKind() shape.Kind { return shape.Duration }

// Token is a policy key that holds a token. The loader takes the token out and leaves its name.
type Token plan.Credential

// ShapeKind implements shape.Kinded.
func (Token) ShapeKind() shape.Kind { return shape.Secret }

// RequireTitlePrefix makes a type's own name for required-title-prefix mean the same.
func RequireTitlePrefix(key, prefix string, common *Common) error {
	if prefix != "" && common.RequiredTitlePrefix != "" && prefix != common.RequiredTitlePrefix {
		return errors.New(key + " and required-title-prefix mean the same here, and they differ: keep one")
	}
	common.RequiredTitlePrefix = cmp.Or(prefix, common.RequiredTitlePrefix)
	return nil
}
