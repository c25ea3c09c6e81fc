package validate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// flagBranch marks a field that names a branch.
const flagBranch = "branch"

// noteCodeChange keeps what other proposals may ask about one that delivers code, even if it is refused further on.
func (c *call) noteCodeChange(raw proposal.Proposal) {
	if c.rule == nil || !c.rule.Delivers {
		return
	}
	c.uncleaned = map[string]string{}
	for name, value := range raw.Fields {
		c.uncleaned[name], _ = value.(string)
	}
	for _, key := range c.rule.Fields().Keys {
		if name := c.uncleaned[key.Name]; key.Is(flagBranch) && name != "" {
			c.judge.claims = append(c.judge.claims, ghaw.Claim{Repo: c.Target.Repo, Branch: name})
		}
	}
}

// Uncleaned implements output.Directory.
func (c *call) Uncleaned(field string) string { return c.uncleaned[field] }

// UnclaimedChanges implements output.Directory.
func (c *call) UnclaimedChanges() []string {
	stray, _ := ghaw.Unclaimed(c.Run.Files, c.judge.claims)
	return stray
}

// Deliveries implements output.Directory.
func (c *call) Deliveries() []*output.Draft {
	var drafts []*output.Draft
	for _, other := range c.judge.calls {
		if other.rule != nil && other.rule.Delivers && other.repeats == nil {
			draft := &output.Draft{Context: other.Copy(), Steps: slices.Clone(other.Steps)}
			*draft.Type = other.rule.Type
			drafts = append(drafts, draft)
		}
	}
	return drafts
}

// namesBranch reports whether a type's proposals may name a branch that another type's create.
func namesBranch(lane []*call) bool {
	rule := lane[0].rule
	delivers := func(c *call) bool { return c.rule != nil && c.rule.Delivers }
	return !rule.Delivers && slices.ContainsFunc(lane[0].judge.calls, delivers) &&
		slices.ContainsFunc(rule.Fields().Keys, func(key shape.Key) bool { return key.Is(flagBranch) })
}

// unproposedChanges stands for the patches that no proposal claims, in a run that may deliver code. That work would be lost in silence.
func unproposedChanges(in Input, proposals []proposal.Proposal) []proposal.Proposal {
	if len(proposals) == 0 && in.ExpectDigest != "" {
		return nil // an approved plan that has gone missing stops the run anyway
	}
	var deliverer *policy.Rule
	var claims []ghaw.Claim
	for _, rule := range in.Policy.Rules {
		if !rule.Delivers || rule.Delegated {
			continue
		}
		deliverer = cmp.Or(deliverer, rule)
		for _, raw := range proposals {
			if rule.Answers(raw.Type) {
				branch, _ := raw.Fields[flagBranch].(string)
				claims = append(claims, ghaw.Claim{Branch: branch})
			}
		}
	}
	// A seeker's patch is named after a pull request's branch, or it is refused for lacking one.
	stray, seekers := ghaw.Unclaimed(in.Run.Files, claims)
	if deliverer == nil || len(stray) <= seekers {
		return nil
	}
	fault := fmt.Sprintf("%.200q holds a code change, and no proposal claims it. Propose it, or don't save it.", stray[0])
	if seekers > 0 {
		fault = fmt.Sprintf("There are more code changes than proposals for them, among %.400q. Propose each, or don't save it.", stray)
	}
	return []proposal.Proposal{{Type: deliverer.Name, Lost: true, Fault: fault}}
}
