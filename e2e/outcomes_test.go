package e2e

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	past "github.com/safeoutputs/safe-outputs/internal/history"
)

func (tr *trial) survey(args ...string) (past.Survey, outcome) {
	tr.t.Helper()
	tr.env["GH_TOKEN"] = githubtest.JobToken
	o := tr.mustPass(tr.checked(tr.simulate(tr.t.Context(), append([]string{"outcomes", "--format", "json"}, args...)...)))
	var survey past.Survey
	if err := json.Unmarshal([]byte(o.stdout), &survey); err != nil {
		tr.t.Fatal(err)
	}
	return survey, o
}

func (o outcome) count(part string) int {
	other := func(request githubtest.Logged) bool { return !strings.Contains(request.Name, part) }
	return len(slices.DeleteFunc(slices.Clone(o.requests), other))
}

func TestOutcomesOfHundredsOfRunsCostFewReads(t *testing.T) {
	const runs = 300
	tr := newTrial(t, "{add-labels: , add-comment: }",
		append(comments(1), map[string]any{"type": "add_labels", "labels": []string{"bug"}})...)
	tr.seedMany("issues: {%s}", "%d: {title: Report}", 1000, runs)
	tr.env["INPUT_KEEP-RESULT"] = "true"
	for i := range runs {
		tr.env["GITHUB_RUN_ID"], tr.env["INPUT_TARGET"] = strconv.Itoa(5000+i), strconv.Itoa(1000+i)
		tr.mustPass(tr.runFast(t.Context()))
		if err := tr.github.Clock.SleepUntil(t.Context(), tr.github.Clock.Now().Add(time.Minute)); err != nil {
			t.Fatal(err)
		}
	}
	// An item that is gone fails its part of a batch, and only that.
	tr.github.Inspect(func(state *githubtest.State) { delete(state.Repos[githubtest.Home].Issues, 1000) })

	survey, o := tr.survey("--repo", githubtest.Home)
	if survey.Counts[past.Pending] != 2*(runs-1) || survey.Workflows[0].Runs != runs {
		t.Errorf("counts are %v", survey.Counts)
	}
	finding := o.count("/actions/artifacts") + o.count("/rate_limit")
	t.Logf("%d reads of items, and %d requests to find and download the results", o.reads()-finding, finding)
	if o.reads()-finding > 25 || finding != runs+runs/100+1 {
		t.Errorf("%d reads of items, and %d for the results", o.reads()-finding, finding)
	}
}

func TestSearchStopsAtOldArtifacts(t *testing.T) {
	tr := newTrial(t, "add-comment:", comments(1)...)
	tr.seedMany("artifacts: [%s]", "{name: coverage-%d}", 1, 1000) // a seed is a week old
	tr.env["INPUT_KEEP-RESULT"] = "true"
	tr.mustPass(tr.runFast(t.Context()))
	survey, o := tr.survey("--repo", githubtest.Home, "--since", "2d")
	if pages := o.count("/actions/artifacts") - o.count("/zip"); len(survey.Writes) != 1 || pages != 2 {
		t.Errorf("%d writes, from %d pages", len(survey.Writes), pages)
	}
}
