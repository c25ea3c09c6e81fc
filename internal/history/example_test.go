package history_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/history"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// What was true before the run is none of its writes.
func ExampleWrites() {
	result, err := history.ReadResult(strings.NewReader(`{"version": 1, "repo": "acme/app", "run_id": "4242", "items": [
		{"index": 0, "type": "add_labels", "operations": [{"kind": "add-labels", "outcome": "applied",
			"receipt": {"repo": "acme/app", "number": 7, "kind": "issue", "changes": [{"field": "label", "after": "bug"}]}}]},
		{"index": 1, "type": "close_issue", "operations": [{"kind": "close", "outcome": "already-done",
			"receipt": {"repo": "acme/app", "number": 8, "kind": "issue"}}]}]}`))
	if err != nil {
		log.Fatal(err)
	}
	for _, write := range history.Writes([]plan.Result{result}) {
		fmt.Printf("run %s: %s on %s\n", write.Run, write.What, write.Ref)
	}
	// Output: run 4242: label +bug on acme/app#7
}
