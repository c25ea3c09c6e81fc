// Package plan describes a run, and names the plan and the result that the other packages pass on.
package plan

import "github.com/safeoutputs/safe-outputs/internal/plan"

// Run is what the workflow, as opposed to the agent, says about a job. It holds no token. NewRun makes one.
type Run = plan.Run

// Plan is the judged form of an agent's proposals, as data. Its Digest names it for an approval.
type Plan = plan.Plan

// Result is the record of a run. As JSON it is result.json, which docs/proposals.md describes.
// Its Items say how each proposal ended, and its method Lost reports whether any work was lost.
type Result = plan.Result

// Item says how one proposal ended: its Type, Outcome, Code, Message, URL, Warnings and Operations.
type Item = plan.Item
