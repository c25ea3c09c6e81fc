package write

import (
	"context"
	"net/http"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/read"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

func init() {
	register(Executor[op.DraftAdvisory]{
		Permission: "repository-advisories: write to an app or a personal token, and set it as the type's github-token: a workflow's " +
			"own token can't have that permission",
		Additive: true, Find: findAdvisory, Write: draftAdvisory,
	})
}

func advisoryReceipt(repo plan.Repo, url string) plan.Receipt {
	return created(plan.Receipt{Ref: plan.Ref{Repo: repo}, Kind: plan.KindAdvisory, URL: url})
}

func findAdvisory(ctx context.Context, j *Job, o op.DraftAdvisory) (*plan.Receipt, error) {
	paging := view.Paging{Pages: 1}
	if j.Run.Repeat {
		paging = view.Paging{Since: j.earliest()}
	}
	recent, err := j.GitHub.Advisories(ctx, o.Repo, paging)
	if err != nil {
		return nil, err
	}
	return findPost(ctx, j, recent, o.Body.Key, func(own *view.Opened) plan.Receipt { return advisoryReceipt(o.Repo, own.URL) })
}

func draftAdvisory(ctx context.Context, j *Job, o op.DraftAdvisory) (plan.Receipt, error) {
	request := struct {
		Summary         string             `json:"summary"`
		Description     string             `json:"description"`
		Severity        string             `json:"severity,omitempty"`
		CWEs            []string           `json:"cwe_ids,omitempty"`
		Vulnerabilities []op.Vulnerability `json:"vulnerabilities"`
	}{o.Summary, j.render(o.Body, o.Repo), o.Severity, o.CWEs, o.Vulnerabilities}
	var reply read.RESTAdvisory
	err := j.GitHub.Do(ctx, http.MethodPost, read.AdvisoriesPath(o.Repo), request, &reply)
	if github.HasStatus(err, http.StatusUnprocessableEntity) {
		err = plan.Fail("github-refused",
			"GitHub answered 422: it finds the advisory invalid. Its words are not shown, since they may quote the advisory. "+
				"Check the version ranges and the CWE IDs.")
	}
	return advisoryReceipt(o.Repo, reply.URL), err
}
