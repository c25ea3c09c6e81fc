package validate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// locate checks an item that the proposal names by an ID exactly like one named by number.
func (c *call) locate(ctx context.Context) error {
	located, err := c.rule.Locate(ctx, c.Context)
	switch {
	case c.Offline(err, "which item the ID belongs to"):
		return nil
	case err != nil:
		return err
	case located == plan.Ref{}:
		return c.untargeted
	case c.routing.Number != "" && !located.Is(c.Target), c.routing.Repo != "" && !located.Repo.Is(c.Target.Repo):
		return plan.Refuse("target-not-allowed", "The proposal is for %s, and the ID that it gives belongs to %s.", c.Target, located)
	}
	if located.Repo, err = c.Authorize(string(located.Repo)); err != nil {
		return err
	}
	return c.aimAt(located)
}

// readSubject fetches the target item, and checks its kind and the filters.
func (c *call) readSubject(ctx context.Context) error {
	kinds := c.rule.Target.Kinds
	if len(kinds) == 0 || c.Common.Target == "" && c.Target.Number == 0 && c.Target.Pending == "" {
		return nil
	}
	subject, err := c.fetchSubject(ctx)
	switch {
	case c.Offline(err, "that the target exists and meets the policy's filters"):
		c.Subject = &view.Subject{Ref: c.Target}
		if c.Run.Trigger.Is(c.Target) {
			c.Subject.Kind = c.Run.Trigger.Kind
		}
		return c.checkKind()
	case errors.Is(err, plan.ErrNotFound):
		return plan.Refuse("target-not-found", "There is no %s %s, or the token can't see it.", plan.AnyOf(kinds), c.Target)
	case err != nil:
		return err
	}
	c.Subject = subject
	if !subject.Is(c.Target) {
		if _, err := c.Authorize(string(subject.Repo)); err != nil {
			return plan.Refuse(plan.CodeMoved, "%s has moved to %s, which the policy doesn't allow. Update target-repo or allowed-repos.",
				c.Target, subject.Ref)
		}
		c.Warn("%s has moved to %s.", c.Target, subject.Ref)
		c.Target, c.Item.Ref, c.Self.Repo = subject.Ref, subject.Ref, subject.Repo
	}
	c.Item.URL = subject.URL
	if err := c.checkKind(); err != nil {
		return err
	}
	return c.checkFilters(ctx)
}

func (c *call) fetchSubject(ctx context.Context) (*view.Subject, error) {
	if c.Target.Pending != "" {
		return c.Future(c.Target)
	}
	kinds, trigger := c.rule.Target.Kinds, c.Run.Trigger
	mayBeDiscussion := slices.Contains(kinds, plan.KindDiscussion)
	if mayBeDiscussion && (len(kinds) == 1 || trigger.Is(c.Target) && trigger.Kind == plan.KindDiscussion) {
		return c.View.Discussion(ctx, c.Target)
	}
	subject, err := c.View.Issue(ctx, c.Target)
	if missing := errors.Is(err, plan.ErrNotFound); mayBeDiscussion && (missing || plan.HasCode(err, plan.CodePermission)) {
		// Discussions share the issues' numbers, and a token may be able to read only one of the two.
		if discussion, other := c.View.Discussion(ctx, c.Target); other == nil || missing && !plan.HasCode(other, plan.CodePermission) {
			return discussion, other
		}
	}
	return subject, err
}

// KindOf implements output.Directory.
func (c *call) KindOf(id plan.TempID) plan.Kind {
	if creator := c.judge.creator(id); creator != nil && creator.rule != nil {
		return creator.rule.Creates
	}
	return ""
}

// Future implements output.Directory.
func (c *call) Future(ref plan.Ref) (*view.Subject, error) {
	creator := c.judge.creator(ref.Pending)
	if creator == nil || creator.rule != nil && len(creator.rule.Target.Kinds) > 0 {
		return nil, plan.Refuse("target-wrong-kind", "%s doesn't name a new %s.", ref.Pending, plan.AnyOf(c.rule.Target.Kinds))
	}
	if err := creator.unavailable(); err != nil {
		return nil, err
	}
	subject := view.Subject{Kind: creator.rule.Creates}
	for _, step := range creator.Steps {
		if o, ok := step.Op.(op.Creator); ok && step.Defines == ref.Pending && len(step.InsteadOf) == 0 {
			subject = o.Creates()
		}
	}
	if subject.Title == "" && slices.Contains([]plan.Kind{plan.KindIssue, plan.KindPullRequest}, subject.Kind) {
		// It joins an earlier run's issue, which the policy may not open to this type, or it has no change to offer.
		return nil, plan.Skip("dependency-skipped", "It needs the item of proposal %d, which creates none.", creator.Item.Index)
	}
	subject.Ref = ref
	return &subject, nil
}

func (c *call) checkKind() error {
	switch kind, kinds := c.Subject.Kind, c.rule.Target.Kinds; {
	case kind == "":
	case !slices.Contains(kinds, kind):
		return plan.Refuse("target-wrong-kind", "%s is of the kind %s, and %s is for this kind: %s.",
			c.Target, kind, c.rule.Name, plan.AnyOf(kinds))
	case !slices.Contains(c.Common.Kinds(c.rule.Target), kind):
		return plan.Refuse("target-wrong-kind", "%s is of the kind %s, which the policy turns off with %ss: false.",
			c.Target, kind, strings.ReplaceAll(string(kind), " ", "-"))
	}
	return nil
}

func (c *call) checkFilters(ctx context.Context) error {
	missing := plan.Without(c.Common.RequiredLabels, c.Subject.Labels)
	prefix, state := c.Common.RequiredTitlePrefix, c.Common.RequiredState
	var verdict *plan.Verdict
	var causes func(plan.Description) bool
	switch {
	case len(missing) > 0:
		verdict = plan.Skip("required-labels", "%s lacks %s, which required-labels asks for.", c.Target, strings.Join(missing, ", "))
		causes = func(d plan.Description) bool { return len(plan.Among(missing, d.Unlabels)) > 0 }
	case !strings.HasPrefix(c.Subject.Title, prefix):
		verdict = plan.Skip("required-title-prefix", "The title of %s doesn't start with %q, which required-title-prefix asks for.",
			c.Target, prefix)
		causes = func(d plan.Description) bool { return d.Retitles }
	case state != "" && c.Subject.Closed != (state == "closed"):
		verdict = plan.Skip("required-state", "%s is not %s, which required-state asks for.", c.Target, state)
		causes = func(d plan.Description) bool { return leavesState(d, state) }
	default:
		return cmp.Or(c.checkFiltersNotOwnDoing(), c.judge.skippedInPreview[c.Index])
	}
	c.holdsSlot = c.Run.Repeat && c.mayHaveCaused(ctx, causes)
	return verdict
}

// checkFiltersNotOwnDoing skips a proposal whose target meets the filters only through what an earlier job did with the same proposals.
// Otherwise a re-run would write what the first attempt rightly didn't.
func (c *call) checkFiltersNotOwnDoing() error {
	if !c.Common.Filters() || c.Run.Earlier.Accepted(c.Index) {
		return nil
	}
	const message = "%s meets %s only because an earlier job of this run changed it."
	state := c.Common.RequiredState
	for _, change := range c.Run.Earlier.Changes(c.Target) {
		switch {
		case change.Field == "label" && plan.HasName(c.Common.RequiredLabels, change.After):
			return plan.Skip("required-labels", message, c.Target, "required-labels")
		case change.Field == "title" && !strings.HasPrefix(change.Before, c.Common.RequiredTitlePrefix):
			return plan.Skip("required-title-prefix", message, c.Target, "required-title-prefix")
		case change.Field == "merged" && state == "closed",
			change.Field == "state" && state != "" && (change.Before == "open") != (state == "open"):
			return plan.Skip("required-state", message, c.Target, "required-state")
		}
	}
	return nil
}

// mayHaveCaused reports whether an earlier attempt at this very proposal could be why the filters fail now.
// It then still counts toward max, or each re-run would let one more proposal through.
func (c *call) mayHaveCaused(ctx context.Context, causes func(plan.Description) bool) bool {
	trial := c.Context
	trial.Notes, trial.Common = output.NewNotes(&plan.Item{}, &c.judge.texts), output.Common{}
	steps, err := c.rule.Plan(ctx, trial)
	return err == nil && slices.ContainsFunc(steps, func(step *plan.Step) bool { return causes(step.Op.Describe()) })
}

// leavesState reports whether an operation takes its target out of the state that required-state names.
func leavesState(d plan.Description, state string) bool {
	return state == "open" && d.Closes || state == "closed" && d.Reopens
}
