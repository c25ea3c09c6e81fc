//go:build linux

package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

func largePatches() []workload {
	pull := func(name string, files int, before func(*rig) error) workload {
		return workload{
			name: name, policy: "create-pull-request: {max-patch-size: 65536}", items: []string{pullRequest}, before: before,
			done: func(repo *githubtest.Repo) bool {
				return repo.Issues[101] != nil && len(repo.Issues[101].Pull.Files) == files
			},
		}
	}
	return []workload{
		pull("A patch of 2 files, in a repository of 100,000", 2, edits(2, 100_000)),
		pull("A patch of 100 files in 100 folders", 100, edits(100, 100)),
		{
			name: "A push of 1,000 edited files", policy: "push-to-pull-request-branch: {target: 12}", before: edits(1000, 1000),
			items: []string{`{"type":"push_to_pull_request_branch","message":"Edit","branch":"fix"}`},
			seed:  "branches: {faster-parser: []}",
			done: func(repo *githubtest.Repo) bool {
				commits := repo.Branches["faster-parser"]
				return len(commits) == 1 && len(commits[0].Files) == 1000
			},
		},
		pull("90 empty files", 90, newFiles(90, 0)),
		pull("A patch of 4 MiB", 4, newFiles(4, 25_000)),
		pull("A patch of 56 MiB", 58, newFiles(58, 25_000)),
	}
}

// edits fills the repository, over at most 1,000 folders, and changes the first files.
func edits(count, among int) func(*rig) error {
	return func(r *rig) error {
		files := map[string]string{}
		var patch strings.Builder
		for i := range among {
			path := fmt.Sprintf("src/%d/%d.txt", i%1000, i)
			files[path] = fmt.Sprintln(i)
			if i < count {
				fmt.Fprintf(&patch, "diff --git a/%[1]s b/%[1]s\n--- a/%[1]s\n+++ b/%[1]s\n@@ -1 +1 @@\n-%[2]d\n+edit %[2]d\n", path, i)
			}
		}
		return errors.Join(r.commit(files), r.write(patchFile, patch.String()))
	}
}

func newFiles(count, lines int) func(*rig) error {
	return func(r *rig) error {
		var patch strings.Builder
		for i := range count {
			fmt.Fprintf(&patch, "diff --git a/data/%[1]d.txt b/data/%[1]d.txt\nnew file mode 100644\n", i)
			if lines > 0 {
				fmt.Fprintf(&patch, "--- /dev/null\n+++ b/data/%d.txt\n@@ -0,0 +1,%d @@\n", i, lines)
				patch.WriteString(strings.Repeat(fmt.Sprintf("+%-39s\n", fmt.Sprint("a line of file ", i)), lines))
			}
		}
		return r.write(patchFile, patch.String())
	}
}
