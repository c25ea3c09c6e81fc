package read

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"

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
			return nil, plan.Fail("empty-repository", "%s has no commit yet, and GitHub's API can't make a branch there. "+
				"Push a first commit.", repo)
		}
		return &view.Branch{Name: ref.Name, SHA: ref.Target.OID}, nil
	})
}

// BranchRules implements view.GitHub.
func (c *Client) BranchRules(ctx context.Context, repo plan.Repo, branch string) ([]string, error) {
	path := github.Path("repos/%s/rules/branches/%s", repo, branch)
	return github.Remember(c.Client, path, func() ([]string, error) {
		var classic struct{ Protection struct{ Enabled bool } }
		if err := c.Do(ctx, http.MethodGet, github.Path("repos/%s/branches/%s", repo, branch), nil, &classic); err != nil ||
			classic.Protection.Enabled {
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
				commits = append(commits, view.BranchCommit{
					SHA: commit.GetSHA(), Tree: commit.GetCommit().GetTree().GetSHA(),
					Message: commit.GetCommit().GetMessage(), Author: commit.GetAuthor().GetLogin(),
					At: commit.GetCommit().GetAuthor().GetDate().Time,
				})
			}
			return false
		})
		if errors.Is(err, plan.ErrNotFound) {
			return nil, nil
		}
		return commits, err
	})
}

// PullHistory implements view.GitHub.
func (c *Client) PullHistory(ctx context.Context, pull plan.Ref) (*view.PullHistory, error) {
	const commit = `oid message author { user { login } }`
	const query = `query PullHistory($owner: String!, $name: String!, $number: Int!) {
		repository(owner: $owner, name: $name) { pullRequest(number: $number) {
			commits(last: 100) { nodes { commit { ` + commit + ` } } }
			timelineItems(last: 20, itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT]) { nodes { ... on HeadRefForcePushedEvent {
				beforeCommit { history(first: 50) { nodes { ` + commit + ` } } } } } } } } }`
	type node struct {
		OID, Message string
		Author       struct{ User struct{ Login string } }
	}
	convert := func(n node) view.BranchCommit {
		return view.BranchCommit{SHA: n.OID, Message: n.Message, Author: n.Author.User.Login}
	}
	return github.Remember(c.Client, "history of "+pull.String(), func() (*view.PullHistory, error) {
		var data struct {
			Repository struct {
				PullRequest struct {
					Commits       github.Connection[struct{ Commit node }]
					TimelineItems github.Connection[struct {
						BeforeCommit struct{ History github.Connection[node] }
					}]
				}
			}
		}
		err := c.GraphQL(ctx, query, github.Variables{"owner": pull.Repo.Owner(), "name": pull.Repo.Name(), "number": pull.Number}, &data)
		history := &view.PullHistory{}
		for _, entry := range slices.Backward(data.Repository.PullRequest.Commits.Nodes) {
			history.Current = append(history.Current, convert(entry.Commit))
		}
		for _, push := range slices.Backward(data.Repository.PullRequest.TimelineItems.Nodes) {
			for _, entry := range push.BeforeCommit.History.Nodes {
				history.Former = append(history.Former, convert(entry))
			}
		}
		return history, err
	})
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
