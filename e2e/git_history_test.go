package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// runGit runs git with none of the user's settings, and with a fixed author and time.
func runGit(folder, stdin string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command("git", args...)
	command.Dir, command.Stdin, command.Stderr = folder, strings.NewReader(stdin), &stderr
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	for _, role := range []string{"GIT_AUTHOR_", "GIT_COMMITTER_"} {
		command.Env = append(command.Env, role+"NAME=A", role+"EMAIL=a@example.com", role+"DATE=1700000000 +0000")
	}
	out, err := command.Output()
	if err != nil {
		err = fmt.Errorf("git %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(out), err
}

// pushFrom gives the fake GitHub these branches of a real repository. tips are commits, by branch.
func (r *rig) pushFrom(repository string, tips map[string]string) error {
	objects, err := runGit(repository, "", "cat-file", "--batch", "--batch-all-objects")
	if err == nil {
		r.github.Import(objects, tips)
	}
	return err
}

// importHistory builds the repository that the file history.fast-import describes, if there is one. Its branches github/NAME
// go to the fake, and its branch work is the agent's: what only that has becomes aw-work.bundle.
func (r *rig) importHistory() error {
	script := r.read("history.fast-import")
	if script == "" {
		return nil
	}
	repository := r.path("history.git")
	_, initErr := runGit(r.folder, "", "init", "--bare", "--quiet", "--template=", repository)
	_, importErr := runGit(repository, script, "fast-import", "--quiet")
	_, bundleErr := runGit(repository, "", "bundle", "create", r.path("aw-work.bundle"), "work", "--not", "--branches=github/*")
	listing, listErr := runGit(repository, "", "for-each-ref", "--format=%(refname:lstrip=3) %(objectname)", "refs/heads/github")
	tips := map[string]string{}
	for line := range strings.Lines(listing) {
		tips[strings.Fields(line)[0]] = strings.Fields(line)[1]
	}
	return errors.Join(initErr, importErr, bundleErr, listErr, r.pushFrom(repository, tips), os.RemoveAll(repository))
}

func (r gitRepo) id(args ...string) string { return strings.TrimSpace(r.git("", args...)) }

// commit makes one that holds exactly the files.
func (r gitRepo) commit(files snapshot, parents ...string) string {
	var script strings.Builder
	script.WriteString("commit refs/heads/scratch\nmark :1\ncommitter A <a@example.com> 1700000000 +0000\ndata 7\nChange\n")
	for i, parent := range parents {
		script.WriteString([]string{"from ", "merge "}[min(i, 1)] + parent + "\n")
	}
	script.WriteString("deleteall\n")
	for path, file := range files {
		fmt.Fprintf(&script, "M %s inline %q\ndata %d\n%s\n", file.mode, path, len(file.content), file.content)
	}
	return strings.TrimSpace(r.git("reset refs/heads/scratch\n"+script.String()+"\nget-mark :1\n", "fast-import", "--quiet", "--force"))
}

// files reads a tree.
func (r gitRepo) files(tree string) snapshot {
	entries := strings.FieldsFunc(r.git("", "ls-tree", "-r", "-z", tree), func(char rune) bool { return char == 0 })
	var ids strings.Builder
	for _, entry := range entries {
		ids.WriteString(strings.Fields(entry)[2] + "\n")
	}
	files, blobs := snapshot{}, r.git(ids.String(), "cat-file", "--batch=%(objectsize)")
	for _, entry := range entries {
		line, rest, _ := strings.Cut(blobs, "\n")
		size, _ := strconv.Atoi(line)
		_, path, _ := strings.Cut(entry, "\t")
		files[path], blobs = gitFile{strings.Fields(entry)[0], rest[:size]}, rest[size+1:]
	}
	return files
}

// merge is git's own merge of two commits, with the paths that conflict.
func (r gitRepo) merge(ours, theirs string) (tree string, conflicts []string) {
	// Like git am, we don't move a new file along with a renamed folder.
	out, err := runGit(r.folder, "", "-c", "merge.directoryRenames=false",
		"merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs)
	names := strings.FieldsFunc(out, func(char rune) bool { return char == 0 })
	if len(names) == 0 {
		r.t.Fatal(err)
	}
	return names[0], names[1:]
}
