package code

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/patch"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// pushOf is a proposal's first push, and its step. The step is nil if there is none.
func pushOf(c *output.Draft) (op.PushCommits, *plan.Step) {
	for _, step := range c.Steps {
		if o, pushes := step.Op.(op.PushCommits); pushes {
			return o, step
		}
	}
	return op.PushCommits{}, nil
}

func admitPull(c *output.Draft, _ createPullOptions, earlier []*output.Draft) error {
	own, step := pushOf(c)
	for _, other := range earlier {
		if theirs, _ := pushOf(other); step != nil && theirs.Repo.Is(own.Repo) && theirs.Branch == own.Branch {
			return plan.Refuse("branch-exists", "Proposal %d creates the branch %s too. Give each its own.", other.Index, own.Branch)
		}
	}
	return nil
}

// stackLevel is an earlier proposal whose branch is another's base.
type stackLevel struct {
	pull   plan.Ref
	pushed *plan.Step
}

// finishOnNamedBase plans a pull request into another branch than the usual one, which is empty offline.
func (p *newPull) finishOnNamedBase(ctx context.Context, usual string) error {
	named := p.fields.Base
	for _, other := range slices.Backward(p.Earlier) {
		fields := output.FieldsOf[createPullFields](other)
		if o, step := pushOf(other); p.options.Stacked && step != nil && fields.Branch == named && o.Repo.Is(p.Target.Repo) {
			// A file that both edit still has the lower one's temporary IDs in it.
			p.open.Base, p.push.Mentions = o.Branch, slices.Concat(o.Mentions, p.push.Mentions)
			return p.finish(ctx, &stackLevel{pull: other.Self, pushed: step})
		}
	}
	if usual != "" && !branchMatches(p.options.AllowedBases, named) {
		allowed := strings.Join(append([]string{usual}, p.options.AllowedBases...), ", ")
		return plan.Refuse("base-not-allowed", "The base is %q, and the policy allows only: %s. To allow it, "+
			"add it to allowed-base-branches.", named, allowed)
	}
	return p.finish(ctx, nil)
}

// base is the level's last commit: on GitHub if an earlier attempt pushed it, and otherwise still to be made.
func (l *stackLevel) base() patch.Target {
	var on patch.Target
	for step := l.pushed; step != nil; {
		o, _ := step.Op.(op.PushCommits)
		on.Commit, step = cmp.Or(o.Landed, o.Parent), o.Onto
		if o.Landed == "" {
			on.Below = slices.Concat(o.Commits, on.Below)
		} else {
			step = nil
		}
	}
	return on
}

// cite adds a line that names the level's pull request.
func (l *stackLevel) cite(body *plan.Body) {
	cite := "#" + string(l.pull.Pending)
	body.Text = plan.Paragraphs(body.Text, "Depends on "+cite)
	body.Cites = append(body.Cites, plan.Cite{Start: len(body.Text) - len(cite), End: len(body.Text), ID: l.pull.Pending})
}
