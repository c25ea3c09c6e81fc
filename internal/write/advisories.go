package write

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

func init() {
	register(Executor[op.DraftAdvisory]{
		Permission: "repository-advisories: write to an app or a personal token, and set it as the type's github-token: a workflow's " +
			"own token can't have that permission",
		Additive: true, Find: findAdvisory, Write: draftAdvisory,
	})
}

type advisory struct {
	Description string                 `json:"description"`
	URL         string                 `json:"html_url"`
	Author      struct{ Login string } `json:"author"`
	CreatedAt   time.Time              `json:"created_at"`
}

// Written implements view.Post.
func (a advisory) Written() (author, text string) { return a.Author.Login, a.Description }

func (a advisory) receipt(repo plan.Repo) plan.Receipt {
	return created(plan.Receipt{Ref: plan.Ref{Repo: repo}, Kind: plan.KindAdvisory, URL: a.URL})
}

func advisoriesPath(repo plan.Repo) string { return github.Path("repos/%s/security-advisories", repo) }

func findAdvisory(ctx context.Context, j *Job, o op.DraftAdvisory) (*plan.Receipt, error) {
	path := advisoriesPath(o.Repo)
	recent, err := github.Remember(j.GitHub.Client, path, func() (all []advisory, err error) {
		err = github.Pages(ctx, j.GitHub.Client, path, url.Values{"sort": {"created"}, "direction": {"desc"}}, func(page []advisory) bool {
			all = append(all, page...)
			return j.Run.Repeat && len(page) > 0 && !page[len(page)-1].CreatedAt.Before(j.earliest())
		})
		return all, err
	})
	if err != nil {
		return nil, err
	}
	return findPost(ctx, j, recent, o.Body.Key, func(own *advisory) plan.Receipt { return own.receipt(o.Repo) })
}

func draftAdvisory(ctx context.Context, j *Job, o op.DraftAdvisory) (plan.Receipt, error) {
	request := struct {
		Summary         string             `json:"summary"`
		Description     string             `json:"description"`
		Severity        string             `json:"severity,omitempty"`
		CWEs            []string           `json:"cwe_ids,omitempty"`
		Vulnerabilities []op.Vulnerability `json:"vulnerabilities"`
	}{o.Summary, j.render(o.Body, o.Repo), o.Severity, o.CWEs, o.Vulnerabilities}
	var reply advisory
	err := j.GitHub.Do(ctx, http.MethodPost, advisoriesPath(o.Repo), request, &reply)
	if github.HasStatus(err, http.StatusUnprocessableEntity) {
		err = plan.Fail("github-refused",
			"GitHub answered 422: it finds the advisory invalid. Its words are not shown, since they may quote the advisory. "+
				"Check the version ranges and the CWE IDs.")
	}
	return reply.receipt(o.Repo), err
}
