package plan

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/lazy"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

var (
	numberPattern = lazy.Regexp(`^[1-9][0-9]{0,17}$`)
	commitPattern = lazy.Regexp(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
)

// RunOptions say which run the proposals belong to. Each is optional where Env says the same.
type RunOptions struct {
	// Env holds variables as the Actions runner sets them, such as GITHUB_REPOSITORY and GITHUB_EVENT_PATH.
	Env map[string]string
	// Repo is the repository, as owner/name.
	Repo string
	// RunID is a number that names the run. Proposals that are applied again under the same one are found to be done already.
	RunID string
	// Target is the number of the item that "triggering" means, and HeadSHA the commit that the agent read.
	Target, HeadSHA string
	// ID is the name that the agent signs with. Without it, one is made of the workflow's or else PolicyFile's name, and ArtifactName.
	ID, PolicyFile, ArtifactName string
	// Repeat says that an earlier job may have written part of the plan. A RunID implies it.
	Repeat bool
	// Files are the agent's other files, such as patches.
	Files fs.FS
	// Now is the present time, if it isn't the clock's.
	Now time.Time
}

// NewRun describes a run. With an error, the run holds what could be told of it.
func NewRun(options RunOptions) (*Run, error) {
	d := &describer{RunOptions: options, env: options.Env, run: &Run{Now: cmp.Or(options.Now, time.Now()), Files: options.Files}}
	return d.run, d.describe()
}

type describer struct {
	RunOptions
	env runner.Env
	run *Run
}

func (d *describer) describe() error {
	run := d.run
	d.env.Fill(run)
	ghaw.ReadRun(d.env, run)
	run.ServerURL = d.env.ServerURL()
	run.APIURL, _ = d.env.APIURL() // connecting reports a doubt about the host
	run.ID, run.Began = cmp.Or(d.RunID, d.env["GITHUB_RUN_ID"]), run.Now
	run.Origin = run.ID
	run.Repeat = run.ID == "" || d.RunID != "" || d.Repeat || cmp.Or(run.Attempt, "1") != "1"
	run.Workflow.Name = cmp.Or(run.Workflow.Name, d.env["GITHUB_WORKFLOW"], "Workflow")

	repo := cmp.Or(d.Repo, d.env["GITHUB_REPOSITORY"])
	switch {
	case repo == "":
		return errors.New("no repository is named. Pass --repo owner/name, or set GITHUB_REPOSITORY")
	case d.RunID != "" && !numberPattern().MatchString(d.RunID):
		return fmt.Errorf("run-id is %q. Use the number in the run's URL", d.RunID)
	}
	var err error
	if run.Repo, err = plan.ParseRepo(repo); err != nil {
		return err
	}
	if err := errors.Join(d.identify(), ghaw.ReadCommands(d.env, &run.Workflow), d.env.ReadEvent(run)); err != nil {
		return err
	}
	if err := errors.Join(ghaw.CheckRelayedRepo(d.env, run), d.overrideTrigger()); err != nil {
		return err
	}
	run.HeadSHA = strings.ToLower(cmp.Or(d.HeadSHA, d.env[ghaw.EnvHeadSHA], run.HeadSHA))
	if run.HeadSHA != "" && !commitPattern().MatchString(run.HeadSHA) {
		return fmt.Errorf("head-sha is %q. Use a commit's full ID", run.HeadSHA)
	}
	return nil
}

func (d *describer) overrideTrigger() error {
	if d.Target == "" {
		return nil
	}
	number, err := strconv.ParseInt(strings.TrimPrefix(d.Target, "#"), 10, 32)
	if err != nil || number < 1 {
		return fmt.Errorf("target is %q. Use the number of an issue, a pull request or a discussion", d.Target)
	}
	trigger := &d.run.Trigger
	if trigger.Number != int(number) {
		if trigger.Number != 0 {
			d.run.HeadSHA = "" // it is the head of the event's pull request
		}
		*trigger = plan.Trigger{Ref: plan.Ref{Repo: d.run.Repo, Number: int(number)}, Participants: trigger.Participants}
	}
	trigger.Given = true
	return nil
}
