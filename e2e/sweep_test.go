package e2e

import (
	"context"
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
)

// sweptFaults are injected at every request in turn. Hang stands for a run that is stopped with the request under way.
var sweptFaults = []githubtest.FaultKind{
	githubtest.Fail, githubtest.LostJSON, githubtest.LostHTML, githubtest.Drop, githubtest.Throttle, githubtest.Late, githubtest.Hang,
}

// TestFaultSweep requires that whatever goes wrong, running again until the job passes leaves what a clean run leaves.
func TestFaultSweep(t *testing.T) {
	var points atomic.Int64
	t.Cleanup(func() { t.Logf("%d fault points", points.Load()) })
	eachScenario(t, func(t *testing.T, s scenario) {
		clean := s.setUp(t)
		want := clean.mustPass(clean.runFast(t.Context()))
		counts := map[string]int{}
		for _, request := range want.requests {
			counts[request.Name]++
		}
		for _, name := range slices.Sorted(maps.Keys(counts)) {
			for skip := range counts[name] {
				for _, kind := range sweptFaults {
					points.Add(1)
					t.Run(fmt.Sprintf("%s at %s %d", kind, strings.ReplaceAll(name, "/", "_"), skip), func(t *testing.T) {
						fault := githubtest.Fault{Kind: kind, Match: regexp.MustCompile("^" + regexp.QuoteMeta(name) + "$"), Skip: skip, Times: 1}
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
	if !maps.Equal(o.outputs, wantOutputs) {
		t.Errorf("the outputs are %v, want %v", o.outputs, wantOutputs)
	}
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
