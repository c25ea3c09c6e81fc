package plan

import (
	"slices"
)

// Without lists the labels or logins among names that others lacks.
func Without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return HasName(others, name) })
}

// Among lists the labels or logins among names that others has too.
func Among(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !HasName(others, name) })
}
