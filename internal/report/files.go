package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// ResultFiles are the files of the results folder, by name: result.json, and those that gh-aw's later jobs and its audit read.
func (j Job) ResultFiles() (map[string][]byte, error) {
	encoders := map[string]func() ([]byte, error){
		"result.json": func() ([]byte, error) { return ResultJSON(j.Result) },
		// The second is a newer name for the first.
		"safe-output-outcomes.jsonl": j.outcomeLines, "safe-output-executions.jsonl": j.outcomeLines,
	}
	if !j.Result.Staged {
		encoders["safe-output-items.jsonl"] = j.itemLines
		encoders["temporary-id-map.json"] = func() ([]byte, error) { return JSON(j.temporaryIDs()) }
	}
	if j.Result.Error != "" || j.Result.Lost() {
		encoders["safe-output-errors.json"] = j.errorReport
	}
	files := map[string][]byte{}
	var failure error
	for name, encode := range encoders {
		content, err := encode()
		files[name], failure = content, errors.Join(failure, err)
	}
	return files, failure
}

func (j Job) timestamp() string { return j.Run.Now.UTC().Format(plan.Timestamp) }

func jsonLines[T any](values []T) ([]byte, error) {
	var lines bytes.Buffer
	for _, value := range values {
		if err := json.NewEncoder(&lines).Encode(value); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}

// itemLines lists what is on GitHub because of this run, whichever attempt wrote it.
func (j Job) itemLines() ([]byte, error) {
	type target struct {
		Provider   string    `json:"provider"`
		Repository plan.Repo `json:"repository"`
		Number     int       `json:"number"`
	}
	type line struct {
		Type     string `json:"type"`
		Status   string `json:"status"`
		Provider string `json:"provider"`
		URL      string `json:"url,omitempty"`
		plan.Ref
		Target      target      `json:"target,omitzero"`
		TemporaryID plan.TempID `json:"temporaryId,omitempty"`
		LabelsAdded []string    `json:"labelsAdded,omitempty"`
		Timestamp   string      `json:"timestamp"`
	}
	var lines []line
	for _, item := range j.Result.Items {
		receipt := item.Receipt()
		if receipt == nil {
			continue
		}
		entry := line{Type: item.Type, Status: "success", Provider: "github", URL: item.URL, Ref: item.Ref, TemporaryID: item.TemporaryID, Timestamp: j.timestamp()}
		if item.Number != 0 {
			entry.Target = target{Provider: "github", Repository: item.Repo, Number: item.Number}
		}
		for _, change := range receipt.Changes {
			if change.Field == "label" && change.Before == "" {
				entry.LabelsAdded = append(entry.LabelsAdded, change.After)
			}
		}
		lines = append(lines, entry)
	}
	return jsonLines(lines)
}

func (j Job) outcomeLines() ([]byte, error) {
	type line struct {
		Timestamp string `json:"timestamp"`
		Type      string `json:"type"`
		Index     int    `json:"messageIndex"`
		Status    string `json:"status"`
		Staged    bool   `json:"staged"`
		URL       string `json:"url,omitempty"`
		OutputID  string `json:"output_id,omitempty"`
		ErrorCode string `json:"errorCode,omitempty"`
	}
	var lines []line
	for _, item := range j.Result.Items {
		entry := line{Timestamp: j.timestamp(), Type: item.Type, Index: item.Index, Status: j.class(item), Staged: j.Result.Staged, OutputID: item.OutputID}
		switch {
		case item.Outcome == plan.Previewed:
			entry.Status, entry.Staged = "staged", true
		case item.Outcome.Holds():
			entry.URL = item.URL
		case item.Outcome.Lost():
			entry.ErrorCode = errorCode(item)
		}
		lines = append(lines, entry)
	}
	return jsonLines(lines)
}

// errorCode is gh-aw's name for the reason, where it has one, and otherwise ours.
func errorCode(item plan.Item) string {
	return cmp.Or(map[string]string{
		"threat-warning":         "threat_detected_abort_policy",
		"threat-detected":        "threat_detection_failure_blocked",
		"threat-verdict-missing": "threat_detection_conclusion_missing",
	}[item.Code], item.Code)
}

func (j Job) errorReport() ([]byte, error) {
	type failure struct {
		Type      string `json:"type"`
		ErrorCode string `json:"errorCode"`
		Error     string `json:"error"`
	}
	code, message, failures := "ERR_VALIDATION", j.Result.Error, []failure{}
	var list strings.Builder
	for _, item := range j.Result.Items {
		if item.Outcome.Lost() {
			// Like a step output, this file is for a later job to report from.
			name, reason := sanitize.Inert(item.Type), sanitize.Inert(item.Message)
			failures = append(failures, failure{Type: name, ErrorCode: errorCode(item), Error: reason})
			fmt.Fprintf(&list, "\n  - %s: %s", name, reason)
		}
	}
	if len(failures) > 0 {
		code, message = "E099", fmt.Sprintf("%d safe output(s) failed:%s", len(failures), list.String())
	}
	return JSON(struct {
		Timestamp string    `json:"timestamp"`
		Status    string    `json:"status"`
		ErrorCode string    `json:"errorCode"`
		Message   string    `json:"message"`
		Workflow  string    `json:"workflow"`
		RunID     string    `json:"run_id"`
		Failures  []failure `json:"failures"`
	}{j.timestamp(), "failure", code, message, j.Run.Workflow.Name, j.Run.ID, failures})
}
