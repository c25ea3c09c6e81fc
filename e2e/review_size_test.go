package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

const reviewSetUp = `
-- env --
GITHUB_EVENT_NAME=pull_request
-- github.yml --
issues: {12: {pull: {files: [{path: a.go, patch: "@@ -0,0 +1 @@\n+package parser"}]}}}
-- policy.yml --
{create-pull-request-review-comment: {max: 50}, submit-pull-request-review: {}}
-- agent_output.json --
{"items": []}
`

func reviewTrial(t *testing.T) *trial {
	t.Helper()
	return scenario{archive: txtar.Parse([]byte(reviewSetUp))}.setUp(t)
}

func (tr *trial) proposeFinding(path, body string) {
	tr.items = append(tr.items, map[string]any{"type": "create_pull_request_review_comment", "path": path, "line": 1, "body": body})
}

func (tr *trial) reviewed() (reviews githubtest.PullReviews) {
	tr.github.Inspect(func(state *githubtest.State) { reviews = state.Repos[githubtest.Home].Issues[12].Pull.PullReviews })
	return reviews
}

// TestEveryFindingIsPostedOnce varies the sizes, the anchors and the write at which the first attempt breaks off.
func TestEveryFindingIsPostedOnce(t *testing.T) {
	sizes := rapid.SliceOfN(rapid.SampledFrom([]int{10, 9_000, 31_000, 62_000}), 3, 8)
	overflows := 0
	for seed := range 12 {
		tr := reviewTrial(t)
		if seed%3 == 0 {
			if err := tr.github.Seed("issues: {12: {pull: {unresolvable_paths: [a.go]}}}"); err != nil {
				t.Fatal(err)
			}
		}
		var texts []string
		for i, size := range sizes.Example(seed) {
			texts = append(texts, fmt.Sprintf("Text %d: %s.", i, strings.Repeat("é", size)))
			if i == 0 {
				tr.items = append(tr.items, map[string]any{
					"type": "submit_pull_request_review", "event": "REQUEST_CHANGES", "body": texts[0],
				})
			} else {
				tr.proposeFinding([]string{"a.go", "b.go", "c.go"}[i%3], texts[i])
			}
		}
		tr.github.Inject(githubtest.Fault{
			Kind: githubtest.Forbid, Match: regexp.MustCompile("^POST .*/reviews$"), Skip: seed % 4, Times: 1,
		})
		tr.runFast(t.Context())
		tr.github.Inject()
		tr.env["GITHUB_RUN_ATTEMPT"] = "2"
		tr.mustPass(tr.runFast(t.Context()))

		reviewed := tr.reviewed()
		var posted strings.Builder
		for i, review := range reviewed.Reviews {
			posted.WriteString(review.Body)
			if (review.State == "CHANGES_REQUESTED") != (i == 0) {
				t.Errorf("seed %d: review %d is %s", seed, i, review.State)
			}
		}
		for _, comment := range reviewed.ReviewComments {
			posted.WriteString(comment.Body)
		}
		for i, text := range texts {
			if count := strings.Count(posted.String(), text); count != 1 {
				t.Errorf("seed %d: text %d is posted %d times", seed, i, count)
			}
		}
		overflows += len(reviewed.Reviews) - 1
	}
	if overflows == 0 {
		t.Error("no review overflowed")
	}
}

func TestOverlongFindingIsCutUnlessItHoldsASuggestion(t *testing.T) {
	tr := reviewTrial(t)
	long := strings.Repeat("count++\n", 9000)
	tr.proposeFinding("a.go", "```suggestion\n"+long+"```")
	tr.proposeFinding(strings.Repeat("deep/", 800)+"b.go", long)
	items := tr.run().result.Items
	if items[0].Code != "suggestion-too-long" || !strings.Contains(items[0].Text, long) {
		t.Errorf("the suggestion is %s: %s", items[0].Outcome, items[0].Message)
	}
	if items[1].Outcome != plan.Applied || strings.TrimSpace(items[1].Text) != strings.TrimSpace(long) {
		t.Errorf("the prose is %s: %s", items[1].Outcome, items[1].Message)
	}
	if reviewed := tr.reviewed(); len(reviewed.Reviews) != 1 || len(reviewed.ReviewComments) != 0 {
		t.Errorf("%d reviews and %d comments", len(reviewed.Reviews), len(reviewed.ReviewComments))
	}
}
