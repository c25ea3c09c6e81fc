package github

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"golang.org/x/sync/errgroup"
)

// NumberedList is a REST list whose pages have numbers, so that they can be read side by side. Each page is read once.
type NumberedList[Entry, T any] struct {
	Client  *Client
	Path    string
	Convert func(Entry) T
}

type numberedPage[T any] struct {
	entries []T
	// last is the highest page number that the reply links to, or 0.
	last int
}

func (l NumberedList[Entry, T]) page(ctx context.Context, number int) (numberedPage[T], error) {
	path := fmt.Sprintf("%s?per_page=100&page=%d", l.Path, number)
	return Remember(l.Client, path, func() (numberedPage[T], error) {
		var entries []Entry
		response, err := l.Client.do(ctx, http.MethodGet, path, nil, &entries)
		if err != nil {
			return numberedPage[T]{}, err
		}
		page := numberedPage[T]{last: max(response.NextPage, response.LastPage)}
		for _, entry := range entries {
			page.entries = append(page.entries, l.Convert(entry))
		}
		return page, nil
	})
}

// First reads the first page.
func (l NumberedList[Entry, T]) First(ctx context.Context) ([]T, error) {
	page, err := l.page(ctx, 1)
	return page.entries, err
}

// All reads the first page, and then at once all those that it links to.
func (l NumberedList[Entry, T]) All(ctx context.Context) ([]T, error) {
	var all []T
	for done, last := 0, 1; done < last; {
		pages := make([]numberedPage[T], last-done)
		var group errgroup.Group
		group.SetLimit(maxInFlight)
		for i := range pages {
			group.Go(func() (err error) {
				pages[i], err = l.page(ctx, done+1+i)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		for _, page := range pages {
			all = append(all, page.entries...)
		}
		done, last = last, pages[len(pages)-1].last
	}
	return slices.Clip(all), nil
}
