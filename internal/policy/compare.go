package policy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/narrow"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Difference says in words what an agent gains and loses by a change of policy.
type Difference struct {
	// Gains has every change that isn't known to allow no more than before.
	Gains  []Finding `json:"gains"`
	Losses []Finding `json:"losses"`
}

// Finding is a remark on one type or key.
type Finding struct {
	Key     string `json:"key"`
	Message string `json:"message"`
}

// Compare finds what after allows that before didn't, and the reverse.
func Compare(before, after *Policy) Difference {
	d := Difference{Gains: []Finding{}, Losses: []Finding{}}
	for _, change := range beyond(after, before) {
		d.Gains = append(d.Gains, describeChange(change, change.Bound, change.Value))
	}
	for _, change := range beyond(before, after) {
		// A key that changes both ways is worded once, with all that has changed.
		if !slices.ContainsFunc(d.Gains, func(gain Finding) bool { return gain.Key == change.Path }) {
			d.Losses = append(d.Losses, describeChange(change, change.Value, change.Bound))
		}
	}
	return d
}

// beyond lists what p allows and bound doesn't.
func beyond(p, bound *Policy) []narrow.Change {
	c := &narrow.Comparison{}
	for _, rule := range p.Proposable() {
		switch limit := bound.Rule(rule.Name); {
		case output.Lookup(rule.Name) == nil: // the settings declare it
		case limit == nil:
			c.Changes = append(c.Changes, narrow.Change{Path: rule.Key(), Help: rule.Help, Value: rule.Values})
		default:
			keys, values := rule.settled()
			_, bounds := limit.settled()
			c.Narrow(rule.Key(), keys, values, bounds)
		}
	}
	keys, values := p.Settings.settled()
	_, bounds := bound.Settings.settled()
	c.Narrow("", keys, values, bounds)
	return slices.Concat(c.Changes, liftedLists(p, bound), addedProposals(p, bound), changedExpressions(p, bound, c.Changes))
}

// liftedLists finds the lists that went with a type that p lacks, and held back another type that it has.
func liftedLists(p, bound *Policy) []narrow.Change {
	var changes []narrow.Change
	for _, gone := range bound.Rules {
		if p.Rule(gone.Name) != nil {
			continue
		}
		for _, rule := range p.Proposable() {
			now, then := rule.heeded(p.SharedLists()), rule.heeded(gone.Grant().Lists)
			lifted := len(now) > 0 && len(gone.Common.OneOf) > 0
			for i := range now {
				lifted = lifted || !bytes.Equal(encode(narrow.Lists(now[i], then[i])), encode(narrow.Lists(now[i], output.NameLists{})))
			}
			if lifted {
				help := fmt.Sprintf("It is not held to the lists of %s, which is not declared beside it.", gone.Key())
				changes = append(changes, narrow.Change{Path: rule.Key(), Help: help})
			}
		}
	}
	return changes
}

// addedProposals lists the proposals under always and on-failure that bound doesn't have just so.
func addedProposals(p, bound *Policy) []narrow.Change {
	spelt := func(a Authored) string {
		return fmt.Sprintf("%s %s %s %s", a.From, a.Rule.Name, encode(a.Proposal.Fields), a.Rule.Keys())
	}
	left := map[string]int{}
	for _, authored := range bound.Authored {
		left[spelt(authored)]++
	}
	var changes []narrow.Change
	for _, authored := range p.Authored {
		left[spelt(authored)]--
		if left[spelt(authored)] < 0 {
			help := fmt.Sprintf("The policy's own %s, with %s.", authored.Rule.Key(), shown(encode(authored.Proposal.Fields)))
			changes = append(changes, narrow.Change{Path: string(authored.From), Help: help})
		}
	}
	return changes
}

// heeded picks from the shared lists those that can hold the type back.
func (r *Rule) heeded(lists output.SharedLists) []output.NameLists {
	_, values := r.settled()
	if string(values["labels"]) == "false" {
		lists.AddLabels, lists.RemoveLabels = output.NameLists{}, output.NameLists{}
	}
	add, remove := output.NameLists{Blocked: lists.AddLabels.Blocked}, output.NameLists{Blocked: lists.RemoveLabels.Blocked}
	labels := slices.ContainsFunc(r.Fields().Keys, func(key shape.Key) bool { return strings.HasPrefix(key.Name, "label") })
	switch {
	case r.Name == "update_issue":
		heeded := []output.NameLists{lists.AddLabels, lists.RemoveLabels}
		if string(values["assignees"]) == "true" {
			heeded = append(heeded, lists.Assignees)
		}
		if string(values["milestone"]) == "true" {
			heeded = append(heeded, lists.Milestones)
		}
		return heeded
	case !labels:
		return nil
	case r.Creates != "", r.Name == "add_labels":
		return []output.NameLists{add}
	case r.Name == "remove_labels":
		return []output.NameLists{remove}
	}
	return []output.NameLists{add, remove}
}

// changedExpressions lists the keys that an expression gives in one policy and not alike in the other. It could give anything.
func changedExpressions(p, bound *Policy, known []narrow.Change) []narrow.Change {
	all := maps.Clone(p.Unevaluated)
	maps.Copy(all, bound.Unevaluated)
	var changes []narrow.Change
	for _, path := range slices.Sorted(maps.Keys(all)) {
		owner, _, _ := strings.Cut(path, ".")
		inBoth := output.Lookup(owner) == nil || p.Rule(owner) != nil && bound.Rule(owner) != nil
		listed := slices.ContainsFunc(known, func(change narrow.Change) bool { return change.Path == path })
		if inBoth && !listed && p.Unevaluated[path] != bound.Unevaluated[path] {
			const help = "Its expression has changed, and only a run can tell to what effect."
			changes = append(changes, narrow.Change{Path: path, Help: help})
		}
	}
	return changes
}

func describeChange(change narrow.Change, before, after json.RawMessage) Finding {
	if before == nil || after == nil {
		return Finding{Key: change.Path, Message: change.Help}
	}
	what := fmt.Sprintf("It was %s, and is now %s.", shownAt(change.Path, before), shownAt(change.Path, after))
	var then, now []json.RawMessage
	if json.Unmarshal(before, &then) == nil && json.Unmarshal(after, &now) == nil && then != nil && now != nil {
		what = strings.TrimSpace(entriesBeyond("It adds", now, then) + entriesBeyond("It drops", then, now))
	}
	return Finding{Key: change.Path, Message: strings.TrimSpace(what + " " + change.Help)}
}

func entriesBeyond(lead string, entries, others []json.RawMessage) string {
	var extra []string
	for _, entry := range entries {
		if !slices.ContainsFunc(others, func(other json.RawMessage) bool { return bytes.Equal(entry, other) }) {
			extra = append(extra, shown(entry))
		}
	}
	if len(extra) == 0 {
		return ""
	}
	return lead + " " + strings.Join(extra, ", ") + ". "
}

// Nothing is the policy that declares no type.
func Nothing() *Policy {
	empty, _ := Loader{}.Load(Source{Content: strings.NewReader("{}")}) // it has no key to get wrong
	return empty
}
