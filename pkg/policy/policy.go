// Package policy loads a policy, in any of its spellings. One that isn't fully understood grants nothing.
package policy

import (
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/pkg/github"
	"github.com/safeoutputs/safe-outputs/pkg/plan"
)

// Policy says what an agent may do. It holds no token.
type Policy = policy.Policy

// Source is a policy's text, as Content, and its Name. The name's extension decides the spelling, as docs/policy.md describes.
type Source = policy.Source

// Loader has the method Load, which reads and checks a Source. The zero Loader evaluates no expression, and serves only to check one.
type Loader = policy.Loader

// Errors is the error for a policy with faults. Each has a File, a Line and a Message.
type Errors = policy.Errors

// NewLoader evaluates a policy's expressions for the run, and hands the policy's tokens to the connection.
func NewLoader(connection *github.Connection, run *plan.Run) Loader {
	return Loader{Env: connection.Env, Event: run.Event, Vault: connection.Vault.Keep}
}
