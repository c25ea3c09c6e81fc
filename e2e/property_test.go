package e2e

import (
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// grant is a random policy for one type, with the test's own reading of what it allows.
type grant struct {
	max                        int
	target, targetRepo, needed string
	otherRepo, staged          bool
	labels                     []string
}

var (
	someLabels = []string{"bug", "question", "needs-triage", "brand-new"}
	someTypes  = []string{"add_comment", "add_labels", "remove_labels", "create_issue", "close_issue"}
)

func drawGrant(t *rapid.T) grant {
	return grant{
		max:        rapid.IntRange(1, 3).Draw(t, "max"),
		target:     rapid.SampledFrom([]string{"triggering", "*", "*", "8"}).Draw(t, "target"),
		targetRepo: rapid.SampledFrom([]string{"acme/app", "acme/app", "acme/app", "acme/other"}).Draw(t, "target-repo"),
		needed:     rapid.SampledFrom([]string{"", "", "", "needs-triage"}).Draw(t, "required"),
		otherRepo:  rapid.Bool().Draw(t, "allowed-repos"),
		staged:     rapid.IntRange(0, 5).Draw(t, "staged") == 5,
		labels:     rapid.SliceOfNDistinct(rapid.SampledFrom(someLabels), 1, 3, rapid.ID).Draw(t, "allowed"),
	}
}

func (g grant) keys(kind string) map[string]any {
	keys := map[string]any{"max": g.max, "staged": g.staged, "target-repo": g.targetRepo}
	if g.otherRepo {
		keys["allowed-repos"] = "acme/other"
	}
	if kind != "create_issue" {
		keys["target"], keys["required-labels"] = g.target, strings.Fields(g.needed)
	}
	if strings.HasSuffix(kind, "_labels") {
		keys["allowed"] = g.labels
	}
	return keys
}

func drawProposal(t *rapid.T, index int) map[string]any {
	kind := rapid.SampledFrom(someTypes).Draw(t, "type")
	item := map[string]any{"type": kind}
	if repo := rapid.SampledFrom([]string{"", "", "", "acme/app", "ACME/other", "acme/third"}).Draw(t, "repo"); repo != "" {
		item["repo"] = repo
	}
	number := rapid.SampledFrom([]any{nil, nil, 7, 8, 12, 404, "aw_new0", "aw_new1"}).Draw(t, "number")
	switch kind {
	case "create_issue":
		item["title"], item["body"], item["temporary_id"] = fmt.Sprint("Issue ", index), "See #aw_new1.", fmt.Sprint("aw_new", index)
	case "add_comment":
		item["item_number"], item["body"] = number, rapid.SampledFrom([]string{"One.", "Two.", "See #aw_new0."}).Draw(t, "body")
	case "close_issue":
		item["issue_number"], item["body"] = number, "Closing."
	default:
		item["item_number"], item["labels"] = number, rapid.SliceOfN(rapid.SampledFrom(someLabels), 1, 3).Draw(t, "labels")
	}
	return item
}

// change is one difference between two states of GitHub, with the type that must explain it.
type change struct {
	kind        string
	repo, label string
	number      int
	hadLabels   []string
	isNew       bool
}

func issuesOf(server *githubtest.Server) map[plan.Ref]githubtest.Issue {
	issues := map[plan.Ref]githubtest.Issue{}
	server.Inspect(func(state *githubtest.State) {
		for name, repo := range state.Repos {
			for number, issue := range repo.Issues {
				issues[plan.Ref{Repo: plan.Repo(name), Number: number}] = *issue
			}
		}
	})
	return issues
}

func changesBetween(before, after map[plan.Ref]githubtest.Issue) []change {
	var changes []change
	for ref, now := range after {
		was, existed := before[ref]
		note := func(label, kind string) {
			changes = append(changes, change{
				kind: kind, repo: string(ref.Repo), number: ref.Number, label: label, hadLabels: was.Labels, isNew: !existed,
			})
		}
		if !existed {
			note("", "create_issue")
		}
		if now.Closed != was.Closed {
			note("", "close_issue")
		}
		for _, comment := range now.Comments[len(was.Comments):] {
			note("", map[bool]string{false: "add_comment", true: "close_issue"}[strings.HasPrefix(comment.Body, "Closing")])
		}
		for _, label := range someLabels {
			if has := slices.Contains(now.Labels, label); has != slices.Contains(was.Labels, label) {
				note(label, map[bool]string{false: "remove_labels", true: "add_labels"}[has])
			}
		}
	}
	return changes
}

func (g grant) allows(kind string, c change) bool {
	inRepo := c.repo == g.targetRepo || g.otherRepo && c.repo == "acme/other"
	onTarget := c.isNew || g.target == "*" || c.repo == g.targetRepo &&
		(g.target == "8" && c.number == 8 || g.target == "triggering" && c.number == 7 && c.repo == "acme/app")
	filtered := kind == "create_issue" || g.needed == "" || slices.Contains(c.hadLabels, g.needed)
	return !g.staged && inRepo && onTarget && filtered && (c.label == "" || slices.Contains(g.labels, c.label) && c.label != "brand-new")
}

func TestRandomRunsStayWithinThePolicyAndThePreview(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_, _ = flag.Set("rapid.seed", "20261231"), flag.Set("rapid.nofailfile", "true")
	}
	written := 0
	rapid.Check(t, func(rt *rapid.T) {
		tr := newTrial(t, "{}")
		defer tr.github.Close()
		grants := map[string]grant{}
		for _, kind := range someTypes {
			if rapid.IntRange(0, 4).Draw(rt, "declared") < 4 {
				grants[kind] = drawGrant(rt)
				tr.policy[kind] = grants[kind].keys(kind)
			}
		}
		for index := range rapid.IntRange(3, 10).Draw(rt, "proposals") {
			tr.items = append(tr.items, drawProposal(rt, index))
		}
		before, untouched := issuesOf(tr.github), tr.state()

		tr.env["INPUT_STAGED"] = "true"
		preview := tr.runFast(t.Context())
		if preview.code == 2 || len(preview.writes()) > 0 || tr.state() != untouched {
			rt.Fatalf("the staged run wrote %q\n%s", preview.writes(), preview.stdout)
		}
		tr.env["INPUT_STAGED"] = "false"
		for range rapid.IntRange(0, 2).Draw(rt, "faults") {
			kind := rapid.SampledFrom(sweptFaults[:len(sweptFaults)-1]).Draw(rt, "fault")
			tr.github.Inject(githubtest.Fault{
				Kind: kind, Match: regexp.MustCompile("."), Skip: rapid.IntRange(0, 15).Draw(rt, "at"), Times: 1,
			})
		}
		live := tr.runFast(t.Context())
		if live.result.Digest != preview.result.Digest {
			rt.Fatalf("live:\n%s\npreview:\n%s", live.stdout, preview.stdout)
		}
		written += requireWithin(rt, grants, changesBetween(before, issuesOf(tr.github)), preview.result)
	})
	if written < 50 {
		t.Errorf("only %d writes were made, so little was shown", written)
	}
}

// requireWithin holds GitHub's changes against the grants and the preview, and counts them.
func requireWithin(t *rapid.T, grants map[string]grant, changes []change, preview plan.Result) int {
	previewed := map[string]bool{}
	for _, item := range preview.Items {
		if item.Outcome == plan.Previewed {
			previewed[strings.ToLower(fmt.Sprint(item.Type, item.Repo, item.Number))] = true
		}
	}
	touched, counts := map[string]bool{}, map[string]int{}
	for _, c := range changes {
		kind, number := c.kind, c.number
		if c.isNew {
			number = 0
		}
		if g, declared := grants[kind]; !declared || !g.allows(kind, c) || !previewed[fmt.Sprint(kind, plan.Repo(c.repo), number)] {
			t.Fatalf("%+v is outside the policy or the preview %v", c, slices.Collect(maps.Keys(previewed)))
		}
		// One proposal may change several labels, or comment and close.
		if place := fmt.Sprint(kind, c.repo, c.number); kind == "add_comment" || !touched[place] {
			touched[place] = true
			counts[kind]++
			if counts[kind] > grants[kind].max {
				t.Fatalf("more than %d of %s", grants[kind].max, kind)
			}
		}
	}
	return len(changes)
}
