// Package lazy puts off work until its result is needed, and does it once.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern at its first use, so that a run pays only for the patterns that it needs.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Once does the work for a key once. Later and simultaneous callers share the result, a failure included.
func Once[T any, K comparable](results *sync.Map, key K, work func() (T, error)) (T, error) {
	stored, known := results.Load(key)
	if !known {
		stored, _ = results.LoadOrStore(key, sync.OnceValues(work))
	}
	result, _ := stored.(func() (T, error))
	return result()
}
