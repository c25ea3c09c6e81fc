package read

import (
	"context"
	"net/url"
	"slices"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// SourceRun reads where a workflow run's code came from.
func (c *Client) SourceRun(ctx context.Context, repo plan.Repo, id string) (*view.SourceRun, error) {
	return Get(ctx, c, github.Path("repos/%s/actions/runs/%s", repo, id), func(run *view.SourceRun) view.SourceRun { return *run })
}

// ListedPulls gives those of a run's pull requests that are in the repository.
func ListedPulls(run *view.SourceRun, repo plan.Repo) []view.Pull {
	var pulls []view.Pull
	for _, listed := range run.Pulls {
		if ref := refAt(listed.URL, plan.Ref{Repo: repo, Number: listed.Number}); ref.Repo.Is(repo) {
			pulls = append(pulls, view.Pull{Subject: view.Subject{Ref: ref}, HeadRepo: repo, HeadSHA: listed.Head.SHA})
		}
	}
	return pulls
}

// RecentPulls lists the 100 pull requests that changed last, open or not. With a head repository, it keeps to one branch of that.
func (c *Client) RecentPulls(ctx context.Context, repo, headRepo plan.Repo, branch string) ([]view.Pull, error) {
	query := url.Values{"state": {"all"}, "sort": {"updated"}, "direction": {"desc"}}
	if headRepo != "" {
		query.Set("head", headRepo.Owner()+":"+branch)
	}
	var pulls []view.Pull
	err := github.Pages(ctx, c.Client, github.Path("repos/%s/pulls", repo), query, func(page []*gogithub.PullRequest) bool {
		for _, entry := range page {
			// GitHub's filter knows only the owner, who may have several forks.
			if pull := PullOf(entry, repo); headRepo == "" || pull.HeadRepo.Is(headRepo) && pull.HeadBranch == branch {
				pulls = append(pulls, pull)
			}
		}
		return false
	})
	return pulls, err
}

// PullHasCommit reports whether a commit is among the 250 that GitHub lists for a pull request.
func (c *Client) PullHasCommit(ctx context.Context, ref plan.Ref, commit string) (bool, error) {
	commits, err := github.List(ctx, c.Client, github.PullPath(ref)+"/commits", nil, (*gogithub.RepositoryCommit).GetSHA)
	return slices.Contains(commits, commit), err
}
