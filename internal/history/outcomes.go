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

// Reception is what became of a write.
type Reception string

// Only the first three are a person's decision, and count toward the rates.
const (
	Kept     Reception = "kept"
	Changed  Reception = "changed"
	Rejected Reception = "rejected"
	// Pending means that nobody has acted on the item since.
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

// Survey is the reception of some runs' writes.
type Survey struct {
	Version int               `json:"version"`
	Writes  []Outcome         `json:"writes"`
	Counts  map[Reception]int `json:"counts"`
	// AcceptanceRate is the share of the decided writes that were kept or changed. It is nil while none is decided.
	AcceptanceRate *float64 `json:"acceptance_rate"`
	// UntouchedRate is the share of the accepted writes that were kept as they were. It is nil while none is accepted.
	UntouchedRate *float64 `json:"untouched_rate"`
}

// Outcomes asks GitHub what became of each write.
func Outcomes(ctx context.Context, view view.GitHub, writes []Write) Survey {
	s := Survey{Version: 1, Writes: make([]Outcome, len(writes)), Counts: map[Reception]int{}}
	sideBySide(len(writes), func(index int) {
		reception, detail, err := receive(ctx, view, writes[index])
		if err != nil {
			reception, detail = Unread, reason(err)
		}
		s.Writes[index] = Outcome{writes[index], reception, detail}
	})
	for _, reception := range Receptions {
		s.Counts[reception] = 0
	}
	for _, outcome := range s.Writes {
		s.Counts[outcome.Reception]++
	}
	accepted := s.Counts[Kept] + s.Counts[Changed]
	s.AcceptanceRate, s.UntouchedRate = share(accepted, accepted+s.Counts[Rejected]), share(s.Counts[Kept], accepted)
	return s
}

func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

func receive(ctx context.Context, view view.GitHub, w Write) (Reception, string, error) {
	t, err := follow(ctx, view, w, op.IsApp)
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
		return t.standing(ctx, view, w)
	}
	if t.later = w.othersOnly(t.later, anyone); t.Kind == plan.KindPullRequest {
		return t.receivePull(ctx, view, w)
	}
	if reception, detail := t.receiveCreation(w); reception != "" {
		return reception, detail, nil
	}
	return t.standing(ctx, view, w)
}

func anyone(string) bool { return true }

// receiveChange judges a value that has changed again. A label that is taken off and put back counts as kept.
func (t *trace) receiveChange(change plan.Change) (Reception, string) {
	switch first, last := t.later[0], t.later[len(t.later)-1]; {
	case !t.isPerson(first.Actor):
		return Superseded, "changed again by " + first.Actor
	case t.holds(change, change.After):
		return Kept, "restored by " + last.Actor
	case t.holds(change, change.Before):
		return Rejected, "reverted by " + last.Actor
	default:
		return Changed, "edited by " + first.Actor
	}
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
func (t *trace) receiveCreation(w Write) (Reception, string) {
	closed := t.subject != nil && t.subject.Closed
	switch edit := t.byPerson("title", "body"); {
	case t.review != nil && t.review.State == view.Dismissed:
		return Rejected, "dismissed"
	case t.hiddenAs == "OUTDATED":
		return Superseded, "hidden as outdated"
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

// standing judges a write that is still in place, by whether a person has been at the item since.
func (t *trace) standing(ctx context.Context, reader view.GitHub, w Write) (Reception, string, error) {
	item := t.resource
	var err error
	if t.Kind == plan.KindDiscussionComment {
		item, err = ofSubject(reader.Discussion(ctx, t.Ref))
	} else if t.subject == nil {
		item, err = readIssue(ctx, reader, t.Receipt)
	}
	if err != nil {
		return "", "", err
	}
	events, eventsErr := item.events(ctx, reader)
	comments, err := reader.Conversation(ctx, item.subject)
	acts := w.othersOnly(events, anyone)
	for _, comment := range comments {
		if !w.key.RunIn(comment.Body) {
			acts = append(acts, view.Edit{Actor: comment.Author, At: comment.CreatedAt})
		}
	}
	if at := slices.IndexFunc(acts, func(act view.Edit) bool { return t.isPerson(act.Actor) && !act.At.Before(t.at) }); at >= 0 {
		return Kept, "left in place by " + acts[at].Actor, nil
	}
	return Pending, "nobody has acted on the item since", errors.Join(eventsErr, err)
}
