package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func comments(count int) []map[string]any {
	items := make([]map[string]any, count)
	for i := range items {
		items[i] = map[string]any{"type": "add_comment", "body": fmt.Sprint("Comment ", i)}
	}
	return items
}

// The fake complains if a minute holds more than 80 writes.
func TestLongRunIsPacedAndShortOneIsNot(t *testing.T) {
	for count, most := range map[int]time.Duration{70: 0, 200: 2 * time.Minute} {
		tr := newTrial(t, "add-comment: {max: -1}", comments(count)...)
		tr.mustPass(tr.runFast(t.Context()))
		if waited := tr.github.Clock.Skipped(); waited > most || tr.commentCount() != count {
			t.Errorf("%d comments of %d, after waiting %s", tr.commentCount(), count, waited)
		}
	}
}

func TestFloodOfMissesCostsFewRequests(t *testing.T) {
	items := comments(5000)
	for i, item := range items {
		item["item_number"] = 1000 + i
	}
	o := newTrial(t, `add-comment: {target: "*", max: 5}`, items...).run()
	if o.result.Count(plan.Refused) != 5000 || len(o.requests) > 330 {
		t.Errorf("%d requests", len(o.requests))
	}
}

func TestSummaryStaysUnderTheLimit(t *testing.T) {
	items := comments(3000)
	for _, item := range items {
		item["body"] = fmt.Sprint(item["body"], strings.Repeat(" Ошибка.", 100))
	}
	items[2999]["item_number"] = 8
	o := newTrial(t, "{staged: true, add-comment: {max: -1}}", items...).run()
	if len(o.summary) > 1<<20 || !strings.HasSuffix(o.summary, "No GitHub resources were created.\n") ||
		!strings.Contains(o.summary, "Proposal 2999, `add_comment`: refused") || !strings.Contains(o.summary, "left out or cut short") {
		t.Errorf("%d bytes, ending in %q", len(o.summary), o.summary[max(len(o.summary)-300, 0):])
	}
}

func TestFloodOfWarningsHidesNoWriteFromThePreview(t *testing.T) {
	repeat := map[string]any{"type": "add_comment", "body": "Hello.", strings.Repeat("x", 500): 1, strings.Repeat("y", 500): 1}
	text := strings.Repeat("Read this before approving. ", 1000) + "The end."
	items := append(slices.Repeat([]map[string]any{repeat}, 2000), map[string]any{"type": "create_issue", "title": "Report", "body": text})
	tr := newTrial(t, "{staged: true, add-comment: {}, create-issue: {}}", items...)
	if summary := tr.mustPass(tr.run()).summary; len(summary) > 1<<20 || !strings.Contains(summary, text) ||
		!strings.Contains(summary, "| 2000 | `create_issue`") {
		t.Errorf("the issue is not among the summary's %d bytes", len(summary))
	}
}
