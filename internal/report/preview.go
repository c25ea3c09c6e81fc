package report

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// previews shows all that staged proposals would write, in gh-aw's layout and a fold for each type. It returns their number.
func (p *page) previews(items []plan.Item) int {
	byType := map[string][]plan.Item{}
	var types []string
	total := 0
	for _, item := range items {
		if item.Outcome != plan.Previewed {
			continue
		}
		if byType[item.Type] == nil {
			types = append(types, item.Type)
		}
		byType[item.Type] = append(byType[item.Type], item)
		total++
	}
	for _, name := range types {
		count := len(byType[name])
		blocks := []string{fmt.Sprintf("## 🎭 Staged Mode: %s Preview\n\n", prose(heading(name))) +
			fmt.Sprintf("The following %d %s operation(s) would be performed if staged mode was disabled:\n\n", count, cell(name))}
		for i, item := range byType[name] {
			blocks = append(blocks, p.preview(i+1, item))
		}
		p.fold("The whole preview of "+counted(count, "<code>"+html.EscapeString(name)+"</code> proposal"), blocks)
	}
	return total
}

func heading(typeName string) string {
	words := strings.FieldsFunc(typeName, func(char rune) bool { return char == '_' })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}

var languages = map[plan.Format]string{plan.Markdown: "markdown", plan.Diff: "diff", plan.Code: "text"}

func (p *page) preview(number int, item plan.Item) string {
	var block strings.Builder
	title, steps := heading(item.Type), previewedSteps(item)
	main := slices.IndexFunc(steps, func(step previewedStep) bool { return step.Role == plan.Main })
	if main >= 0 {
		title = steps[main].label
	}
	fmt.Fprintf(&block, "### Operation %d: %s\n\n**Type**: %s (proposal %d)\n\n", number, prose(title), cell(item.Type), item.Index)
	if item.Data != nil {
		block.WriteString("**Data**:\n\n" + p.fence("json", string(item.Data)))
	}
	if main >= 0 {
		p.fields(&block, steps[main].Fields)
	}
	for i, step := range steps {
		switch {
		case i == main:
			continue
		case step.Contingent:
			block.WriteString("*" + prose(step.label) + "*\n\n")
		case i < main:
			block.WriteString("**First**: " + prose(step.label) + "\n\n")
		default:
			block.WriteString("**Then**: " + prose(step.label) + "\n\n")
		}
		var fields strings.Builder
		p.fields(&fields, step.Fields)
		if fields.Len() > 0 {
			block.WriteString("<blockquote>\n\n" + fields.String() + "</blockquote>\n\n")
		}
	}
	return block.String()
}

func (p *page) fields(block *strings.Builder, fields []plan.Field) {
	for _, field := range fields {
		if field.Format != "" {
			block.WriteString("**" + prose(field.Name) + "**:\n\n" + p.fence(languages[field.Format], field.Value))
			continue
		}
		block.WriteString("**" + prose(field.Name) + "**: " + sanitize.Span(p.shorten(field.Value)) + "\n\n")
	}
}
