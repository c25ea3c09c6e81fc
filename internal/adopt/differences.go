package adopt

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// noteDifferences tells of what will behave differently in this workflow than under gh-aw's step.
func (a *adoption) noteDifferences(loaded *policy.Policy) {
	a.Notes = append(a.Notes, loaded.Notes...)
	a.noteTargets(loaded)
	if rule := loaded.Rule("add-labels"); rule != nil {
		a.noteLabels(rule)
	}
	for _, name := range []string{"assign-to-agent", "upload-artifact", "upload-code-coverage"} {
		if loaded.Rule(name) != nil {
			a.note("A failed %s fails the step, where gh-aw only warns.", name)
		}
	}
	if loaded.RunsDetection {
		a.note("When threat detection holds back a write, the step fails, where gh-aw's passes.")
	}
}

// eventItems gives the kinds of item that each event can be about.
var eventItems = map[string][]plan.Kind{
	"issues":                      {plan.KindIssue},
	"issue_comment":               {plan.KindIssue, plan.KindPullRequest},
	"pull_request":                {plan.KindPullRequest},
	"pull_request_target":         {plan.KindPullRequest},
	"pull_request_review":         {plan.KindPullRequest},
	"pull_request_review_comment": {plan.KindPullRequest},
	"discussion":                  {plan.KindDiscussion},
	"discussion_comment":          {plan.KindDiscussion},
	// A reusable workflow has its caller's event, and a repository_dispatch carries any payload.
	"workflow_call":       {plan.KindIssue, plan.KindPullRequest, plan.KindDiscussion},
	"repository_dispatch": {plan.KindIssue, plan.KindPullRequest, plan.KindDiscussion},
}

// events names what starts the workflow, in any of the three forms of on:.
func (a *adoption) events() []string {
	on := a.root.At("on")
	names := strings.Fields(on.Text())
	for _, item := range on.Items() {
		names = append(names, item.Text())
	}
	for _, event := range on.Entries() {
		names = append(names, event.Key.Value)
	}
	return names
}

// noteTargets warns of the types that wait for a triggering item which some or all runs lack.
func (a *adoption) noteTargets(loaded *policy.Policy) {
	events := a.events()
	var kinds []plan.Kind
	var itemless []string
	for _, event := range events {
		kinds = append(kinds, eventItems[event]...)
		// gh-aw adds workflow_dispatch to most workflows. Only one with inputs of its own is meant to be run by hand.
		if eventItems[event] == nil && (event != "workflow_dispatch" || a.takesInputs()) {
			itemless = append(itemless, event)
		}
	}
	var never, sometimes []string
	for _, rule := range loaded.Proposable() {
		switch wanted := rule.Common.Kinds(rule.Target); {
		case rule.Common.Target != output.Triggering || len(events) == 0:
		case !slices.ContainsFunc(wanted, func(kind plan.Kind) bool { return slices.Contains(kinds, kind) }):
			never = append(never, rule.Key())
		case len(itemless) > 0:
			sometimes = append(sometimes, rule.Key())
		}
	}
	const advice = "Until about v0.88, gh-aw used the number that the agent gave. Here such a proposal is refused, and the step fails. " +
		`In the .md file, set target: "*" to let the agent choose, or a number or an input's expression.`
	if len(never) > 0 {
		a.note("The target of %s is the triggering item, and no event of this workflow has one that fits. %s",
			strings.Join(never, ", "), advice)
	}
	if len(sometimes) > 0 {
		a.note("The target of %s is the triggering item, and a run that %s starts has none. %s",
			strings.Join(sometimes, ", "), strings.Join(itemless, " or "), advice)
	}
}

func (a *adoption) takesInputs() bool {
	return a.root.At("on", "workflow_dispatch", "inputs").Find(func(name string) bool { return name != ghaw.CallerInput }).Exists()
}

func (a *adoption) noteLabels(rule *policy.Rule) {
	var keys struct {
		Allowed         []string `json:"allowed"`
		CreateIfMissing bool     `json:"create-if-missing"`
	}
	_ = json.Unmarshal(rule.Values, &keys) // the loader wrote it
	if len(keys.Allowed) > 0 {
		a.note("An add-labels proposal whose labels are all outside allowed fails the step, where gh-aw skips it.")
	}
	if !keys.CreateIfMissing && (len(keys.Allowed) == 0 || strings.Contains(strings.Join(keys.Allowed, ""), "*")) {
		a.note("add-labels creates a missing label only if allowed spells out its name. Set create-if-missing: true to create any.")
	}
}
