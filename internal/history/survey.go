package history

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Survey is what became of some runs' work.
type Survey struct {
	Version int `json:"version"`
	Tally
	Workflows []Workflow   `json:"workflows"`
	Writes    []Outcome    `json:"writes"`
	Previews  []Comparison `json:"previews"`
	// Notes say what the survey had to leave out.
	Notes []string `json:"notes,omitempty"`
}

// Tally counts the receptions of some writes.
type Tally struct {
	Counts map[Reception]int `json:"counts"`
	// AcceptanceRate is the share of the decided writes that were kept or changed. It is nil while none is decided.
	AcceptanceRate *float64 `json:"acceptance_rate"`
	// UntouchedRate is the share of the accepted writes that were kept as they were. It is nil while none is accepted.
	UntouchedRate *float64 `json:"untouched_rate"`
}

// Workflow is the part of a survey that is about one agent in one repository.
type Workflow struct {
	Repo plan.Repo `json:"repo"`
	// ID and Name are empty for results that are older than those keys.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Runs counts them all. A silent one proposed nothing, and a stopped one never came to judge a proposal.
	Runs    int `json:"runs"`
	Staged  int `json:"staged_runs"`
	Silent  int `json:"silent_runs"`
	Stopped int `json:"stopped_runs"`
	Tally
	Types      map[string]Tally `json:"types"`
	Refusals   []Refusal        `json:"refusals"`
	Agreements []Agreement      `json:"staged"`
	Cost       plan.Spending    `json:"cost,omitzero"`
	// CostPerAccepted is that of the live runs which report a cost, divided by the accepted writes of those runs.
	CostPerAccepted plan.Spending `json:"cost_per_accepted_write,omitzero"`
}

// Preload gives a view that has read ahead about the things that receipts point at.
type Preload func(context.Context, []plan.Receipt) view.GitHub

// Look asks GitHub what became of each write in the results, and what people did where a write was only previewed.
func Look(ctx context.Context, preload Preload, results []plan.Result) Survey {
	all, runs := Writes(results), runsOf(results)
	hidden := map[string]bool{}
	for _, w := range all {
		hidden[w.URL] = hidden[w.URL] || w.operation == "hide-comment"
	}
	writes := slices.DeleteFunc(all, func(w Write) bool { return w.housekeeping })
	previews := previewsOf(runs)

	var things []plan.Receipt
	for _, w := range writes {
		things = append(things, w.toRead()...)
	}
	for _, p := range previews {
		things = append(things, plan.Receipt{Ref: p.Ref})
	}
	reader := preload(ctx, things)

	s := Survey{Version: 1, Workflows: []Workflow{}, Writes: make([]Outcome, len(writes)), Previews: previews}
	sideBySide(len(writes), func(index int) {
		reception, detail, err := receive(ctx, reader, writes[index], hidden[writes[index].URL])
		if err != nil {
			reception, detail = Unread, reason(err)
		}
		s.Writes[index] = Outcome{writes[index], reception, detail}
	})
	sideBySide(len(previews), func(index int) { previews[index].compare(ctx, reader) })

	s.Tally = tally(s.Writes)
	outcomes := groupBy(s.Writes, func(o Outcome) string { return o.from.workflow() })
	comparisons := groupBy(previews, func(c Comparison) string { return c.from.workflow() })
	byWorkflow := groupBy(runs, func(r run) string { return r.workflow() })
	for _, key := range slices.Sorted(maps.Keys(byWorkflow)) {
		s.Workflows = append(s.Workflows, summarize(byWorkflow[key], outcomes[key], comparisons[key]))
	}
	return s
}

// Incomplete reports whether GitHub couldn't be asked about something.
func (s Survey) Incomplete() bool {
	return s.Counts[Unread] > 0 || slices.ContainsFunc(s.Previews, func(c Comparison) bool { return c.Choice == ChoiceUnread })
}

// toRead lists what judging the write will ask for.
func (w Write) toRead() []plan.Receipt {
	if !followed(w) {
		return nil
	}
	thing := w.receipt
	if w.changes != nil && w.net().Field != "body" {
		thing.NodeID = "" // the item's events tell all
	}
	return []plan.Receipt{thing}
}

func groupBy[T any](all []T, key func(T) string) map[string][]T {
	groups := map[string][]T{}
	for _, member := range all {
		groups[key(member)] = append(groups[key(member)], member)
	}
	return groups
}

func tally(outcomes []Outcome) Tally {
	t := Tally{Counts: map[Reception]int{}}
	for _, reception := range Receptions {
		t.Counts[reception] = 0
	}
	for _, outcome := range outcomes {
		t.Counts[outcome.Reception]++
	}
	t.AcceptanceRate, t.UntouchedRate = share(t.accepted(), t.accepted()+t.Counts[Rejected]), share(t.Counts[Kept], t.accepted())
	return t
}

func (t Tally) accepted() int { return t.Counts[Kept] + t.Counts[Changed] }

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

func summarize(runs []run, outcomes []Outcome, comparisons []Comparison) Workflow {
	w := Workflow{
		Runs: len(runs), Tally: tally(outcomes), Types: map[string]Tally{}, Refusals: refusalsOf(runs), Agreements: agreements(comparisons),
	}
	for name, ofType := range groupBy(outcomes, func(o Outcome) string { return o.Type }) {
		w.Types[name] = tally(ofType)
	}
	byRun := groupBy(outcomes, func(o Outcome) string { return o.from.run })
	var liveCost plan.Spending
	accepted := 0
	for _, r := range runs {
		w.Repo, w.ID, w.Name = r.results[0].Repo, r.id, cmp.Or(r.results[0].Workflow, w.Name)
		w.Staged += count(r.staged())
		w.Silent += count(r.silent())
		w.Stopped += count(r.stopped())
		cost := r.cost()
		w.Cost = add(w.Cost, cost)
		if cost != (plan.Spending{}) && !r.staged() {
			liveCost = add(liveCost, cost)
			accepted += tally(byRun[r.run]).accepted()
		}
	}
	if accepted > 0 {
		w.CostPerAccepted = plan.Spending{Credits: liveCost.Credits / float64(accepted), Tokens: liveCost.Tokens / float64(accepted)}
	}
	return w
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// source names one agent's part of one run.
type source struct{ repo, id, run string }

func sourceOf(result plan.Result) source {
	return source{repo: strings.ToLower(string(result.Repo)), id: result.ID, run: result.RunID}
}

func (s source) workflow() string { return s.repo + " " + s.id }
