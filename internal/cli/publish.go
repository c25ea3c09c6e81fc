package cli

import (
	"errors"
	"path/filepath"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/report"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// publish shows the result in every form that applies, and gives the exit code.
func (j *job) publish(result plan.Result) error {
	result.Version, result.Repo, result.RunID = plan.ResultVersion, j.run.Repo, j.run.Origin
	report.Redact(&result, j.vault.secrets())
	whole := report.Job{Result: result, Policy: j.rules, Run: j.run}
	err := errors.Join(j.writeResultFiles(whole), j.setOutputs(whole), j.Env.AddSummary(report.Summary(result)), j.print(result))
	if err != nil {
		j.log.Annotate(runner.Error, "The result could not be saved in full: "+err.Error())
	}
	if result.Notice != "" {
		j.log.Annotate(runner.Warning, result.Notice)
	}
	switch {
	case result.Error != "":
		j.log.Annotate(runner.Error, result.Error)
		return exitBadInput
	case result.Lost() || err != nil:
		return exitLost
	}
	return nil
}

func (j *job) print(result plan.Result) error {
	if j.format == "json" {
		encoded, err := report.ResultJSON(result)
		if err == nil {
			_, err = j.Stdout.Write(encoded)
		}
		return err
	}
	if result.Error == "" {
		log := j.vault.log(j.Stdout)
		for part := range report.TextParts(result) {
			log.Print(part)
		}
	}
	if j.inAction {
		report.Annotate(j.log, result)
	}
	return nil
}

func (j *job) writeResultFiles(whole report.Job) error {
	if j.resultsDir == "" {
		return nil
	}
	files, err := whole.ResultFiles()
	for name, content := range files {
		err = errors.Join(err, runner.WriteFile(filepath.Join(j.resultsDir, name), content))
	}
	return err
}

func (j *job) setOutputs(whole report.Job) error {
	values := whole.StepOutputs()
	var err error
	for output, file := range whole.WorkspaceFiles() {
		// The path stays relative: the runner doesn't translate a container's paths back.
		values[output] = file.Name
		err = errors.Join(err, runner.WriteFile(filepath.Join(j.Env["GITHUB_WORKSPACE"], file.Name), file.Content))
	}
	return errors.Join(err, j.Env.SetOutputs(values))
}
