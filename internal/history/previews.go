package history

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Choice is what people did about something that a staged run would have done.
type Choice string

// Only the first two count toward the rate.
const (
	ChoiceSame      Choice = "same"
	ChoiceDifferent Choice = "different"
	ChoiceUndecided Choice = "undecided"
	// ChoiceAlready means that it was so before the run, so the agent may only have repeated it.
	ChoiceAlready Choice = "already-so"
	// ChoiceUnknown means that its kind isn't compared or that the item is gone, and ChoiceUnread that GitHub couldn't be asked.
	ChoiceUnknown Choice = "unknown"
	ChoiceUnread  Choice = "unread"
)

// Comparison holds one previewed write against what people then did.
type Comparison struct {
	Run   string `json:"run_id"`
	Index int    `json:"index"`
	Type  string `json:"type"`
	What  string `json:"write"`
	plan.Ref
	Choice Choice `json:"choice"`
	Detail string `json:"detail"`

	from source
	at   time.Time
	// change has no field if its kind isn't compared.
	change plan.Change
}

// Agreement counts people's choices in one matter, such as labels.
type Agreement struct {
	// Matter is label, assignee, milestone, state, merge or verdict. It is empty for what isn't compared.
	Matter string         `json:"matter"`
	Runs   int            `json:"runs"`
	Counts map[Choice]int `json:"counts"`
	// Rate is the share of the same choices among those that people made. It is nil while they have made none.
	Rate *float64 `json:"agreement_rate"`
}

const (
	fieldMerge   = "merge"
	fieldVerdict = "verdict"
)

// verdicts gives the state that a review has after each event.
var verdicts = map[string]view.ReviewState{"APPROVE": view.Approved, "REQUEST_CHANGES": view.ChangesRequested}

// intended lists the changes that a previewed operation would make, as far as people's can be compared with them.
func intended(o plan.Operation) []plan.Change {
	var changes []plan.Change
	for _, field := range o.Fields {
		if !slices.Contains(comparedFields, field.Name) {
			continue
		}
		for name := range strings.SplitSeq(field.Value, ", ") {
			switch o.Kind {
			case "add-labels":
				changes = append(changes, plan.Change{Field: "label", After: name})
			case "assign":
				changes = append(changes, plan.Change{Field: "assignee", After: name})
			case "unassign":
				changes = append(changes, plan.Change{Field: "assignee", Before: name})
			}
		}
		switch {
		case o.Kind == "remove-label":
			changes = append(changes, plan.Change{Field: "label", Before: field.Value})
		case o.Kind == "set-milestone":
			changes = append(changes, plan.Change{Field: "milestone", After: field.Value})
		case o.Kind == "submit-review" && verdicts[field.Value] != "":
			changes = append(changes, plan.Change{Field: fieldVerdict, After: string(verdicts[field.Value])})
		}
	}
	switch o.Kind {
	case "close":
		return []plan.Change{{Field: "state", Before: "open", After: "closed"}}
	case "reopen":
		return []plan.Change{{Field: "state", Before: "closed", After: "open"}}
	case "merge":
		return []plan.Change{{Field: fieldMerge, Before: "open", After: "merged"}}
	}
	return changes
}

// previewsOf lists what the runs previewed and no job of theirs went on to write, each once.
func previewsOf(runs []run) []Comparison {
	previews := []Comparison{}
	for _, r := range runs {
		done, seen := r.carriedOut(), map[string]bool{}
		for _, result := range r.results {
			for _, item := range result.Items {
				for _, c := range previewsIn(result, item) {
					identity := plan.Hash(c.What, c.String(), c.Type)
					if !done[item.Index] && !seen[identity] {
						previews, seen[identity] = append(previews, c), true
					}
				}
			}
		}
	}
	return previews
}

func previewsIn(result plan.Result, item plan.Item) []Comparison {
	var previews []Comparison
	for _, o := range item.Operations {
		if o.Outcome != plan.Previewed || o.SharedWith != nil || o.Fallback && !item.Fallback || isHousekeeping(item, o) {
			continue
		}
		c := Comparison{Run: result.RunID, Index: item.Index, Type: item.Type, What: o.Kind, from: sourceOf(result), at: result.Time}
		if _, err := plan.ParseRepo(string(o.Target.Repo)); err == nil {
			c.Ref = o.Target
		}
		changes := intended(o)
		if len(changes) == 0 || c.Number == 0 || c.at.IsZero() {
			previews = append(previews, c)
			continue
		}
		for _, c.change = range changes {
			c.What = describe(c.change)
			previews = append(previews, c)
		}
	}
	return previews
}

func (c *Comparison) compare(ctx context.Context, reader view.GitHub) {
	var err error
	switch c.change.Field {
	case "":
		c.Choice, c.Detail = ChoiceUnknown, "this kind of write isn't compared"
	case fieldVerdict:
		c.Choice, c.Detail, err = c.compareVerdict(ctx, reader)
	default:
		c.Choice, c.Detail, err = c.compareValue(ctx, reader)
	}
	if errors.Is(orGone(ctx, reader, c.Repo, err), errGone) {
		c.Choice, c.Detail = ChoiceUnknown, "the item has been deleted"
	} else if err != nil {
		c.Choice, c.Detail = ChoiceUnread, reason(err)
	}
}

const nobodyYet = "no person has chosen yet"

// compareVerdict goes by the first verdict that a person gave: a later one is of other code.
func (c *Comparison) compareVerdict(ctx context.Context, reader view.GitHub) (Choice, string, error) {
	reviews, err := reader.Reviews(ctx, c.Ref)
	for _, review := range reviews {
		if review.SubmittedAt.Before(c.at) || op.IsApp(review.Author) || !review.GaveVerdict() {
			continue
		}
		if review.State == view.Dismissed {
			return ChoiceUnknown, "the review of " + review.Author + " has been dismissed", nil
		}
		return choice(string(review.State) == c.change.After), review.Author + ": " + strings.ToLower(string(review.State)), nil
	}
	return ChoiceUndecided, nobodyYet, err
}

func (c *Comparison) compareValue(ctx context.Context, reader view.GitHub) (Choice, string, error) {
	item, err := readIssue(ctx, reader, plan.Receipt{Ref: c.Ref})
	if err != nil {
		return "", "", err
	}
	edits, err := item.events(ctx, reader)
	if err != nil {
		return "", "", err
	}
	if c.change.Field == fieldMerge {
		pull, err := reader.Pull(ctx, item.Ref)
		closing := lastEdit(c.since(edits), func(edit view.Edit) bool { return edit.Field == "state" })
		if err != nil || closing == nil || !pull.Closed || op.IsApp(closing.Actor) {
			return ChoiceUndecided, nobodyYet, err
		}
		return choice(pull.Merged), map[bool]string{true: "merged by ", false: "closed by "}[pull.Merged] + closing.Actor, nil
	}
	if c.wasSo(item, edits) {
		return ChoiceAlready, "it was so before the run", nil
	}
	made, detail := c.chosen(c.since(edits))
	return made, detail, nil
}

func (c *Comparison) since(edits []view.Edit) []view.Edit {
	return slices.DeleteFunc(slices.Clone(edits), func(edit view.Edit) bool { return edit.At.Before(c.at) })
}

func (c *Comparison) onValue(edit view.Edit) bool { return slot(edit.Change) == slot(c.change) }

// wasSo reports whether the item had the previewed value at the run's time.
func (c *Comparison) wasSo(item *resource, edits []view.Edit) bool {
	field, later := c.change.Field, c.since(edits)
	if first := slices.IndexFunc(later, c.onValue); first >= 0 {
		return same(field, later[first].Before, c.change.After)
	}
	if field == "milestone" { // only events name it by its title
		last := lastEdit(edits, c.onValue)
		return last != nil && same(field, last.After, c.change.After)
	}
	return item.holds(c.change, c.change.After)
}

// chosen goes by people's last word on the value. Failing that, they have passed it over if they have settled the matter otherwise.
func (c *Comparison) chosen(later []view.Edit) (Choice, string) {
	byPeople := slices.DeleteFunc(slices.Clone(later), func(edit view.Edit) bool { return op.IsApp(edit.Actor) })
	if last := lastEdit(byPeople, c.onValue); last != nil {
		return choice(same(c.change.Field, last.After, c.change.After)), last.Actor + ": " + describe(last.Change)
	}
	if last := lastEdit(later, c.onValue); last != nil {
		return ChoiceUnknown, last.Actor + " came first"
	}
	// Whoever labels or assigns an item, and leaves it open, has chosen not to close it.
	instead := lastEdit(byPeople, func(edit view.Edit) bool { return edit.Field == c.change.Field || c.change.Field == "state" })
	if instead != nil {
		return ChoiceDifferent, instead.Actor + ": " + describe(instead.Change)
	}
	return ChoiceUndecided, nobodyYet
}

func choice(agrees bool) Choice {
	if agrees {
		return ChoiceSame
	}
	return ChoiceDifferent
}

func agreements(comparisons []Comparison) []Agreement {
	all := []Agreement{}
	byMatter := groupBy(comparisons, func(c Comparison) string { return c.change.Field })
	// What isn't compared comes last.
	lastIfEmpty := func(a, b string) int { return cmp.Or(count(a == "")-count(b == ""), cmp.Compare(a, b)) }
	for _, matter := range slices.SortedFunc(maps.Keys(byMatter), lastIfEmpty) {
		a := Agreement{Matter: matter, Counts: map[Choice]int{}}
		a.Runs = len(groupBy(byMatter[matter], func(c Comparison) string { return c.Run }))
		for _, c := range byMatter[matter] {
			a.Counts[c.Choice]++
		}
		a.Rate = share(a.Counts[ChoiceSame], a.Counts[ChoiceSame]+a.Counts[ChoiceDifferent])
		all = append(all, a)
	}
	return all
}
