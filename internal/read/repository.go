package read

import (
	"context"
	"net/http"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Get reads one REST resource, once, and converts it.
func Get[Reply, T any](ctx context.Context, c *Client, path string, convert func(*Reply) T) (*T, error) {
	return github.Remember(c.Client, path, func() (*T, error) {
		var reply Reply
		if err := c.Do(ctx, http.MethodGet, path, nil, &reply); err != nil {
			return nil, err
		}
		return new(convert(&reply)), nil
	})
}

// Repository implements view.GitHub.
func (c *Client) Repository(ctx context.Context, repo plan.Repo) (*view.Repository, error) {
	return Get(ctx, c, github.Path("repos/%s", repo), func(r *gogithub.Repository) view.Repository {
		return view.Repository{
			Name: plan.Repo(r.GetFullName()), ID: r.GetID(), NodeID: r.GetNodeID(),
			DefaultBranch: r.GetDefaultBranch(), HasDiscussions: r.GetHasDiscussions(),
		}
	})
}

// Branch implements view.GitHub.
func (c *Client) Branch(ctx context.Context, repo plan.Repo, name string) (*view.Branch, error) {
	return Get(ctx, c, github.Path("repos/%s/branches/%s", repo, name), func(b *gogithub.Branch) view.Branch {
		return view.Branch{Name: b.GetName(), SHA: b.GetCommit().GetSHA(), Protected: b.GetProtected()}
	})
}

// PullOf converts a pull request that was asked of the repository.
func PullOf(p *gogithub.PullRequest, asked plan.Repo) view.Pull {
	pull := view.Pull{
		Subject: view.Subject{
			Ref: refAt(p.GetURL(), plan.Ref{Repo: asked, Number: p.GetNumber()}), Kind: plan.KindPullRequest,
			ID: p.GetID(), NodeID: p.GetNodeID(), URL: p.GetHTMLURL(), Title: p.GetTitle(), Body: p.GetBody(),
			Author: p.GetUser().GetLogin(), Labels: LabelNames(p.Labels), Assignees: Logins(p.Assignees),
			Milestone: p.GetMilestone().GetNumber(), Closed: p.GetState() == "closed", Locked: p.GetLocked(),
			Comments: p.GetComments(), CreatedAt: p.GetCreatedAt().Time, ClosedAt: p.GetClosedAt().Time,
		},
		Draft: p.GetDraft(), Merged: p.MergedAt != nil, MergeSHA: p.GetMergeCommitSHA(), AutoMerge: p.AutoMerge != nil,
		BaseBranch: p.GetBase().GetRef(), BaseSHA: p.GetBase().GetSHA(),
		HeadRepo: plan.Repo(p.GetHead().GetRepo().GetFullName()), HeadBranch: p.GetHead().GetRef(), HeadSHA: p.GetHead().GetSHA(),
		Mergeable: p.Mergeable, MergeableState: p.GetMergeableState(), ChangedFiles: p.GetChangedFiles(),
		Reviewers: Logins(p.RequestedReviewers),
	}
	for _, team := range p.RequestedTeams {
		pull.TeamReviewers = append(pull.TeamReviewers, team.GetSlug())
	}
	return pull
}

// Pull implements view.GitHub.
func (c *Client) Pull(ctx context.Context, ref plan.Ref) (*view.Pull, error) {
	return Get(ctx, c, github.PullPath(ref), func(p *gogithub.PullRequest) view.Pull { return PullOf(p, ref.Repo) })
}
