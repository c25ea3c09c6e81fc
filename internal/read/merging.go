package read

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// LatestChecks implements view.GitHub.
func (c *Client) LatestChecks(ctx context.Context, repo plan.Repo, commit string) ([]view.Check, error) {
	path := github.Path("repos/%s/commits/%s/check-runs", repo, commit)
	return github.Remember(c.Client, "latest "+path, func() ([]view.Check, error) {
		var checks []view.Check
		err := github.Pages(ctx, c.Client, path, url.Values{"filter": {"latest"}}, func(page gogithub.ListCheckRunsResults) bool {
			for _, run := range page.CheckRuns {
				succeeded := run.GetStatus() == "completed" && run.GetConclusion() == "success"
				checks = append(checks, view.Check{Name: run.GetName(), AppID: run.GetApp().GetID(), Succeeded: succeeded})
			}
			return true
		})
		return checks, err
	})
}

// PullRun implements view.GitHub.
func (c *Client) PullRun(ctx context.Context, repo plan.Repo, id int64) (*view.PullRun, error) {
	path := github.Path("repos/%s/actions/runs/%d", repo, id)
	return github.Remember(c.Client, "pull run "+path, func() (*view.PullRun, error) {
		var reply gogithub.WorkflowRun
		if err := c.Do(ctx, http.MethodGet, path, nil, &reply); err != nil {
			return nil, err
		}
		// The path may end in @ and a ref.
		workflow, _, _ := strings.Cut(reply.GetPath(), "@")
		run := &view.PullRun{
			Repo: repo, ID: id, URL: reply.GetHTMLURL(), Workflow: workflow, Event: reply.GetEvent(), HeadSHA: reply.GetHeadSHA(),
			Waiting: reply.GetStatus() == "action_required" || reply.GetStatus() == "waiting" ||
				reply.GetConclusion() == "action_required",
			StartedBy: reply.GetTriggeringActor().GetLogin(),
		}
		pulls, err := c.pullsOfRun(ctx, repo, &reply)
		for _, pull := range pulls {
			run.Pulls = append(run.Pulls, refAt(pull.GetURL(), plan.Ref{Repo: repo, Number: pull.GetNumber()}))
		}
		return run, err
	})
}

// pullsOfRun also finds those from forks, which GitHub leaves out of a run's own list.
func (c *Client) pullsOfRun(ctx context.Context, repo plan.Repo, run *gogithub.WorkflowRun) ([]*gogithub.PullRequest, error) {
	fork := plan.Repo(run.GetHeadRepository().GetFullName())
	if run.GetEvent() != "pull_request" || fork == "" || fork.Is(repo) {
		return run.PullRequests, nil
	}
	query := url.Values{"state": {"open"}, "head": {fork.Owner() + ":" + run.GetHeadBranch()}}
	return github.List(ctx, c.Client, github.Path("repos/%s/pulls", repo), query, func(pull *gogithub.PullRequest) *gogithub.PullRequest {
		return pull
	})
}

// ReadiedBy implements view.GitHub.
func (c *Client) ReadiedBy(ctx context.Context, ref plan.Ref) (string, error) {
	return github.Remember(c.Client, "readied by "+ref.String(), func() (by string, err error) {
		err = github.Pages(ctx, c.Client, github.IssuePath(ref)+"/events", nil, func(page []gogithub.IssueEvent) bool {
			for _, event := range page {
				if event.GetEvent() == "ready_for_review" {
					by = event.GetActor().GetLogin()
				}
			}
			return true
		})
		return by, err
	})
}
