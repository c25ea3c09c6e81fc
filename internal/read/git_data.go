package read

import (
	"context"
	"fmt"
	"net/http"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// treeEntry has either a blob's ID or its content. An ID of null deletes the path.
type treeEntry struct {
	Path    string   `json:"path"`
	Mode    string   `json:"mode"`
	Type    string   `json:"type"`
	SHA     **string `json:"sha,omitempty"`
	Content string   `json:"content,omitempty"`
}

type gitObject struct{ SHA string }

// WriteTree makes the changes to the tree base in one request, and gives the result's ID. Any content in them must be text.
func (c *Client) WriteTree(ctx context.Context, repo plan.Repo, base string, changes []op.FileChange) (string, error) {
	request := struct {
		Base string      `json:"base_tree"`
		Tree []treeEntry `json:"tree"`
	}{Base: base}
	for _, change := range changes {
		entry := treeEntry{Path: change.Path, Mode: fmt.Sprintf("%o", max(change.Mode, view.ModeFile)), Type: "blob"}
		switch {
		case change.Mode == 0:
			entry.SHA = new(*string)
		case change.Mode == view.ModeSubmodule:
			entry.SHA, entry.Type = new(&change.ID), "commit"
		case change.Content == nil:
			entry.SHA = new(&change.ID)
		default:
			entry.Content = string(change.Content)
		}
		request.Tree = append(request.Tree, entry)
	}
	var tree gitObject
	err := c.Do(github.Repeatable(ctx), http.MethodPost, github.Path("repos/%s/git/trees", repo), request, &tree)
	return tree.SHA, err
}

// WriteBlob stores any content.
func (c *Client) WriteBlob(ctx context.Context, repo plan.Repo, content []byte) error {
	request := struct {
		Content  []byte `json:"content"`
		Encoding string `json:"encoding"`
	}{content, "base64"}
	return c.Do(github.Repeatable(ctx), http.MethodPost, github.Path("repos/%s/git/blobs", repo), request, nil)
}

// GitCommit is a commit object.
type GitCommit struct {
	SHA          string
	Tree         struct{ SHA string }
	Verification struct{ Verified bool }
}

// GitCommit reads a commit object.
func (c *Client) GitCommit(ctx context.Context, repo plan.Repo, id string) (*GitCommit, error) {
	return Get(ctx, c, github.Path("repos/%s/git/commits/%s", repo, id), func(commit *GitCommit) GitCommit { return *commit })
}

// WriteCommit names no author, since GitHub signs a commit only then.
func (c *Client) WriteCommit(ctx context.Context, repo plan.Repo, parents []string, tree, message string) (GitCommit, error) {
	request := struct {
		Message string   `json:"message"`
		Tree    string   `json:"tree"`
		Parents []string `json:"parents"`
	}{message, tree, parents}
	var commit GitCommit
	// A second send may leave a twin, which nothing points at.
	err := c.Do(github.Repeatable(ctx), http.MethodPost, github.Path("repos/%s/git/commits", repo), request, &commit)
	return commit, err
}

func branchPath(repo plan.Repo, branch string) string {
	return github.Path("repos/%s/git/refs/heads/", repo) + github.Segments(branch)
}

// CreateBranch fails if the name is taken.
func (c *Client) CreateBranch(ctx context.Context, repo plan.Repo, branch, commit string) error {
	return c.Do(ctx, http.MethodPost, github.Path("repos/%s/git/refs", repo),
		map[string]string{"ref": "refs/heads/" + branch, "sha": commit}, nil)
}

// AdvanceBranch fails unless the commit descends from the branch's tip.
func (c *Client) AdvanceBranch(ctx context.Context, repo plan.Repo, branch, commit string) error {
	request := struct {
		SHA   string `json:"sha"`
		Force bool   `json:"force"`
	}{SHA: commit}
	return c.Do(ctx, http.MethodPatch, branchPath(repo, branch), request, nil)
}

// DeleteBranch succeeds if the branch is gone already.
func (c *Client) DeleteBranch(ctx context.Context, repo plan.Repo, branch string) error {
	err := c.Do(ctx, http.MethodDelete, branchPath(repo, branch), nil, nil)
	if github.Says(err, github.NoSuchRef) {
		return nil
	}
	return err
}
