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
		fmt.Fprintf(&patch, "diff --git a/%[1]s b/%[1]s\n--- a/%[1]s\n+++ b/%[1]s\n@@ -1,%[2]d +1,%[2]d @@\n%[3]s", path, lines, hunk.String())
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
