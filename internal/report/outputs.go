package report

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
)

// Job is a result with what it came from. Policy is nil, and Run may be incomplete, if the job stopped early.
type Job struct {
	Result plan.Result
	Policy *policy.Policy
	Run    *plan.Run
}

func (j Job) rules() []*policy.Rule {
	if j.Policy == nil || j.Result.Error != "" {
		return nil
	}
	return j.Policy.Rules
}

func (j Job) itemsOf(rule *policy.Rule) []plan.Item {
	var items []plan.Item
	for _, item := range j.Result.Items {
		if item.Type == rule.Name && !item.Chore {
			items = append(items, item)
		}
	}
	return items
}

// incomplete reports that an item's work holds, but that a part of it was left out. It still counts as a success.
func incomplete(item plan.Item) bool {
	return item.Outcome.Holds() && slices.ContainsFunc(item.Operations, func(o plan.Operation) bool {
		return o.Outcome == plan.Skipped && o.Message != ""
	})
}

func (j Job) status(counts map[string]int) string {
	switch {
	case counts["failed"] > 0 && counts["success"]+counts["skipped"]+counts["cancelled"] > 0:
		return "partial_success"
	case counts["failed"] > 0, j.Result.Error != "":
		return "failure"
	case counts["cancelled"] > 0:
		return "cancelled"
	case counts["skipped"] > 0:
		return "completed_with_skips"
	case counts["warning"] > 0:
		return "completed_with_warnings"
	}
	return "success"
}

// StatusIfUnsaved is the status of a job that fails because its summary or its files could not be saved.
func (j Job) StatusIfUnsaved() string {
	counts := map[string]int{"failed": 1}
	for _, item := range j.Result.Items {
		counts[j.forGhAw().Class(item)]++
	}
	return j.status(counts)
}

// statusLinks are the lines that the run added to its status comment. gh-aw's last job writes that comment anew, and keeps only these.
func (j Job) statusLinks() string {
	var lines []string
	for _, item := range j.Result.Items {
		for _, operation := range item.Operations {
			if link, is := operation.Op.(op.LinkInStatus); is && operation.Outcome.Holds() && item.Receipt() != nil {
				lines = append(lines, link.Line(*item.Receipt()))
			}
		}
	}
	return plan.Paragraphs(lines...)
}

// writes counts the operations that this job made or, if it is staged, that a live one would set about.
// A proposal that is handed to a later step counts as one.
func (j Job) writes() int {
	count := 0
	for _, item := range j.Result.Items {
		planned := j.Result.Staged && !item.StagedByPolicy
		for _, o := range item.Operations {
			inReserve := o.Fallback && !item.Fallback
			counts := o.Outcome == plan.Applied || o.Outcome == plan.Previewed && planned && !inReserve
			if counts && o.SharedWith == nil && !o.WritesNothing {
				count++
			}
		}
		if len(item.Operations) == 0 && !item.Chore && (item.Outcome == plan.Recorded || item.Outcome == plan.Previewed && planned) {
			if rule := j.Policy.Rule(item.Type); !rule.Implicit && !rule.Delegated {
				count++
			}
		}
	}
	return count
}

// StepOutputs are gh-aw's, under its names, and plan_digest.
func (j Job) StepOutputs() map[string]string {
	counts := map[string]int{}
	var undelivered []string
	for _, item := range j.Result.Items {
		// The counts are of proposals, and stay the same on a re-run that finds no chore left.
		if !item.Chore || item.Outcome.Lost() {
			counts[j.forGhAw().Class(item)]++
		}
		// This one decides whether the job with the approval runs, so a chore counts too.
		if item.Code == plan.CodeAwaitsApproval {
			counts["waiting"]++
		}
		if incomplete(item) {
			counts["warning"]++
		}
		if definition := output.Lookup(item.Type); definition != nil && definition.Delivers && item.Outcome.Lost() {
			undelivered = append(undelivered, item.Type+":"+sanitize.Inert(item.Message))
		}
	}
	idMap, _ := json.Marshal(j.forGhAw().TemporaryIDs()) // strings and numbers always encode
	count := func(class string) string { return strconv.Itoa(counts[class]) }
	values := map[string]string{
		"status": j.status(counts), "plan_digest": j.Result.Digest, "temporary_id_map": string(idMap),
		"processed_count": count("success"), "items_succeeded": count("success"), "items_applied": count("success"),
		"items_failed": count("failed"), "items_skipped": count("skipped"), "items_cancelled": count("cancelled"),
		"items_warnings": count("warning"), "items_deferred": "0", "items_waiting": count("waiting"), "writes": strconv.Itoa(j.writes()),
		"code_push_failure_count": strconv.Itoa(len(undelivered)), "code_push_failure_errors": strings.Join(undelivered, "\n"),
		"create_discussion_error_count": "0", "create_discussion_errors": "", "activation_comment_links": j.statusLinks(),
	}
	for _, rule := range j.rules() {
		// A message can repeat the agent's words, and a later job may post an output.
		items := j.itemsOf(rule)
		for i := range items {
			items[i].Message = sanitize.Inert(items[i].Message)
		}
		maps.Copy(values, rule.Outputs(j.Run, items))
	}
	return values
}

// WorkspaceFiles are the files that types leave for later steps, by the step output that names each.
func (j Job) WorkspaceFiles() map[string]output.File {
	files := map[string]output.File{}
	for _, rule := range j.rules() {
		maps.Copy(files, rule.Files(j.Run, j.itemsOf(rule)))
	}
	return files
}
