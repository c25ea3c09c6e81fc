package history

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// Table is the survey for a terminal. Print it through a runner.Log.
func (s Survey) Table() string {
	if len(s.Writes) == 0 {
		return "These results hold no write."
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = strings.Join(strings.Fields(sanitize.OneLine(cell)), " ")
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // a builder never fails to write
	}
	row("RUN", "WRITE", "ON", "OUTCOME", "DETAIL")
	for _, outcome := range s.Writes {
		row(outcome.Run, outcome.What, cmp.Or(outcome.String(), outcome.URL), string(outcome.Reception), outcome.Detail)
	}
	_ = table.Flush()

	var counts []string
	for _, reception := range Receptions {
		if count := s.Counts[reception]; count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, reception))
		}
	}
	fmt.Fprintf(&text, "\nWrites: %s.\nAccepted: %s of those that people decided on. Untouched: %s of those accepted.",
		strings.Join(counts, ", "), percent(s.AcceptanceRate), percent(s.UntouchedRate))
	return text.String()
}

func percent(rate *float64) string {
	if rate == nil {
		return "none yet"
	}
	return fmt.Sprintf("%.0f%%", 100**rate)
}
