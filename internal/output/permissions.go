package output

import "github.com/safeoutputs/safe-outputs/internal/plan"

// Permissions maps a scope of a workflow's permissions block to "read" or "write".
type Permissions map[string]string

// Add raises p to cover other too.
func (p Permissions) Add(other Permissions) Permissions {
	for scope, level := range other {
		if p[scope] != "write" {
			p[scope] = level
		}
	}
	return p
}

// OnKinds is write access to those kinds of item.
func OnKinds(kinds []plan.Kind) Permissions {
	scopes := map[plan.Kind]string{plan.KindIssue: "issues", plan.KindPullRequest: "pull-requests", plan.KindDiscussion: "discussions"}
	permissions := Permissions{}
	for _, kind := range kinds {
		permissions[scopes[kind]] = "write"
	}
	return permissions
}

// Writes is the Permissions hook of a type that always needs write access to the same scopes.
func Writes[O any](scopes ...string) func(O, Common) Permissions {
	return func(O, Common) Permissions {
		permissions := Permissions{}
		for _, scope := range scopes {
			permissions[scope] = "write"
		}
		return permissions
	}
}
