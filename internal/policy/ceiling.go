package policy

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/narrow"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// Layers are what a policy under a ceiling was made from.
type Layers struct {
	Own, Ceiling *Policy
	// Narrowed says, for each type or key that the ceiling narrows, what is left of it.
	Narrowed []string
	// lists are those of both layers, whichever types are left.
	lists output.SharedLists
}

// LoadCeiling is Load for a ceiling. That takes no token, and none of the settings that a job's variables give a policy.
func (l Loader) LoadCeiling(source Source) (*Policy, error) {
	l.WithoutTokens, l.Vault, l.Env = true, nil, maps.Clone(l.Env)
	maps.DeleteFunc(l.Env, func(name, _ string) bool { return ReadsFromLock(name) || name == IgnoreVariable })
	ceiling, err := l.Load(source)
	switch {
	case err != nil:
		return nil, err
	case len(ceiling.Authored)+len(ceiling.Require) > 0:
		return nil, Errors{{File: source.Name, Message: "a ceiling only narrows, so it can't have always, on-failure or require"}}
	case !ceiling.Staged && !slices.ContainsFunc(ceiling.Rules, func(rule *Rule) bool { return !rule.Implicit }):
		return nil, Errors{{File: source.Name, Message: emptyPolicy}}
	}
	return ceiling, nil
}

// Under gives the policy that allows only what both p and the ceiling do. The engine holds each proposal to the ceiling's
// targets, repositories and text rules itself, since what those come to depends on the run.
func (p *Policy) Under(ceiling *Policy) (*Policy, error) {
	own, bound := p.SharedLists(), ceiling.SharedLists()
	layers := &Layers{Own: p, Ceiling: ceiling, lists: output.SharedLists{
		AddLabels: narrow.Lists(own.AddLabels, bound.AddLabels), RemoveLabels: narrow.Lists(own.RemoveLabels, bound.RemoveLabels),
		Assignees: narrow.Lists(own.Assignees, bound.Assignees), Milestones: narrow.Lists(own.Milestones, bound.Milestones),
	}}
	under := *p
	under.Settings, under.Rules, under.Layers, under.LeftOff = Settings{}, nil, layers, maps.Clone(p.LeftOff)

	c := &narrow.Comparison{Ceiling: true}
	keys, values := p.Settings.settled()
	_, bounds := ceiling.Settings.settled()
	values, possible := c.Narrow("", keys, values, bounds)
	if !possible {
		return nil, fmt.Errorf("the policy can't be held to the ceiling: %s", conflict(c.Changes))
	}
	if err := json.Unmarshal(values.Nested(), &under.Settings); err != nil {
		return nil, err
	}
	layers.note(c.Changes)
	declared := &Policy{Rules: under.ExtensionSettings.rules(&decoder{policy: &under})}

	for _, rule := range p.Rules {
		var narrowed *Rule
		reason := "the ceiling doesn't declare it"
		switch limit := ceiling.Rule(rule.Name); {
		case rule.Internal:
			narrowed = rule
		case limit == nil:
		case output.Lookup(rule.Name) == nil:
			narrowed, reason = declared.Rule(rule.Name), "the ceiling declares it in a way that can't be met too"
		default:
			narrowed, reason = layers.narrow(rule, limit)
		}
		if narrowed != nil {
			under.Rules = append(under.Rules, narrowed)
			continue
		}
		under.LeftOff[rule.Key()] = fmt.Sprintf("%s is off: %s.", rule.Key(), reason)
		layers.Narrowed = append(layers.Narrowed, under.LeftOff[rule.Key()])
	}
	under.Authored = layers.authored()
	return &under, nil
}

// authored holds the policy's own proposals to the ceiling. They count toward its max apart from the agent's,
// which could otherwise use up the place of a comment about their own failure.
func (l *Layers) authored() []Authored {
	all, counts := slices.Clone(l.Own.Authored), map[string]int{}
	for i, authored := range all {
		var narrowed *Rule
		name, reason := authored.Rule.Key(), "the ceiling doesn't declare it"
		counts[name]++
		switch limit := l.Ceiling.Rule(name); {
		case limit == nil:
		case limit.Max != Unlimited && counts[name] > limit.Max:
			reason = fmt.Sprintf("its max in the ceiling is %d", limit.Max)
		default:
			narrowed, reason = (&Layers{Ceiling: l.Ceiling}).narrow(authored.Rule, limit)
		}
		if narrowed != nil {
			all[i].Rule = narrowed
			continue
		}
		all[i].Refusal = fmt.Sprintf("The %s under %s is refused: %s.", name, authored.From, reason)
		l.Narrowed = append(l.Narrowed, all[i].Refusal)
	}
	return all
}

// narrow gives the rule that is within both, or else the reason why there is none.
func (l *Layers) narrow(rule, limit *Rule) (*Rule, string) {
	c := &narrow.Comparison{Ceiling: true, BlockedLabels: l.Ceiling.SharedLists().AddLabels.Blocked}
	keys, values := rule.settled()
	_, bounds := limit.settled()
	values, possible := c.Narrow(rule.Key(), keys, values, bounds)
	if !possible {
		return nil, conflict(c.Changes)
	}
	narrowed, err := rule.withValues(values)
	if err != nil {
		return nil, "under the ceiling, " + err.Error()
	}
	l.note(c.Changes)
	return narrowed, ""
}

func conflict(changes []narrow.Change) string {
	change := changes[slices.IndexFunc(changes, func(change narrow.Change) bool { return change.Narrowed == nil && change.Bound != nil })]
	return fmt.Sprintf("%s is %s in the policy and %s in the ceiling, and nothing meets both",
		change.Path, shown(change.Value), shown(change.Bound))
}

func (l *Layers) note(changes []narrow.Change) {
	for _, change := range changes {
		if change.Narrowed != nil {
			given := shownAt(change.Path, change.Value)
			l.Narrowed = append(l.Narrowed, fmt.Sprintf("%s is %s, and not %s.", change.Path, shown(change.Narrowed), given))
		} else {
			l.Narrowed = append(l.Narrowed, change.Path+" is left out.")
		}
	}
}

// shownAt is shown for a key whose 0 may stand for no budget at all, and would read as one that is used up.
func shownAt(path string, value json.RawMessage) string {
	if string(value) == "0" && (strings.HasSuffix(path, ".max-open") || strings.HasSuffix(path, ".max-per-day")) {
		return "unset"
	}
	return shown(value)
}

// shown words a key's value.
func shown(value json.RawMessage) string {
	const most = 200
	text := string(value)
	if text == "null" || text == `""` {
		return "unset"
	}
	return sanitize.Clip(text, most)
}
