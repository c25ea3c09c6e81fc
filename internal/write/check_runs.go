package write

import (
	"context"
	"net/url"
	"strings"

	gogithub "github.com/google/go-github/v66/github"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func init() {
	register(Executor[op.CreateCheckRun]{Permission: "checks: write", Additive: true, Find: findCheckRun, Write: createCheckRun})
}

func checkRunReceipt(on plan.Ref, run *gogithub.CheckRun) plan.Receipt {
	return created(plan.Receipt{
		Ref: on, Kind: plan.KindCheckRun, ID: run.GetID(), NodeID: run.GetNodeID(), URL: run.GetHTMLURL(), SHA: run.GetHeadSHA(),
	})
}

func findCheckRun(ctx context.Context, j *Job, o op.CreateCheckRun) (*plan.Receipt, error) {
	path := github.Path("repos/%s/commits/%s/check-runs", o.On.Repo, o.SHA)
	runs, err := github.Remember(j.GitHub.Client, path+" named "+o.Name, func() (runs []*gogithub.CheckRun, err error) {
		err = github.Pages(ctx, j.GitHub.Client, path, url.Values{"check_name": {o.Name}, "filter": {"all"}},
			func(page gogithub.ListCheckRunsResults) bool {
				runs = append(runs, page.CheckRuns...)
				return true
			})
		return runs, err
	})
	for _, run := range runs {
		if run.GetExternalID() != o.Summary.Key.String() {
			continue
		}
		if login, err := j.GitHub.Login(ctx); err != nil || strings.EqualFold(login, run.GetApp().GetSlug()+"[bot]") {
			return new(checkRunReceipt(o.On, run)), err
		}
	}
	return nil, err
}

func createCheckRun(ctx context.Context, j *Job, o op.CreateCheckRun) (plan.Receipt, error) {
	repo := o.On.Repo
	request := gogithub.CreateCheckRunOptions{
		Name: o.Name, HeadSHA: o.SHA, ExternalID: new(o.Summary.Key.String()), Status: new("completed"), Conclusion: &o.Conclusion,
		Output: &gogithub.CheckRunOutput{Title: &o.Title, Summary: new(j.render(o.Summary, repo))},
	}
	if o.Details.Text != "" {
		request.Output.Text = new(j.render(o.Details, repo))
	}
	if address := j.Run.URL(); address != "" {
		request.DetailsURL = &address
	}
	run, _, err := j.GitHub.REST.Checks.CreateCheckRun(ctx, repo.Owner(), repo.Name(), request)
	return checkRunReceipt(o.On, run), err
}
