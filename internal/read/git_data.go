package read

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"unicode/utf8"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// maxInline is the most file content in one request for a tree. Large ones time out.
const maxInline = 1 << 20

// IsText reports whether content can travel as a JSON string, byte for byte.
func IsText(content []byte) bool {
	return len(content) > 0 && utf8.Valid(content) && bytes.IndexByte(content, 0) < 0
}

// treeEntry has either a blob's ID or its content. An ID of null deletes the path.
type treeEntry struct {
	Path    string   `json:"path"`
	Mode    string   `json:"mode"`
	Type    string   `json:"type"`
	SHA     **string `json:"sha,omitempty"`
	Content string   `json:"content,omitempty"`
}

type gitObject struct{ SHA string }

// WriteTree makes the changes to the tree base, and gives the result's ID. Text goes with the tree, which saves a write for each file.
func (c *Client) WriteTree(ctx context.Context, repo plan.Repo, base string, changes []op.FileChange) (string, error) {
	for len(changes) > 0 {
		var entries []treeEntry
		for size := 0; len(changes) > 0 && (size == 0 || size+len(changes[0].Content) <= maxInline); changes = changes[1:] {
			entry, err := c.treeEntry(ctx, repo, changes[0])
			if err != nil {
				return "", err
			}
			entries, size = append(entries, entry), size+len(entry.Content)
		}
		request := struct {
			Base string      `json:"base_tree"`
			Tree []treeEntry `json:"tree"`
		}{base, entries}
		var tree gitObject
		if err := c.Do(ctx, http.MethodPost, github.Path("repos/%s/git/trees", repo), request, &tree); err != nil {
			return "", err
		}
		base = tree.SHA
	}
	return base, nil
}

func (c *Client) treeEntry(ctx context.Context, repo plan.Repo, change op.FileChange) (treeEntry, error) {
	entry := treeEntry{Path: change.Path, Mode: fmt.Sprintf("%o", max(change.Mode, view.ModeFile)), Type: "blob"}
	switch {
	case change.Mode == 0:
		entry.SHA = new(*string)
	case change.Content == nil:
		entry.SHA = new(&change.ID)
	case len(change.Content) <= maxInline && IsText(change.Content):
		entry.Content = string(change.Content)
	default:
		request := struct {
			Content  []byte `json:"content"`
			Encoding string `json:"encoding"`
		}{change.Content, "base64"}
		var blob gitObject
		entry.SHA = new(&blob.SHA)
		return entry, c.Do(ctx, http.MethodPost, github.Path("repos/%s/git/blobs", repo), request, &blob)
	}
	return entry, nil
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
func (c *Client) WriteCommit(ctx context.Context, repo plan.Repo, parent, tree, message string) (GitCommit, error) {
	request := struct {
		Message string   `json:"message"`
		Tree    string   `json:"tree"`
		Parents []string `json:"parents"`
	}{message, tree, []string{parent}}
	var commit GitCommit
	err := c.Do(ctx, http.MethodPost, github.Path("repos/%s/git/commits", repo), request, &commit)
	return commit, err
}

func branchPath(repo plan.Repo, branch string) string {
	return github.Path("repos/%s/git/refs/heads/", repo) + github.Segments(branch)
}

// CreateBranch fails if the name is taken.
func (c *Client) CreateBranch(ctx context.Context, repo plan.Repo, branch, commit string) error {
	return c.Do(ctx, http.MethodPost, github.Path("repos/%s/git/refs", repo), map[string]string{"ref": "refs/heads/" + branch, "sha": commit}, nil)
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
