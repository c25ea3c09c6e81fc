package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

func TestTheLargestDefaultPatchStaysUnder100MiB(t *testing.T) {
	files := map[string]string{}
	var patch strings.Builder
	const lines = 520
	for i := range 100 {
		path := fmt.Sprintf("src/%d/%d.txt", i/10, i)
		var before, hunk strings.Builder
		for line := range lines {
			fmt.Fprintf(&before, "%-38s\n", fmt.Sprint("file ", i, ", line ", line))
			fmt.Fprintf(&hunk, "-%-38s\n+%-38s\n", fmt.Sprint("file ", i, ", line ", line), fmt.Sprint("new line ", line))
		}
		files[path] = before.String()
		fmt.Fprintf(&patch, "diff --git a/%[1]s b/%[1]s\n--- a/%[1]s\n+++ b/%[1]s\n@@ -1,%[2]d +1,%[2]d @@\n%[3]s",
			path, lines, hunk.String())
	}
	tr := pullTrial(t)
	tr.prepare(githubtest.RepoCode{Files: files}, patch.String())
	tr.save()

	command := tr.command("action")
	peak := githubtest.RunForPeakMemory(command)
	t.Logf("a patch of %d KiB took %d requests and %d MiB", patch.Len()>>10, len(tr.github.Requests()), peak>>20)
	if peak == 0 || peak > 100<<20 || !command.ProcessState.Success() {
		t.Errorf("the peak is %d bytes; %v", peak, command.ProcessState)
	}
}

func TestAPatchOf56MiBStaysUnder300MiB(t *testing.T) {
	var patch strings.Builder
	const lines = 25_000
	for i := range 58 {
		fmt.Fprintf(&patch, "diff --git a/data/%[1]d.txt b/data/%[1]d.txt\nnew file mode 100644\n--- /dev/null\n+++ b/data/%[1]d.txt\n", i)
		fmt.Fprintf(&patch, "@@ -0,0 +1,%d @@\n%s", lines, strings.Repeat(fmt.Sprintf("+%-39s\n", fmt.Sprint("a line of file ", i)), lines))
	}
	tr := newTrial(t, "create-pull-request: {max-patch-size: 65536}",
		map[string]any{"type": "create_pull_request", "title": "Data", "body": "Much of it.", "branch": "work"})
	tr.prepare(nil, patch.String())
	tr.save()

	command := tr.command("action")
	peak := githubtest.RunForPeakMemory(command)
	t.Logf("a patch of %d MiB took %d MiB", patch.Len()>>20, peak>>20)
	if peak == 0 || peak > 300<<20 || !command.ProcessState.Success() {
		t.Errorf("the peak is %d MiB; %v", peak>>20, command.ProcessState)
	}
}
