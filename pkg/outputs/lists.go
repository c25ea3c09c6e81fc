package outputs

import (
	"strings"

	"github.com/safeoutputs/safe-outputs/pkg/plan"
)

// nameLists are the allow and block lists of a type that acts on labels or people.
type nameLists struct {
	Allowed []string `json:"allowed" help:"If set, only these may be used. * stands for any text, and case is ignored."`
	Blocked []string `json:"blocked" help:"These may never be used, even if allowed."`
}

// against names the rule that forbids name, or is empty.
func (l nameLists) against(name string) string {
	switch {
	case MatchesAny(l.Blocked, name):
		return "it is in the blocked list"
	case len(l.Allowed) > 0 && !MatchesAny(l.Allowed, name):
		return "it is not in the allowed list (" + strings.Join(l.Allowed, ", ") + ")"
	}
	return ""
}

// permitted keeps each name that the lists allow, once, and warns of the others. noun says what the names are.
func (c *Call) permitted(noun string, names []string, lists nameLists) []string {
	var kept []string
	for _, name := range names {
		if rule := lists.against(name); rule != "" {
			c.Warn("The %s %q was left out: %s.", noun, name, rule)
		} else if name != "" && !plan.HasName(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// noneLeft refuses a proposal whose every name was left out, giving the warnings as the reason.
func (c *Call) noneLeft(noun string) error {
	reasons := strings.Join(c.Item.Warnings, " ")
	c.Item.Warnings = nil
	return plan.Refuse("no-"+noun+"-left", "%s", strings.TrimSpace("No "+noun+" is left to use. "+reasons))
}
