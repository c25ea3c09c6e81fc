//go:build unix

package e2e

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func TestInterruptEndsAWaitForInput(t *testing.T) {
	tr := newTrial(t, "add-comment:")
	tr.save()
	tr.env["GH_TOKEN"] = githubtest.JobToken
	for _, args := range [][]string{{"plan", "--policy", "policy.yml", "-"}, {"outcomes", "-"}, {"undo", "-"}} {
		command := tr.command(args...)
		input, err := command.StdinPipe()
		if err = errors.Join(err, command.Start()); err != nil {
			t.Fatal(err)
		}
		// This is more than a pipe holds, so the write ends only once the program is reading.
		if _, err := io.WriteString(input, strings.Repeat(" ", 1<<20)); err != nil {
			t.Fatal(err)
		}
		deadline := time.AfterFunc(20*time.Second, func() { _ = command.Process.Kill() })
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait()
		deadline.Stop()
		if code := command.ProcessState.ExitCode(); code != 1 {
			t.Errorf("%s: exit status %d", args[0], code)
		}
	}
}

func TestClosedPipeDoesNotEndTheJob(t *testing.T) {
	for _, format := range []string{"text", "json"} {
		tr := newTrial(t, "add-comment: {max: 3}", comments(3)...)
		tr.save()
		tr.env["GH_TOKEN"] = githubtest.JobToken
		reader, writer, err := os.Pipe()
		if err = errors.Join(err, reader.Close()); err != nil {
			t.Fatal(err)
		}
		command := tr.command("apply", "--policy", "policy.yml", "--results-dir", "out", "--format", format, "agent_output.json")
		command.Stdout, command.Stderr = writer, writer
		err = errors.Join(command.Run(), writer.Close())
		if err != nil || tr.commentCount() != 3 || !strings.Contains(tr.read("out/result.json"), `"applied"`) {
			t.Errorf("%s: %v, with %d comments", format, err, tr.commentCount())
		}
	}
}

func TestUnwritableSummaryShowsInTheStatus(t *testing.T) {
	tr := newTrial(t, "add-comment:", comments(1)...)
	tr.env["GITHUB_STEP_SUMMARY"] = tr.folder
	if o := tr.run(); o.code != 1 || o.outputs["status"] != "partial_success" || o.result.Count(plan.Applied) != 1 {
		t.Errorf("exit status %d, and the status %s", o.code, o.outputs["status"])
	}
}

func TestResultFilesOutliveAContainerWithoutRunnerTemp(t *testing.T) {
	tr := newTrial(t, "add-comment:", comments(1)...)
	tr.env["GITHUB_WORKSPACE"], tr.env["HOME"] = "/github/workspace", tr.path("home")
	o := tr.mustPass(tr.run())
	if !strings.Contains(o.stdout, "::warning::The runner doesn't share") || tr.read("home/safe-outputs/result.json") == "" {
		t.Error(o.stdout)
	}
}

func TestOversizedResultIsRefusedUnread(t *testing.T) {
	tr := newTrial(t, "add-comment:")
	if err := errors.Join(tr.write("result.json", "{"), os.Truncate(tr.path("result.json"), 3<<30)); err != nil {
		t.Fatal(err)
	}
	command := tr.command("outcomes", "result.json")
	printed, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != 2 || !strings.Contains(string(printed), "over the limit of 256 MiB") {
		t.Errorf("%s", printed)
	}
}
