//go:build !unix

package mcp

// lockFolder does nothing where a folder can't be locked.
func lockFolder(string) (unlock func()) { return func() {} }
