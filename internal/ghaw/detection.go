package ghaw

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
)

const (
	// gh-aw's own detector leaves its verdict in a line of its log, and github/gh-aw-threat-detection in a file.
	detectionLog    = "detection.log"
	detectionResult = "detection_result.json"
	verdictPrefix   = "THREAT_DETECTION_RESULT:"
	maxDetectionLog = 64 << 20
)

// DetectionArtifacts are the names that the detection job's artifact may have.
// A reusable workflow gives it the same prefix as the agent's artifact.
func DetectionArtifacts(agentArtifact string) []string {
	prefix, _ := strings.CutSuffix(agentArtifact, "agent")
	return []string{prefix + "detection", "detection", "threat-detection.log"}
}

// FoundThreat reads the verdict in the detection job's artifact. The detector has read hostile text and may repeat it,
// so one verdict of a threat outweighs any number of clean ones.
func FoundThreat(files fs.FS) (bool, error) {
	name, verdictsIn := detectionResult, func(text string) []string { return []string{text} }
	if _, err := fs.Stat(files, name); err != nil {
		name, verdictsIn = detectionLog, verdictsInLog
	}
	file, err := files.Open(name)
	if err != nil {
		return false, fmt.Errorf("its artifact has neither %s nor %s", detectionResult, detectionLog)
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := bounded.Read(file, maxDetectionLog, "a detection log")
	if err != nil {
		return false, fmt.Errorf("%s: %w", name, err)
	}

	verdicts := verdictsIn(text)
	for _, text := range verdicts {
		var verdict struct {
			Injection *bool `json:"prompt_injection"`
			Leak      *bool `json:"secret_leak"`
			Patch     *bool `json:"malicious_patch"`
		}
		// A model may break a line within a string.
		err := json.NewDecoder(strings.NewReader(strings.ReplaceAll(text, "\n", " "))).Decode(&verdict)
		flags := []*bool{verdict.Injection, verdict.Leak, verdict.Patch}
		if err != nil || slices.Contains(flags, nil) {
			return false, fmt.Errorf("%s holds a verdict that is malformed", name)
		}
		if slices.ContainsFunc(flags, func(flag *bool) bool { return *flag }) {
			return true, nil
		}
	}
	if len(verdicts) == 0 {
		return false, errors.New(name + " holds no verdict")
	}
	return false, nil
}

// verdictsInLog gives the text from each verdict up to the next. An engine that logs JSON has its answer in a line of type result.
func verdictsInLog(log string) []string {
	var plain strings.Builder
	for line := range strings.Lines(log) {
		var event struct{ Type, Result string }
		if strings.Contains(line, verdictPrefix) && json.Unmarshal([]byte(line), &event) == nil && event.Type == "result" {
			line = event.Result
		}
		for part := range strings.Lines(line) {
			plain.WriteString("\n" + strings.TrimSpace(part))
		}
	}
	return strings.Split(plain.String(), "\n"+verdictPrefix)[1:]
}
