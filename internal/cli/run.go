package cli

import (
	"cmp"
	"encoding/json"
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
	modelPattern  = regexp.MustCompile(`^[A-Za-z0-9]+([._:/-][A-Za-z0-9]+)*$`)
)

const maxModelName = 100

// describeRun fills in what the workflow says about this job.
func (j *job) describeRun() error {
	run := j.run
	j.Env.Fill(run)
	run.ServerURL = serverURL(j.Env)
	run.ID, run.Began = cmp.Or(j.runID, j.Env["GITHUB_RUN_ID"]), run.Now
	run.Origin = run.ID
	run.Repeat = run.ID == "" || j.runID != "" || j.expectDigest != "" || cmp.Or(run.Attempt, "1") != "1"
	j.nameWorkflow()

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
	if err := errors.Join(j.identify(), j.readCommands(), j.Env.ReadEvent(run)); err != nil {
		return err
	}
	if err := errors.Join(j.checkRelayedRepo(), j.overrideTrigger()); err != nil {
		return err
	}
	if run.HeadSHA = strings.ToLower(cmp.Or(j.headSHA, j.Env[ghaw.EnvHeadSHA], run.HeadSHA)); run.HeadSHA != "" && !commitPattern.MatchString(run.HeadSHA) {
		return fmt.Errorf("head-sha is %q. Use a commit's full ID", run.HeadSHA)
	}
	return nil
}

// nameWorkflow gives a hand-written workflow the name that gh-aw's variables give a compiled one.
func (j *job) nameWorkflow() {
	workflow := &j.run.Workflow
	workflow.Name = cmp.Or(workflow.Name, j.Env["GITHUB_WORKFLOW"], "Workflow")
	// The agent's job reports the model, so it gets into footers and markers only as a plain name.
	model, _, _ := strings.Cut(workflow.Model, "?")
	if workflow.Model = ""; len(model) <= maxModelName && modelPattern.MatchString(model) && !strings.Contains(strings.ToLower(model), "www.") {
		workflow.Model = model
	}
}

// readCommands finds the commands that a footer offers for running the workflow again.
func (j *job) readCommands() error {
	workflow := &j.run.Workflow
	for variable, command := range map[string]*string{"GH_AW_COMMANDS": &workflow.SlashCommand, "GH_AW_LABEL_COMMANDS": &workflow.LabelCommand} {
		var names []string
		if err := json.Unmarshal([]byte(cmp.Or(j.Env[variable], "[]")), &names); err != nil {
			return fmt.Errorf("%s is %q. Use a JSON list of names", variable, j.Env[variable])
		} else if len(names) > 0 {
			*command = names[0]
		}
	}
	return nil
}

// checkRelayedRepo holds a dispatch that relays another repository's event to the workflow's own list, if it has one.
// Whether anything may be written there is still up to the policy.
func (j *job) checkRelayedRepo() error {
	trigger := j.run.Trigger
	allowed := strings.Fields(strings.ReplaceAll(j.Env["GH_AW_ALLOWED_REPOS"], ",", " "))
	if len(allowed) > 0 && trigger.Number != 0 && !trigger.Repo.Is(j.run.Repo) && !plan.MatchesAny(allowed, string(trigger.Repo)) {
		return fmt.Errorf("the dispatch is about %s, and GH_AW_ALLOWED_REPOS allows only %s", trigger.Ref, strings.Join(allowed, ", "))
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
