package policy

import (
	"fmt"
	"strings"
)

// Error is one fault in a policy.
type Error struct {
	File string
	// Line counts from 1. It is 0 for a fault of the whole file.
	Line    int
	Message string
}

func (e Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Errors are all the faults of a policy, in order of position.
type Errors []Error

func (e Errors) Error() string {
	lines := make([]string, len(e))
	for i, fault := range e {
		lines[i] = fault.Error()
	}
	return strings.Join(lines, "\n")
}
