package report_test

import (
	"fmt"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/report"
)

func ExampleText() {
	fmt.Println(report.Text(plan.Result{Items: []plan.Item{
		{Index: 0, Type: "add_labels", Outcome: plan.Applied, Ref: plan.Ref{Repo: "acme/app", Number: 7}},
		{Index: 1, Type: "close_issue", Outcome: plan.Refused, Message: "The policy doesn't declare it."},
	}}))
	// Output:
	// [0] applied      add_labels  acme/app#7
	// [1] refused      close_issue
	//     The policy doesn't declare it.
	// Result: 1 applied, 1 refused.
}
