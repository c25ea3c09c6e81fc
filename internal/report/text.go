package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/runner"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// Text is the result for a terminal or a log. Print it through a runner.Log.
func Text(result plan.Result) string { return strings.Join(slices.Collect(TextParts(result)), "") }

// TextParts is Text an item at a time, so that a long result is never held whole.
func TextParts(result plan.Result) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, item := range result.Items {
			if !yield(itemText(item)) {
				return
			}
		}
		for _, check := range unchecked(result) {
			if !yield(sanitize.OneLine(check) + "\n") {
				return
			}
		}
		closing := "Result: " + Tally(result) + "."
		if result.Staged {
			closing += " " + nothingCreated + "\nDigest: " + result.Digest
		}
		yield(closing)
	}
}

func itemText(item plan.Item) string {
	var text strings.Builder
	line := func(indent, content string) { text.WriteString(indent + sanitize.OneLine(content) + "\n") }
	head := strings.TrimSpace(fmt.Sprintf("[%d] %-12s %s  %s", item.Index, outcomeOf(item), typeOf(item), cmp.Or(item.URL, item.Label())))
	if item.Code != "" {
		head += "  (" + item.Code + ")"
	}
	line("", head)
	if message := sanitize.Clip(item.Message, maxMessage); message != "" {
		line("    ", message)
	}
	for _, note := range slices.Concat(item.Warnings, textChanges(item)) {
		line("    ! ", note)
	}
	for _, step := range previewedSteps(item) {
		line("    → ", step.label)
		for _, field := range step.Fields {
			if field.Format == "" {
				line("      ", field.Name+": "+field.Value)
				continue
			}
			line("      ", field.Name+":")
			for content := range strings.SplitSeq(strings.TrimSuffix(strings.ReplaceAll(field.Value, "\r\n", "\n"), "\n"), "\n") {
				line("      | ", content)
			}
		}
	}
	return text.String()
}

// Annotate puts what was lost, and every warning, on the run's page, as far as the runner keeps them.
func Annotate(log *runner.Log, result plan.Result) {
	messages := map[runner.Level][]string{}
	for _, item := range result.Items {
		name := fmt.Sprintf("Proposal %d (%s)", item.Index, typeOf(item))
		if item.Outcome.Lost() {
			messages[runner.Error] = append(messages[runner.Error], fmt.Sprintf("%s %s. %s", name, item.Outcome.Predicate(), item.Message))
		} else if item.Outcome == plan.Skipped {
			messages[runner.Warning] = append(messages[runner.Warning], name+" was skipped. "+item.Message)
		}
		for _, warning := range item.Warnings {
			messages[runner.Warning] = append(messages[runner.Warning], name+": "+warning)
		}
	}
	for _, level := range []runner.Level{runner.Error, runner.Warning} {
		list := messages[level]
		if shown := runner.MaxAnnotations - 1; len(list) > runner.MaxAnnotations {
			list = append(list[:shown], fmt.Sprintf("%d more are in the step summary.", len(list)-shown))
		}
		for _, message := range list {
			log.Annotate(level, sanitize.OneLine(message))
		}
	}
}
