//go:build unix

package store

import (
	"os"
	"syscall"
)

// lockFolder makes servers that share an output take turns, until the function that it returns is called.
// The lock is on the folder, since each save replaces the file, and it ends with the process.
func lockFolder(path string) (unlock func()) {
	folder, err := os.Open(path)
	if err != nil {
		return func() {} // the save reports it
	}
	_ = syscall.Flock(int(folder.Fd()), syscall.LOCK_EX) // a file system without locks still serves one server
	return func() { _ = folder.Close() }
}
