package read

import (
	"context"
	"net/url"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// RESTAdvisory is REST's form of an advisory.
type RESTAdvisory struct {
	Description string                 `json:"description"`
	URL         string                 `json:"html_url"`
	State       string                 `json:"state"`
	Author      struct{ Login string } `json:"author"`
	CreatedAt   time.Time              `json:"created_at"`
}

func advisoryOf(a RESTAdvisory) view.Opened {
	return view.Opened{
		URL: a.URL, Author: a.Author.Login, Text: a.Description, CreatedAt: a.CreatedAt,
		Open: a.State == "draft" || a.State == "triage",
	}
}

// AdvisoriesPath is the REST path of a repository's advisories.
func AdvisoriesPath(repo plan.Repo) string { return github.Path("repos/%s/security-advisories", repo) }

// Advisories implements view.GitHub.
func (c *Client) Advisories(ctx context.Context, repo plan.Repo, paging view.Paging) ([]view.Opened, error) {
	pages := 0
	newestFirst := url.Values{"sort": {"created"}, "direction": {"desc"}}
	return pagesUntil(ctx, c, AdvisoriesPath(repo), newestFirst, advisoryOf, func(page []view.Opened) bool {
		pages++
		return pages == paging.Pages || len(page) == 0 || page[len(page)-1].CreatedAt.Before(paging.Since)
	})
}
