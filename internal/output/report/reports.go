package report

import (
	"cmp"
	"context"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// The three reports write nothing here. In a gh-aw workflow the conclusion job files issues for them.
var reportIssueKeys = []string{"create-issue", "title-prefix", "labels"}

type missingToolFields struct {
	Reason       output.Markdown `json:"reason" is:"required" min:"1" help:"Why the tool is needed."`
	Tool         string          `json:"tool" help:"The tool's name."`
	Alternatives output.Markdown `json:"alternatives" help:"Other ways to do the job."`
}

type missingDataFields struct {
	DataType     string          `json:"data_type" help:"What is missing."`
	Reason       output.Markdown `json:"reason" help:"Why it is needed."`
	Context      output.Markdown `json:"context" help:"Where it was looked for."`
	Alternatives output.Markdown `json:"alternatives" help:"Other ways to do the job."`
}

type incompleteOptions struct {
	Fail bool `json:"fail" is:"restricts" default:"true" help:"Fail the step. With false, the report is only recorded, with a warning."`
}

type incompleteFields struct {
	Reason  output.Markdown `json:"reason" is:"required" min:"1" help:"Why the work could not be finished."`
	Details output.Markdown `json:"details" help:"What was tried."`

	// gh-aw's collector adds these when it reports on the agent's behalf.
	FailureCause     output.Scalar `json:"failureCause" is:"internal"`
	RetryCount       output.Scalar `json:"retryCount" is:"internal"`
	DriverExitCode   output.Scalar `json:"driverExitCode" is:"internal"`
	DriverExitSignal output.Scalar `json:"driverExitSignal" is:"internal"`
	EngineErrorType  output.Scalar `json:"engineErrorType" is:"internal"`
}

func init() {
	output.Register(output.Spec[output.None, missingToolFields]{
		Type: output.Type{
			Name: "report_missing_tool", Aliases: []string{"missing_tool"}, Help: "Report a tool that the work needs.",
			Tokenless: true,
			Max:       20, Implicit: true, Reviewable: true, OtherJobs: reportIssueKeys,
			Example: output.Example{Proposal: `{"tool": "docker", "reason": "The tests need a database."}`},
		},
		Plan: func(_ context.Context, c output.Context, _ output.None, f missingToolFields) (output.Steps, error) {
			c.Record("The agent lacked " + cmp.Or(f.Tool, "a tool") + ": " + f.Reason.String())
			return nil, nil
		},
	})
	output.Register(output.Spec[output.None, missingDataFields]{
		Type: output.Type{
			Name: "report_missing_data", Aliases: []string{"missing_data"}, Help: "Report data that the work needs.",
			Tokenless: true,
			Max:       20, Implicit: true, Reviewable: true, OtherJobs: reportIssueKeys,
			Example: output.Example{Proposal: `{"data_type": "build log", "reason": "It has expired."}`},
		},
		Plan: func(_ context.Context, c output.Context, _ output.None, f missingDataFields) (output.Steps, error) {
			c.Record("The agent lacked " + cmp.Or(f.DataType, "data") + ": " + cmp.Or(f.Reason.String(), "no reason given"))
			return nil, nil
		},
	})
	output.Register(output.Spec[incompleteOptions, incompleteFields]{
		Type: output.Type{
			Name: "report_incomplete", Help: "Report that the work could not be finished.",
			Tokenless: true,
			Max:       5, Implicit: true, Reviewable: true, OtherJobs: reportIssueKeys,
			Example: output.Example{Proposal: `{"reason": "The test suite would not start."}`},
		},
		Plan: func(_ context.Context, c output.Context, o incompleteOptions, f incompleteFields) (output.Steps, error) {
			message := "The agent did not finish: " + f.Reason.String()
			c.Record(message)
			if o.Fail {
				return nil, plan.Fail(plan.CodeIncomplete, "%s", message)
			}
			c.Warn("The agent reports that its work is incomplete.")
			return nil, nil
		},
	})
	for _, name := range []string{"create_missing_tool_issue", "create_missing_data_issue", "create_report_incomplete_issue"} {
		output.Register(output.Spec[output.None, output.None]{Type: output.Type{
			Name: name, Help: "A key that gh-aw's compiler adds for its conclusion job.",
			Max: 1, Internal: true, OtherJobs: reportIssueKeys,
		}})
	}
}
