package history

import (
	"cmp"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// run is all the results about one agent's proposals: of each attempt, and of a preview and the job that followed its approval.
type run struct {
	source
	results []plan.Result
}

// runsOf groups results, oldest run first.
func runsOf(results []plan.Result) []run {
	var runs []run
	index := map[source]int{}
	for _, result := range inOrder(results) {
		from := sourceOf(result)
		if _, known := index[from]; !known {
			index[from], runs = len(runs), append(runs, run{source: from})
		}
		runs[index[from]].results = append(runs[index[from]].results, result)
	}
	return runs
}

// inOrder sorts results by their runs, whose IDs are numbers.
func inOrder(results []plan.Result) []plan.Result {
	return slices.SortedStableFunc(slices.Values(results), func(a, b plan.Result) int {
		return cmp.Or(cmp.Compare(len(a.RunID), len(b.RunID)), cmp.Compare(a.RunID, b.RunID))
	})
}

func (r run) any(test func(plan.Result) bool) bool { return slices.ContainsFunc(r.results, test) }

func (r run) stopped() bool {
	return !r.any(func(result plan.Result) bool { return result.Error == "" })
}

func (r run) staged() bool { return !r.any(func(result plan.Result) bool { return !result.Staged }) }

func (r run) silent() bool {
	proposes := func(item plan.Item) bool { return item.Type != "noop" && !item.Chore }
	return !r.stopped() && !r.any(func(result plan.Result) bool { return slices.ContainsFunc(result.Items, proposes) })
}

// carriedOut gives the indexes of the proposals that some job of the run applied, or found done.
func (r run) carriedOut() map[int]bool {
	done := map[int]bool{}
	for _, result := range r.results {
		for _, item := range result.Items {
			done[item.Index] = done[item.Index] || item.Outcome.Holds()
		}
	}
	return done
}

// cost counts each figure once: all the jobs that follow one run of the agent report the same.
func (r run) cost() plan.Spending {
	const implausible = 1e12
	var sum plan.Spending
	seen := map[plan.Spending]bool{}
	for _, result := range r.results {
		cost := result.Cost
		if !seen[cost] && min(cost.Credits, cost.Tokens) >= 0 && max(cost.Credits, cost.Tokens) < implausible {
			sum, seen[cost] = add(sum, cost), true
		}
	}
	return sum
}

func add(a, b plan.Spending) plan.Spending {
	return plan.Spending{Credits: a.Credits + b.Credits, Tokens: a.Tokens + b.Tokens}
}

// Refusal counts the proposals of one type that were lost for one reason. One with no type counts the runs that stopped.
type Refusal struct {
	Type    string       `json:"type"`
	Outcome plan.Outcome `json:"outcome"`
	Code    string       `json:"code"`
	Count   int          `json:"count"`
	// Run and Message are those of the latest.
	Run     string `json:"run_id"`
	Message string `json:"message"`
}

// lost lists the run's proposals that no attempt carried out, each once.
func (r run) lost() []Refusal {
	if r.stopped() {
		return []Refusal{{Outcome: plan.Failed, Code: "run-stopped", Run: r.run, Message: r.results[len(r.results)-1].Error}}
	}
	var lost []Refusal
	settled := r.carriedOut()
	for _, result := range slices.Backward(r.results) {
		for _, item := range result.Items {
			if item.Outcome.Lost() && !settled[item.Index] {
				lost = append(lost, Refusal{Type: item.Type, Outcome: item.Outcome, Code: item.Code, Run: r.run, Message: item.Message})
				settled[item.Index] = true
			}
		}
	}
	return lost
}

// refusalsOf groups what the runs lost, with the most frequent reason first.
func refusalsOf(runs []run) []Refusal {
	var all []Refusal
	for _, r := range runs {
		all = append(all, r.lost()...)
	}
	refusals := []Refusal{}
	for _, alike := range groupBy(all, func(r Refusal) string { return plan.Hash(r.Type, string(r.Outcome), r.Code) }) {
		latest := alike[len(alike)-1]
		latest.Count = len(alike)
		refusals = append(refusals, latest)
	}
	slices.SortFunc(refusals, func(a, b Refusal) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Type, b.Type), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Outcome, b.Outcome))
	})
	return refusals
}
