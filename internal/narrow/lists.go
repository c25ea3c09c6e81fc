package narrow

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// dialect reports whether one entry of a list stands for all that another does.
type dialect func(outer, inner string) bool

func (covers dialect) some(patterns []string, inner string) bool {
	return slices.ContainsFunc(patterns, func(outer string) bool { return covers(outer, inner) })
}

var (
	names dialect = plan.Covers
	paths dialect = plan.CoversPath
	exact dialect = func(outer, inner string) bool { return outer == inner }
	// Among a new pull request's branches, a lone * stands for any.
	branches dialect = func(outer, inner string) bool {
		return outer == "*" || outer == "**" || inner != "*" && paths(outer, inner)
	}
	// A pattern without tags/ or refs/ before it is for branches only.
	refs dialect = func(outer, inner string) bool {
		start, _, _ := strings.Cut(inner, "/")
		return paths(outer, inner) && (start != "tags" && start != "refs" || strings.HasPrefix(outer, start+"/"))
	}
	// A hidden file is uploaded only if it is named exactly.
	uploads dialect = func(outer, inner string) bool {
		return outer == inner || paths(outer, inner) && !strings.Contains("/"+inner, "/.")
	}
	// A host stands for its subdomains. * is for links only, and so doesn't cover a host that images may load from.
	hosts dialect = func(outer, inner string) bool { return strings.HasSuffix("."+inner, "."+outer) }
)

// allows is a list of what is allowed, which allows everything while it is absent.
func allows(covers dialect) direction {
	return by(func(value, bound []string) ([]string, bool) { return allowedByBoth(value, bound, covers), true })
}

func allowedByBoth(value, bound []string, covers dialect) []string {
	switch {
	case value == nil && covers.some(bound, "**"), bound == nil:
		return value
	case value == nil:
		return bound
	}
	return plan.Overlap(value, bound, covers)
}

// allowsSome is an allow list that can't be made empty, since it would then be refused, or read as absent.
func allowsSome(covers dialect) direction {
	return by(func(value, bound []string) ([]string, bool) {
		if len(value) == 0 || len(bound) == 0 {
			return append(value, bound...), true
		}
		both := plan.Overlap(value, bound, covers)
		return both, len(both) > 0
	})
}

// grants is a list of what is allowed, which allows nothing while it is absent.
func grants(covers dialect) direction {
	return by(func(value, bound []string) ([]string, bool) {
		if value == nil {
			return nil, true
		}
		return plan.Overlap(value, bound, covers), true
	})
}

// blocks is a list that allows less with each entry.
func blocks(covers dialect) direction {
	return by(func(value, bound []string) ([]string, bool) {
		return append(value, slices.DeleteFunc(bound, func(entry string) bool { return covers.some(value, entry) })...), true
	})
}

// withDefault is a list that stands for a default while it is empty. none is an entry that matches nothing.
func withDefault(covers dialect, none string) direction {
	return by(func(value, bound []string) ([]string, bool) {
		both := plan.Overlap(value, bound, covers)
		if len(both) == 0 && len(value)+len(bound) > 0 {
			return []string{none}, true
		} else if len(both) == 0 {
			return value, true
		}
		return both, true
	})
}

// grantsValues is grants for entries that are no text, and allowsValues is allows.
var (
	grantsValues = by(func(value, bound []json.RawMessage) ([]json.RawMessage, bool) {
		return slices.DeleteFunc(value, func(entry json.RawMessage) bool {
			return !slices.ContainsFunc(bound, func(other json.RawMessage) bool { return bytes.Equal(entry, other) })
		}), true
	})
	allowsValues = direction{narrow: func(value, bound json.RawMessage) (json.RawMessage, bool) {
		if bytes.Equal(value, null) || bytes.Equal(bound, null) {
			return unlessAny("null").narrow(value, bound)
		}
		return grantsValues.narrow(value, bound)
	}}
)

// uploadable is allowed-paths, which also opens the hidden files that it names.
var uploadable = by(func(value, bound []string) ([]string, bool) {
	if value == nil && bound == nil {
		return nil, true
	}
	if value == nil {
		return plan.Overlap([]string{"**"}, bound, uploads), true
	}
	if bound == nil {
		bound = []string{"**"}
	}
	return plan.Overlap(value, bound, uploads), true
})

// attached are the labels that the policy itself puts on. A ceiling admits those that it would let the agent propose.
var attached = direction{
	narrow: grants(names).narrow,
	admits: func(c *Comparison, value, bound json.RawMessage, bounds Values) json.RawMessage {
		lists := output.NameLists{Allowed: decode[[]string](bounds["allowed-labels"]), Blocked: c.BlockedLabels}
		proposable := slices.DeleteFunc(decode[[]string](value), func(label string) bool { return lists.Against(label) != "" })
		return encode(slices.Concat(proposable, decode[[]string](bound), decode[[]string](bounds["labels"])))
	},
}

// Lists gives the name lists that allow only what both do.
func Lists(value, bound output.NameLists) output.NameLists {
	value.Allowed = allowedByBoth(value.Allowed, bound.Allowed, names)
	value.Blocked = slices.Concat(value.Blocked, slices.DeleteFunc(slices.Clone(bound.Blocked), func(entry string) bool {
		return names.some(value.Blocked, entry)
	}))
	return value
}

// Hosts gives the hosts that are within both lists.
func Hosts(first, second []string) []string { return plan.Overlap(first, second, hosts) }

// targets is the key target, where a list of numbers covers each part of it.
var targets = by(func(value, bound string) (string, bool) {
	if value == output.Any {
		return bound, true
	}
	return value, bound == output.Any || len(plan.Without(strings.Split(value, ", "), strings.Split(bound, ", "))) == 0
})
