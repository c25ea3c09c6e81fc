//go:build !unix

package store

// lockFolder does nothing where a folder can't be locked.
func lockFolder(string) (unlock func()) { return func() {} }
