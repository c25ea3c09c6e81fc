// Package workflow holds the output types that start other workflows.
package workflow

import (
	"context"
	"encoding/json"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func init() {
	output.Register(output.Spec[workflowsKey, workflowFields]{
		Type: output.Type{
			Name: "call_workflow", Help: "Choose the reusable workflow that a later job of this run calls.",
			Max: 1, OtherJobs: []string{"workflow-files"},
			Tokenless: true,
			Example: output.Example{
				Policy:   `{workflows: [handle-bug, handle-question]}`,
				Proposal: `{"workflow_name": "handle-bug", "inputs": {"area": "parser"}}`,
			},
		},
		Configure: func(o *workflowsKey, _ *output.Common) error { return o.check() },
		Plan: func(_ context.Context, c output.Context, o workflowsKey, f workflowFields) (_ output.Steps, err error) {
			if f.WorkflowName, err = o.choose(f.WorkflowName); err != nil {
				return nil, err
			}
			f.Inputs = withoutReserved(c, f.Inputs, ghaw.CallerInput)
			c.Fields, err = json.Marshal(f)
			c.Record("A later job is to call " + f.WorkflowName + ".")
			return nil, err
		},
		Merge: func(_ workflowsKey, own, _ []*output.Draft) { output.KeepLast(own, "one workflow to call") },
		Outputs: func(_ workflowsKey, run *plan.Run, items []plan.Item) map[string]string {
			var f workflowFields
			if data := output.RecordedData(items); len(data) == 0 || json.Unmarshal(data[0], &f) != nil {
				return nil
			}
			f.Inputs[ghaw.CallerInput] = ghaw.Quoted(string(ghaw.CallerOf(run).Encoded()))
			payload, _ := json.Marshal(f.Inputs) // it was JSON already
			return map[string]string{"call_workflow_name": f.WorkflowName, "call_workflow_payload": string(payload)}
		},
	})
}
