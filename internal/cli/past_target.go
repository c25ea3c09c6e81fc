package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
)

// recoverTarget finds the item that a past run was for. It serves plan alone: an artifact or a title must not aim a write.
func (j *job) recoverTarget(ctx context.Context) error {
	if !j.alwaysStaged || j.runID == "" || j.token == "" || j.run.Trigger.Number != 0 {
		return nil
	}
	number, err := j.keptTarget(ctx)
	source := "its kept result"
	if number == 0 && !plan.Temporary(err) {
		source = "its title"
		number, err = j.titledTarget(ctx)
	}
	if plan.Temporary(err) {
		return err
	}
	if number != 0 {
		j.run.Trigger = plan.Trigger{Ref: plan.Ref{Repo: j.run.Repo, Number: number}, Given: true}
		j.log.Print(fmt.Sprintf("Run %s was for #%d, going by %s.", j.runID, number, source))
	}
	return nil
}

// keptTarget is the target that the run's results agree on, or 0. The jobs of a matrix may each have had their own.
func (j *job) keptTarget(ctx context.Context) (int, error) {
	const maxResults = 10
	all, err := j.listArtifacts(ctx)
	kept := keptResults(all)
	if err != nil || len(kept) > maxResults {
		return 0, err
	}
	var numbers []int
	for _, found := range kept {
		result, err := j.readKept(ctx, j.artifactSource(), found)
		if errors.Is(err, fs.ErrNotExist) {
			continue // gh-aw's own step uploads no result under that name
		} else if err != nil {
			return 0, err
		}
		if result.ID == j.id || j.id == "" {
			numbers = append(numbers, result.Target)
		}
	}
	numbers = slices.Compact(numbers)
	if len(numbers) != 1 {
		return 0, nil
	}
	return max(numbers[0], 0), nil
}

// titledTarget relies on GitHub giving a run the title of its issue, unless the workflow sets run-name.
func (j *job) titledTarget(ctx context.Context) (int, error) {
	client := read.With(j.hub.Reader(j.token))
	run, err := client.SourceRun(ctx, j.run.Repo, j.runID)
	if err != nil {
		return 0, err
	}
	j.pastEvent = run.Event
	if run.Event != "issues" && run.Event != "issue_comment" || run.Title == "" {
		return 0, nil
	}
	numbers, err := client.Titled(ctx, j.run.Repo, run.Title, run.CreatedAt)
	if len(numbers) != 1 {
		return 0, err
	}
	return numbers[0], nil
}

// checkTargetGiven fails a plan that skipped a proposal only because nobody told it the target. An event without an item is no such case.
func (j *job) checkTargetGiven(result plan.Result) error {
	skipped := slices.ContainsFunc(result.Items, func(item plan.Item) bool { return item.Code == "no-triggering-item" })
	hadNone := j.runID == "" && j.run.EventName != "" || j.pastEvent == "schedule" || j.pastEvent == "push"
	if !j.alwaysStaged || !skipped || hadNone || j.run.Trigger.Number != 0 {
		return nil
	}
	return errors.New("a proposal for the triggering item was not judged, since no target is known. Pass its number as --target")
}
