package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

const (
	maxOutlineSteps = 50
	maxOutlineLines = 8
	maxOutlineValue = 200
)

// outline lists the writes that staged proposals would make, with the start of each value. The previews have the rest.
func (p *page) outline(items []plan.Item) {
	var lines []string
	served := servedProposals(items)
	for _, item := range items {
		if item.Outcome != plan.Previewed {
			continue
		}
		if item.Data != nil && len(item.Operations) == 0 {
			lines = append(lines, fmt.Sprintf("- **Hand data to later steps** (proposal %d)\n", item.Index))
		}
		for _, step := range previewedSteps(item) {
			if step.SharedWith == nil {
				lines = append(lines, outlineStep(step, item.Index, served[sharedStep{item.Index, step.Summary()}]))
			}
		}
	}
	if len(lines) == 0 {
		return
	}
	if len(lines) > maxOutlineSteps {
		lines = append(lines[:maxOutlineSteps], fmt.Sprintf("- **%d more steps are in the previews below.**\n", len(lines)-maxOutlineSteps))
	}
	p.add("### What would happen\n\n" + strings.Join(lines, "") + "\n")
}

// sharedStep names a step by the first proposal that it serves.
type sharedStep struct {
	first   int
	summary string
}

// servedProposals counts the further proposals of each step that serves several.
func servedProposals(items []plan.Item) map[sharedStep]int {
	served := map[sharedStep]int{}
	for _, item := range items {
		for _, o := range item.Operations {
			if o.SharedWith != nil {
				served[sharedStep{*o.SharedWith, o.Summary()}]++
			}
		}
	}
	return served
}

var hash = lazy.Regexp(`^(sha256:)?[0-9a-f]{40,64}$`)

func outlineStep(step previewedStep, index, others int) string {
	if step.Contingent {
		return "- *" + prose(step.label) + "*\n"
	}
	// Short values share a line with the long one that follows them, as a finding's place does with its text.
	var lines, line []string
	for _, field := range step.Fields {
		text := ownText(field)
		if text == "" || field.Format == plan.Diff || hash().MatchString(text) {
			continue
		}
		line = append(line, prose(field.Name)+": "+excerpt(text))
		if field.Format != "" {
			lines, line = append(lines, strings.Join(line, " · ")), nil
		}
	}
	if line != nil {
		lines = append(lines, strings.Join(line, " · "))
	}
	if len(lines) > maxOutlineLines {
		lines = append(lines[:maxOutlineLines], "More is in the preview below.")
	}
	head := fmt.Sprintf("- **%s** (proposal %d)", prose(step.label), index)
	if others > 0 {
		head = fmt.Sprintf("- **%s** (proposal %d and %d more)", prose(step.label), index, others)
	}
	return strings.Join(append([]string{head}, lines...), "\n  - ") + "\n"
}

var lineBreaks = regexp.MustCompile(`\s*\n\s*`)

// excerpt is the start of a text as one code span, and says how long the text is if there is more.
func excerpt(text string) string {
	text = strings.TrimSpace(text)
	span := sanitize.Span(lineBreaks.ReplaceAllString(sanitize.Clip(text, maxOutlineValue), " ↵ "))
	if len(text) > maxOutlineValue {
		span += " (" + counted(strings.Count(text, "\n")+1, "line") + " in all)"
	}
	return span
}
