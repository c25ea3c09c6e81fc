package store

import (
	"context"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

func proposalsOf(entries []Entry) []proposal.Proposal {
	proposals := make([]proposal.Proposal, len(entries))
	for i, entry := range entries {
		proposals[i] = entry.Proposal
	}
	return proposals
}

// lacksEvent is true for the many clients that start a server without the job's variables.
// The triggering item is then taken to be the first that a proposal names, if any does.
func lacksEvent(in validate.Input) bool { return in.Run.Trigger.Number == 0 && in.Run.EventName == "" }

// namedTrigger is the first item that must be the triggering one, or 0.
func namedTrigger(in validate.Input, items []plan.Item) int {
	for _, item := range items {
		layers := in.Policy.Layers
		if item.Number != 0 && (needsTrigger(in.Policy, item) || layers != nil && needsTrigger(layers.Ceiling, item)) {
			return item.Number
		}
	}
	return 0
}

func needsTrigger(p *policy.Policy, item plan.Item) bool {
	rule := p.Rule(item.Type)
	return rule != nil && rule.Common.Target == output.Triggering
}

// withTrigger makes up a number for 0.
func withTrigger(in validate.Input, number int) validate.Input {
	run := *in.Run
	in.Run, run.Trigger = &run, plan.Trigger{Ref: plan.Ref{Repo: run.Repo, Number: max(number, 1)}, Given: true}
	return in
}

// Where the agent chooses the item, it mustn't count on a trigger that may not exist.
const codeTargetMissing = "target-missing"

func planItems(ctx context.Context, in validate.Input, entries []Entry) []plan.Item {
	judged := validate.Plan(ctx, in, proposalsOf(entries))
	return judged.Settle(nil)
}

// planOffline judges all of the entries.
func planOffline(ctx context.Context, in validate.Input, entries []Entry) []plan.Item {
	plain := planItems(ctx, in, entries)
	if !lacksEvent(in) {
		return plain
	}
	items := planItems(ctx, withTrigger(in, namedTrigger(in, plain)), entries)
	for i, item := range plain {
		if item.Code == codeTargetMissing {
			items[i] = item
		}
	}
	return items
}

// session is the engine's state after the saved entries.
type session struct {
	*validate.Session
	// trigger is the item that it takes for the triggering one for lack of an event, or 0.
	trigger int
}

// judgeAddition judges a draft that adds one proposal, at a cost that doesn't grow with those before it.
// For any other draft, and where the engine has to see them all, it reports false.
func (s *Store) judgeAddition(ctx context.Context, d *draft) (plan.Item, bool) {
	in, saved := s.Input, s.file.entries
	if !d.onlyAdds || len(d.places) != 1 || isLost(d.entries[len(saved)]) {
		s.file.session = nil
		return plan.Item{}, false
	}
	if s.file.session == nil {
		s.file.session = &session{}
		assumed := in
		if lacksEvent(in) {
			s.file.session.trigger = namedTrigger(in, planItems(ctx, in, saved))
			assumed = withTrigger(in, s.file.session.trigger)
		}
		s.file.session.Session = validate.NewSession(ctx, assumed, proposalsOf(saved))
	}
	if lacksEvent(in) {
		alone := planItems(ctx, in, d.entries[len(saved):])
		if alone[0].Code == codeTargetMissing {
			return alone[0], true
		}
		if s.file.session.trigger == 0 && namedTrigger(in, alone) != 0 {
			s.file.session = nil
			return plan.Item{}, false
		}
	}
	item, ok := s.file.session.Add(ctx, d.entries[len(saved)].Proposal)
	if !ok {
		s.file.session = nil
	}
	return item, ok
}
