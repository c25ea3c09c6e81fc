package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// SurveyStyle says how to show a survey.
type SurveyStyle struct {
	Markdown bool
	// Brief lists only the writes and previews that people turned down, and only the latest of those.
	Brief bool
}

const (
	maxBriefRows = 20
	maxCell      = 200
)

// surveyPage writes headings, sentences and tables in either style. It takes all that it is given for untrusted text.
type surveyPage struct {
	SurveyStyle
	strings.Builder
}

func (p *surveyPage) plain(text string) string {
	text = sanitize.Clip(text, maxCell)
	if p.Markdown {
		return prose(text)
	}
	return strings.Join(strings.Fields(sanitize.OneLine(text)), " ")
}

func (p *surveyPage) heading(text string) {
	if p.Markdown {
		p.WriteString("## " + p.plain(text) + "\n\n")
		return
	}
	p.WriteString("== " + p.plain(text) + " ==\n")
}

func (p *surveyPage) sentences(lines ...string) {
	for _, line := range lines {
		if p.Markdown {
			p.WriteString("- " + prose(line) + "\n")
		} else {
			p.WriteString(sanitize.OneLine(line) + "\n")
		}
	}
	if len(lines) > 0 {
		p.WriteString("\n")
	}
}

func (p *surveyPage) table(header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	aligned := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	for i, row := range append([][]string{header}, rows...) {
		cells := make([]string, len(row))
		for j, text := range row {
			cells[j] = p.plain(text)
		}
		switch {
		case p.Markdown && i == 0:
			p.WriteString("| " + strings.Join(cells, " | ") + " |\n" + strings.Repeat("|---", len(cells)) + "|\n")
		case p.Markdown:
			p.WriteString("| " + strings.Join(cells, " | ") + " |\n")
		case i == 0:
			_, _ = fmt.Fprintln(aligned, strings.ToUpper(strings.Join(cells, "\t"))) // a builder never fails to write
		default:
			_, _ = fmt.Fprintln(aligned, strings.Join(cells, "\t"))
		}
	}
	_ = aligned.Flush()
	p.WriteString("\n")
}

// Survey shows what became of runs' work, by workflow. Print it through a runner.Log.
func Survey(s history.Survey, style SurveyStyle) string {
	p := &surveyPage{SurveyStyle: style}
	if len(s.Workflows) == 0 {
		p.sentences("No result was found.")
	}
	for _, w := range s.Workflows {
		p.workflow(w)
	}
	if len(s.Workflows) > 1 {
		p.heading("All workflows")
		p.sentences(tallyLines(s.Tally)...)
	}
	var writes, previews [][]string
	for _, o := range s.Writes {
		if !p.Brief || o.Reception == history.Rejected || o.Reception == history.Unread {
			writes = append(writes, []string{o.Run, o.What, cmp.Or(o.String(), o.URL), string(o.Reception), o.Detail})
		}
	}
	for _, c := range s.Previews {
		if !p.Brief || c.Choice == history.ChoiceDifferent || c.Choice == history.ChoiceUnread {
			previews = append(previews, []string{c.Run, c.What, c.String(), string(c.Choice), c.Detail})
		}
	}
	p.list("Writes", "Writes that were rejected or not read", []string{"Run", "Write", "On", "Outcome", "Detail"}, writes)
	p.list("Previews", "Previews that people didn't follow", []string{"Run", "Preview", "On", "Choice", "Detail"}, previews)
	if len(s.Notes) > 0 {
		p.heading("Left out")
		p.sentences(s.Notes...)
	}
	return strings.TrimSpace(p.String())
}

func (p *surveyPage) list(title, briefTitle string, header []string, rows [][]string) {
	if p.Brief {
		title = briefTitle
	}
	if p.Brief && len(rows) > maxBriefRows {
		title += fmt.Sprintf(": the latest %d of %d", maxBriefRows, len(rows))
		rows = rows[len(rows)-maxBriefRows:]
	}
	if len(rows) > 0 {
		p.heading(title)
		p.table(header, rows)
	}
}

func (p *surveyPage) workflow(w history.Workflow) {
	name := cmp.Or(w.Name, "A workflow that its results don't name")
	if w.ID != "" {
		name += " (" + w.ID + ")"
	}
	p.heading(name + " in " + cmp.Or(string(w.Repo), "an unknown repository"))
	lines := []string{
		fmt.Sprintf("Runs: %d, of which %d staged, %d silent and %d stopped by an error.", w.Runs, w.Staged, w.Silent, w.Stopped),
	}
	lines = append(lines, tallyLines(w.Tally)...)
	if cost := spending(w.Cost); cost != "" && w.CostPerAccepted != (plan.Spending{}) {
		lines = append(lines, "Cost: "+cost+" in all, and "+spending(w.CostPerAccepted)+" for each accepted write.")
	} else if cost != "" {
		lines = append(lines, "Cost: "+cost+" in all, with no accepted write yet.")
	}
	for _, agreement := range w.Agreements {
		lines = append(lines, agreementLine(agreement))
	}
	p.sentences(lines...)

	var types, refusals [][]string
	for _, name := range slices.Sorted(maps.Keys(w.Types)) {
		types = append(types, []string{name, percent(w.Types[name].AcceptanceRate), receptions(w.Types[name])})
	}
	for _, r := range w.Refusals {
		refusals = append(refusals, []string{
			cmp.Or(r.Type, "(none)"), strconv.Itoa(r.Count), string(r.Outcome) + ": " + r.Code, r.Run, r.Message,
		})
	}
	p.table([]string{"Type", "Accepted", "Writes"}, types)
	p.table([]string{"Not written", "Times", "Why", "Latest run", "Its message"}, refusals)
}

func receptions(t history.Tally) string {
	var counts []string
	for _, reception := range history.Receptions {
		if count := t.Counts[reception]; count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, reception))
		}
	}
	return strings.Join(counts, ", ")
}

func tallyLines(t history.Tally) []string {
	if receptions(t) == "" {
		return []string{"Writes: none."}
	}
	if t.AcceptanceRate == nil {
		return []string{"Writes: " + receptions(t) + ". People have decided on none yet."}
	}
	rates := "Accepted: " + percent(t.AcceptanceRate) + " of those that people decided on."
	if t.UntouchedRate != nil {
		rates += " Untouched: " + percent(t.UntouchedRate) + " of those accepted."
	}
	return []string{"Writes: " + receptions(t) + ".", rates}
}

func percent(rate *float64) string {
	if rate == nil {
		return "undecided"
	}
	return fmt.Sprintf("%.0f%%", 100**rate)
}

func spending(cost plan.Spending) string {
	var parts []string
	if cost.Credits > 0 {
		parts = append(parts, strconv.FormatFloat(math.Round(cost.Credits*100)/100, 'f', -1, 64)+" AI credits")
	}
	if cost.Tokens > 0 {
		parts = append(parts, fmt.Sprintf("%.0f effective tokens", cost.Tokens))
	}
	return strings.Join(parts, " and ")
}

func agreementLine(a history.Agreement) string {
	runs := "In " + counted(a.Runs, "staged run")
	if a.Matter == "" {
		return runs + ", " + counted(a.Counts[history.ChoiceUnknown], "write") + " of other kinds can't be compared with what people did."
	}
	did := cmp.Or(map[string]string{"merge": "merged too", "state": "closed or reopened too"}[a.Matter], "chose the same "+a.Matter)
	line := fmt.Sprintf("%s, people %s %s and chose otherwise %s.",
		runs, did, counted(a.Counts[history.ChoiceSame], "time"), counted(a.Counts[history.ChoiceDifferent], "time"))
	var rest []string
	for _, choice := range []history.Choice{history.ChoiceUndecided, history.ChoiceAlready, history.ChoiceUnknown, history.ChoiceUnread} {
		if count := a.Counts[choice]; count > 0 {
			rest = append(rest, fmt.Sprintf("%d %s", count, strings.ReplaceAll(string(choice), "-", " ")))
		}
	}
	if len(rest) > 0 {
		line += " Not counted: " + strings.Join(rest, ", ") + "."
	}
	return line
}
