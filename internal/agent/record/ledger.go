package record

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

// The types that more than one file names.
const (
	addComment       = "add_comment"
	createIssue      = "create_issue"
	createPull       = "create_pull_request"
	createDiscussion = "create_discussion"
	mergePull        = "merge_pull_request"
	updateIssue      = "update_issue"
	updatePull       = "update_pull_request"
	updateDiscussion = "update_discussion"
	closeIssue       = "close_issue"
	closePull        = "close_pull_request"
	closeDiscussion  = "close_discussion"
	inlineComment    = "create_pull_request_review_comment"
	inlineReply      = "reply_to_pull_request_review_comment"
	submitReview     = "submit_pull_request_review"
	resolveThread    = "resolve_pull_request_review_thread"
	addReviewer      = "add_reviewer"
	markReady        = "mark_pull_request_as_ready_for_review"
)

// ledger is one call's copy of what is saved. The call changes it, and then saves all of its changes or none.
type ledger struct {
	recorder  *Recorder
	rules     *policy.Policy
	run       *plan.Run
	proposals []*proposal
}

// openLedger decodes only the entries that are new since the last call.
func (r *Recorder) openLedger() (*ledger, error) {
	entries, err := r.store.Entries()
	if err != nil {
		return nil, err
	}
	l := &ledger{recorder: r, rules: r.store.Input.Policy, run: r.store.Input.Run}
	r.memory.Lock()
	defer r.memory.Unlock()
	same := 0
	for same < min(len(entries), len(r.decoded)) && entries[same].ID == r.decoded[same].id {
		same++
	}
	r.decoded = r.decoded[:same]
	for _, entry := range entries[same:] {
		p, understood := decodeEntry(entry, l.rules, l.run)
		r.lastStandIn = max(r.lastStandIn, p.standIn()%standIns)
		if !understood {
			p = proposal{id: entry.ID}
		}
		r.decoded = append(r.decoded, p)
	}
	copies := slices.Clone(r.decoded)
	l.proposals = make([]*proposal, len(copies))
	for i := range copies {
		l.proposals[i] = &copies[i]
	}
	return l, nil
}

func (l *ledger) allows(name string) bool { return l.rules.Rule(name) != nil }

// all lists the proposals that fit, oldest first.
func (l *ledger) all(fits func(*proposal) bool) []*proposal {
	var found []*proposal
	for _, p := range l.proposals {
		if !p.withdrawn && fits(p) {
			found = append(found, p)
		}
	}
	return found
}

// last is the newest proposal that fits, or nil.
func (l *ledger) last(fits func(*proposal) bool) *proposal {
	for _, p := range slices.Backward(l.proposals) {
		if !p.withdrawn && fits(p) {
			return p
		}
	}
	return nil
}

// on matches the proposals of those types for one item.
func on(at place, types ...string) func(*proposal) bool {
	return func(p *proposal) bool { return slices.Contains(types, p.Type) && p.target().is(at) }
}

// standIn finds the proposal that a stand-in is for, or returns nil.
func (l *ledger) standIn(n number) *proposal {
	if !n.isStandIn() {
		return nil
	}
	return l.last(func(p *proposal) bool { return p.standIn() == n })
}

func (l *ledger) add(name string, f fields) *proposal {
	p := &proposal{Type: name, fields: f, changed: true}
	l.proposals = append(l.proposals, p)
	return p
}

// create adds a proposal with a stand-in. The writer makes a repeated one only once, so a repeat gets the first one's.
func (l *ledger) create(name string, f fields) *proposal {
	earlier := l.last(func(p *proposal) bool {
		f.TemporaryID, f.OutputID = p.TemporaryID, p.OutputID
		return p.Type == name && p.standIn() != 0 && text(p.Body) == text(f.Body) && reflect.DeepEqual(p.fields, f)
	})
	if earlier != nil {
		return earlier
	}
	l.recorder.memory.Lock()
	l.recorder.lastStandIn++
	count := l.recorder.lastStandIn
	l.recorder.memory.Unlock()

	f.TemporaryID, f.OutputID = 0, 0
	switch {
	case createdKinds[name] != "":
		f.TemporaryID = firstItem + count
	case name == addComment:
		f.TemporaryID = firstComment + count
	default:
		f.OutputID = firstComment + count
	}
	p := l.add(name, f)
	p.lenient = true
	return p
}

// fold gives the one proposal of a type for an item, to be changed.
func (l *ledger) fold(name string, at place) *proposal {
	p := l.last(on(at, name))
	if p == nil {
		return l.add(name, fields{Repo: at.Repo, Item: at.Number})
	}
	p.changed = true
	return p
}

// withdraw takes a proposal back, with all that is proposed for what it creates.
func (l *ledger) withdraw(p *proposal) {
	p.changed, p.withdrawn = true, true
	if n := p.TemporaryID; n != 0 {
		for _, other := range l.all(func(other *proposal) bool { return other.Item == n || other.SubIssue == n || other.Content == n }) {
			l.withdraw(other)
		}
	}
}

// save has the store judge the changes.
func (l *ledger) save(ctx context.Context) error {
	var edits []store.Edit
	for _, p := range l.proposals {
		// The writer fills in temporary IDs in bodies and patches, but not in titles.
		if title := text(p.Title) + p.CommitTitle; p.changed && !p.withdrawn && l.cite(title) != title {
			return errors.New("the title cites something that gets its real number only later. Cite it in the body instead")
		}
		if p.changed && (p.id != "" || !p.withdrawn) {
			edits = append(edits, p.edit(l.rules, l.run))
		}
	}
	if len(edits) == 0 {
		return nil
	}
	results, err := l.recorder.store.Apply(ctx, edits...)
	if err != nil {
		return err
	}
	for i, saved := range results {
		switch edit := edits[i]; {
		case edit.Lost != "", saved.Repeat:
		case edit.Type == "":
			l.recorder.log("Withdrew a proposal.")
		case edit.ID != "":
			l.recorder.log(strings.Join(append([]string{"Amended " + edit.Type + "."}, saved.Remarks()...), " "))
		default:
			l.recorder.log(strings.Join(append([]string{"Recorded " + edit.Type + "."}, saved.Remarks()...), " "))
		}
	}
	return nil
}
