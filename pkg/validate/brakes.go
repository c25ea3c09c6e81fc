package validate

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	resumeCommand   = "/resume"
	codeStopLabel   = "stop-label"
	codeStopCommand = "stop-command"
	checkNoBrake    = "that no brake holds it back"
)

// checkBrakes skips a proposal that one of the policy's brakes holds back. A brake that isn't set costs no request.
func (c *call) checkBrakes(ctx context.Context) error {
	brakes := c.judge.Policy.BrakeSettings
	skipsRepeats := brakes.SkipRepeats && c.rule.Creates == plan.KindComment
	// A report writes nothing, and what targets a new item ends as its creator does.
	if !brakes.Stops() && !skipsRepeats || c.rule.Implicit || c.Target.Pending != "" {
		return nil
	}
	subject, err := c.brakedItem(ctx)
	if subject != nil {
		err = c.checkStops(ctx, subject)
	}
	if err == nil && subject != nil && skipsRepeats {
		err = c.checkRepeat(ctx, subject)
	}
	if c.Offline(err, checkNoBrake) {
		return nil
	}
	// A brake can come on between two attempts. If that freed a slot, the second would let one more proposal through.
	c.holdsSlot = c.holdsSlot || err != nil
	return err
}

// brakedItem is the proposal's target or, if it has none, the item that triggered the run. It is nil without either.
func (c *call) brakedItem(ctx context.Context) (*view.Subject, error) {
	ref, kind := c.Run.Trigger.Ref, c.Run.Trigger.Kind
	switch {
	case c.Subject != nil && c.Subject.NodeID == "":
		return nil, plan.ErrOffline
	case c.Subject != nil:
		return c.Subject, nil
	case ref.Number == 0:
		return nil, nil
	case kind == plan.KindDiscussion:
		return c.View.Discussion(ctx, ref)
	}
	subject, err := c.View.Issue(ctx, ref)
	if errors.Is(err, plan.ErrNotFound) && kind == "" {
		return c.View.Discussion(ctx, ref)
	}
	return subject, err
}

func (c *call) checkStops(ctx context.Context, subject *view.Subject) error {
	brakes := c.judge.Policy.BrakeSettings
	for _, label := range subject.Labels {
		if plan.MatchesAny(brakes.StopLabels, label) {
			return plan.Skip(codeStopLabel, "%s has the label %q, which is in stop-labels. Remove it to let the agent act there.",
				subject.Ref, label)
		}
	}
	if len(brakes.StopCommands) == 0 {
		return nil
	}
	comments, err := c.View.Conversation(ctx, subject)
	stops := func(comment view.Comment) bool { return plan.HasName(brakes.StopCommands, commandOf(comment)) }
	first := slices.IndexFunc(comments, stops)
	if err != nil || first < 0 {
		return err
	}
	for _, comment := range slices.Backward(comments[first:]) {
		// With a person's token, the agent's own comments have a login with write access.
		resumes := strings.EqualFold(commandOf(comment), resumeCommand) && !strings.Contains(comment.Body, "<!-- gh-aw-")
		if !stops(comment) && !resumes {
			continue
		}
		switch counts, err := c.View.CanWrite(ctx, subject.Repo, comment.Author); {
		case err != nil:
			return err
		case counts && stops(comment):
			return plan.Skip(codeStopCommand, "%s said %s in %s. It holds until someone with write access says %s there.",
				comment.Author, commandOf(comment), comment.URL, resumeCommand)
		case counts:
			return nil
		}
	}
	return nil
}

// commandOf is a comment's first word, without the punctuation that ends a phrase.
func commandOf(comment view.Comment) string {
	for word := range strings.FieldsSeq(comment.Body) {
		return strings.TrimRight(word, ".,:;!")
	}
	return ""
}

func (c *call) checkRepeat(ctx context.Context, subject *view.Subject) error {
	comments, err := c.View.Conversation(ctx, subject)
	if err != nil {
		return err
	}
	own, err := view.Ours(ctx, c.View, comments, ghaw.PostedFor(c.Run.Workflow))
	if err != nil {
		return err
	}
	var last *view.Comment
	for _, comment := range own {
		if c.Key.Derive("body", "").In(comment.Body) {
			return nil // an earlier attempt posted this very proposal
		}
		if !c.Key.RunIn(comment.Body) && c.Item.From.Posted(comment.Body) {
			last = &comment
		}
	}
	if last == nil || !sanitize.HasHiddenLine(last.Body, plan.Fingerprint(c.cleanedBody())) {
		return nil
	}
	verdict := plan.Skip("same-as-last", "It equals this workflow's last comment on %s, and skip-repeats is set.", subject.Ref)
	verdict.Existing = new(last.Receipt())
	return verdict
}
