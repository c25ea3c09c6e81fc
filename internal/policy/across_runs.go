package policy

import (
	"encoding/json"
	"slices"
)

// Writers lists every rule under which something may be written: the agent's, and then those under always and on-failure.
func (p *Policy) Writers() []*Rule {
	rules := p.Proposable()
	for _, authored := range p.Authored {
		if authored.Refusal == "" {
			rules = append(rules, authored.Rule)
		}
	}
	return rules
}

// LabelGroups lists the groups of every one-of in the policy, since each holds for all types.
func (p *Policy) LabelGroups() [][]string {
	if p.Layers != nil {
		return slices.Concat(p.Layers.Own.LabelGroups(), p.Layers.Ceiling.LabelGroups())
	}
	var all [][]string
	for _, rule := range p.Writers() {
		groups, _ := rule.Common.Groups() // the loader has checked them
		all = slices.Concat(all, groups)
	}
	return all
}

// Expires reports whether the items that the type opens get a time at which they expire.
func (r *Rule) Expires() bool {
	var keys struct {
		Expires int `json:"expires"`
	}
	return r.Opens() && json.Unmarshal(r.Values, &keys) == nil && keys.Expires > 0
}
