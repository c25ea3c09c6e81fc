package output

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// NameLists are the allow and block lists of a type that acts on labels or people.
// Like every allow list, Allowed allows everything while it is nil, and nothing if it is empty.
type NameLists struct {
	Allowed []string `json:"allowed" help:"If set, only these may be used. * stands for any text, and case is ignored."`
	Blocked []string `json:"blocked" help:"These may never be used, even if allowed."`
}

// SharedLists are the lists of the types that label, assign or set a milestone. A type that can do the same by other
// means heeds them, or it would be a way round. The engine holds every step to the blocked labels.
type SharedLists struct {
	AddLabels, RemoveLabels, Assignees, Milestones NameLists
}

// And blocks what either blocks. It allows what l does, or if l has no allow list, what other does.
func (l NameLists) And(other NameLists) NameLists {
	if l.Allowed == nil {
		l.Allowed = other.Allowed
	}
	return l.Blocking(other)
}

// Blocking blocks what other does, too.
func (l NameLists) Blocking(other NameLists) NameLists {
	l.Blocked = slices.Concat(l.Blocked, other.Blocked)
	return l
}

// Against names the rule that forbids name, or is empty.
func (l NameLists) Against(name string) string {
	switch {
	case plan.MatchesAny(l.Blocked, name):
		return "it is in the blocked list"
	case l.Allowed != nil && len(l.Allowed) == 0:
		return "the allowed list is empty"
	case l.Allowed != nil && !plan.MatchesAny(l.Allowed, name):
		return "it is not in the allowed list (" + strings.Join(l.Allowed, ", ") + ")"
	}
	return ""
}

// Permitted keeps each name that the lists allow, once, and warns of the others. noun says what the names are.
func (c Context) Permitted(noun string, names []string, lists NameLists) []string {
	var kept []string
	for _, name := range names {
		if rule := lists.Against(name); rule != "" {
			c.Warn("The %s %q was left out: %s.", noun, name, rule)
		} else if name != "" && !plan.HasName(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// NoneLeft refuses a proposal whose every name was left out, giving the warnings as the reason.
func (c Context) NoneLeft(noun string) error {
	return c.Explain(plan.Refuse("no-"+noun+"-left", ""), "No "+noun+" is left to use.")
}
