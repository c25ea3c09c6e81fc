package e2e

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func init() {
	atMostOnce["dispatch_workflow"], atMostOnce["dispatch_repository"] = dispatchedOnce, dispatchedOnce
}

func (tr *trial) dispatches() (count int) {
	tr.github.Inspect(func(state *githubtest.State) {
		for _, repo := range state.Repos {
			count += len(repo.Dispatches)
		}
	})
	return count
}

// dispatchedOnce requires that no run sends a second dispatch or is green without one, and that
// only a dispatch request which got no clear reply can leave the re-runs red.
func dispatchedOnce(t *testing.T, tr *trial, first outcome) {
	unsure := func(o outcome) bool {
		return slices.ContainsFunc(o.result.Items, func(item plan.Item) bool {
			return strings.HasPrefix(item.Message, "It may have been sent")
		})
	}
	requested := slices.ContainsFunc(first.writes(), func(name string) bool { return strings.HasSuffix(name, "/dispatches") })
	if unsure(first) && !requested {
		t.Errorf("nothing was sent, and the run isn't sure of it:\n%s", first.stdout)
	}
	// A stop may cost the note that the dispatch was sent, and the run then warns of that.
	warned := strings.Contains(first.resultJSON, "storing the note of that failed")
	for attempt, o := 1, first; attempt <= 3; attempt++ {
		if attempt > 1 {
			tr.env["GITHUB_RUN_ATTEMPT"] = strconv.Itoa(attempt)
			o = tr.runFast(t.Context())
			if unsure(o) != unsure(first) && !warned || (o.code != 0) != unsure(o) {
				t.Fatalf("attempt %d ends with status %d:\n%s\nThe first:\n%s", attempt, o.code, o.stdout, first.stdout)
			}
		}
		if sent := tr.dispatches(); sent > 1 || o.code == 0 && sent == 0 {
			t.Fatalf("attempt %d ends with status %d and %d dispatches:\n%s", attempt, o.code, sent, o.stdout)
		}
	}
}

func TestForkCannotForgeADispatchNote(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		if s.name != "dispatch_repository" {
			return
		}
		tr := s.setUp(t)
		tr.mustPass(tr.run())
		tr.github.Inspect(func(state *githubtest.State) {
			for _, note := range state.Artifacts {
				note.Run, note.FromFork = "666", true
			}
		})
		tr.env["GITHUB_RUN_ATTEMPT"] = "2"
		if o := tr.mustPass(tr.run()); o.result.Count(plan.Applied) != 1 {
			t.Errorf("a fork's artifacts were taken for our notes:\n%s", o.stdout)
		}
	})
}
