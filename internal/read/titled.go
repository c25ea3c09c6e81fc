package read

import (
	"context"
	"net/url"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/github"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Titled lists the issues and pull requests with a title, among the first 1,000 that were last changed around a time or later.
func (c *Client) Titled(ctx context.Context, repo plan.Repo, title string, around time.Time) ([]int, error) {
	const maxPages, delay = 10, time.Hour
	query := url.Values{"state": {"all"}, "sort": {"updated"}, "direction": {"asc"}}
	if !around.IsZero() {
		query.Set("since", around.Add(-delay).UTC().Format(time.RFC3339))
	}
	var numbers []int
	pages := 0
	err := github.Pages(ctx, c.Client, github.Path("repos/%s/issues", repo), query, func(page []*Issue) bool {
		for _, issue := range page {
			if subject := issue.Subject(repo); subject.Title == title {
				numbers = append(numbers, subject.Number)
			}
		}
		pages++
		return pages < maxPages
	})
	return numbers, err
}
