//go:build unix

package e2e

import (
	"bufio"
	"bytes"
	"errors"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// signalled runs the real binary, and signals it once its second comment has landed and awaits its reply.
func signalled(t *testing.T, signal syscall.Signal) (*trial, outcome) {
	t.Helper()
	tr := newTrial(t, "add-comment: {max: 3}", comments(3)...)
	tr.env["INPUT_KEEP-RESULT"] = "true"
	tr.save()
	struck := make(chan struct{})
	tr.github.Inject(githubtest.Fault{Kind: githubtest.Hang, Match: regexp.MustCompile("POST .*/comments"), Skip: 1, Times: 1,
		Struck: func() {
			close(struck)
		}})
	return tr, tr.observe(func(stdout, _ *bytes.Buffer) int {
		command := tr.command("action")
		command.Stdout = stdout
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		<-struck
		started := time.Now()
		if err := command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		_ = command.Wait()
		if time.Since(started) > 7*time.Second {
			t.Error("the runner would have killed it by now")
		}
		return command.ProcessState.ExitCode()
	})
}

func requireFinishedByRerun(t *testing.T, tr *trial) {
	t.Helper()
	tr.env["GITHUB_RUN_ATTEMPT"] = "2"
	if o := tr.mustPass(tr.run()); o.result.Count(plan.AlreadyDone) != 2 || tr.commentCount() != 3 {
		t.Errorf("%d comments\n%s", tr.commentCount(), o.stdout)
	}
}

func TestKilledRunIsFinishedByTheNext(t *testing.T) {
	tr, killed := signalled(t, syscall.SIGKILL)
	if killed.code != -1 || killed.summary != "" {
		t.Fatalf("it was not killed: %d", killed.code)
	}
	requireFinishedByRerun(t, tr)
}

func TestCancelledRunStillReports(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		tr, o := signalled(t, signal)
		items := o.result.Items
		if o.code != 1 || len(items) != 3 || items[0].Outcome != plan.Applied || items[1].Code != "may-have-been-written" ||
			items[2].Code != "stopped" ||
			!strings.Contains(o.summary, "1 applied, 2 failed") || o.outputs["comment_id"] == "" {
			t.Fatalf("%s: exit status %d\n%s", signal, o.code, o.stdout)
		}
		if !strings.Contains(o.stdout, "The result is kept as the artifact") {
			t.Errorf("%s: the result was not kept\n%s", signal, o.stdout)
		}
		requireFinishedByRerun(t, tr)
	}
}

// A long wait is where a job is most often stopped. The write is then surely unsent, so a dispatch can still follow.
func TestDispatchStoppedInARateLimitIsSentByTheNext(t *testing.T) {
	archive, err := readScenario("dispatch_repository")
	if err != nil {
		t.Fatal(err)
	}
	tr := scenario{archive: archive}.setUp(t)
	tr.github.Inject(githubtest.Fault{Kind: githubtest.Throttle, Match: regexp.MustCompile("/dispatches$"), Times: 1})
	stopped := tr.observe(func(stdout, _ *bytes.Buffer) int {
		command := tr.command("action")
		output, err := command.StdoutPipe()
		if err = errors.Join(err, command.Start()); err != nil {
			t.Fatal(err)
		}
		for lines := bufio.NewScanner(output); lines.Scan(); {
			stdout.WriteString(lines.Text() + "\n")
			if strings.Contains(lines.Text(), "Waiting 30s") {
				_ = command.Process.Signal(syscall.SIGTERM)
			}
		}
		_ = command.Wait()
		return command.ProcessState.ExitCode()
	})
	if stopped.code != 1 || stopped.result.Items[0].Code != plan.CodeStopped {
		t.Fatalf("exit status %d\n%s", stopped.code, stopped.stdout)
	}
	tr.github.Inject()
	tr.env["GITHUB_RUN_ATTEMPT"] = "2"
	if o := tr.mustPass(tr.run()); tr.dispatches() != 1 {
		t.Errorf("%d dispatches\n%s", tr.dispatches(), o.stdout)
	}
}
