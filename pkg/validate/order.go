package validate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// node is a step while it is being ordered. A hard edge must be kept, and a soft one is kept unless it forms a cycle.
type node struct {
	step       *plan.Step
	rank       int
	hard, soft int
	followers  []edge
	cites      []*node
	placed     bool
}

type edge struct {
	to   *node
	hard bool
}

func (n *node) follows(earlier *node, hard bool) {
	if earlier == nil || earlier == n {
		return
	}
	earlier.followers = append(earlier.followers, edge{n, hard})
	if hard {
		n.hard++
	} else {
		n.soft++
	}
}

// order keeps the proposals' order as far as their dependencies allow.
func (j *judge) order(steps []*plan.Step) []*plan.Step {
	nodes := j.link(steps)
	var ready, forced queue
	enqueue := func(n *node) {
		if n.hard == 0 && n.soft == 0 {
			ready.push(n)
		} else if n.hard == 0 {
			forced.push(n)
		}
	}
	for _, n := range nodes {
		enqueue(n)
	}
	var ordered, amendments []*plan.Step
	for {
		n := ready.pop()
		if n == nil {
			n = forced.pop()
			if n == nil {
				break
			}
		}
		if slices.ContainsFunc(n.cites, func(cited *node) bool { return !cited.placed }) {
			amendments = append(amendments, &plan.Step{
				Op: op.Amend{Posted: n.step}, Role: plan.FollowUp, After: []*plan.Step{n.step},
				Serves: n.step.Serves, Staged: n.step.Staged, Credential: n.step.Credential,
			})
		}
		n.placed, ordered = true, append(ordered, n.step)
		for _, e := range n.followers {
			if e.hard {
				e.to.hard--
			} else {
				e.to.soft--
			}
			if e.hard || e.to.soft == 0 {
				enqueue(e.to)
			}
		}
	}
	// Sharing a step can close a cycle that the proposals alone don't have. Such steps go last, and are blocked there.
	for _, n := range nodes {
		if !n.placed {
			ordered = append(ordered, n.step)
		}
	}
	return append(ordered, amendments...)
}

// link draws the edges. It adds to each step's After the steps that create the items it involves.
func (j *judge) link(steps []*plan.Step) []*node {
	nodes := make([]*node, len(steps))
	byStep, definers, mains := map[*plan.Step]*node{}, map[plan.TempID]*node{}, map[int][]*node{}
	for i, step := range steps {
		nodes[i] = &node{step: step, rank: i}
		byStep[step] = nodes[i]
		if step.Defines != "" && len(step.InsteadOf) == 0 {
			definers[step.Defines] = nodes[i]
		}
		for _, index := range step.Serves {
			if step.Role == plan.Main {
				mains[index] = append(mains[index], nodes[i])
			}
		}
	}
	filters := j.newFilters()
	for _, n := range slices.Backward(nodes) {
		d := n.step.Op.Describe()
		for _, ref := range d.Refs() {
			if definer := definers[ref.Pending]; definer != nil && definer != n && !slices.Contains(n.step.After, definer.step) {
				n.step.After = append(n.step.After, definer.step)
			}
		}
		for _, earlier := range slices.Concat(n.step.After, n.step.InsteadOf) {
			n.follows(byStep[earlier], true)
		}
		for _, index := range slices.Concat(n.step.Watches, n.step.Needs) {
			for _, delivery := range mains[index] {
				n.follows(delivery, slices.Contains(n.step.Needs, index))
			}
		}
		j.linkCites(n, d, definers)
		// Such a step goes last, so that a re-run still finds the rest of the work allowed.
		n.step.Spoils = filters.spoiledBy(d)
		if len(n.step.Spoils) > 0 {
			n.rank += len(nodes)
		}
	}
	for _, n := range nodes {
		// Of two such steps, one that needs a filter to hold goes first.
		if len(n.step.Spoils) > 0 && !slices.ContainsFunc(n.step.Serves, filters.needed) {
			n.rank += len(nodes)
		}
	}
	return nodes
}

func (j *judge) linkCites(n *node, d plan.Description, definers map[plan.TempID]*node) {
	for _, id := range d.Cites() {
		definer := definers[cmp.Or(j.plan.Aliases[id], id)]
		if _, known := j.plan.Known[id]; known {
			continue
		}
		if definer != nil && (n.step.Staged || !definer.step.Staged) {
			n.follows(definer, false)
			n.cites = append(n.cites, definer)
			continue
		}
		item := &j.plan.Items[n.step.Serves[0]]
		warning := fmt.Sprintf("The text cites #%s, which this run doesn't create. It is marked as an unresolved reference.", id)
		if !slices.Contains(item.Warnings, warning) {
			item.Warnings = append(item.Warnings, warning)
		}
	}
}

// queue yields the unplaced node of the lowest rank.
type queue []*node

func (q *queue) push(n *node) {
	at, _ := slices.BinarySearchFunc(*q, n, func(a, b *node) int { return a.rank - b.rank })
	*q = slices.Insert(*q, at, n)
}

func (q *queue) pop() *node {
	for len(*q) > 0 {
		n := (*q)[0]
		*q = (*q)[1:]
		if !n.placed {
			return n
		}
	}
	return nil
}
