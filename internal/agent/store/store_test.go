package store

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/view"
	"github.com/safeoutputs/safe-outputs/pkg/github"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

func TestMain(m *testing.M) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func offline(rules string, trigger int) validate.Input {
	connection := must(github.Connect(github.Config{}))
	return validate.Input{
		Policy: must(policy.Loader{}.Load(policy.Source{Name: "policy.yml", Content: strings.NewReader(rules)})), Staged: true,
		Run:    &plan.Run{Repo: "acme/app", Trigger: plan.Trigger{Ref: plan.Ref{Repo: "acme/app", Number: trigger}, Given: trigger != 0}},
		GitHub: connection,
	}
}

func drawEdit(t *rapid.T) Edit {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	name, own, _ := strings.Cut(pick(
		`add_comment "body": "`+pick("A", "B", "See #aw_one.", "")+`"`,
		`create_issue "body": "Text", "title": "`+pick("A", "B", "a")+`"`,
		`add_labels "labels": ["`+pick("bug", "urgent", `bug", "urgent`)+`"]`,
		`create_pull_request_review_comment "path": "a.go", "body": "Hm", "line": `+pick("1", "2"),
		`submit_pull_request_review "body": "`+pick("", "Fine", "Good")+`"`,
		`noop "message": "Done"`, `close_issue "body": "Bye"`,
	), " ")
	routing := pick("", "", `, "item_number": 7`, `, "item_number": 8`, `, "item_number": "aw_one"`, `, "depends_on": ["first"]`) +
		pick("", "", `, "temporary_id": "aw_one"`, `, "temporary_id": "aw_two"`, `, "output_id": "first"`)
	return Edit{Type: name, Fields: json.RawMessage("{" + own + routing + "}")}
}

// Whatever the agent does, the quick judgement of an addition is that of the whole engine, and the writer refuses nothing that is saved.
func TestStoreAgreesWithTheEngine(t *testing.T) {
	const rules = `{add-comment: {max: 3}, create-issue: {max: 2, deduplicate-by-title: true}, add-labels: {allowed: [bug], target: "*"},
create-pull-request-review-comment: {max: 2}, submit-pull-request-review: {max: 2}}`
	inputs := []validate.Input{offline(rules, 7), offline(rules, 0)}
	rapid.Check(t, func(r *rapid.T) {
		in := inputs[rapid.IntRange(0, 1).Draw(r, "event")]
		s := must(Open(Config{Input: in, Output: t.TempDir()}))
		for range rapid.IntRange(1, 12).Draw(r, "calls") {
			entries, edit := must(s.Entries()), drawEdit(r)
			if len(entries) > 0 && rapid.IntRange(0, 4).Draw(r, "revises") == 0 {
				edit = rapid.SampledFrom([]Edit{edit, {}}).Draw(r, "revision")
				edit.ID = rapid.SampledFrom(entries).Draw(r, "entry").ID
			}
			saved, err := s.Apply(t.Context(), edit)
			if edit.ID == "" {
				want := planOffline(t.Context(), in, append(entries, must(s.entryOf(edit))))[len(entries)]
				harms := err != nil && strings.Contains(err.Error(), "would be lost")
				if accepted(want) != (err == nil || harms) || err == nil && !slices.Equal(saved[0].Item.Warnings, want.Warnings) {
					r.Fatalf("%s %s gives %+v, %v, and the engine %+v", edit.Type, edit.Fields, saved, err, want)
				}
			}
			onDisk := must(must(Open(s.Config)).Entries())
			if !slices.EqualFunc(onDisk, must(s.Entries()), func(a, b Entry) bool { return a.ID == b.ID }) {
				r.Fatalf("the file differs from the store:\n%s", must(os.ReadFile(s.Output)))
			}
			for _, item := range planOffline(t.Context(), in, onDisk) {
				if item.Outcome.Lost() {
					r.Fatalf("proposal %d is saved and lost: %s\n%s", item.Index, item.Message, must(os.ReadFile(s.Output)))
				}
			}
		}
	})
}

// The engine asks for a view once or twice for each proposal that it judges, so that count stands for its work.
func TestCallsCostTheSameHoweverManyAreSaved(t *testing.T) {
	for _, trigger := range []int{7, 0} {
		in := offline("{add-comment: {max: 60}, create-issue: {max: -1}}", trigger)
		var asked atomic.Int64
		in.GitHub = counting{in.GitHub, &asked}
		s := must(Open(Config{Input: in, Output: t.TempDir()}))
		var costs []int64
		for i := range 80 {
			asked.Store(0)
			issue := fmt.Appendf(nil, `{"title": "%d", "body": "B", "temporary_id": "aw_no%[1]d"}`, i)
			must(s.Apply(t.Context(), Edit{Type: "create_issue", Fields: issue}))
			comment := fmt.Appendf(nil, `{"body": "B", "item_number": "aw_no%d"}`, i)
			_, err := s.Apply(t.Context(), Edit{Type: "add_comment", Fields: comment})
			if (err == nil) != (i < 60) {
				t.Fatalf("comment %d gives %v", i, err)
			}
			costs = append(costs, asked.Load())
		}
		if costs[3] == 0 || slices.Max(costs[3:]) > costs[3] {
			t.Errorf("with the trigger %d, the costs are %v", trigger, costs)
		}
	}
}

func TestRefusalsLeaveOutAdviceForTheOwner(t *testing.T) {
	for message, want := range map[string]string{
		"The run has 2 noop proposals, and max is 1. To allow more, raise max under noop:.": "The run has 2 noop proposals, and max is 1.",
		`It is for a/b.c#8, and not a/b.c#7. To let the agent choose, set target: "*".`:     "It is for a/b.c#8, and not a/b.c#7.",
		"It has 60 links. Use fewer, or raise max-links.":                                   "It has 60 links. Use fewer.",
		"It has a.b. Leave them out, exempt them under protected-files.exclude, or choose.": "It has a.b. Leave them out.",
		"It is too long. Write less, or split it.":                                          "It is too long. Write less, or split it.",
	} {
		if got := forAgent(message); got != want {
			t.Errorf("%q becomes %q", message, got)
		}
	}
}

// counting counts how often the engine asks for a view, which it does once for each proposal that it judges.
type counting struct {
	validate.GitHub
	asked *atomic.Int64
}

func (c counting) View(credential plan.Credential) (view.GitHub, bool) {
	c.asked.Add(1)
	return c.GitHub.View(credential)
}
