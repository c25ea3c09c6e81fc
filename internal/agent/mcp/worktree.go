package mcp

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/patch"
)

// workTree is the agent's checkout. Nothing here writes to it: not to its files, its index, its objects or its branches.
type workTree struct {
	root, index, objects string
	environ              []string
	// start is the commit that was checked out when the server started.
	start string
	// fault says why there is no checkout. Only a call that needs one hears of it.
	fault error
}

func openWorkTree(ctx context.Context, config Config) *workTree {
	t := &workTree{root: config.WorkTree, environ: config.Environ}
	lines, err := t.git(ctx, nil, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-path", "index", "--git-path", "objects", "HEAD")
	if parts := strings.Split(lines, "\n"); err == nil && len(parts) == 4 {
		t.root, t.index, t.objects, t.start = parts[0], parts[1], parts[2], parts[3]
	} else {
		t.fault = fmt.Errorf("a code change needs a git checkout with a commit at %s: %w. Start the server there, or with --work-tree",
			config.WorkTree, cmp.Or(err, errors.New("git is older than 2.31")))
	}
	return t
}

func (t *workTree) git(ctx context.Context, variables []string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.splitIndex=false", "-c", "core.quotePath=false", "-c", "i18n.commitEncoding=UTF-8"}, args...)...)
	var complaint bytes.Buffer
	command.Dir, command.Env, command.Stderr = t.root, slices.Concat(t.environ, variables), &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s failed: %s", args[0], cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return strings.TrimSpace(string(output)), nil
}

// base is the newest commit under HEAD that GitHub has. Without remote branches to tell, it is the one at the start.
func (t *workTree) base(ctx context.Context) (string, error) {
	remote, err := t.git(ctx, nil, "for-each-ref", "--count=1", "refs/remotes")
	if err != nil || remote == "" {
		return t.start, err
	}
	// A pull request's head is often fetched by its number, which leaves no remote branch.
	local, err := t.git(ctx, nil, "rev-list", "--ignore-missing", "--first-parent", "--parents", "HEAD", "--not", "--remotes", "FETCH_HEAD", "--")
	if err != nil || local == "" {
		return t.git(ctx, nil, "rev-parse", "HEAD")
	}
	if oldest := strings.Fields(local[strings.LastIndex(local, "\n")+1:]); len(oldest) > 1 {
		return oldest[1], nil
	}
	return t.start, nil
}

// writePatch saves the agent's commits at path, and after them one more, with the message, for all that it hasn't committed.
// It gives the names of the changed files, and needs an empty folder for its own index and objects. The files in skip are no part of the change.
func (t *workTree) writePatch(ctx context.Context, path, scratch, message string, skip []string) (files []string, err error) {
	if t.fault != nil {
		return nil, t.fault
	}
	base, err := t.base(ctx)
	if err != nil {
		return nil, err
	}
	switch merges, err := t.git(ctx, nil, "rev-list", "--merges", base+"..HEAD"); {
	case err != nil:
		return nil, err
	case merges != "":
		return nil, errors.New("the branch has a merge commit, which a patch can't carry. Rebase it, and call again")
	}

	aside := []string{
		"GIT_INDEX_FILE=" + filepath.Join(scratch, "index"), "GIT_OBJECT_DIRECTORY=" + scratch, "GIT_ALTERNATE_OBJECT_DIRECTORIES=" + t.objects,
		"GIT_AUTHOR_NAME=agent", "GIT_AUTHOR_EMAIL=agent@localhost", "GIT_COMMITTER_NAME=agent", "GIT_COMMITTER_EMAIL=agent@localhost",
	}
	if err := copyIndex(t.index, filepath.Join(scratch, "index")); err != nil {
		return nil, err
	}
	if _, err := t.git(ctx, aside, "add", "--all"); err != nil {
		return nil, err
	}
	tree, err := t.git(ctx, aside, "write-tree")
	if err != nil {
		return nil, err
	}
	tip, err := t.git(ctx, aside, "commit-tree", "--no-gpg-sign", "-p", "HEAD", "-m", message, tree)
	if err != nil {
		return nil, err
	}
	paths := []string{"--", "."}
	for _, file := range skip {
		if inside, err := filepath.Rel(t.root, file); err == nil && filepath.IsLocal(inside) {
			paths = append(paths, ":(exclude,literal)"+filepath.ToSlash(inside))
		}
	}
	// Each option overrides a setting of the user's that would change the format. Commits that change nothing are left out.
	if _, err = t.git(ctx, aside, append([]string{
		"format-patch", "--output=" + path, "--add-header=" + patch.BaseHeader + ": " + base, "--binary", "--full-index", "--unified=3",
		"--src-prefix=a/", "--dst-prefix=b/", "--no-numbered", "--no-cover-letter", "--no-attach", "--no-signature", "--no-base", "--no-notes",
		"--no-signoff", "--no-from", "--encoding=UTF-8", "--subject-prefix=PATCH", base + ".." + tip,
	}, paths...)...); err != nil {
		return nil, err
	}
	names, err := t.git(ctx, aside, append([]string{"diff-tree", "-r", "--name-only", base, tip}, paths...)...)
	return strings.Split(names, "\n"), err
}

// copyIndex keeps the time, by which git tells the files that may have changed just after they were indexed.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	return errors.Join(err, os.WriteFile(to, content, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
