package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// previews shows all that staged proposals would write, type by type in gh-aw's layout. It returns their number.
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
		p.add(fmt.Sprintf("## 🎭 Staged Mode: %s Preview\n\nThe following %d %s operation(s) would be performed if staged mode was disabled:\n\n",
			prose(heading(name)), len(byType[name]), cell(name)))
		for i, item := range byType[name] {
			p.add(p.preview(i+1, item))
		}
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
	title := heading(item.Type)
	main := slices.IndexFunc(item.Operations, func(o plan.Operation) bool { return o.Role == plan.Main })
	if main >= 0 {
		title = stepLabel(item.Operations[main])
	}
	fmt.Fprintf(&block, "### Operation %d: %s\n\n**Type**: %s (proposal %d)\n\n", number, prose(title), cell(item.Type), item.Index)
	if item.Data != nil {
		block.WriteString("**Data**:\n\n" + p.fence("json", string(item.Data)))
	}
	if main >= 0 {
		p.fields(&block, item.Operations[main].Fields)
	}
	for i, o := range item.Operations {
		if i == main {
			continue
		}
		when := "Then"
		if i < main {
			when = "First"
		}
		fmt.Fprintf(&block, "**%s**: %s\n\n", when, prose(stepLabel(o)))
		var fields strings.Builder
		if p.fields(&fields, o.Fields); fields.Len() > 0 {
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
