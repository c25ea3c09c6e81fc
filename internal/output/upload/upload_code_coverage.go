package upload

import (
	"context"
	"encoding/json"
	"io/fs"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// A later job puts these in an action's inputs and in a path.
type coverageFields struct {
	File     string `json:"file" is:"required" min:"1" max:"4096" help:"The report's path, within the folder where it was staged."`
	Language string `json:"language" is:"required" min:"1" max:"64" help:"The language of the covered code."`
	Label    string `json:"label" is:"required" min:"1" max:"256" help:"A name for the report, such as code-coverage/unit."`
}

func init() {
	// It isn't Delegated: the later job acts on our outputs, so a staged run must be able to withhold them.
	output.Register(output.Spec[output.None, coverageFields]{
		Type: output.Type{
			Name: "upload_code_coverage", Help: "Have a later job upload a coverage report.", Max: 1,
			Tokenless: true,
			OtherJobs: []string{"target-ref", "fail-on-error", "wait-for-processing-timeout"},
			Example:   output.Example{Proposal: `{"file": "cobertura.xml", "language": "Go", "label": "code-coverage/unit"}`},
		},
		Plan: func(_ context.Context, c output.Context, _ output.None, f coverageFields) (output.Steps, error) {
			if !fs.ValidPath(strings.TrimPrefix(f.File, "./")) || strings.Contains(f.File, `\`) {
				return nil, plan.Refuse("invalid-path",
					"The file is %q. Use a relative path, with / between its parts and no .. among them.", f.File)
			}
			c.Record("Handed on in the step outputs upload_code_coverage_file, _language and _label.")
			return nil, nil
		},
		Merge: func(_ output.None, own, _ []*output.Draft) { output.KeepLast(own, "one report") },
		Outputs: func(_ output.None, _ *plan.Run, items []plan.Item) map[string]string {
			var f coverageFields
			if data := output.RecordedData(items); len(data) == 0 || json.Unmarshal(data[0], &f) != nil {
				return nil
			}
			return map[string]string{
				"upload_code_coverage_file": f.File, "upload_code_coverage_language": f.Language, "upload_code_coverage_label": f.Label,
			}
		},
	})
}
