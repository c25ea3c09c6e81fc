package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// judge accepts a draft if the engine accepts what it adds, and still accepts all that it accepted before.
// It takes repeats out of the draft.
func (s *Store) judge(ctx context.Context, d *draft, edits []Edit) ([]Saved, error) {
	in, run := s.Input, *s.Input.Run
	in.Run, run.Files = &run, d.files
	items := sync.OnceValue(func() []plan.Item { return planOffline(ctx, in, d.entries) })
	before := sync.OnceValue(func() []plan.Item { return planOffline(ctx, s.Input, s.file.entries) })
	// was is the judgement of an entry before the edits, or empty for a new one.
	was := func(id ID) plan.Item {
		if at := slices.IndexFunc(s.file.entries, func(entry Entry) bool { return entry.ID == id }); at >= 0 {
			return before()[at]
		}
		return plan.Item{}
	}

	added, quick := s.judgeAddition(ctx, d)
	saved := make([]Saved, len(d.places))
	for i, at := range d.places {
		if at < 0 {
			continue
		}
		entry, item := d.entries[at], added
		if !quick {
			item = items()[at]
		}
		saved[i] = Saved{ID: entry.ID, Item: item, Repeat: item.Code == codeRepeat && !d.namesAnew(at)}
		loses := func(warning string) bool { return !slices.Contains(was(edits[i].ID).Warnings, warning) }
		if !isLost(entry) && (!accepted(item) || edits[i].Whole && slices.ContainsFunc(item.Warnings, loses)) {
			return nil, refusal(item)
		}
	}
	if !quick {
		if err := checkOthers(d, items(), was); err != nil {
			return nil, err
		}
	}
	for i := range saved {
		if saved[i].Repeat {
			d.files.forget(s.patchName(d.entries[d.places[i]]))
			d.remove(d.places[i])
		}
	}
	return saved, nil
}

const codeRepeat = "repeat"

func accepted(item plan.Item) bool {
	return item.Outcome == plan.Previewed || item.Outcome == plan.Recorded || item.Code == codeRepeat || item.Code == plan.CodeIncomplete
}

// namesAnew reports whether an entry has an ID by which others can name it, and which no other entry has.
// A repeat like that is kept, and the writer takes its ID for the first one's.
func (d *draft) namesAnew(at int) bool {
	entry := d.entries[at]
	return entry.Text("temporary_id")+entry.Text("output_id") != "" && d.find(entry.ID) == at
}

// checkOthers refuses edits that would pull the ground from under another proposal.
func checkOthers(d *draft, items []plan.Item, was func(ID) plan.Item) error {
	for at, entry := range d.entries {
		if items[at].Outcome.Lost() && !accepted(items[at]) && accepted(was(entry.ID)) {
			return fmt.Errorf("the %s proposal %s would be lost: %s Change or withdraw that one first",
				entry.Type, entry.ID, forAgent(items[at].Message))
		}
	}
	return nil
}

// Remarks tells the agent what the writer will leave out of an accepted proposal, or change in it.
func (s Saved) Remarks() []string {
	var lines []string
	for _, warning := range s.Item.Warnings {
		lines = append(lines, forAgent(warning))
	}
	for _, change := range s.Item.TextChanges {
		line := fmt.Sprintf("The text of %s will be changed by the rule %s. %s", change.Field, change.Rule, change.Detail)
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}
