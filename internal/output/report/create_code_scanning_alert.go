package report

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type codeScanningOptions struct {
	Driver     string `json:"driver" default:"GitHub Agentic Workflows Security Scanner" help:"The tool's name, under which code scanning lists the alerts."`
	RulePrefix string `json:"workflow-filename" is:"compiled" help:"What rule IDs start with, in place of the word workflow."`
}

type alertFields struct {
	File       string          `json:"file" is:"required" min:"1" max:"4096" help:"The file's path from the repository's root."`
	Line       int             `json:"line" is:"required" min:"1" max:"2147483647" help:"The line, counted from 1."`
	Column     int             `json:"column" min:"1" max:"2147483647" default:"1" help:"The column, counted from 1."`
	Severity   string          `json:"severity" is:"required" enum:"error,warning,info,note" help:"How grave it is. info counts as note."`
	Message    output.Markdown `json:"message" is:"required" min:"1" help:"What is wrong, and how to fix it."`
	RuleSuffix string          `json:"ruleIdSuffix" alias:"rule_id_suffix" max:"128" pattern:"^[a-zA-Z0-9_-]+$" help:"Names the kind of finding, so that later runs update the same alerts."`
}

func init() {
	output.Register(output.Spec[codeScanningOptions, alertFields]{
		Type: output.Type{
			Name: "create_code_scanning_alert", Max: 40, Repos: true, Reviewable: true, OtherJobs: []string{"target-ref"},
			Tokenless: true,
			Help: "Add a finding to a SARIF file in the workspace, which the step output sarif_file names. " +
				"A later step uploads it to code scanning.",
			Example: output.Example{
				Policy: `{driver: Security review}`,
				Proposal: `{"file": "db/query.go", "line": 42, "severity": "error", "message": "The query is built from user input.", ` +
					`"ruleIdSuffix": "sql-injection"}`,
			},
		},
		Configure: func(_ *codeScanningOptions, common *output.Common) error {
			if common.TargetRepo == output.Any {
				return errors.New(`target-repo can't be "*": all findings go into one SARIF file, for one repository`)
			}
			return nil
		},
		Plan: planAlert,
		Outputs: func(_ codeScanningOptions, _ *plan.Run, items []plan.Item) map[string]string {
			if count := len(recordedAlerts(items)); count > 0 {
				return map[string]string{
					"findings_count": strconv.Itoa(count), "artifact_uploaded": "pending", "codeql_uploaded": "pending",
				}
			}
			return nil
		},
		Files: func(o codeScanningOptions, run *plan.Run, items []plan.Item) map[string]output.File {
			// Uploading a file without findings would close the tool's open alerts.
			if findings := recordedAlerts(items); len(findings) > 0 {
				return map[string]output.File{"sarif_file": {Name: "code-scanning-alert.sarif", Content: sarif(o, run, findings)}}
			}
			return nil
		},
	})
}

func planAlert(_ context.Context, c output.Context, _ codeScanningOptions, f alertFields) (output.Steps, error) {
	if home, err := c.Authorize(""); err != nil || !home.Is(c.Target.Repo) {
		return nil, plan.Refuse("repo-not-allowed",
			"The finding is for %s, and the SARIF file is uploaded to %s alone. Set target-repo to the repository that is scanned.",
			c.Target.Repo, home)
	}
	if file := path.Clean(f.File); !fs.ValidPath(file) || file == "." {
		return nil, plan.Refuse("invalid-proposal", "The file %q is not inside the repository. Give its path from the repository's root.",
			f.File)
	}
	c.Record(fmt.Sprintf("A finding of the severity %s in %s, line %d.", f.Severity, f.File, f.Line))
	return nil, nil
}

func recordedAlerts(items []plan.Item) []alertFields {
	var findings []alertFields
	for _, data := range output.RecordedData(items) {
		var f alertFields
		if json.Unmarshal(data, &f) == nil {
			findings = append(findings, f)
		}
	}
	return findings
}

// The part of SARIF 2.1.0 that findings need.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name string `json:"name"`
			} `json:"driver"`
		} `json:"tool"`
		Results []sarifResult `json:"results"`
	}
	sarifResult struct {
		RuleID  string `json:"ruleId"`
		Level   string `json:"level"`
		Message struct {
			Text string `json:"text"`
		} `json:"message"`
		Locations [1]struct {
			Physical struct {
				Artifact struct {
					URI string `json:"uri"`
				} `json:"artifactLocation"`
				Region struct {
					Line   int `json:"startLine"`
					Column int `json:"startColumn"`
				} `json:"region"`
			} `json:"physicalLocation"`
		} `json:"locations"`
	}
)

func sarif(o codeScanningOptions, run *plan.Run, findings []alertFields) []byte {
	scan := sarifRun{Results: make([]sarifResult, len(findings))}
	scan.Tool.Driver.Name = o.Driver
	for i, f := range findings {
		result := &scan.Results[i]
		result.RuleID = cmp.Or(o.RulePrefix, "workflow") + "-" + cmp.Or(f.RuleSuffix, "security-finding-"+strconv.Itoa(i+1))
		result.Level, result.Message.Text = strings.Replace(f.Severity, "info", "note", 1), f.Message.String()
		if run.Detection.Warns() {
			result.Message.Text = plan.Paragraphs("Threat detection gave a warning on the run that made this finding. Review it with care.",
				f.Message.String())
		}
		at := &result.Locations[0].Physical
		at.Artifact.URI = (&url.URL{Path: path.Clean(f.File)}).String()
		at.Region.Line, at.Region.Column = f.Line, f.Column
	}
	log := sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{scan}}
	encoded, _ := json.MarshalIndent(log, "", "  ") // strings and numbers always encode
	return append(encoded, '\n')
}
