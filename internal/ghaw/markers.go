// Package ghaw holds what exists for gh-aw's sake: its variables, markers, footers, result files and looser defaults.
package ghaw

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// These are gh-aw's hidden markers, byte for byte: its maintenance and audit tools read them.

// Marker is the hidden comment that gives a value a name.
func Marker(name, value string) string {
	return markerOpening(name) + insideComment.Replace(value) + " -->"
}

func markerOpening(name string) string { return "<!-- gh-aw-" + name + ": " }

// insideComment keeps a value, such as a workflow's name, from ending the marker that holds it.
var insideComment = strings.NewReplacer("-->", "--&gt;", "--!>", "--!&gt;", "\n", " ", "\r", " ")

// RunMarkers starts with the combined marker.
func RunMarkers(run *plan.Run, standalone bool) []string {
	workflow := run.Workflow
	parts := []string{workflow.Name}
	for _, part := range [][2]string{
		{"gh-aw-tracker-id", workflow.TrackerID}, {"engine", workflow.Engine}, {"version", workflow.Version},
		{"model", workflow.Model}, {"id", run.ID}, {"workflow_id", workflow.ID}, {"run", run.URL()},
	} {
		if part[1] != "" {
			parts = append(parts, part[0]+": "+part[1])
		}
	}
	markers := []string{Marker("agentic-workflow", strings.Join(parts, ", "))}
	if standalone && workflow.TrackerID != "" {
		markers = append(markers, Marker("tracker-id", workflow.TrackerID))
	}
	if standalone && workflow.ID != "" {
		markers = append(markers, Marker("workflow-id", workflow.ID))
	}
	if workflow.CallerID != "" {
		markers = append(markers, Marker("workflow-call-id", workflow.CallerID))
	}
	return markers
}

// ExecutionMarker names the job that posts a body. It is empty unless the lock file passes all of its parts.
func ExecutionMarker(run *plan.Run) string {
	if slices.Contains([]string{run.Executing, run.CheckRunID, run.RepoID, run.Attempt, run.Job, run.Workflow.ID}, "") {
		return ""
	}
	type publishingJob struct {
		Key        string `json:"key"`
		CheckRunID string `json:"check_run_id"`
	}
	encoded, _ := json.Marshal(struct { // strings and numbers always encode
		Version    int           `json:"version"`
		RepoID     string        `json:"repo_id"`
		Repository plan.Repo     `json:"repository"`
		WorkflowID string        `json:"aw_workflow_id"`
		RunID      string        `json:"run_id"`
		Attempt    string        `json:"run_attempt"`
		RunURL     string        `json:"run_url"`
		Job        publishingJob `json:"publishing_job"`
	}{
		1, run.RepoID, run.Repo, run.Workflow.ID, run.Executing, run.Attempt, run.URLOf(run.Executing),
		publishingJob{run.Job, run.CheckRunID},
	})
	return Marker("execution", strings.ReplaceAll(string(encoded), "-", `\u002d`))
}

var notInCloseKey = lazy.Regexp(`[^a-z0-9_]+`)

// CloseKeyMarkers is the marker of a close-older-key, if there is one.
func CloseKeyMarkers(key string) []string {
	key = strings.Trim(notInCloseKey().ReplaceAllString(strings.ToLower(key), "-"), "-_")
	if key == "" {
		return nil
	}
	return []string{Marker("close-key", key)}
}

// IslandMarkers enclose the part of a body that a workflow may replace.
func IslandMarkers(id string) (opening, closing string) {
	return "<!-- gh-aw-island-start:" + id + " -->", "<!-- gh-aw-island-end:" + id + " -->"
}

const (
	// MemoryInfo starts the info string of the fence that holds a comment memory. The memory's ID follows.
	MemoryInfo = "gh-aw-comment-memory:"
	// ThreatPattern is a regular expression for the banner, the markers and the label of a threat warning.
	ThreatPattern = `gh-aw-threat-|agentic[ -]threat[ -]detected`
)
