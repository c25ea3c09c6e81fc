package cli

import (
	"context"
	"errors"
	"path/filepath"
	"syscall"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/report"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// publish shows the result in every form that applies, and gives the exit code. onError is the one for a result that holds an error.
func (j *job) publish(ctx context.Context, result plan.Result, onError exitCode) error {
	j.sign(&result)
	j.vault.Redact(&result)
	whole := report.Job{Result: result, Policy: j.rules, Run: j.run}
	err := errors.Join(j.writeResultFiles(whole), j.Env.AddSummary(report.Summary(result)), j.print(result))
	err = j.setOutputs(whole, err)
	if err != nil {
		j.log.Annotate(runner.Error, "The result could not be saved in full: "+err.Error())
	}
	if result.Notice != "" {
		j.log.Annotate(runner.Warning, result.Notice)
	}
	j.keep(ctx, result)
	if result.Error == "" && result.Silent() && !result.Lost() {
		j.log.Annotate(runner.Warning, "The agent proposed nothing, not even a noop. To have such a run fail, set require in the policy.")
	}
	switch {
	case result.Error != "":
		j.log.Annotate(runner.Error, result.Error)
		return onError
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
		if errors.Is(err, syscall.EPIPE) {
			return nil // the reader has all that it wants
		}
		return err
	}
	if result.Error == "" {
		log := j.vault.Log(j.Stdout)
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
	// Runners before 2.329 don't mount RUNNER_TEMP, and none mounts /tmp. All mount HOME, from a folder in RUNNER_TEMP.
	if home := j.Env["HOME"]; j.hiddenFromHost(j.resultsDir) && home != "" {
		j.log.Annotate(runner.Warning, "The runner doesn't share "+j.resultsDir+" with a container action, so the result files are in "+
			"${{ runner.temp }}/_github_home/safe-outputs. Set results-dir to a folder in the workspace, or use the Node launcher.")
		j.resultsDir = filepath.Join(home, "safe-outputs")
	}
	files, err := whole.ResultFiles()
	for name, content := range files {
		err = errors.Join(err, runner.WriteFile(filepath.Join(j.resultsDir, name), content))
	}
	return err
}

// setOutputs comes last, so that the status can tell of a failure to save the rest. It adds its own to that.
func (j *job) setOutputs(whole report.Job, err error) error {
	values := whole.StepOutputs()
	for output, file := range whole.WorkspaceFiles() {
		// The path stays relative: the runner doesn't translate a container's paths back.
		values[output] = file.Name
		err = errors.Join(err, runner.WriteFile(filepath.Join(j.Env["GITHUB_WORKSPACE"], file.Name), file.Content))
	}
	if err != nil {
		values["status"] = whole.StatusIfUnsaved()
	}
	return errors.Join(err, j.Env.SetOutputs(values))
}
