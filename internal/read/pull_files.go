package read

import (
	"context"
	"net/http"
	"slices"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// GitHub lists at most so many files of a pull request, and of a comparison.
const (
	maxPullFiles     = 3000
	maxComparedFiles = 300
)

func pullFileOf(file *gogithub.CommitFile) view.PullFile {
	return view.PullFile{Path: file.GetFilename(), PreviousPath: file.GetPreviousFilename(), Patch: file.GetPatch()}
}

func (c *Client) pullFiles(ref plan.Ref) github.NumberedList[*gogithub.CommitFile, view.PullFile] {
	return github.NumberedList[*gogithub.CommitFile, view.PullFile]{
		Client: c.Client, Path: github.PullPath(ref) + "/files", Convert: pullFileOf,
	}
}

// PullFiles implements view.GitHub.
func (c *Client) PullFiles(ctx context.Context, ref plan.Ref) ([]view.PullFile, error) {
	return c.pullFiles(ref).All(ctx)
}

// PullFile implements view.GitHub. GitHub has no way to ask for one file's patch.
func (c *Client) PullFile(ctx context.Context, ref plan.Ref, path string) (*view.PullFile, error) {
	files, err := c.pullFiles(ref).First(ctx)
	if err == nil && !slices.ContainsFunc(files, func(file view.PullFile) bool { return file.Path == path }) {
		files, err = c.PullFiles(ctx, ref)
	}
	if err != nil {
		return nil, err
	}
	return findFile(files, path, maxPullFiles), nil
}

// PullFileAt implements view.GitHub.
func (c *Client) PullFileAt(ctx context.Context, pull *view.Pull, commit, path string) (*view.PullFile, error) {
	comparison := github.Path("repos/%s/compare/%s...%s?per_page=1", pull.Repo, pull.BaseSHA, commit)
	files, err := github.Remember(c.Client, "files of "+comparison, func() ([]view.PullFile, error) {
		var reply gogithub.CommitsComparison
		err := c.Do(ctx, http.MethodGet, comparison, nil, &reply)
		files := make([]view.PullFile, len(reply.Files))
		for i, file := range reply.Files {
			files[i] = pullFileOf(file)
		}
		return files, err
	})
	if err != nil {
		return nil, err
	}
	return findFile(files, path, maxComparedFiles), nil
}

// findFile looks for a file by its name, and else by its former name. A list that was cut at its limit may hide it.
func findFile(files []view.PullFile, path string, limit int) *view.PullFile {
	at := slices.IndexFunc(files, func(file view.PullFile) bool { return file.Path == path })
	if at < 0 {
		at = slices.IndexFunc(files, func(file view.PullFile) bool { return file.PreviousPath == path })
	}
	switch {
	case at >= 0:
		return &files[at]
	case len(files) >= limit:
		return &view.PullFile{Path: path}
	}
	return nil
}
