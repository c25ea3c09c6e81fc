package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

const (
	nothingCreated = "No GitHub resources were created."
	// GitHub discards the whole of a summary over 1 MiB. The rest of that is kept for the closing lines.
	summaryRoom = 1000 << 10
	// previewRoom is what the previews get first: no flood of refusals and warnings may keep a write from its approver.
	previewRoom = summaryRoom * 3 / 4
	// maxRows is for each outcome.
	maxRows    = 200
	maxMessage = 1000
	maxNotes   = 20
)

var icons = map[plan.Outcome]string{
	plan.Applied: "✅", plan.AlreadyDone: "☑️", plan.Previewed: "🎭", plan.Recorded: "📝",
	plan.Skipped: "⏭️", plan.Refused: "⛔", plan.Failed: "❌", plan.Blocked: "🚧",
}

// page collects whole blocks for as long as they fit.
type page struct {
	strings.Builder
	room int
	cut  bool
	// textRoom is each long text's share of the page.
	textRoom int
}

func newPage(room, longTexts int) *page {
	return &page{room: room, textRoom: max(room*3/4/max(longTexts, 1), 500)}
}

func (p *page) add(block string) {
	if p.Len()+len(block) > p.room {
		p.cut = true
		return
	}
	p.WriteString(block)
}

// fold adds blocks that show when a reader clicks on title, which is HTML.
func (p *page) fold(title string, blocks []string) {
	if len(blocks) == 0 {
		return
	}
	before := p.Len()
	p.add("<details><summary>" + title + "</summary>\n\n")
	if p.Len() == before {
		return
	}
	for _, block := range blocks {
		p.add(block)
	}
	p.WriteString("</details>\n\n")
}

// shorten gives a text no more than its share of the page.
func (p *page) shorten(text string) string {
	p.cut = p.cut || len(text) > p.textRoom
	return sanitize.Clip(text, p.textRoom)
}

func (p *page) fence(language, text string) string {
	return sanitize.Fence(language, p.shorten(text)) + "\n\n"
}

// Summary is the result as a step summary. Agent text stands in it only as code, or escaped.
func Summary(result plan.Result) string {
	if result.Error != "" {
		message := sanitize.Clip(result.Error, 64<<10)
		return "## ❌ Safe outputs: nothing was written\n\n" + sanitize.Fence("text", message) + "\n"
	}
	unpostedTexts, previewedTexts := longTexts(result)
	previews := newPage(previewRoom, previewedTexts)
	previewed := previews.previews(result.Items)
	p := newPage(summaryRoom-previews.Len(), unpostedTexts)
	p.add("## " + verdictIcon(result) + " Safe outputs: " + Tally(result) + "\n\n")
	if result.Notice != "" {
		p.add(sanitize.Fence("text", result.Notice) + "\n\n")
	}
	p.table(result.Items)
	p.outline(result.Items)
	for _, item := range lostFirst(result.Items) {
		p.add(p.explanation(item))
	}
	p.add(bullets(unchecked(result)))
	p.textChanges(result.Items)
	p.WriteString(previews.String())

	if p.cut || previews.cut {
		p.WriteString("> [!NOTE]\n> Some of this is left out or cut short to fit GitHub's size limit. `result.json` holds all of it.\n\n")
	}
	switch {
	case result.Staged:
		fmt.Fprintf(&p.Builder, "---\n\nPlan digest: `%s`\n\n", result.Digest)
		fmt.Fprintf(&p.Builder, "**Preview Summary**: %s previewed. %s\n", counted(previewed, "proposal"), nothingCreated)
	case previewed > 0:
		fmt.Fprintf(&p.Builder, "---\n\n**Preview Summary**: %s previewed, and not written.\n", counted(previewed, "proposal"))
	}
	return p.String()
}

func longTexts(result plan.Result) (unpostedTexts, previewedTexts int) {
	for _, item := range result.Items {
		if unposted(item) != "" {
			unpostedTexts++
		}
		for _, o := range item.Operations {
			for _, field := range o.Fields {
				if field.Format != "" && o.Outcome == plan.Previewed {
					previewedTexts++
				}
			}
		}
	}
	return unpostedTexts, previewedTexts
}

func verdictIcon(result plan.Result) string {
	switch {
	case result.Lost():
		return "❌"
	case result.Staged:
		return "🎭"
	case result.Count(plan.Skipped) > 0:
		return "⚠️"
	}
	return "✅"
}

func lostFirst(items []plan.Item) []plan.Item {
	rank := map[plan.Outcome]int{plan.Refused: 2, plan.Failed: 2, plan.Blocked: 2, plan.Skipped: 1}
	return slices.SortedStableFunc(slices.Values(items), func(a, b plan.Item) int { return rank[b.Outcome] - rank[a.Outcome] })
}

func (p *page) table(items []plan.Item) {
	if len(items) == 0 {
		return
	}
	rows := map[plan.Outcome]int{}
	p.add("| # | Type | Outcome | Target | What |\n|--:|---|---|---|---|\n")
	for _, item := range items {
		rows[item.Outcome]++
		if rows[item.Outcome] > maxRows {
			p.cut = true
			continue
		}
		outcome := icons[item.Outcome] + "&nbsp;" + outcomeOf(item)
		p.add(fmt.Sprintf("| %d | %s | %s | %s | %s |\n", item.Index, cell(typeOf(item)), outcome, targetLink(item), prose(gist(item))))
	}
	p.add("\n")
}

var plainURL = regexp.MustCompile(`^https?://[\w.:/#?=&%+-]+$`)

func targetLink(item plan.Item) string {
	if plainURL.MatchString(item.URL) {
		return "[" + prose(cmp.Or(item.String(), "link")) + "](" + item.URL + ")"
	}
	return prose(item.Label())
}

// explanation says why an item didn't simply go ahead, and what was left out of it.
func (p *page) explanation(item plan.Item) string {
	if item.Message == "" && len(item.Warnings) == 0 {
		return ""
	}
	var block strings.Builder
	fmt.Fprintf(&block, "#### %s Proposal %d, %s: %s\n\n", icons[item.Outcome], item.Index, cell(typeOf(item)), outcomeOf(item))
	if message := sanitize.Clip(item.Message, maxMessage); message != "" {
		block.WriteString(prose(message) + "\n\n")
	}
	block.WriteString(bullets(item.Warnings))
	if text := unposted(item); text != "" {
		block.WriteString("<details><summary>The text that was not posted</summary>\n\n" + p.fence("markdown", text) + "</details>\n\n")
	}
	return block.String()
}

func (p *page) textChanges(items []plan.Item) {
	var blocks []string
	for _, item := range items {
		if changes := textChanges(item); changes != nil {
			blocks = append(blocks, fmt.Sprintf("Proposal %d, %s:\n\n", item.Index, cell(typeOf(item)))+bullets(changes))
		}
	}
	p.fold("What was changed in the agent's text", blocks)
}

func bullets(notes []string) string {
	if len(notes) == 0 {
		return ""
	}
	var list strings.Builder
	for _, note := range notes[:min(len(notes), maxNotes)] {
		list.WriteString("- " + prose(sanitize.Clip(note, maxMessage)) + "\n")
	}
	if len(notes) > maxNotes {
		fmt.Fprintf(&list, "- %d more are in result.json.\n", len(notes)-maxNotes)
	}
	return list.String() + "\n"
}
