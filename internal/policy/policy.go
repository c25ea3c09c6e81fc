// Package policy turns every spelling of a policy into one typed, checked Policy.
// A policy that isn't fully understood grants nothing: Load reports every fault, with its position.
package policy

import (
	"encoding/json"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	_ "github.com/safeoutputs/safe-outputs/internal/output/catalogue" // the types that a policy can name
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Policy says what an agent may do. It holds no token.
type Policy struct {
	Settings
	// FromGhAw is set for a policy that was written for gh-aw: one from a .md, .lock.yml or .json file, or from CompiledVariable.
	// Any other is hand-written.
	FromGhAw bool
	// LooseDefaults lists the rows of ghaw.Defaults that the policy relies on, each with the type that it was applied to.
	LooseDefaults []ghaw.Default
	// Rules has one entry per enabled type, sorted by name.
	Rules []*Rule
	// Authored holds the proposals under always, and then those under on-failure.
	Authored []Authored
	// NotEnforced lists the keys that were accepted because other jobs act on them.
	NotEnforced []string
	// Notes tell where the policy is read more narrowly than it is written, or a key is passed over.
	Notes []string
	// LeftOff maps each type that the policy declares, and that stays off all the same, to the note that says why.
	LeftOff map[string]string
	// IgnoredKeys lists the entries of IgnoreVariable that matched a key.
	IgnoredKeys []string
	// RunsDetection is set for a lock file whose writes wait for gh-aw's threat detection.
	RunsDetection bool
	// Unevaluated maps the path of each expression that was loaded without values to its text.
	Unevaluated map[string]string
	// Layers is set for a policy that a ceiling has narrowed.
	Layers *Layers
}

// Unlimited is the Max of a rule without a limit.
const Unlimited = -1

// Rule is the policy for one output type.
type Rule struct {
	*output.Definition
	output.Handler
	Common output.Common
	Max    int
	// Staged is the type's own key. The policy's Staged applies too.
	Staged bool
	// Approval previews the type unless the job has the plan's digest.
	Approval   bool
	Credential plan.Credential
	Data       *Data
	// Values are the type's own keys, defaults included, as JSON of the shape Definition.Options.
	Values json.RawMessage
}

// Rule finds the rule for a type by any of its names, or returns nil.
func (p *Policy) Rule(name string) *Rule {
	if at := slices.IndexFunc(p.Rules, func(rule *Rule) bool { return rule.Answers(name) }); at >= 0 {
		return p.Rules[at]
	}
	return nil
}

// Proposable lists the rules of the types that an agent may propose.
func (p *Policy) Proposable() []*Rule {
	return slices.DeleteFunc(slices.Clone(p.Rules), func(rule *Rule) bool { return rule.Internal })
}

// Permissions is the least that the step's own token needs. Staged types only read.
func (p *Policy) Permissions() output.Permissions {
	needed := output.Permissions{}
	if p.Stops() {
		needed.Add(output.Permissions{"issues": "read", "pull-requests": "read"})
	}
	for _, rule := range p.Writers() {
		if rule.Credential != plan.DefaultToken {
			continue
		}
		for scope, level := range rule.Permissions(rule.Common) {
			if p.Staged || rule.Staged {
				level = "read"
			}
			needed.Add(output.Permissions{scope: level})
		}
	}
	return needed
}
