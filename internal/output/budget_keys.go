package output

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// BudgetKeys limit what a workflow makes over many runs. 0 means that the key isn't set.
type BudgetKeys struct {
	MaxOpen   int `json:"max-open" min:"1" is:"guard" help:"Skip a proposal while this workflow has that many open."`
	MaxPerDay int `json:"max-per-day" min:"1" is:"guard" help:"Skip a proposal once this workflow has made that many in 24 hours. Comments, reviews and pushes are counted for each item."`
}

// LabelKeys hold labels to what an item has, and to what people have decided.
type LabelKeys struct {
	OneOf []string `json:"one-of" is:"guard" help:"Groups of labels, of which an item gets only one, from any type. Each pattern such as priority/* is a group, and the plain names together are another."`
	ReAdd bool     `json:"re-add" help:"Put a label back even if a person has taken it off the item."`
}

// Groups gives the patterns of each group of one-of.
func (k LabelKeys) Groups() ([][]string, error) {
	var groups [][]string
	var names []string
	for _, entry := range k.OneOf {
		if strings.Contains(entry, Any) {
			groups = append(groups, []string{entry})
		} else {
			names = append(names, entry)
		}
	}
	switch len(names) {
	case 0:
		return groups, nil
	case 1:
		return nil, errors.New("one name is no group, so it would do nothing. Name the labels that it excludes, or use a pattern with *")
	}
	return append(groups, names), nil
}

// Opens reports whether the type opens an issue, a pull request or a discussion.
func (t Type) Opens() bool { return slices.Contains(CommentTarget.Kinds, t.Creates) }

// Counted is the kind of thing that the type's budgets count. It is empty for a type that takes none.
func (t Type) Counted() plan.Kind {
	switch {
	case t.Opens(), t.Creates == plan.KindComment, t.Creates == plan.KindProject:
		return t.Creates
	case t.Delivers && len(t.Target.Kinds) > 0:
		return plan.KindCommit
	}
	return cmp.Or(t.PartOf, t.Posts)
}

// CountsOpened reports whether the type's budgets count what it has opened, as opposed to what it has added to an item.
func (t Type) CountsOpened() bool { return t.Counted() != "" && len(t.Target.Kinds) == 0 }

// TakesReAdd is false for discussions, since GitHub keeps no history of their labels.
func (t Type) TakesReAdd() bool { return t.Relabels && slices.Contains(t.Target.Kinds, plan.KindIssue) }

// takes reports whether the type takes a key of BudgetKeys or LabelKeys.
func (t Type) takes(key string) bool {
	return map[string]bool{
		"max-open": t.CountsOpened(), "max-per-day": t.Counted() != "", "one-of": t.Opens() || t.Relabels, "re-add": t.TakesReAdd(),
	}[key]
}

// Terms words the budgets and the groups of labels, for people and for the agent.
func (c Common) Terms(t Type) []string {
	var terms []string
	if c.MaxOpen > 0 {
		terms = append(terms, fmt.Sprintf("skipped while this workflow has %d open", c.MaxOpen))
	}
	if c.MaxPerDay > 0 && t.CountsOpened() {
		terms = append(terms, fmt.Sprintf("skipped once this workflow has opened %d in 24 hours", c.MaxPerDay))
	} else if c.MaxPerDay > 0 {
		terms = append(terms, fmt.Sprintf("skipped once this workflow has made %d on the item in 24 hours", c.MaxPerDay))
	}
	groups, _ := c.Groups() // the loader has checked them
	for _, group := range groups {
		terms = append(terms, "an item gets only one label of "+strings.Join(group, ", "))
	}
	return terms
}
