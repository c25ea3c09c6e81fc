package validate

import (
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/narrow"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// Under a ceiling, the engine runs with a policy that is narrowed already. This file has what is left: the keys whose meaning
// depends on the run, and saying which layer turned a proposal down.

// underCeiling is the proposal as the ceiling alone would see it. It is nil if there is no ceiling.
func (c *call) underCeiling() *call {
	layers := c.judge.Policy.Layers
	if layers == nil || layers.Ceiling.Rule(c.rule.Name) == nil {
		return nil
	}
	other := *c
	other.judge, other.rule = &judge{Input: c.judge.Input}, layers.Ceiling.Rule(c.rule.Name)
	other.judge.Policy, other.Common = layers.Ceiling, other.rule.Common
	return &other
}

// layeredTextRules allow what both the policy's and the ceiling's do.
func (c *call) layeredTextRules(ctx context.Context) (sanitize.Rules, error) {
	rules, err := c.textRules(ctx)
	ceiling := c.underCeiling()
	if ceiling == nil || err != nil {
		return rules, err
	}
	bound, err := ceiling.textRules(ctx)
	links, boundLinks := slices.Concat(rules.Domains, rules.LinkDomains), slices.Concat(bound.Domains, bound.LinkDomains)
	rules.Domains, rules.LinkDomains = narrow.Hosts(rules.Domains, bound.Domains), narrow.Hosts(links, boundLinks)
	if slices.Contains(links, sanitize.AnyHost) {
		rules.LinkDomains = append(rules.LinkDomains, boundLinks...)
	}
	if slices.Contains(boundLinks, sanitize.AnyHost) {
		rules.LinkDomains = append(rules.LinkDomains, links...)
	}
	rules.Mentions, rules.MaxMentions = plan.Among(rules.Mentions, bound.Mentions), min(rules.MaxMentions, bound.MaxMentions)
	rules.Commands = slices.DeleteFunc(slices.Clone(rules.Commands), func(command string) bool {
		name := strings.TrimPrefix(command, "/")
		return !plan.HasName(bound.Commands, name) && !plan.HasName(bound.Commands, "/"+name)
	})
	if own := rules.MayReference; bound.MayReference != nil {
		rules.MayReference = func(repo string) bool { return bound.MayReference(repo) && (own == nil || own(repo)) }
	}
	return rules, err
}

func fromCeiling(message string) string {
	if strings.Contains(message, "the ceiling") {
		return message
	}
	return "Under the ceiling: " + strings.ReplaceAll(message, "he policy", "he ceiling")
}

// nameLayers marks each verdict and warning that the policy alone wouldn't have led to. It judges the proposals again
// to learn that, from the facts that are read already, and only if something was turned down or left out.
func (j *judge) nameLayers(ctx context.Context, proposals []proposal.Proposal) {
	items := j.proposed(len(proposals))
	stopped := func(item *plan.Item) bool { return item.Outcome == plan.Refused || item.Outcome == plan.Skipped }
	remarked := func(item *plan.Item) bool { return stopped(item) || len(item.Warnings) > 0 }
	if j.Policy.Layers == nil || !slices.ContainsFunc(items, remarked) {
		return
	}
	in := j.Input
	in.Policy = j.Policy.Layers.Own
	for i, own := range judgeAll(ctx, in, proposals).proposed(len(proposals)) {
		item := items[i]
		switch {
		case !stopped(item):
		case own.Code == item.Code:
			item.Message = own.Message
		default:
			item.Message = fromCeiling(item.Message)
		}
		for at, warning := range item.Warnings {
			// What follows the colon may quote a list, which differs between the layers.
			subject, _, _ := strings.Cut(warning, ": ")
			if same := slices.IndexFunc(own.Warnings, func(other string) bool { return strings.HasPrefix(other, subject) }); same >= 0 {
				item.Warnings[at] = own.Warnings[same]
			} else {
				item.Warnings[at] = fromCeiling(warning)
			}
		}
	}
}

// proposed lists the items of the agent's proposals, of which there are count, and of the policy's own.
func (j *judge) proposed(count int) []*plan.Item {
	var items []*plan.Item
	for i := range j.plan.Items {
		if item := &j.plan.Items[i]; i < count || item.From != "" {
			items = append(items, item)
		}
	}
	return items
}
