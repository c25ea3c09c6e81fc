// Package report shows one result in every form: the step summary, terminal text, step outputs and result files.
// It decides nothing.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// Tally counts the outcomes in words, as in "2 applied, 1 refused".
func Tally(result plan.Result) string {
	var counts []string
	for _, outcome := range plan.Outcomes {
		if count := result.Count(outcome); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, outcome))
		}
	}
	if counts == nil {
		return "no proposals"
	}
	return strings.Join(counts, ", ")
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// outcomeOf is the outcome, and says so if it is that of a substitute.
func outcomeOf(item plan.Item) string {
	if item.Fallback {
		return string(item.Outcome) + " (fallback)"
	}
	return string(item.Outcome)
}

func typeOf(item plan.Item) string {
	if item.Type == "" {
		return "(no type)"
	}
	if item.From != "" {
		return item.Type + " (" + string(item.From) + ")"
	}
	return item.Type
}

// edits says what each text rule does.
var edits = map[string]string{
	sanitize.RuleSecret:    "a secret was removed",
	sanitize.RuleMarker:    "a forged marker was disabled",
	sanitize.RuleHidden:    "hidden content was removed",
	sanitize.RuleMention:   "a mention was made inert",
	sanitize.RuleLink:      "a link was made inert",
	sanitize.RuleImage:     "an image was made inert",
	sanitize.RuleReference: "a reference was made inert",
	sanitize.RuleClosing:   "a closing keyword was made inert",
	sanitize.RuleCommand:   "a command was made inert",
	sanitize.RuleHTML:      "a tag was escaped or trimmed",
	sanitize.RuleUnclosed:  "an open block was closed",
	sanitize.RuleAmbiguous: "ambiguous Markdown was escaped",
	sanitize.RuleLineBreak: "a line break was removed",
}

func describeChange(change plan.TextChange) string {
	text := fmt.Sprintf("In %s, %s", change.Field, cmp.Or(edits[change.Rule], "text was changed by the rule "+change.Rule))
	if change.Count > 1 {
		text += fmt.Sprintf(" %d times", change.Count)
	}
	if change.Detail != "" {
		text += " (" + change.Detail + ")"
	}
	return text + "."
}

func textChanges(item plan.Item) []string {
	var changes []string
	for _, change := range item.TextChanges {
		changes = append(changes, describeChange(change))
	}
	return changes
}

// unchecked names each check that an offline plan left out, once for all proposals.
func unchecked(result plan.Result) []string {
	var checks []string
	for _, item := range result.Items {
		for _, check := range item.Unchecked {
			if sentence := "Not checked, without a token: " + check + "."; !slices.Contains(checks, sentence) {
				checks = append(checks, sentence)
			}
		}
	}
	return checks
}

// unposted is the agent's text of an item that wasn't written, which a maintainer may want to post by hand.
func unposted(item plan.Item) string {
	// A finding that was taken for a repeat may be a different one, and a kept result holds no text.
	repeat := item.Outcome == plan.AlreadyDone && slices.ContainsFunc(item.Operations, func(o plan.Operation) bool {
		return o.WritesNothing
	})
	if !repeat && (item.Outcome != plan.Skipped && !item.Outcome.Lost() || item.Receipt() != nil) {
		return ""
	}
	for _, o := range item.Operations {
		for _, field := range o.Fields {
			if field.Body != nil && o.Role == plan.Main {
				return field.Body.Text
			}
		}
	}
	return item.Text
}
