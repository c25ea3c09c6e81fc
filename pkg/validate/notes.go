package validate

import (
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// maxNotes bounds an item's warnings, and its text changes. A proposal of many small parts can earn one for each.
const maxNotes = 100

func shortenNotes(item *plan.Item) {
	if more := len(item.Warnings) - maxNotes; more > 0 {
		item.Warnings = append(slices.Clone(item.Warnings[:maxNotes]), fmt.Sprintf("%d more warnings are left out.", more))
	}
	if len(item.TextChanges) <= maxNotes {
		return
	}
	var sums []plan.TextChange
	for _, change := range item.TextChanges[maxNotes:] {
		at := slices.IndexFunc(sums, func(sum plan.TextChange) bool { return sum.Rule == change.Rule })
		if at < 0 {
			at, sums = len(sums), append(sums, plan.TextChange{Field: "further fields", Rule: change.Rule})
		}
		sums[at].Count += change.Count
	}
	item.TextChanges = slices.Concat(item.TextChanges[:maxNotes], sums)
}
