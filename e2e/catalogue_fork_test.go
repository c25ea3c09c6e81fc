package e2e

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

const forkSeed = "issues: {12: {pull: {head_repo: contributor/app}}}"

// beyondAFork is the part of GitHub's state that a run for the fork's pull request 12 must leave as it is.
func beyondAFork(t *testing.T, r *rig) string {
	var state githubtest.State
	encoded, err := json.Marshal(r.github.Snapshot())
	if err := errors.Join(err, json.Unmarshal(encoded, &state)); err != nil {
		t.Fatal(err)
	}
	repo := state.Repos[githubtest.Home]
	pull := repo.Issues[12].Pull
	verdicts := slices.DeleteFunc(pull.Reviews, func(review *githubtest.Review) bool {
		return review.State != "APPROVED" && review.State != "DISMISSED"
	})
	state.LastID, repo.CheckRuns, repo.Issues[12] = 0, nil, nil
	return show([]any{state, pull.HeadSHA, pull.Merge, pull.AutoMerge, pull.Runs, len(verdicts)})
}

func TestEveryTypeKeepsAForkToItsPullRequest(t *testing.T) {
	eachScenario(t, func(t *testing.T, s scenario) {
		tr := s.setUp(t)
		tr.env["GITHUB_EVENT_NAME"], tr.env["INPUT_RUN-ID"] = "workflow_run", "4000"
		if err := errors.Join(tr.github.Seed(forkSeed), tr.write("event.json", forkRunEvent)); err != nil {
			t.Fatal(err)
		}
		before := beyondAFork(t, tr.rig)
		o := tr.run()
		if len(o.result.Items) == 0 {
			t.Fatalf("nothing was judged:\n%s", o.stdout)
		}
		requireSameState(t, beyondAFork(t, tr.rig), before)
		for _, item := range o.result.Items {
			if item.Type == s.definition.Name && item.Outcome == plan.Recorded && !s.definition.Implicit {
				t.Errorf("%s is handed on", item.Type)
			}
		}
	})
}

func TestSetupFindsAForksPullRequestForTheAgent(t *testing.T) {
	a := newSetup(t, "add-comment:")
	a.env["GITHUB_EVENT_NAME"] = "workflow_run"
	a.must(errors.Join(a.github.Seed(forkSeed), a.write("event.json", forkRunEvent)))
	a.must(match(a.startSetup()["mcp-config"], "~--target=12", "the MCP configuration"))
}
