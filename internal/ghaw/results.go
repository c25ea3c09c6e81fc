package ghaw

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

// Results words a run's result as gh-aw's later jobs and its audit read it.
type Results struct {
	Result plan.Result
	// Run may be incomplete if the job stopped early.
	Run *plan.Run
	// Delegated reports whether another job carries out a declared type.
	Delegated func(name string) bool
}

// Class is gh-aw's name for how an item ended.
func (r Results) Class(item plan.Item) string {
	switch {
	case item.Outcome == plan.Blocked && strings.HasPrefix(item.Code, "threat-"):
		return "cancelled"
	case item.Outcome.Lost():
		return "failed"
	case item.Outcome == plan.Skipped:
		return "skipped"
	case !item.Chore && r.Delegated(item.Type):
		return "delegated"
	}
	return "success"
}

// TemporaryIDs gives the item that each temporary ID came to name.
func (r Results) TemporaryIDs() map[plan.TempID]plan.Ref {
	ids := map[plan.TempID]plan.Ref{}
	for _, item := range r.Result.Items {
		if item.TemporaryID != "" && item.Receipt() != nil && item.Number != 0 {
			ids[item.TemporaryID] = item.Ref
		}
	}
	return ids
}

// Files are gh-aw's result files, by name. indent encodes those that are one JSON document.
func (r Results) Files(indent func(value any) ([]byte, error)) (map[string][]byte, error) {
	encoders := map[string]func() ([]byte, error){
		// The second is a newer name for the first.
		"safe-output-outcomes.jsonl": r.outcomeLines, "safe-output-executions.jsonl": r.outcomeLines,
	}
	if !r.Result.Staged {
		encoders["safe-output-items.jsonl"] = r.itemLines
		encoders["temporary-id-map.json"] = func() ([]byte, error) { return indent(r.TemporaryIDs()) }
	}
	if r.Result.Error != "" || r.Result.Lost() {
		encoders["safe-output-errors.json"] = func() ([]byte, error) { return r.errorReport(indent) }
	}
	files := map[string][]byte{}
	var failure error
	for name, encode := range encoders {
		content, err := encode()
		files[name], failure = content, errors.Join(failure, err)
	}
	return files, failure
}

func (r Results) timestamp() string { return r.Run.Now.UTC().Format(plan.Timestamp) }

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
func (r Results) itemLines() ([]byte, error) {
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
	for _, item := range r.Result.Items {
		receipt := item.Receipt()
		if receipt == nil {
			continue
		}
		entry := line{
			Type: item.Type, Status: "success", Provider: "github", URL: item.URL, Ref: item.Ref, TemporaryID: item.TemporaryID,
			Timestamp: r.timestamp(),
		}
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

func (r Results) outcomeLines() ([]byte, error) {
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
	for _, item := range r.Result.Items {
		entry := line{
			Timestamp: r.timestamp(), Type: item.Type, Index: item.Index, Status: r.Class(item), Staged: r.Result.Staged,
			OutputID: item.OutputID,
		}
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

func (r Results) errorReport(indent func(value any) ([]byte, error)) ([]byte, error) {
	type failure struct {
		Type      string `json:"type"`
		ErrorCode string `json:"errorCode"`
		Error     string `json:"error"`
	}
	code, message, failures := "ERR_VALIDATION", r.Result.Error, []failure{}
	var list strings.Builder
	for _, item := range r.Result.Items {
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
	return indent(struct {
		Timestamp string    `json:"timestamp"`
		Status    string    `json:"status"`
		ErrorCode string    `json:"errorCode"`
		Message   string    `json:"message"`
		Workflow  string    `json:"workflow"`
		RunID     string    `json:"run_id"`
		Failures  []failure `json:"failures"`
	}{r.timestamp(), "failure", code, message, r.Run.Workflow.Name, r.Run.ID, failures})
}
