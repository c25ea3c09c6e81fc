// Package origin finds the pull request behind a workflow run or a check, and whether its code came from a fork.
// It asks only the event and GitHub. The artifact has no say, since a fork writes all of it.
package origin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Inputs are what the workflow passed as run-id and head-sha.
type Inputs struct{ RunID, HeadSHA string }

// ErrUnreadable is wrapped by the error for a run-id whose run GitHub doesn't show.
var ErrUnreadable = errors.New("it must be read to tell whether it is a fork's")

// Resolve completes the run's Trigger, HeadSHA and Fork.
func Resolve(ctx context.Context, client *read.Client, run *plan.Run, in Inputs) error {
	s := sourceInEvent(run)
	replays := in.RunID != "" && in.RunID != run.Executing
	if replays && (s == nil || s.isCheck || s.ID.String() != in.RunID) {
		named, err := client.SourceRun(ctx, run.Repo, in.RunID)
		if errors.Is(err, plan.ErrOffline) {
			return nil
		} else if err != nil {
			return fmt.Errorf("run %s can't be read, and %w: %w", in.RunID, ErrUnreadable, err)
		}
		s = &source{SourceRun: named, home: run.Repo}
		if !s.isOfPull() && !s.namesFork() {
			return nil // it had no pull request for a trigger then, so it has none now
		}
	}
	if s == nil || !replays && run.Trigger.Number != 0 && len(s.Pulls) == 0 {
		return nil
	}

	pulls, err := s.pulls(ctx, client)
	if plan.Temporary(err) {
		return err
	}
	if at := slices.IndexFunc(pulls, func(pull view.Pull) bool { return pull.Is(run.Trigger.Ref) }); at >= 0 {
		pulls = pulls[at : at+1]
	}
	fork := s.fork(pulls)
	if replays && fork != nil {
		if in.HeadSHA != "" && !strings.EqualFold(in.HeadSHA, s.HeadSHA) {
			return fmt.Errorf("head-sha is %s, and the run of %s was for %s. Leave head-sha out", in.HeadSHA, fork, s.HeadSHA)
		}
		run.Fork, run.HeadSHA = fork, s.HeadSHA
	}
	switch trigger := &run.Trigger; {
	case len(pulls) == 1 && (trigger.Number == 0 || trigger.Is(pulls[0].Ref)):
		trigger.Ref, trigger.Kind, trigger.LookedUp = pulls[0].Ref, plan.KindPullRequest, true
		run.HeadSHA = strings.ToLower(cmp.Or(in.HeadSHA, s.HeadSHA))
		if author := pulls[0].Author; author != "" && !strings.HasSuffix(author, "[bot]") {
			trigger.Participants = append(trigger.Participants, author)
		}
	case trigger.Number == 0:
		trigger.Unknown = s.whyUnknown(pulls, err)
	}
	return nil
}

// sourceInEvent is nil for an event that is about no run or check.
func sourceInEvent(run *plan.Run) *source {
	var event struct {
		WorkflowRun *view.SourceRun `json:"workflow_run"`
		CheckSuite  *view.SourceRun `json:"check_suite"`
		CheckRun    *struct {
			view.SourceRun
			Suite view.SourceRun `json:"check_suite"`
		} `json:"check_run"`
	}
	_ = json.Unmarshal(run.Event, &event) // outside a workflow there is none
	switch {
	case run.EventName == "workflow_run" && event.WorkflowRun != nil:
		return &source{SourceRun: event.WorkflowRun, home: run.Repo}
	case run.EventName == "check_suite" && event.CheckSuite != nil:
		return &source{SourceRun: event.CheckSuite, home: run.Repo, isCheck: true}
	case run.EventName == "check_run" && event.CheckRun != nil:
		event.CheckRun.HeadBranch = event.CheckRun.Suite.HeadBranch
		return &source{SourceRun: &event.CheckRun.SourceRun, home: run.Repo, isCheck: true}
	}
	return nil
}
