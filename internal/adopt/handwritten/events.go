package handwritten

import (
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
)

const eventsWithPullRequest = `^(pull_request.*|issue_comment|workflow_run|check_run|check_suite|workflow_call)$`

var (
	issueEvent         = lazy.Regexp(`^issues$`)
	pullRequestEvent   = lazy.Regexp(`^pull_request`)
	mayHavePullRequest = lazy.Regexp(eventsWithPullRequest)
	mayHaveItem        = lazy.Regexp(eventsWithPullRequest + `|^(issues|discussion.*)$`)
	numberInput        = lazy.Regexp(`(?i)^((issue|pr|pull|pull[_-]?request)([_-]?(number|num|id))?|number)$`)
)

// events lists the workflow's triggers, however they are spelled.
func (w *workflow) events() []string {
	on := w.root.At("on")
	var names []string
	for _, event := range on.Entries() {
		names = append(names, event.Key.Value)
	}
	if names == nil {
		for _, event := range scalars(on) {
			names = append(names, event.Text())
		}
	}
	return names
}

func (w *workflow) hasEvent(pattern func() *regexp.Regexp) bool {
	return slices.ContainsFunc(w.events(), pattern().MatchString)
}

// onlyEvents reports whether each run that has an item gets it from such an event, or from an input that is named like one.
func (w *workflow) onlyEvents(pattern func() *regexp.Regexp) bool {
	events := slices.DeleteFunc(w.events(), func(event string) bool { return !mayHaveItem().MatchString(event) })
	switch target := strings.ToLower(w.target()); {
	case strings.Contains(target, "inputs.issue"):
		events = append(events, "issues")
	case strings.Contains(target, "inputs.p"):
		events = append(events, "pull_request")
	case target != "":
		return false
	}
	return len(events) > 0 && len(slices.DeleteFunc(events, pattern().MatchString)) == 0
}

var payloadMember = lazy.Regexp(`\bgithub\.event\.client_payload\.([\w.-]+)`)

// target is the expression that names the item of a run which was dispatched or called, or empty.
func (w *workflow) target() string {
	for _, event := range []string{"workflow_dispatch", "workflow_call"} {
		if input := w.root.At("on", event, "inputs").Find(numberInput().MatchString); input.Exists() {
			return "${{ inputs." + input.Key.Value + " }}"
		}
	}
	for _, scalar := range scalars(w.root) {
		for _, match := range payloadMember().FindAllStringSubmatch(scalar.Text(), -1) {
			// A payload may hold a whole item, at any depth.
			name := match[1]
			if item, isMember := strings.CutSuffix(name, ".number"); isMember {
				name = item[strings.LastIndexByte(item, '.')+1:]
			}
			if numberInput().MatchString(name) {
				return "${{ " + match[0] + " }}"
			}
		}
	}
	return ""
}

// choosesItsItem reports whether the workflow is meant to run with no triggering item.
func (w *workflow) choosesItsItem() bool {
	return slices.Contains(w.events(), "schedule") || w.target() == "" && !w.hasEvent(mayHaveItem)
}
