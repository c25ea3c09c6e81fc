package history

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// undoer plans the taking back of what some logins wrote.
type undoer struct {
	view   view.GitHub
	logins []string
	// pushes gives the head that each push of the runs built on, by the head that it made.
	pushes map[string]string
}

func (u undoer) isOurs(login string) bool { return plan.HasName(u.logins, login) }

// Undo plans the taking back of the writes, newest first, with one item for each. It touches only what GitHub says the logins did.
func Undo(ctx context.Context, view view.GitHub, logins []string, writes []Write) *plan.Plan {
	u := undoer{view: view, logins: logins, pushes: map[string]string{}}
	for _, w := range writes {
		if w.receipt.Kind == plan.KindCommit && w.changes != nil {
			u.pushes[w.net().After] = w.net().Before
		}
	}
	writes = joined(writes)
	slices.Reverse(writes)
	p, ops := &plan.Plan{Items: make([]plan.Item, len(writes))}, make([][]plan.Op, len(writes))
	sideBySide(len(writes), func(index int) {
		w, item := writes[index], &p.Items[index]
		*item = plan.Item{Index: index, Type: "undo " + w.What, Ref: w.Ref, URL: w.URL}
		var err error
		if ops[index], err = u.reverse(ctx, w, item); err != nil {
			ops[index] = nil
			item.Conclude(verdictOn(err))
		}
	})
	var repos []string
	for index, reversal := range ops {
		if repo := string(writes[index].Repo); len(reversal) > 0 && !slices.Contains(repos, repo) {
			repos = append(repos, repo)
		}
		for _, o := range reversal {
			p.Steps = append(p.Steps, &plan.Step{Op: o, Role: plan.Main, Serves: []int{index}})
		}
	}
	p.Grants = map[plan.Credential][]string{plan.DefaultToken: repos}
	return p
}

// joined makes one write of successive changes to one value, which can only be taken back together.
func joined(writes []Write) []Write {
	var all []Write
	latest := map[string]int{}
	for _, w := range writes {
		if w.changes == nil {
			all = append(all, w)
			continue
		}
		value := w.place() + " " + slot(w.changes[0])
		if at, seen := latest[value]; seen && same(w.net().Field, all[at].net().After, w.net().Before) {
			all[at].changes = slices.Concat(all[at].changes, w.changes)
			continue
		}
		all, latest[value] = append(all, w), len(all)
	}
	return all
}

var (
	errUndone      = &plan.Verdict{Outcome: plan.AlreadyDone}
	errIrrevocable = plan.Skip("cannot-undo", "It can't be undone here. If GitHub lets it be taken back, do so by hand.")
)

func verdictOn(err error) *plan.Verdict {
	//nolint:errorlint // one that GitHub's error wraps is about a read, and not about the write
	switch verdict, own := err.(*plan.Verdict); {
	case own:
		return verdict
	case errors.Is(err, errUntraceable):
		return errIrrevocable
	case errors.Is(err, errUnsure):
		return plan.Skip("cannot-undo", "It may have been written: the run got no clear reply. Look for it by hand.")
	case errors.Is(err, errGone):
		return &plan.Verdict{Outcome: plan.AlreadyDone, Message: "It has been deleted."}
	}
	return plan.Fail("could-not-check", "It could not be checked: %s", reason(err))
}

func changedSince(what string) error {
	return plan.Skip("changed-since", "It is left as it is: %s since.", what)
}

// reverse gives the operations that take a write back, or as an error the reason why there are none.
func (u undoer) reverse(ctx context.Context, w Write, item *plan.Item) ([]plan.Op, error) {
	t, err := follow(ctx, u.view, w, u.isOurs)
	if err != nil {
		return nil, err
	}
	item.Ref, item.URL = t.Ref, t.URL
	switch {
	case w.changes != nil && (same(w.net().Field, w.net().Before, w.net().After) || t.holds(w.net(), w.net().Before)):
		return nil, errUndone
	case t.writer == "":
		return nil, plan.Refuse("no-record", "GitHub has no record that run %s did this, so it is left as it is.", w.Run)
	case !u.isOurs(t.writer):
		return nil, plan.Refuse("not-ours",
			"%s did this, and undo touches only what %s did. Name each account that the run wrote as with --login.",
			t.writer, strings.Join(u.logins, " or "))
	case w.changes != nil:
		return reverseChange(t, w.net())
	case t.review != nil:
		return u.withdrawReview(ctx, t, w, item)
	}
	t.later = w.othersOnly(t.later, u.isOurs)
	return u.withdraw(ctx, t, w)
}

func reverseChange(t *trace, change plan.Change) ([]plan.Op, error) {
	if len(t.later) > 0 {
		return nil, changedSince(t.later[len(t.later)-1].Actor + " has changed the " + change.Field)
	} else if !t.holds(change, change.After) {
		return nil, changedSince("the " + change.Field + " has changed")
	}
	if change.Before == plan.Conceal(t.before) {
		change.Before = t.before
	}
	return []plan.Op{values[change.Field].restore(t.resource, change)}, nil
}

// withdraw hides a comment, or closes an item.
func (u undoer) withdraw(ctx context.Context, t *trace, w Write) ([]plan.Op, error) {
	switch edit := t.byPerson(); {
	case t.Kind == plan.KindPullRequest:
		return u.withdrawPull(ctx, t, w)
	case t.hiddenAs != "", t.subject != nil && t.subject.Closed:
		return nil, errUndone
	case edit != nil:
		return nil, changedSince(edit.Actor + " has changed the " + edit.Field)
	case !w.key.RunIn(t.Body):
		return nil, changedSince("it has been overwritten")
	case t.comment != nil:
		return []plan.Op{hide(*t.comment)}, nil
	}
	if err := u.undiscussed(ctx, t); err != nil {
		return nil, err
	}
	if t.Kind == plan.KindDiscussion {
		return []plan.Op{op.CloseDiscussion{Of: t.Ref, Reason: "OUTDATED"}}, nil
	}
	return []plan.Op{op.SetState{Of: t.Ref, Closed: true, Reason: "not_planned"}}, nil
}

func hide(comment view.Comment) plan.Op {
	return op.HideComment{Comment: comment, Reason: "OUTDATED"}
}

func (u undoer) withdrawPull(ctx context.Context, t *trace, w Write) ([]plan.Op, error) {
	pull, err := u.view.Pull(ctx, t.Ref)
	switch edit := t.byPerson(); {
	case err != nil:
		return nil, err
	case pull.Merged:
		return nil, plan.Skip("cannot-undo", "It has been merged. Revert it with a pull request.")
	case pull.Closed:
		return nil, errUndone
	case edit != nil:
		return nil, changedSince(edit.Actor + " has changed the " + edit.Field)
	case u.hasOthersCommits(pull.HeadSHA, w):
		return nil, changedSince("commits have been pushed")
	}
	return []plan.Op{op.SetState{Of: t.Ref, Closed: true}}, u.undiscussed(ctx, t)
}

// hasOthersCommits reports whether a head has commits beyond the pull request's own, and those of the runs that are being undone.
func (u undoer) hasOthersCommits(head string, w Write) bool {
	for range len(u.pushes) + 1 {
		if slices.Contains(w.commits, head) {
			return false
		}
		head = u.pushes[head]
	}
	return len(w.commits) > 0
}

// undiscussed gives a verdict if a person has commented on an item, or reviewed it.
func (u undoer) undiscussed(ctx context.Context, t *trace) error {
	comments, err := u.view.Conversation(ctx, t.subject)
	if err != nil {
		return err
	}
	var authors []string
	for _, comment := range comments {
		authors = append(authors, comment.Author)
	}
	if t.Kind == plan.KindPullRequest {
		reviews, err := u.view.Reviews(ctx, t.Ref)
		if err != nil {
			return err
		}
		for _, review := range reviews {
			authors = append(authors, review.Author)
		}
	}
	if at := slices.IndexFunc(authors, func(author string) bool { return t.isPerson(author) && !u.isOurs(author) }); at >= 0 {
		return changedSince(authors[at] + " has commented")
	}
	return nil
}

// withdrawReview dismisses the verdict, and hides the comments on the diff that nobody has edited.
func (u undoer) withdrawReview(ctx context.Context, t *trace, w Write, item *plan.Item) ([]plan.Op, error) {
	var ops []plan.Op
	if t.review.GaveVerdict() && t.review.State != view.Dismissed {
		ops = append(ops, op.DismissReview{Review: *t.review, Message: "The run that posted this review was undone."})
	}
	comments, err := u.view.ReviewComments(ctx, t.Ref)
	if err != nil {
		return nil, err
	}
	onlyText := !t.review.GaveVerdict() && t.review.State != view.Dismissed
	for _, comment := range comments {
		if !u.isOurs(comment.Author) || !w.key.RunIn(comment.Body) {
			continue
		}
		onlyText = false
		text, err := u.view.Text(ctx, comment.NodeID)
		if err != nil {
			return nil, err
		}
		if text.HiddenAs == "" && !slices.ContainsFunc(text.Edits, func(edit view.Edit) bool { return t.isPerson(edit.Actor) }) {
			ops = append(ops, hide(comment))
		}
	}
	if onlyText {
		return nil, plan.Skip("cannot-undo", "The review has no verdict to dismiss, and its text stays. Hide or edit it by hand.")
	}
	item.Warnings = []string{"The review's own text stays."}
	if ops == nil {
		return nil, errUndone
	}
	return ops, nil
}
