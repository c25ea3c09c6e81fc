package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/shape"
)

// Policy says in plain words what an agent may do under a policy, with the effective limits and the least permissions.
func Policy(p *policy.Policy) string {
	var text strings.Builder
	text.WriteString("The agent may:\n")
	var reports []string
	for _, rule := range p.Proposable() {
		if rule.Implicit {
			reports = append(reports, fmt.Sprintf("%s (%s)", rule.Key(), times(rule.Max)))
			continue
		}
		fmt.Fprintf(&text, "  %s: %s\n", rule.Key(), rule.Help)
		for _, limit := range limits(p, rule) {
			text.WriteString("      " + limit + "\n")
		}
	}
	if len(reports) > 0 {
		text.WriteString("  report back, which writes nothing: " + strings.Join(reports, ", ") + "\n")
	}
	text.WriteString(runTerms(p))
	if settings := keyValues(shape.Of[policy.Settings](), p.Settings); len(settings) > 0 {
		text.WriteString("For every type:\n  " + strings.Join(settings, "\n  ") + "\n")
	}
	if len(p.Unevaluated) > 0 {
		text.WriteString("Settled only when the job runs:\n")
		for _, path := range slices.Sorted(maps.Keys(p.Unevaluated)) {
			fmt.Fprintf(&text, "  %s: %s\n", path, p.Unevaluated[path])
		}
	}
	if len(p.NotEnforced) > 0 {
		text.WriteString("Not enforced here, since other jobs act on them: " + strings.Join(slices.Sorted(slices.Values(p.NotEnforced)),
			", ") + "\n")
	}
	text.WriteString(LooseDefaults(p))
	for _, note := range p.Notes {
		text.WriteString("Note: " + note + "\n")
	}

	permissions := p.Permissions()
	if permissions["contents"] == "" {
		permissions["contents"] = "read # only to read a relative policy-file"
	}
	text.WriteString("The job needs:\n  permissions:\n")
	for _, scope := range slices.Sorted(maps.Keys(permissions)) {
		fmt.Fprintf(&text, "    %s: %s\n", scope, permissions[scope])
	}
	return text.String()
}

// runTerms says what a run does and demands, whatever the agent proposes.
func runTerms(p *policy.Policy) string {
	var lines []string
	if len(p.Require) > 0 {
		lines = append(lines, "fails without an accepted proposal of "+strings.Join(p.Require, " or "))
	}
	if p.CloseExpired && slices.ContainsFunc(p.Writers(), (*policy.Rule).Expires) {
		lines = append(lines, "closes this workflow's items that have expired")
	}
	for _, authored := range p.Authored {
		fields, _ := json.Marshal(authored.Proposal.Fields) // they were read from JSON
		lines = append(lines, fmt.Sprintf("%s: %s %s", authored.From, authored.Rule.Key(), sanitize.Clip(string(fields), 200)))
		for _, term := range authored.Rule.Common.Terms(authored.Rule.Type) {
			lines = append(lines, "    "+term)
		}
	}
	if lines == nil {
		return ""
	}
	return "The run itself:\n  " + strings.Join(lines, "\n  ") + "\n"
}

// LooseDefaults names each of gh-aw's looser defaults that a policy relies on. It is empty if there are none.
func LooseDefaults(p *policy.Policy) string {
	if len(p.LooseDefaults) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("It relies on these defaults of gh-aw, which allow more than those of a hand-written policy:\n")
	for _, row := range p.LooseDefaults {
		fmt.Fprintf(&text, "  %s\n      %s\n", row, row.Allows)
	}
	return text.String()
}

func times(limit int) string {
	if limit == policy.Unlimited {
		return "no limit"
	}
	return fmt.Sprintf("at most %d", limit)
}

func limits(p *policy.Policy, rule *policy.Rule) []string {
	common := rule.Common
	repos := cmp.Or(common.TargetRepo, "this repository")
	if repos == output.Any {
		repos = "ANY repository"
	}
	where := "in " + strings.Join(append([]string{repos}, common.AllowedRepos...), " or ")
	kind := plan.AnyOf(common.Kinds(rule.Target))
	switch common.Target {
	case "":
	case output.Triggering:
		where = "on the triggering " + kind + " " + where
	case output.Any:
		where = "on any " + kind + " " + where
	default:
		where = "on " + kind + " " + strings.ReplaceAll(string(common.Target), ", ", " or ") + " " + where
	}
	lines := []string{times(rule.Max) + " a run, " + where}
	if rule.Max == policy.Unlimited {
		lines[0] = "any number of times, " + where
	}
	if terms := rule.Summary(); terms != nil {
		lines = terms
		if rule.Max != policy.Unlimited {
			lines = append(lines, times(rule.Max)+" a run in all")
		}
	}
	if len(common.RequiredLabels) > 0 {
		lines = append(lines, "only if it has the labels "+strings.Join(common.RequiredLabels, ", "))
	}
	if common.RequiredTitlePrefix != "" {
		lines = append(lines, fmt.Sprintf("only if its title starts with %q", common.RequiredTitlePrefix))
	}
	if common.RequiredState != "" {
		lines = append(lines, "only if it is "+common.RequiredState)
	}
	lines = append(lines, common.Terms(rule.Type)...)
	if rule.TakesReAdd() && common.ReAdd {
		lines = append(lines, "even a label that a person has taken off")
	} else if rule.TakesReAdd() {
		lines = append(lines, "never a label that a person has taken off")
	}
	if p.Staged || rule.Staged {
		lines = append(lines, "staged: previewed, and never written")
	} else if rule.Approval {
		lines = append(lines, "waits for approval: previewed until a job has the plan's digest as expect-digest")
	}
	if rule.Data != nil {
		lines = append(lines, "may carry data")
	}
	if rule.Credential != "" {
		lines = append(lines, "with a token of its own")
	}
	return append(lines, keyValues(rule.Options(), rule.Settled())...)
}

// keyValues lists the keys of a struct that say something.
func keyValues(s *shape.Shape, value any) []string {
	var values map[string]json.RawMessage
	if shape.Fill(&values, value) != nil {
		return nil
	}
	var lines []string
	for _, key := range s.Keys {
		raw := values[key.JSON]
		switch text := string(raw); {
		case key.Is(policy.FlagElsewhere), key.Is("declares"), key.Kind == shape.Secret, text == "", text == "null", text == `""`:
		case key.Kind == shape.Object:
			if inner := keyValues(key.Shape, raw); len(inner) > 0 && !slices.Equal(inner, []string{"enabled: false"}) {
				lines = append(lines, key.Name+": {"+strings.Join(inner, ", ")+"}")
			}
		case key.Kind == shape.Duration:
			if text != "0" {
				lines = append(lines, key.Name+": "+duration(text))
			}
		case text == "false" && key.Default == "" && !key.Is("shorthand"), text == "0" && key.Default == "":
		default:
			lines = append(lines, key.Name+": "+sanitize.Clip(spaced(raw), 200))
		}
	}
	return lines
}

// duration writes a number of hours as a policy would.
func duration(hours string) string {
	if count, err := strconv.Atoi(hours); err == nil && count%24 == 0 {
		return strconv.Itoa(count/24) + "d"
	}
	return hours + "h"
}

// spaced puts a space between the entries of a list.
func spaced(value json.RawMessage) string {
	var entries []json.RawMessage
	if json.Unmarshal(value, &entries) != nil {
		return string(value)
	}
	texts := make([]string, len(entries))
	for i, entry := range entries {
		texts[i] = string(entry)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
