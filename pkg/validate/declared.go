package validate

import (
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func (c *call) checkDeclared(raw proposal.Proposal) error {
	name := strings.ToLower(strings.TrimSpace(raw.Type))
	rule := c.judge.Policy.Rule(name)
	if rule == nil || rule.Internal {
		return c.undeclared(name)
	}
	c.bind(rule)
	return nil
}

func (c *call) bind(rule *policy.Rule) {
	c.rule = rule
	c.Type, c.Common, c.Item.Type = &c.rule.Type, c.rule.Common, c.rule.Name
	c.Max, c.Lists = c.rule.Max, c.judge.Policy.SharedLists()
	c.staged = c.judge.Staged || c.judge.Policy.Staged || c.rule.Staged
	c.Item.StagedByPolicy = c.rule.Staged
	c.credential, c.View = c.judge.credentialOf(c.rule)
}

// credentialOf is the token that a type writes with, and what that token can see.
func (j *judge) credentialOf(rule *policy.Rule) (plan.Credential, view.GitHub) {
	for _, credential := range []plan.Credential{rule.Credential, rule.Token} {
		if reader, held := j.GitHub.View(credential); held && credential != plan.DefaultToken {
			return credential, reader
		}
	}
	reader, _ := j.GitHub.View(plan.DefaultToken)
	return plan.DefaultToken, reader
}

func (c *call) undeclared(name string) error {
	var declared []string
	for _, rule := range c.judge.Policy.Proposable() {
		declared = append(declared, rule.Name)
	}
	if reason, off := c.judge.Policy.LeftOff[shape.Kebab(name)]; off {
		return plan.Refuse("type-not-declared", "%s", reason)
	}
	list := strings.Join(declared, ", ")
	switch definition := output.Lookup(name); {
	case name == "":
		return plan.Refuse("type-missing", "The proposal has no type. The policy declares: %s.", list)
	case definition == nil || definition.Internal:
		return plan.Refuse("type-not-declared", "%q is not a type that an agent can propose%s. The policy declares: %s.",
			c.Item.Type, shape.DidYouMean(name, declared), list)
	default:
		c.Item.Type = definition.Name
		return plan.Refuse("type-not-declared", "The policy doesn't declare %s. It declares: %s. To allow it, add %s: to the policy.",
			definition.Name, list, definition.Key())
	}
}

// checkThreat enforces the verdict of gh-aw's detection job. In its warn mode, we are the only gate.
func (c *call) checkThreat(proposal.Proposal) error {
	detection := c.Run.Detection
	missing := detection.Conclusion == "" && detection.Due()
	switch {
	case c.rule.Delegated && (detection.Warns() || missing):
		c.Warn("Threat detection gave no clean verdict, and this step doesn't hold back the job that carries out %s.", c.rule.Name)
	case detection.Warns() && !c.rule.Reviewable:
		return plan.Block("threat-warning", "Threat detection gave a warning, and nobody reviews a %s before it takes effect.", c.rule.Name)
	case detection.Warns():
	case missing && c.rule.Implicit:
		return plan.Skip("threat-verdict-missing", "Threat detection was due to run, and gave no verdict. A %s writes nothing.",
			c.rule.Name)
	case missing:
		return plan.Block("threat-verdict-missing", "Threat detection was due to run, and gave no verdict. See the detection job.")
	case !slices.Contains([]string{"", "success", "skipped"}, detection.Conclusion):
		return plan.Block("threat-detected", "Threat detection ended in %q. See the detection job.", detection.Conclusion)
	}
	return nil
}
