package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// sweptFaults are injected at every request in turn. Hang stands for a run that is stopped with the request under way.
var sweptFaults = []githubtest.FaultKind{
	githubtest.Fail, githubtest.LostJSON, githubtest.LostHTML, githubtest.Drop, githubtest.Throttle, githubtest.Late, githubtest.Hang,
}

// TestFaultSweep requires that whatever goes wrong, running again until the job passes leaves what a clean run leaves.
func TestFaultSweep(t *testing.T) {
	var points atomic.Int64
	t.Cleanup(func() { t.Logf("%d fault points", points.Load()) })
	eachScenarioOrChore(t, func(t *testing.T, s scenario) {
		clean := s.setUp(t)
		want := clean.mustPass(clean.runFast(t.Context()))
		counts, writes := map[string]int{}, want.writes()
		for _, request := range want.requests {
			counts[request.Name]++
		}
		points.Add(1)
		t.Run("later run", func(t *testing.T) { sweepLaterRun(t, s) })
		for i, name := range slices.Sorted(maps.Keys(counts)) {
			route, label := regexp.MustCompile("^"+regexp.QuoteMeta(name)+"$"), strings.ReplaceAll(name, "/", "_")
			down := githubtest.Fault{Kind: githubtest.Fail, Match: route, Times: -1}
			if slices.Contains(writes, name) {
				down.Kind = outages[i%len(outages)]
				points.Add(1)
				t.Run("later run after outage at "+label, func(t *testing.T) { sweepLaterRun(t, s, down) })
			}
			points.Add(1)
			t.Run("outage at "+label, func(t *testing.T) { sweepOutage(t, s, down, clean.state(), want.outputs) })
			for skip := range counts[name] {
				for _, kind := range sweptFaults {
					points.Add(1)
					t.Run(fmt.Sprintf("%s at %s %d", kind, label, skip), func(t *testing.T) {
						fault := githubtest.Fault{Kind: kind, Match: route, Skip: skip, Times: 1}
						sweep(t, s, fault, clean.state(), want.outputs)
					})
				}
			}
		}
	})
}

func sweep(t *testing.T, s scenario, fault githubtest.Fault, wantState string, wantOutputs map[string]string) {
	tr := s.setUp(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	if fault.Kind == githubtest.Hang {
		fault.Struck = stop
	}
	tr.github.Inject(fault)
	o := tr.runFast(ctx)
	if ctx.Err() != nil {
		// A stop at a read can cut a write short, which might otherwise arrive in the middle of the re-run.
		tr.github.Drain()
	}
	tr.github.Inject()

	if check := atMostOnce[s.definition.Name]; check != nil {
		check(t, tr, o)
		return
	}
	if o.code != 0 && fault.Kind != githubtest.Hang {
		t.Errorf("one passing fault failed the run:\n%s", o.stdout)
	}
	// A stopped run may be green, if all that it left out was bookkeeping.
	for attempt := 2; attempt == 2 && ctx.Err() != nil || o.code != 0; attempt++ {
		if attempt > 3 {
			t.Fatalf("re-runs don't pass:\n%s", o.stdout)
		}
		tr.env["GITHUB_RUN_ATTEMPT"] = strconv.Itoa(attempt)
		o = tr.runFast(t.Context())
	}
	requireSameState(t, tr.state(), wantState)
	if !maps.Equal(lasting(o.outputs), lasting(wantOutputs)) {
		t.Errorf("the outputs are %v, want %v", o.outputs, wantOutputs)
	}
}

// outages are the ways in which a route is down for a whole attempt. The sweep takes them in turn.
var outages = []githubtest.FaultKind{githubtest.Fail, githubtest.TreeTimeout, githubtest.WorkflowTimeout}

// sweepOutage requires that an attempt with one route down is green only if it has lost nothing, and that the next one finishes it.
func sweepOutage(t *testing.T, s scenario, fault githubtest.Fault, wantState string, wantOutputs map[string]string) {
	tr := s.setUp(t)
	tr.github.Inject(fault)
	o := tr.runFast(t.Context())
	tr.github.Inject()
	if check := atMostOnce[s.definition.Name]; check != nil {
		check(t, tr, o)
		return
	}
	if o.code != 0 {
		if o.code != 1 {
			t.Errorf("exit status %d\n%s", o.code, o.stdout)
		}
		tr.env["GITHUB_RUN_ATTEMPT"] = "2"
		o = tr.mustPass(tr.runFast(t.Context()))
	}
	t.Log(o.stdout)
	requireSameState(t, inAnyOrder(t, tr.state()), inAnyOrder(t, wantState))
	if inAnyOrder(t, show(lasting(o.outputs))) != inAnyOrder(t, show(lasting(wantOutputs))) {
		t.Errorf("the outputs are %v, want %v", o.outputs, wantOutputs)
	}
}

// serialID matches the IDs that the fake gives out in turn.
var serialID = regexp.MustCompile(`(\b|_)5\d{3}\b`)

// inAnyOrder takes out of JSON what depends on the order in which work was done, which an outage changes.
func inAnyOrder(t *testing.T, encoded string) string {
	var sorted func(value any) any
	sorted = func(value any) any {
		switch value := value.(type) {
		case map[string]any:
			for key, member := range value {
				value[key] = sorted(member)
			}
		case []any:
			for i, entry := range value {
				value[i] = sorted(entry)
			}
			slices.SortFunc(value, func(a, b any) int { return strings.Compare(show(a), show(b)) })
		}
		return value
	}
	var tree any
	encoded = timeless.ReplaceAllString(serialID.ReplaceAllString(encoded, "${1}5000"), `$1"time": 0`)
	if err := json.Unmarshal([]byte(encoded), &tree); err != nil {
		t.Fatal(err)
	}
	indented, _ := json.MarshalIndent(sorted(tree), "", " ") // it was decoded just now
	return string(indented)
}

// timeless matches the members that rig.state has struck out.
var timeless = regexp.MustCompile(`(?m)^( *)…`)

// sweepLaterRun has another run, in other words, come between two attempts. The second must take back nothing of that run's:
// running that one again then finds all its work in place. With a fault, the first attempt leaves work for the second.
func sweepLaterRun(t *testing.T, s scenario, faults ...githubtest.Fault) {
	tr := s.setUp(t)
	aMinuteLater := func() { _ = tr.github.Clock.SleepUntil(t.Context(), tr.github.Clock.Now().Add(time.Minute)) }
	attempt := func(run, number string, items []map[string]any) outcome {
		aMinuteLater()
		tr.env["GITHUB_RUN_ID"], tr.env["GITHUB_RUN_ATTEMPT"], tr.items = run, number, items
		tr.github.Inspect(func(state *githubtest.State) { state.Repos[githubtest.Home].ExecutingRun = run })
		return tr.runFast(t.Context())
	}
	ours, theirs := tr.items, reworded(tr.items)
	aMinuteLater()
	tr.github.AddArtifact(githubtest.Artifact{Name: "agent"})
	tr.github.Inject(faults...)
	first := attempt(githubtest.RunID, "1", ours)
	tr.github.Inject()
	later := attempt("4243", "1", theirs)
	second := attempt(githubtest.RunID, "2", ours)
	if len(faults) == 0 && len(second.writes()) > 0 {
		t.Errorf("the second attempt at a finished run wrote %v:\n%s", second.writes(), second.stdout)
	}
	again := attempt("4243", "2", theirs)
	for i, item := range later.result.Items {
		takenBack := func(o plan.Operation) bool {
			applied := func(before plan.Operation) bool { return before.Kind == o.Kind && before.Outcome == plan.Applied }
			return (o.Code == "changed-since" || o.Outcome == plan.Applied) && slices.ContainsFunc(item.Operations, applied)
		}
		if item.Outcome.Holds() && i < len(again.result.Items) && slices.ContainsFunc(again.result.Items[i].Operations, takenBack) {
			t.Errorf("the later run's work was taken back:\n%s\n%s\n%s\n%s", first.stdout, later.stdout, second.stdout, again.stdout)
		}
	}
}

// reworded gives the proposals with other titles and bodies.
func reworded(items []map[string]any) []map[string]any {
	var others []map[string]any
	for _, item := range items {
		other := maps.Clone(item)
		for _, field := range []string{"title", "body"} {
			if text, isText := other[field].(string); isText {
				other[field] = text + " Again."
			}
		}
		others = append(others, other)
	}
	return others
}

// TestEveryTypeOutwaitsLag requires the same result where GitHub needs a moment to find what was just created.
func TestEveryTypeOutwaitsLag(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		clean, lagging := s.setUp(t), s.setUp(t)
		clean.mustPass(clean.runFast(t.Context()))
		// What the scenario has seeded just now must be known before the run starts.
		_ = lagging.github.Clock.SleepUntil(t.Context(), time.Now().Add(5*time.Second))
		lagging.github.Inspect(func(state *githubtest.State) { state.Lag = 5 })
		o := lagging.mustPass(lagging.runFast(t.Context()))
		lagging.github.Inspect(func(state *githubtest.State) { state.Lag = 0 })
		t.Log(o.stdout)
		requireSameState(t, lagging.state(), clean.state())
	})
}

// atMostOnce holds the sweep's own ending for the types whose write leaves no trace to look for. It gets the faulty run.
var atMostOnce = map[string]func(t *testing.T, tr *trial, first outcome){}
