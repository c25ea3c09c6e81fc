package history

import (
	"encoding/json"
	"flag"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_, _ = flag.Set("rapid.seed", "20270101"), flag.Set("rapid.nofailfile", "true")
	}
	rapid.Check(t, property)
}

func TestNothingAfterALaterRunChangesWhatPeopleDecided(t *testing.T) {
	const bot = "github-actions[bot]"
	added, removed := plan.Change{Field: "label", After: "bug"}, plan.Change{Field: "label", Before: "bug"}
	check(t, func(t *rapid.T) {
		label := &trace{resource: &resource{}, writer: bot}
		toggle := func(actor string) {
			label.later = append(label.later, view.Edit{Actor: actor, Change: []plan.Change{removed, added}[len(label.later)%2]})
		}
		byPeople := rapid.IntRange(1, 6).Draw(t, "changes by people")
		for range byPeople {
			toggle("maintainer")
		}
		toggle(bot)
		for _, actor := range rapid.SliceOf(rapid.SampledFrom([]string{bot, "maintainer"})).Draw(t, "later") {
			toggle(actor)
		}
		if got, _ := label.receiveChange(added); got != []Reception{Kept, Rejected}[byPeople%2] {
			t.Fatalf("it is %s", got)
		}
	})
}

func TestKeptResultHoldsNoTextAndStillMatchesHistory(t *testing.T) {
	text := rapid.Map(rapid.String(), func(rest string) string { return "private" + rest })
	check(t, func(t *rapid.T) {
		edit := plan.Change{Field: "body", Before: text.Draw(t, "before"), After: text.Draw(t, "after")}
		fields := []plan.Field{{Name: rapid.SampledFrom([]string{"Title", "Body", "Summary", "Diff"}).Draw(t, "field"), Value: edit.After}}
		result := plan.Result{Items: []plan.Item{{Text: edit.After, Data: json.RawMessage(`"private"`), Operations: []plan.Operation{
			{Description: plan.Description{Fields: fields}, Receipt: &plan.Receipt{Changes: []plan.Change{edit}}},
		}}}}
		kept := WithoutText(result)
		encoded, err := json.Marshal(kept)
		switch original := result.Items[0].Operations[0]; {
		case err != nil || strings.Contains(string(encoded), "private"):
			t.Fatalf("%s %v", encoded, err)
		case !records(view.Edit{Change: edit}, kept.Items[0].Operations[0].Receipt.Changes[0]):
			t.Fatal("GitHub's record of the edit no longer matches")
		case !reflect.DeepEqual(WithoutText(kept), kept):
			t.Fatal("a second pass changes it")
		case original.Receipt.Changes[0] != edit || original.Fields[0].Value != edit.After:
			t.Fatal("the original has changed")
		}
	})
}
