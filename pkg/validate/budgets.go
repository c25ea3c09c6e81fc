package validate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
)

const day = 24 * time.Hour

// The keys of the budgets are the codes of what they skip.
const maxOpen, maxPerDay = "max-open", "max-per-day"

// budget is one limit of a type, in one place.
type budget struct {
	key, where string
	limit      int
	// spent holds the IDs of what counts. It grows by each proposal that passes.
	spent map[string]bool
}

// spending is a proposal under a budget, with all that the workflow has made there.
type spending struct {
	*call
	// kinds are those that count, and made may hold others.
	kinds []plan.Kind
	made  []made
	err   error
}

// enforceBudgets skips the proposals that max-open or max-per-day has no room for. closers are chores that are still to be added.
// It comes after the count toward max, so a skip hands no slot to a later proposal, which a re-run would then add to this one.
func (j *judge) enforceBudgets(ctx context.Context, calls, closers []*call) {
	var all []*spending
	var group errgroup.Group
	group.SetLimit(sideBySide)
	for _, c := range calls {
		if !c.open() || c.Common.MaxOpen+c.Common.MaxPerDay == 0 {
			continue
		}
		if s := (&spending{call: c, kinds: c.countedKinds()}); len(s.kinds) > 0 {
			all = append(all, s)
			group.Go(func() error {
				s.made, s.err = c.readMade(ctx)
				return nil
			})
		}
	}
	_ = group.Wait() // each error is with its proposal
	if len(all) == 0 {
		return
	}

	closing := closedBy(slices.Concat(j.accepted(), closers))
	budgets := map[string]map[string]bool{}
	var fresh []*spending
	for _, s := range all {
		if s.err != nil && !s.Offline(s.err, "how much of the budget earlier runs have spent") {
			s.conclude(s.err)
			continue
		}
		// What an earlier attempt made goes ahead and keeps its place, even if it has been closed or has aged since.
		keys := s.keys()
		at := slices.IndexFunc(s.made, func(m made) bool { return slices.ContainsFunc(keys, m.carries) })
		if at < 0 {
			fresh = append(fresh, s)
			continue
		}
		for _, b := range s.budgets(budgets, closing) {
			b.spent[s.made[at].id] = true
		}
	}
	for _, s := range fresh {
		s.conclude(s.spend(s.budgets(budgets, closing)))
	}
}

// countedKinds is empty if the proposal makes nothing that counts, as a comment in place of an issue or a finding that is known.
// An issue that stands in for something else counts too, unless it can't be told from those of another type.
func (c *call) countedKinds() []plan.Kind {
	counted := c.rule.Counted()
	for _, step := range mainSteps([]*call{c}) {
		creator, opens := step.Op.(op.Creator)
		switch {
		case !c.rule.Opens() && !step.Op.Describe().WritesNothing:
			return []plan.Kind{counted}
		case opens && !c.judge.opensIssues():
			return []plan.Kind{counted, plan.KindIssue}
		case opens:
			return []plan.Kind{creator.Creates().Kind}
		}
	}
	return nil
}

func (j *judge) opensIssues() bool {
	return slices.ContainsFunc(j.Policy.Rules, func(rule *policy.Rule) bool { return rule.Creates == plan.KindIssue })
}

// keys are those that the proposal's work carries, by which an earlier attempt's is known.
func (c *call) keys() []plan.Key {
	keys := []plan.Key{c.Key.Derive("body", "")}
	for _, step := range c.Steps {
		if push, pushes := step.Op.(op.PushCommits); pushes {
			keys = append(keys, push.Key)
		}
		for _, field := range step.Op.Describe().Fields {
			if field.Body != nil && step.Role == plan.Main && field.Body.Key != (plan.Key{}) {
				keys = append(keys, field.Body.Key)
			}
		}
	}
	return keys
}

// closedBy maps each item that the proposals close to one that does so, a live one if there is any.
func closedBy(calls []*call) map[string]*call {
	closers := map[string]*call{}
	for _, c := range calls {
		for _, step := range c.Steps {
			if d := step.Op.Describe(); d.Closes && (closers[itemID(d.Target)] == nil || !c.staged) {
				closers[itemID(d.Target)] = c
			}
		}
	}
	return closers
}

func itemID(ref plan.Ref) string { return strings.ToLower(ref.String()) }

// countsApart reports whether the agent, always and on-failure each have a budget of their own, so that none can silence another.
// A ceiling's budget is for all that the workflow makes.
func (c *call) countsApart() bool {
	layers := c.judge.Policy.Layers
	if layers == nil {
		return true
	}
	bound := layers.Ceiling.Rule(c.rule.Name)
	return bound == nil || bound.Common.MaxOpen+bound.Common.MaxPerDay == 0
}

// budgets gives those that the proposal falls under. known holds what each has spent, from the first proposal under it on.
func (s *spending) budgets(known map[string]map[string]bool, closing map[string]*call) []*budget {
	var own []*budget
	apart := s.countsApart()
	add := func(key string, limit int, counts func(made) bool) {
		if limit == 0 {
			return
		}
		name := fmt.Sprint(s.rule.Name, key, s.kinds, strings.ToLower(s.countedIn()))
		if apart {
			name += string(s.Item.From)
		}
		if known[name] == nil {
			known[name] = map[string]bool{}
			for _, m := range s.made {
				if slices.Contains(s.kinds, m.kind) && counts(m) && (!apart || s.Item.From.Posted(m.text)) {
					known[name][m.id] = true
				}
			}
		}
		own = append(own, &budget{key: key, where: s.countedIn(), limit: limit, spent: known[name]})
	}
	add(maxOpen, s.Common.MaxOpen, func(m made) bool {
		closer := closing[m.id]
		return m.open && (closer == nil || !closer.goesWith(s.call))
	})
	add(maxPerDay, s.Common.MaxPerDay, func(m made) bool { return m.at.After(s.Run.Now.Add(-day)) })
	return own
}

func (s *spending) spend(budgets []*budget) error {
	id := s.Key.String()
	if s.rule.Counted() == plan.KindReview {
		id = "this run's review"
	}
	for _, b := range budgets {
		switch {
		case len(b.spent) < b.limit || b.spent[id]:
		case b.key == maxOpen:
			return plan.Skip(maxOpen, "In %s this workflow has %d open, counting this run's, and max-open is %d under %s:.",
				b.where, len(b.spent), b.limit, s.rule.Key())
		default:
			return plan.Skip(maxPerDay,
				"In %s this workflow has made %d in 24 hours, counting this run's, and max-per-day is %d under %s:.",
				b.where, len(b.spent), b.limit, s.rule.Key())
		}
	}
	for _, b := range budgets {
		b.spent[id] = true
	}
	return nil
}
