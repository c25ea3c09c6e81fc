package report

import (
	"fmt"
	"regexp"
	"strings"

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
	for _, item := range items {
		if item.Outcome != plan.Previewed {
			continue
		}
		if item.Data != nil && len(item.Operations) == 0 {
			lines = append(lines, fmt.Sprintf("- **Hand data to later steps** (proposal %d)\n", item.Index))
		}
		for _, step := range previewedSteps(item) {
			if step.SharedWith == nil {
				lines = append(lines, outlineStep(item, step))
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

var hash = regexp.MustCompile(`^(sha256:)?[0-9a-f]{40,64}$`)

func outlineStep(item plan.Item, step previewedStep) string {
	if step.Contingent {
		return "- *" + prose(step.label) + "*\n"
	}
	// Short values share a line with the long one that follows them, as a finding's place does with its text.
	var lines, line []string
	for _, field := range step.Fields {
		text := ownText(field)
		if text == "" || field.Format == plan.Diff || hash.MatchString(text) {
			continue
		}
		text = sanitize.Clip(text, maxOutlineValue)
		if field.Format == plan.Code {
			text = strings.Join(strings.FieldsFunc(text, func(char rune) bool { return char == '\n' }), ", ")
		}
		line = append(line, prose(field.Name)+": "+sanitize.Span(strings.Join(strings.Fields(text), " ")))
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
	head := fmt.Sprintf("- **%s** (proposal %d)", prose(step.label), item.Index)
	return strings.Join(append([]string{head}, lines...), "\n  - ") + "\n"
}
