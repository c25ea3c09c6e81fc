package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

var (
	numberPattern = regexp.MustCompile(`^[1-9][0-9]{0,17}$`)
	commitPattern = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
)

// describeRun fills in what the workflow says about this job.
func (j *job) describeRun() error {
	run := j.run
	j.Env.Fill(run)
	ghaw.ReadRun(j.Env, run)
	run.ServerURL = serverURL(j.Env)
	run.ID, run.Began = cmp.Or(j.runID, j.Env["GITHUB_RUN_ID"]), run.Now
	run.Origin = run.ID
	run.Repeat = run.ID == "" || j.runID != "" || j.expectDigest != "" || cmp.Or(run.Attempt, "1") != "1"
	run.Workflow.Name = cmp.Or(run.Workflow.Name, j.Env["GITHUB_WORKFLOW"], "Workflow")

	repo := cmp.Or(j.repo, j.Env["GITHUB_REPOSITORY"])
	switch {
	case repo == "" && j.token == "":
		repo = "OWNER/REPO" // an offline preview needs no real one
	case repo == "":
		return errors.New("no repository is named. Pass --repo owner/name, or set GITHUB_REPOSITORY")
	case j.runID != "" && !numberPattern.MatchString(j.runID):
		return fmt.Errorf("run-id is %q. Use the number in the run's URL", j.runID)
	}
	if j.expectDigest != "" && !plan.DigestPattern.MatchString(j.expectDigest) {
		return fmt.Errorf("expect-digest is %q. Use the plan_digest of a staged run, which starts with sha256", j.expectDigest)
	}
	var err error
	if run.Repo, err = plan.ParseRepo(repo); err != nil {
		return err
	}
	if err := errors.Join(j.identify(), ghaw.ReadCommands(j.Env, &run.Workflow), j.Env.ReadEvent(run)); err != nil {
		return err
	}
	if err := errors.Join(ghaw.CheckRelayedRepo(j.Env, run), j.overrideTrigger()); err != nil {
		return err
	}
	if run.HeadSHA = strings.ToLower(cmp.Or(j.headSHA, j.Env[ghaw.EnvHeadSHA], run.HeadSHA)); run.HeadSHA != "" && !commitPattern.MatchString(run.HeadSHA) {
		return fmt.Errorf("head-sha is %q. Use a commit's full ID", run.HeadSHA)
	}
	return nil
}

func (j *job) overrideTrigger() error {
	if j.target == "" {
		return nil
	}
	number, err := strconv.ParseInt(strings.TrimPrefix(j.target, "#"), 10, 32)
	if err != nil || number < 1 {
		return fmt.Errorf("target is %q. Use the number of an issue, a pull request or a discussion", j.target)
	}
	trigger := &j.run.Trigger
	if trigger.Number != int(number) {
		if trigger.Number != 0 {
			j.run.HeadSHA = "" // it is the head of the event's pull request
		}
		*trigger = plan.Trigger{Ref: plan.Ref{Repo: j.run.Repo, Number: int(number)}, Participants: trigger.Participants}
	}
	trigger.Given = true
	return nil
}
