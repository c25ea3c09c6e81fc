package read

import (
	"context"
	"net/url"

	"github.com/safeoutputs/safe-outputs/internal/github"
)

// pagesUntil reads a list up to and including the page for which last is true, or to its end.
// Each page is read once, however far each caller goes.
func pagesUntil[Entry, T any](
	ctx context.Context, c *Client, path string, filter url.Values, convert func(Entry) T, last func(page []T) bool,
) ([]T, error) {
	type page struct {
		entries []T
		next    string
	}
	var all []T
	for address := github.FirstPage(path, filter); address != ""; {
		got, err := github.Remember(c.Client, address, func() (got page, err error) {
			var entries []Entry
			got.next, err = c.Page(ctx, address, &entries)
			for _, entry := range entries {
				got.entries = append(got.entries, convert(entry))
			}
			return got, err
		})
		if err != nil {
			return nil, err
		}
		all, address = append(all, got.entries...), got.next
		if last(got.entries) {
			break
		}
	}
	return all, nil
}

func firstPage[T any]([]T) bool { return true }

func allPages[T any]([]T) bool { return false }
