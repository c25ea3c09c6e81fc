// Package history looks back on what runs wrote: what people made of it, and how to take it back.
// A result file only says where to look. Who wrote what, and what was there before, is taken from GitHub.
package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/bounded"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// maxResultSize has room for the result of the largest output, with the previous text of each edit.
const maxResultSize = 256 << 20

// ReadResult reads and checks a result.json.
func ReadResult(source io.Reader) (plan.Result, error) {
	var result plan.Result
	content, err := bounded.Text(source, maxResultSize, "a result")
	if err != nil {
		return result, err
	}
	// Another version may have another shape, so the version is judged first.
	switch err := json.Unmarshal([]byte(content), &result); {
	case result.Version != 0 && result.Version != plan.ResultVersion:
		return result, fmt.Errorf("it has format version %d, and this safe-outputs reads version %d. Use the release that wrote it",
			result.Version, plan.ResultVersion)
	case err != nil:
		return result, fmt.Errorf("it is not a result.json: %w", err)
	case result.Version == 0:
		return result, errors.New(
			"it has no version, so it is not a result.json. A run leaves that in its results-dir, or prints it with --format json")
	}
	for _, item := range result.Items {
		for _, o := range item.Operations {
			if o.Receipt == nil || o.Receipt.Repo == "" {
				continue
			}
			// The name becomes part of a URL.
			if _, err := plan.ParseRepo(string(o.Receipt.Repo)); err != nil {
				return result, fmt.Errorf("item %d: %w", item.Index, err)
			}
		}
	}
	return result, nil
}

// Write is one thing that a result says its run created or changed.
type Write struct {
	Run   string `json:"run_id"`
	Index int    `json:"index"`
	Type  string `json:"type"`
	// What says it in a few words.
	What string `json:"write"`
	plan.Ref
	URL string `json:"url,omitempty"`

	from    source
	key     plan.Key
	receipt plan.Receipt
	// changes is empty for a creation. It has several entries where undo has joined successive changes of one value.
	changes []plan.Change
	// commits are those that the same proposal made.
	commits []string
	// beside are all the changes that the same run made to the same item.
	beside []plan.Change
	// operation is its kind. unsure marks one that got no clear reply, and so has no receipt.
	operation string
	unsure    bool
	// housekeeping marks a write that can be undone, but that there is no sense in rating.
	housekeeping bool
}

// Writes lists what the results' runs wrote, oldest first. What several results tell of, as those of a re-run do, counts once.
func Writes(results []plan.Result) []Write {
	var all []Write
	seen := map[string]bool{}
	for _, result := range inOrder(results) {
		for _, item := range result.Items {
			for _, w := range writesOf(result, item) {
				if identity := plan.Hash(w.Run, w.place(), w.What, fmt.Sprint(w.changes)); !seen[identity] {
					all, seen[identity] = append(all, w), true
				}
			}
		}
	}
	onItem := func(w Write) string { return w.Run + " " + strings.ToLower(w.String()) }
	work := func(w Write) string { return fmt.Sprint(w.Run, " ", w.Index, " ", w.operation) }
	changes, settled := map[string][]plan.Change{}, map[string]bool{}
	for _, w := range all {
		if hasEvents(w.receipt.Kind) {
			changes[onItem(w)] = append(changes[onItem(w)], w.changes...)
		}
		settled[work(w)] = settled[work(w)] || !w.unsure
	}
	for i, w := range all {
		all[i].beside = changes[onItem(w)]
	}
	return slices.DeleteFunc(all, func(w Write) bool { return w.unsure && settled[work(w)] })
}

// StagedCaveat is the caveat on the result of a staged run.
const StagedCaveat = "its run was staged, and wrote nothing"

// Caveat says what a result can't tell of its run, or is empty. All holds every result that was given.
func Caveat(result plan.Result, all []plan.Result) string {
	switch {
	case result.Error != "":
		return "its run stopped before any write"
	case result.Staged:
		return StagedCaveat
	}
	applied := map[int]bool{}
	for _, other := range all {
		for _, item := range other.Items {
			if other.RunID == result.RunID && len(writesOf(other, item)) > 0 {
				applied[item.Index] = true
			}
		}
	}
	for _, item := range result.Items {
		// A finding that was kept is another run's.
		kept := slices.ContainsFunc(item.Operations, func(o plan.Operation) bool { return o.Kind == "keep-finding" })
		if item.Outcome == plan.AlreadyDone && !applied[item.Index] && !kept {
			return fmt.Sprintf("proposal %d was done already. If an earlier attempt of the run did it, give that attempt's result too",
				item.Index)
		}
	}
	return ""
}

func writesOf(result plan.Result, item plan.Item) []Write {
	var writes []Write
	var commits []string
	for _, o := range item.Operations {
		w := Write{
			Run: result.RunID, Index: item.Index, Type: item.Type, What: o.Kind, key: plan.RunKey(result.Repo, result.RunID),
			operation: o.Kind,
		}
		w.from, w.housekeeping = sourceOf(result), isHousekeeping(item, o)
		if o.Code == plan.CodeUnsure {
			w.Ref, w.unsure = o.Target, true
			writes = append(writes, w)
		}
		if o.Receipt == nil || !o.Outcome.Holds() || o.Kind == "amend" {
			continue
		}
		receipt := *o.Receipt
		if receipt.SHA != "" {
			commits = append(commits, receipt.SHA)
		}
		w.Ref, w.URL, w.receipt, w.commits = receipt.Ref, receipt.URL, receipt, commits
		// What was true already and that no attempt made is not the run's.
		if receipt.Created || o.Outcome == plan.Applied && len(receipt.Changes) == 0 {
			writes = append(writes, w)
			continue
		}
		for _, change := range receipt.Changes {
			w.What, w.changes = describe(change), []plan.Change{change}
			writes = append(writes, w)
		}
	}
	return writes
}

// notesToSelf are the types in which an agent keeps its own state, or tells of its own trouble.
var notesToSelf = []string{
	"comment_memory", "push_repo_memory", "request_continuation", "noop",
	"missing_tool", "missing_data", "report_missing_tool", "report_missing_data", "report_incomplete",
}

// isHousekeeping reports whether an operation is something other than what the agent chose to say or do.
func isHousekeeping(item plan.Item, o plan.Operation) bool {
	// A pull request is rated, and not its branch too.
	return item.Chore || o.Role != plan.Main && o.Role != "" || o.Kind == "create-branch" || o.Kind == "keep-finding" ||
		o.Kind == "amend" ||
		slices.Contains(notesToSelf, item.Type)
}

// place tells apart the things that were written to.
func (w Write) place() string {
	if w.unsure {
		return fmt.Sprint(w.Index)
	} else if hasEvents(w.receipt.Kind) {
		return strings.ToLower(w.Ref.String())
	}
	return fmt.Sprint(strings.ToLower(w.Ref.String()), w.receipt.Kind, w.receipt.ID, w.receipt.NodeID, w.URL)
}

// othersOnly leaves out the edits that the run itself made, under any account that may be its own.
// One run can write as several, since some types have a token of their own.
func (w Write) othersOnly(edits []view.Edit, mayBeOwn func(login string) bool) []view.Edit {
	edits = slices.Clone(edits)
	for _, change := range w.beside {
		if at := slices.IndexFunc(edits, func(edit view.Edit) bool { return records(edit, change) && mayBeOwn(edit.Actor) }); at >= 0 {
			edits = slices.Delete(edits, at, at+1)
		}
	}
	return edits
}

// net is the change from before the write to after it.
func (w Write) net() plan.Change {
	return plan.Change{Field: w.changes[0].Field, Before: w.changes[0].Before, After: w.changes[len(w.changes)-1].After}
}

func describe(change plan.Change) string {
	switch {
	case change.Field == "body" || change.Field == "title":
		return "edit " + change.Field
	case change.Before == "":
		return change.Field + " +" + change.After
	case change.After == "":
		return change.Field + " -" + change.Before
	}
	return change.Field + " " + change.Before + " → " + change.After
}
