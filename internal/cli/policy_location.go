package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
)

// committedFile is a policy file as it is at one commit of a repository.
type committedFile struct {
	repo      plan.Repo
	path, ref string
	content   []byte
	// proposed marks a file that only the triggering pull request has, so that nobody has accepted it yet.
	proposed bool
}

// remoteFile matches OWNER/REPO/PATH@REF. The extension keeps a plain path with an @ in it from matching.
var remoteFile = regexp.MustCompile(`(?i)^([a-z0-9][\w-]*/[\w.-]+)/(.+\.(?:ya?ml|md|json))@(.*)$`)

// fetchPolicy reads the file that an input names through the API, so that no checkout can replace it.
func (j *job) fetchPolicy(ctx context.Context, input, name string) (committedFile, error) {
	if j.token == "" {
		return committedFile{}, fmt.Errorf("a relative %s is read through the API, which needs a token. "+
			"Pass an absolute path to read it from disk", input)
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if match := remoteFile.FindStringSubmatch(name); match != nil {
		if match[3] == "" {
			return committedFile{}, fmt.Errorf("the %s %s has nothing after its @. Name a commit, a tag or a branch", input, name)
		}
		return j.fetchFile(ctx, input, match[1], match[2], match[3])
	}
	commit := j.Env["GITHUB_WORKFLOW_SHA"]
	if commit == "" {
		return committedFile{}, fmt.Errorf("a relative %s is read at GITHUB_WORKFLOW_SHA, which is not set. "+
			"Pass an absolute path to read it from disk", input)
	}
	home := j.workflowRepo()
	if !j.run.RunsProposedCommit() || !strings.EqualFold(home, cmp.Or(j.Env["GITHUB_REPOSITORY"], home)) {
		return j.fetchFile(ctx, input, home, name, commit)
	}
	// The workflow's commit holds the pull request's changes, and these must not choose the policy that judges them.
	if j.run.BaseSHA == "" {
		return committedFile{}, fmt.Errorf("on %s, a relative %s is read at the base commit, and the event names none",
			j.run.EventName, input)
	}
	file, err := j.fetchFile(ctx, input, home, name, j.run.BaseSHA)
	if errors.Is(err, plan.ErrNotFound) {
		file, err = j.fetchFile(ctx, input, home, name, commit)
		file.proposed = true
	}
	return file, err
}

// workflowRepo is where the workflow's file lies. For a workflow that a ruleset requires, that is not the run's repository.
func (j *job) workflowRepo() string {
	if parts := strings.SplitN(j.run.WorkflowRef, "/", 3); len(parts) == 3 {
		return parts[0] + "/" + parts[1]
	}
	return string(j.run.Repo)
}

func (j *job) fetchFile(ctx context.Context, input, repo, name, ref string) (committedFile, error) {
	file := committedFile{path: path.Clean(name), ref: ref}
	if !filepath.IsLocal(file.path) {
		return file, fmt.Errorf("the %s %s lies outside the repository. Give its path from the repository's root", input, name)
	}
	var err error
	if file.repo, err = plan.ParseRepo(repo); err != nil {
		return file, err
	}
	if file.content, err = read.With(j.hub.Reader(j.token)).File(ctx, file.repo, ref, file.path); err != nil {
		return file, fmt.Errorf("the %s %s can't be read from %s at %s: %w. It must be committed, and the job needs contents: read there",
			input, name, repo, ref, err)
	}
	return file, nil
}

// pathsInRepo gives the paths by which a patch could change a file on disk: its own and, if that is a link, its target's.
func pathsInRepo(name, workspace string) []string {
	var paths []string
	given, _ := filepath.Abs(name) // loading the file reports any fault
	target, _ := filepath.EvalSymlinks(given)
	for _, file := range []string{given, target} {
		if inside, err := filepath.Rel(checkoutOf(file, workspace), file); err == nil && filepath.IsLocal(inside) {
			paths = append(paths, filepath.ToSlash(inside))
		}
	}
	return paths
}

// checkoutOf is the root of the git checkout that holds a file. Without one, it is the workspace, or else the working folder.
func checkoutOf(file, workspace string) string {
	for folder := filepath.Dir(file); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
	}
	root, _ := filepath.Abs(workspace) // an empty root holds no file
	return root
}
