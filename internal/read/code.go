package read

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// DefaultBranch implements view.GitHub. GraphQL gives the name and the tip in one request.
func (c *Client) DefaultBranch(ctx context.Context, repo plan.Repo) (*view.Branch, error) {
	const query = `query DefaultBranch($owner: String!, $name: String!) {
		repository(owner: $owner, name: $name) { defaultBranchRef { name target { oid } } } }`
	return github.Remember(c.Client, "default branch "+string(repo), func() (*view.Branch, error) {
		var data struct {
			Repository struct {
				DefaultBranchRef *struct {
					Name   string
					Target struct{ OID string }
				}
			}
		}
		if err := c.GraphQL(ctx, query, github.Variables{"owner": repo.Owner(), "name": repo.Name()}, &data); err != nil {
			return nil, err
		}
		ref := data.Repository.DefaultBranchRef
		if ref == nil {
			return nil, plan.Fail("empty-repository", "%s has no commit yet, and GitHub's API can't make a branch there. Push a first commit.", repo)
		}
		return &view.Branch{Name: ref.Name, SHA: ref.Target.OID}, nil
	})
}

// BranchRules implements view.GitHub.
func (c *Client) BranchRules(ctx context.Context, repo plan.Repo, branch string) ([]string, error) {
	path := github.Path("repos/%s/rules/branches/%s", repo, branch)
	return github.Remember(c.Client, path, func() ([]string, error) {
		var classic struct{ Protection struct{ Enabled bool } }
		if err := c.Do(ctx, http.MethodGet, github.Path("repos/%s/branches/%s", repo, branch), nil, &classic); err != nil || classic.Protection.Enabled {
			return []string{view.ClassicProtection}, err
		}
		return github.List(ctx, c.Client, path, nil, func(rule struct{ Type string }) string { return rule.Type })
	})
}

// BranchCommits implements view.GitHub.
func (c *Client) BranchCommits(ctx context.Context, repo plan.Repo, branch string) ([]view.BranchCommit, error) {
	path := github.Path("repos/%s/commits", repo)
	return github.Remember(c.Client, path+" of "+branch, func() ([]view.BranchCommit, error) {
		var commits []view.BranchCommit
		// The full name keeps a tag from standing in for the branch.
		err := github.Pages(ctx, c.Client, path, url.Values{"sha": {"refs/heads/" + branch}}, func(page []gogithub.RepositoryCommit) bool {
			for _, commit := range page {
				commits = append(commits, view.BranchCommit{SHA: commit.GetSHA(), Message: commit.GetCommit().GetMessage(), Author: commit.GetAuthor().GetLogin()})
			}
			return false
		})
		if errors.Is(err, plan.ErrNotFound) {
			return nil, nil
		}
		return commits, err
	})
}

// Ancestor implements view.GitHub.
func (c *Client) Ancestor(ctx context.Context, repo plan.Repo, commit, tip string) (string, error) {
	if commit == tip {
		return tip, nil
	}
	// This way round, the reply for an ancestor lists no commit and no file, however far the tip has moved.
	found, err := Get(ctx, c, github.Path("repos/%s/compare/%s...%s?per_page=1", repo, tip, commit), func(r *gogithub.CommitsComparison) string {
		if r.GetStatus() != "behind" && r.GetStatus() != "identical" {
			return ""
		}
		return r.GetMergeBaseCommit().GetSHA()
	})
	if errors.Is(err, plan.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return *found, nil
}

// PullsFrom implements view.GitHub.
func (c *Client) PullsFrom(ctx context.Context, repo, head plan.Repo, branch string) ([]view.Pull, error) {
	path, query := github.Path("repos/%s/pulls", repo), url.Values{"state": {"all"}, "head": {head.Owner() + ":" + branch}}
	return github.Remember(c.Client, path+"?"+query.Encode(), func() ([]view.Pull, error) {
		return github.List(ctx, c.Client, path, query, func(pull *gogithub.PullRequest) view.Pull { return PullOf(pull, repo) })
	})
}

// Learn remembers a pull request that was just opened, which spares the next step a read.
func (c *Client) Learn(pull view.Pull) {
	_, _ = github.Remember(c.Client, github.PullPath(pull.Ref), func() (*view.Pull, error) { return &pull, nil })
	_, _ = github.Remember(c.Client, github.IssuePath(pull.Ref), func() (*view.Subject, error) { return &pull.Subject, nil })
}

// Folder implements view.GitHub. Only GraphQL documents a way to a folder that doesn't go through each one above it.
func (c *Client) Folder(ctx context.Context, repo plan.Repo, commit, path string) (*view.Folder, error) {
	const query = `query Folder($owner: String!, $name: String!, $expression: String!) {
		repository(owner: $owner, name: $name) { object(expression: $expression) { ... on Tree { oid entries { name mode oid size } } } } }`
	expression := commit + ":" + path
	return github.Remember(c.Client, "folder "+string(repo)+" "+expression, func() (*view.Folder, error) {
		var data struct {
			Repository struct {
				Object struct {
					OID     string
					Entries []struct {
						Name, OID string
						Mode      view.FileMode
						Size      int
					}
				}
			}
		}
		err := c.GraphQL(ctx, query, github.Variables{"owner": repo.Owner(), "name": repo.Name(), "expression": expression}, &data)
		tree := data.Repository.Object
		if err != nil || tree.OID == "" {
			return nil, err
		}
		folder := &view.Folder{ID: tree.OID, Entries: make(map[string]view.Entry, len(tree.Entries))}
		for _, entry := range tree.Entries {
			folder.Entries[entry.Name] = view.Entry{Mode: entry.Mode, ID: entry.OID, Size: entry.Size}
		}
		return folder, nil
	})
}

// Blob implements view.GitHub.
func (c *Client) Blob(ctx context.Context, repo plan.Repo, id string) ([]byte, error) {
	content, err := Get(ctx, c, github.Path("repos/%s/git/blobs/%s", repo, id), func(blob *struct{ Content []byte }) []byte { return blob.Content })
	if err != nil {
		return nil, err
	}
	return *content, nil
}
