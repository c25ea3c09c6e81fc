package write

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/artifact"
	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// A dispatch can carry no key, so each try at one is noted in artifacts, whose names say it all:
//
//	safe-outputs-dispatch-KEY-1          before it is sent
//	safe-outputs-dispatch-KEY-1-sent     once GitHub has taken it
//	safe-outputs-dispatch-KEY-1-unsent   once it is certain that GitHub hasn't, which makes room for try 2
//
// A try with only its first note may have been sent, and nothing follows it.
// The names are stored data: see docs/guarantees.md before changing them.
const (
	noteSent   = "-sent"
	noteUnsent = "-unsent"
)

// history is what the notes say of a dispatch.
type history struct {
	sent bool
	// next is the name of the first note of the next try.
	next string
	// partial is set when the token may not read the notes of other runs.
	partial bool
}

// ownArtifacts lists those of the run that is executing.
func (j *Job) ownArtifacts(ctx context.Context) ([]artifact.Artifact, error) {
	if j.Artifacts == nil {
		return nil, nil
	}
	return github.Remember(j.GitHub.Client, "the run's artifacts", func() ([]artifact.Artifact, error) {
		listed, err := j.Artifacts.List(ctx)
		return listed, serviceFailure(ctx, "The run's artifacts can't be listed", err)
	})
}

// proposingRun reads artifacts with the job's own token: a type's token may be for another repository.
func (j *Job) proposingRun() artifact.OtherRun {
	return artifact.OtherRun{Client: j.Reader, Repo: j.Run.Repo, RunID: j.Run.ID}
}

// isReplay reports whether the proposals are those of a run whose artifacts only REST can reach.
func (j *Job) isReplay() bool {
	return j.Run.Repeat && j.Run.ID != "" && (j.Artifacts == nil || j.Run.ID != j.Run.Executing)
}

func serviceFailure(ctx context.Context, what string, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return plan.Stopped()
	}
	return plan.Fail(plan.CodeUnavailable, "%s: %v. Re-run the job to finish the work.", what, err)
}

func (j *Job) history(ctx context.Context, key plan.Key) (history, error) {
	if j.Artifacts == nil && cmp.Or(j.Run.Attempt, "1") != "1" {
		return history{}, mayHaveBeenSent("this is a re-run of a step that keeps no notes, since only an action has the artifact service")
	}
	return github.Remember(j.GitHub.Client, "notes "+key.String(), func() (history, error) {
		var h history
		for try := 1; ; try++ {
			h.next = fmt.Sprintf("safe-outputs-dispatch-%s-%d", key.Short(), try)
			switch state, noted, err := j.lastNote(ctx, &h); {
			case err != nil, !noted:
				return h, err
			case state == noteSent:
				h.sent = true
				return h, nil
			case state != noteUnsent:
				return h, mayHaveBeenSent("an earlier job was about to send it, and left no note of how that ended")
			}
		}
	})
}

func mayHaveBeenSent(why string) error {
	return plan.Fail(plan.CodeUnsure,
		"It may have been sent: %s. A dispatch is never sent twice, so look for the run that it starts, and start that by hand if it "+
			"is missing.", why)
}

// lastNote gives the suffix of the last note of the try h.next, if it has any.
func (j *Job) lastNote(ctx context.Context, h *history) (suffix string, noted bool, err error) {
	own, err := j.ownArtifacts(ctx)
	if err != nil {
		return "", false, err
	}
	suffixes := []string{noteSent, noteUnsent, ""}
	for _, suffix := range suffixes {
		if _, noted := artifact.Newest(own, h.next+suffix); noted {
			return suffix, true, nil
		}
	}
	// A replay keeps its notes in its own run, and only a first attempt can be sure that there has been none.
	if !j.Run.Repeat || j.Run.ID == "" {
		return "", false, nil
	}
	for _, suffix := range suffixes {
		noted, err := j.proposingRun().Noted(ctx, h.next+suffix)
		if plan.HasCode(err, plan.CodePermission, plan.CodeNotFound) {
			h.partial = true
			if j.isReplay() {
				return "", false, plan.Fail("notes-unreadable",
					"It was not sent, since the job can't see whether run %s sent it. Grant actions: read.", j.Run.ID)
			}
			break
		} else if noted || err != nil {
			return suffix, noted, err
		}
	}
	return "", false, nil
}

// note leaves an artifact whose name is the message.
func (j *Job) note(ctx context.Context, name string) error {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	member, err := archive.Create("README.txt")
	if err == nil {
		_, err = io.WriteString(member,
			"safe-outputs keeps this artifact so that it never sends a dispatch twice. Its name is the record.\n")
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		return err
	}
	_, err = j.Artifacts.Upload(ctx, artifact.Upload{
		Name: name, MediaType: artifact.ZipType, Content: io.NewSectionReader(bytes.NewReader(content.Bytes()), 0, int64(content.Len())),
	})
	return err
}

// closingNote is still made when the job is told to stop, within the time that the runner leaves.
func (j *Job) closingNote(ctx context.Context, name string) error {
	const grace = 2 * time.Second
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })()
	return j.note(lasting, name)
}

// sendOnce sends a dispatch between its notes.
func (j *Job) sendOnce(ctx context.Context, key plan.Key, send func() (plan.Receipt, error)) (plan.Receipt, error) {
	h, err := j.history(ctx, key)
	if err != nil {
		return plan.Receipt{}, err
	}
	if j.Artifacts == nil {
		return sendUnnoted(send)
	}
	if err := cmp.Or(j.note(ctx, h.next), ctx.Err()); err != nil {
		// The name may be taken by a job that is sending it right now.
		if !errors.Is(err, artifact.ErrNameTaken) {
			_ = j.closingNote(ctx, h.next+noteUnsent) // it matters only if the first note was stored after all
		}
		return plan.Receipt{}, serviceFailure(ctx, "It was not sent, since the note that keeps it from being sent twice can't be stored",
			err)
	}

	receipt, err := send()
	switch {
	case err == nil:
		if err := j.closingNote(ctx, h.next+noteSent); err != nil {
			receipt.Warnings = append(receipt.Warnings,
				fmt.Sprintf(
					"It was sent, but storing the note of that failed (%v). A re-run won't send it again, and may not know how it ended.",
					err))
		}
		if h.partial {
			receipt.Warnings = append(receipt.Warnings,
				"The job lacks actions: read, so it could not see whether a replay of this run had sent it already.")
		}
		return receipt, nil
	case !surelyUnsent(err):
		return receipt, unclearDispatch(err)
	}
	if noteErr := j.closingNote(ctx, h.next+noteUnsent); noteErr != nil {
		verdict, _ := errors.AsType[*plan.Verdict](err)
		return receipt, plan.Fail(verdict.Code, "%s Storing the note of that failed (%v), so a re-run may not try again.",
			verdict.Message, noteErr)
	}
	return receipt, err
}

// sendUnnoted is for a shell, and a workflow's run: step, which have no artifact service.
func sendUnnoted(send func() (plan.Receipt, error)) (plan.Receipt, error) {
	receipt, err := send()
	if err != nil && !surelyUnsent(err) {
		return receipt, unclearDispatch(err)
	}
	receipt.Warnings = append(receipt.Warnings,
		"There is no artifact service here, so no note of the dispatch is kept. Running this again sends it again.")
	return receipt, err
}

// surelyUnsent reports whether GitHub turned the request down, or it was stopped on our side.
func surelyUnsent(err error) bool {
	if failure := github.AsError(err); failure != nil {
		return !failure.Unclear()
	}
	_, stopped := errors.AsType[*plan.Verdict](err)
	return stopped
}

// unclearDispatch hides the cause from the engine, which would look for the write and then repeat it.
func unclearDispatch(err error) error {
	if failure := github.AsError(err); failure != nil {
		return mayHaveBeenSent(failure.Error())
	}
	return mayHaveBeenSent("no clear reply came")
}
