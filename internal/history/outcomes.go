package history

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Reception is what became of a write.
type Reception string

// Only the first three are a person's decision, and count toward the rates.
const (
	Kept     Reception = "kept"
	Changed  Reception = "changed"
	Rejected Reception = "rejected"
	// Pending means that no person has decided on it yet.
	Pending Reception = "pending"
	// Superseded means that automation, such as a later run, took it back or replaced it.
	Superseded Reception = "superseded"
	// Unknown means that its kind isn't followed or that GitHub doesn't tell, and Unread that GitHub couldn't be asked.
	Unknown Reception = "unknown"
	Unread  Reception = "unread"
)

// Receptions lists them all.
var Receptions = []Reception{Kept, Changed, Rejected, Pending, Superseded, Unknown, Unread}

// Outcome is the reception of one write.
type Outcome struct {
	Write
	Reception Reception `json:"outcome"`
	Detail    string    `json:"detail"`
}

// receive judges a write. hiddenByRun says that one of the results tells of hiding it, as GitHub doesn't say who did.
func receive(ctx context.Context, reader view.GitHub, w Write, hiddenByRun bool) (Reception, string, error) {
	t, err := follow(ctx, reader, w, op.IsApp)
	switch {
	case errors.Is(err, errUntraceable), errors.Is(err, errUnsure):
		return Unknown, err.Error(), nil
	case errors.Is(err, errGone) && w.changes == nil:
		return Rejected, "deleted", nil
	case errors.Is(err, errGone):
		return Unknown, "what it changed has been deleted", nil
	case err != nil:
		return "", "", err
	case t.writer == "":
		return Unknown, "GitHub has no record of it", nil
	case w.changes != nil && len(t.later) > 0:
		reception, detail := t.receiveChange(w.net())
		return reception, detail, nil
	case w.changes != nil:
		return t.standing(ctx, reader, w)
	}
	t.later = w.othersOnly(t.later, anyone)
	if t.Kind == plan.KindPullRequest {
		return t.receivePull(ctx, reader, w)
	}
	reception, detail := t.receiveCreation(w, hiddenByRun)
	if t.review != nil && t.review.State == view.Dismissed {
		reception, detail, err = t.receiveDismissal(ctx, reader)
	}
	if err != nil || reception == Rejected || reception == Changed || reception == Kept {
		return reception, detail, err
	}
	// What people said of a post stands, though a later run has replaced it.
	if vote, votes, err := t.byReactions(ctx, reader); err != nil || vote != "" {
		return vote, votes, err
	}
	if reception != "" {
		return reception, detail, nil
	}
	return t.standing(ctx, reader, w)
}

func anyone(string) bool { return true }

// receiveChange judges a value that has changed again, by where people left it before any automation did. What a later run
// puts back is that run's write, and no pardon for this one.
func (t *trace) receiveChange(change plan.Change) (Reception, string) {
	byPeople := t.later
	if next := slices.IndexFunc(t.later, func(edit view.Edit) bool { return !t.isPerson(edit.Actor) }); next == 0 {
		return Superseded, "changed again by " + t.later[0].Actor
	} else if next > 0 {
		byPeople = t.later[:next]
	}
	if change.Field == "milestone" { // events name it by its title
		change.Before, change.After = t.milestones[change.Before].Title, t.milestones[change.After].Title
	}
	switch last := byPeople[len(byPeople)-1]; {
	case same(change.Field, last.After, change.After):
		return Kept, "restored by " + last.Actor
	case same(change.Field, last.After, change.Before):
		return Rejected, "reverted by " + last.Actor
	default:
		return Changed, "edited by " + last.Actor
	}
}

// receiveDismissal judges a dismissed review by who dismissed it.
func (t *trace) receiveDismissal(ctx context.Context, reader view.GitHub) (Reception, string, error) {
	edits, err := reader.Edits(ctx, t.Ref)
	id := strconv.FormatInt(t.ID, 10)
	byHand, byPush := view.Dismissal(id, false), view.Dismissal(id, true)
	switch dismissal := lastEdit(edits, func(edit view.Edit) bool { return edit.Change == byHand || edit.Change == byPush }); {
	case dismissal == nil:
		return Unknown, "dismissed, and GitHub doesn't say by whom", err
	case dismissal.Change == byPush:
		return Superseded, "dismissed as stale after a push", err
	case !t.isPerson(dismissal.Actor):
		return Superseded, "dismissed by " + dismissal.Actor, err
	default:
		return Rejected, "dismissed by " + dismissal.Actor, err
	}
}

// votes gives the reactions that say yes or no. A laugh and a pair of eyes say neither.
var votes = map[string]int{"THUMBS_UP": 1, "HEART": 1, "HOORAY": 1, "ROCKET": 1, "THUMBS_DOWN": -1, "CONFUSED": -1}

// byReactions gives each person one vote. It is empty for a tie.
func (t *trace) byReactions(ctx context.Context, reader view.GitHub) (Reception, string, error) {
	reactions, err := reader.Reactions(ctx, t.NodeID)
	sums := map[string]int{}
	for _, reaction := range reactions {
		if reaction.By != "" && t.isPerson(reaction.By) {
			sums[reaction.By] += votes[reaction.Content]
		}
	}
	var yes, no int
	for _, sum := range sums {
		yes, no = yes+count(sum > 0), no+count(sum < 0)
	}
	detail := fmt.Sprintf("reactions: %d for, %d against", yes, no)
	switch {
	case yes > no:
		return Kept, detail, err
	case no > yes:
		return Rejected, detail, err
	}
	return "", "", err
}

// closedByAutomation reports whether the last closing was no person's.
func (t *trace) closedByAutomation() bool {
	for _, edit := range slices.Backward(t.later) {
		if edit.Field == "state" {
			return !t.isPerson(edit.Actor)
		}
	}
	// A discussion's closer isn't known, but runs close older ones as outdated.
	return strings.EqualFold(t.subject.StateReason, "outdated")
}

func (t *trace) receivePull(ctx context.Context, view view.GitHub, w Write) (Reception, string, error) {
	pull, err := view.Pull(ctx, t.Ref)
	switch edit := t.byPerson("title", "body"); {
	case err != nil:
		return "", "", err
	case !pull.Closed:
		return Pending, "open", nil
	case !pull.Merged && t.closedByAutomation():
		return Superseded, "closed by automation", nil
	case !pull.Merged:
		return Rejected, "closed without merging", nil
	case hasForeignCommits(pull, w):
		return Changed, "merged with further commits", nil
	case edit != nil:
		return Changed, "merged, and edited by " + edit.Actor, nil
	}
	return Kept, "merged", nil
}

// receiveCreation is empty for a thing that stands as it was made.
func (t *trace) receiveCreation(w Write, hiddenByRun bool) (Reception, string) {
	closed := t.subject != nil && t.subject.Closed
	switch edit := t.byPerson("title", "body"); {
	case t.hiddenAs == "OUTDATED":
		return Superseded, "hidden as outdated"
	case t.hiddenAs != "" && hiddenByRun:
		return Superseded, "hidden by a run"
	case t.hiddenAs != "" && t.hiddenAs != "RESOLVED":
		return Rejected, "hidden as " + strings.ToLower(t.hiddenAs)
	case closed && t.closedByAutomation():
		return Superseded, "closed by automation"
	case closed && plan.HasName([]string{"not_planned", "duplicate"}, t.subject.StateReason):
		return Rejected, "closed as " + strings.ReplaceAll(strings.ToLower(t.subject.StateReason), "_", " ")
	case edit != nil:
		return Changed, "edited by " + edit.Actor
	case !w.key.RunIn(t.Body):
		return Superseded, "overwritten"
	case closed, t.hiddenAs != "":
		return Kept, "resolved"
	}
	return "", ""
}

// standing judges a write that is still in place, by whether a person has changed the item since and left it there.
// A reply is no such sign: it may as well say that the write is wrong.
func (t *trace) standing(ctx context.Context, reader view.GitHub, w Write) (Reception, string, error) {
	var events []view.Edit
	var err error
	if t.Kind != plan.KindDiscussion && t.Kind != plan.KindDiscussionComment {
		events, err = reader.Edits(ctx, t.Ref)
	}
	for _, act := range w.othersOnly(events, anyone) {
		if t.isPerson(act.Actor) && !act.At.Before(t.at) {
			return Kept, "left in place by " + act.Actor, nil
		}
	}
	return Pending, "no person has decided on it yet", err
}
