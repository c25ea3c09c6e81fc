package validate

import (
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/shape"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	// sideBySide bounds the proposals of one type that are judged at once.
	sideBySide = 32
	// maxMisses bounds the proposals of one type that may cost a look-up and then come to nothing,
	// so that a flood of them can't spend the repository's hourly requests.
	maxMisses = 100
	// maxEager is the most targets in a wave for which facts are fetched before it is known that they are needed.
	maxEager = 8
	// large is the size from which proposals take turns. Cleaning a text can take a hundred times its size in memory.
	large = 16 << 10
)

// judgeAgainstGitHub finishes the sequence. Types go side by side, but those that name a new item or branch wait for its creator.
func (j *judge) judgeAgainstGitHub(ctx context.Context) {
	lanes := map[*policy.Rule][]*call{}
	for _, c := range j.accepted() {
		lanes[c.rule] = append(lanes[c.rule], c)
	}
	for round := range rounds {
		var group sync.WaitGroup
		var due [][]*call
		for rule, lane := range lanes {
			if roundOf(lane) == round {
				due = append(due, lane)
				delete(lanes, rule)
			}
		}
		for _, lane := range due {
			count := j.tallyOf(lane[0].rule)
			group.Go(func() { judgeLane(ctx, lane, count) })
		}
		group.Wait()
	}
}

const rounds = 3

// roundOf puts a type after those whose results it may ask for.
func roundOf(lane []*call) int {
	switch {
	case namesBranch(lane):
		return 2
	case mayNeedNewItem(lane):
		return 1
	}
	return 0
}

// mayNeedNewItem reports whether a type's proposals may have to look at what an item that the run creates will be.
func mayNeedNewItem(lane []*call) bool {
	rule := lane[0].rule
	namesItem := slices.ContainsFunc(rule.Fields().Keys, func(key shape.Key) bool { return key.Kind == shape.Item })
	return namesItem && len(rule.Target.Kinds) > 0 || slices.ContainsFunc(lane, func(c *call) bool { return c.Target.Pending != "" })
}

// tally is how far the count of one type has come.
type tally struct {
	accepted []*output.Draft
	// seen counts the proposals, and used those that take a place under max.
	seen, used int
}

func (j *judge) tallyOf(rule *policy.Rule) *tally {
	if j.tallies[rule] == nil {
		j.tallies[rule] = &tally{accepted: []*output.Draft{}}
	}
	return j.tallies[rule]
}

// judgeLane lets the first max proposals of a type pass. It looks at no more of them than could still do so.
func judgeLane(ctx context.Context, lane []*call, count *tally) {
	count.seen += len(lane)
	rule, total := lane[0].rule, count.seen
	most := rule.Max
	if most == policy.Unlimited {
		most = total
	}
	slots := most - count.used
	misses := map[string]bool{}
	for len(lane) > 0 && slots > 0 && len(misses) < maxMisses {
		wave := lane[:min(slots, len(lane), maxMisses)]
		lane = lane[len(wave):]
		judgeWave(ctx, wave)
		for _, c := range wave {
			if c.open() {
				c.conclude(c.admit(ctx, count.accepted))
			}
			switch {
			case c.open():
				count.accepted = append(count.accepted, c.draft())
				slots--
			case c.holdsSlot:
				slots--
			case rule.Max == policy.Unlimited:
			case c.Subject == nil && len(rule.Target.Kinds) > 0:
				misses[c.Key.String()] = true
			default:
				misses[c.Target.String()] = true
			}
		}
	}
	count.used = most - slots
	for i, c := range lane {
		// Files stand for proposals whether or not they say anything new, so those past max get the chance to be skipped.
		// So do empty lists.
		if (rule.Implies() || c.listsNothing()) && slots == 0 && i < maxMisses {
			c.conclude(c.finish(ctx, false))
			if !c.open() {
				continue
			}
		}
		if slots > 0 {
			c.conclude(plan.Refuse("too-many-misses", "It was not looked at: %d earlier %s proposals named items that came to nothing.",
				maxMisses, rule.Name))
		} else {
			key := rule.MaxKey()
			c.conclude(plan.Refuse("over-max", "The run has %d %s proposals, and %s is %d. To allow more, raise %s under %s:.",
				total, rule.Name, key, rule.Max, key, rule.Key()))
		}
	}
}

func judgeWave(ctx context.Context, wave []*call) {
	targets := map[plan.Ref]bool{}
	for _, c := range wave {
		targets[c.Target] = true
	}
	var group errgroup.Group
	group.SetLimit(sideBySide)
	for _, c := range wave {
		group.Go(func() error {
			c.conclude(c.finish(ctx, len(targets) <= maxEager))
			return nil
		})
	}
	_ = group.Wait() // each verdict is in its item
}

// finish runs the rest of the sequence for one proposal, but for the count.
func (c *call) finish(ctx context.Context, eager bool) error {
	if eager && c.Target.Pending == "" && c.untargeted == nil {
		reader := c.View
		for _, read := range c.rule.Reads(c.Context) {
			go read(ctx, reader)
		}
		if c.heedsRemovals() && c.namesLabels() {
			go output.ReadOf(c.Target, view.GitHub.Edits)(ctx, reader)
		}
	}
	if len(c.Fields) > large {
		c.judge.turn.Lock()
		defer c.judge.turn.Unlock()
	}
	for _, step := range []func(context.Context) error{c.locate, c.readSubject, c.cleanText, c.attachData, c.checkBrakes} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return c.planSteps(ctx)
}

// planSteps asks the type for its steps, and checks them.
func (c *call) planSteps(ctx context.Context) error {
	steps, err := c.rule.Plan(ctx, c.Context)
	c.needsEarlier = errors.Is(err, output.ErrNeedsEarlier) && c.Earlier == nil
	if c.needsEarlier {
		return nil
	} else if err != nil {
		return err
	}
	c.Steps = steps
	if err := c.checkRemovals(ctx); err != nil {
		return err
	}
	return c.checkSteps(ctx)
}

// admit finishes a proposal in the light of the accepted ones of its type before it.
func (c *call) admit(ctx context.Context, earlier []*output.Draft) error {
	if c.needsEarlier {
		c.Earlier = slices.Clip(earlier)
		if err := c.planSteps(ctx); err != nil || !c.open() {
			return err
		}
	}
	return c.rule.Admit(c.draft(), earlier)
}

// draft is the proposal as a type's hooks see it. It is copied once, however often it is asked for.
func (c *call) draft() *output.Draft {
	if c.drafted == nil {
		c.drafted = &output.Draft{Context: c.Copy()}
		// Drafts are kept to the end, so those of a type share one copy of what they have in common.
		first, _ := c.judge.firstDrafts.LoadOrStore(c.Type, c.drafted.Context)
		shared, _ := first.(output.Context)
		c.drafted.Run, c.drafted.Type, c.drafted.Messages = shared.Run, shared.Type, shared.Messages
	}
	c.drafted.Steps, c.drafted.Verdict = c.Steps, nil
	return c.drafted
}
