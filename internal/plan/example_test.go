package plan_test

import (
	"fmt"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// A plan that hasn't run settles as its own preview.
func ExamplePlan_Settle() {
	p := plan.Plan{
		Items: []plan.Item{{Type: "remove_labels"}},
		Steps: []*plan.Step{
			{Op: op.RemoveLabel{From: plan.Ref{Repo: "acme/app", Number: 7}, Label: "needs-triage"}, Role: plan.Main, Serves: []int{0}},
		},
	}
	item := p.Settle(nil)[0]
	fmt.Printf("%s: %s\n", item.Outcome, item.Operations[0].Summary())
	// Output: previewed: Remove a label from acme/app#7
}
