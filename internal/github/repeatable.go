package github

import "context"

type repeatableKey struct{}

// Repeatable marks a write that does no harm if it is made twice, such as that of a git object, which is named by its content.
// After an unclear reply it is sent again like a read, with no look in between.
func Repeatable(ctx context.Context) context.Context {
	return context.WithValue(ctx, repeatableKey{}, true)
}

func isRepeatable(ctx context.Context) bool { return ctx.Value(repeatableKey{}) != nil }
