package output

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Read fetches a fact into the view's memory. Its result is picked up by whoever asks again.
type Read func(ctx context.Context, view view.GitHub)

// ReadOf is the Read that calls one method of the view on an item or a repository.
func ReadOf[S, T any](subject S, method func(view.GitHub, context.Context, S) (T, error)) Read {
	return func(ctx context.Context, view view.GitHub) { _, _ = method(view, ctx, subject) }
}

// ReadLogin is the Read of the account that the token writes as.
func ReadLogin(ctx context.Context, view view.GitHub) { _, _ = view.Login(ctx) }

// ReadTogether fetches facts side by side, so that asking for each in turn costs nothing more.
func ReadTogether(ctx context.Context, view view.GitHub, reads ...Read) {
	var group sync.WaitGroup
	for _, read := range reads {
		group.Go(func() { read(ctx, view) })
	}
	group.Wait()
}

// Together runs reads side by side, and gives the first error.
func Together(reads ...func() error) error {
	var group errgroup.Group
	for _, read := range reads {
		group.Go(read)
	}
	return group.Wait()
}
