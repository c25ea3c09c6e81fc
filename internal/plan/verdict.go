package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Outcome is how a proposal or an operation ended.
type Outcome string

// Every proposal ends in exactly one of these.
const (
	Applied     Outcome = "applied"
	AlreadyDone Outcome = "already-done"
	Previewed   Outcome = "previewed"
	Recorded    Outcome = "recorded"
	Skipped     Outcome = "skipped"
	Refused     Outcome = "refused"
	Failed      Outcome = "failed"
	Blocked     Outcome = "blocked"
)

// Outcomes lists them all, from best to worst.
var Outcomes = []Outcome{Applied, AlreadyDone, Previewed, Recorded, Skipped, Refused, Failed, Blocked}

// Lost reports whether proposed work didn't happen, for a reason that should fail the run.
func (o Outcome) Lost() bool { return o == Refused || o == Failed || o == Blocked }

// Predicate completes a sentence about a proposal that was lost or skipped.
func (o Outcome) Predicate() string {
	if o == Failed {
		return string(o)
	}
	return "was " + string(o)
}

// Holds reports whether the wanted state is on GitHub.
func (o Outcome) Holds() bool { return o == Applied || o == AlreadyDone }

// The codes of verdicts that come from GitHub's replies, where the engine tells them apart.
const (
	CodeNotFound    = "not-found"
	CodePermission  = "missing-permission"
	CodeLocked      = "locked"
	CodeBadToken    = "bad-token"
	CodeMoved       = "target-moved"
	CodeUnavailable = "github-unavailable"
	CodeUnsure      = "may-have-been-written"
)

// CodeAwaitsApproval is the code of a proposal that is previewed until a job has the plan's digest.
const CodeAwaitsApproval = "awaits-approval"

// CodeStopped is the code of work that was left because the job was told to stop.
const CodeStopped = "stopped"

// CodeRateLimited is the code of work that was left because the wait would be too long.
const CodeRateLimited = "rate-limited"

// Temporary reports whether work failed for a reason that passes. Such a failure must fail the proposal, so that a re-run finishes it.
func Temporary(err error) bool {
	return errors.Is(err, context.Canceled) || HasCode(err, CodeUnsure, CodeStopped, CodeUnavailable, CodeRateLimited)
}

// Stopped is the verdict on work that was left because the job was told to stop.
func Stopped() *Verdict {
	return Fail(CodeStopped, "The job was stopped first. Re-run it to finish the work.")
}

// ReviewAwaited is the verdict on a proposal that would lift our own request for a person's review of a pull request.
func ReviewAwaited(pull Ref) *Verdict {
	return Refuse("review-awaited",
		"An agent's change to protected files in %s awaits a person's review, and the proposal would lift that. "+
			"A person must dismiss the request first.", pull)
}

// Verdict is an error that ends a proposal with a stated outcome.
// Its message says what was seen, which rule it met, and what to change.
type Verdict struct {
	Outcome Outcome
	Code    string
	Message string
	// Existing is what already serves the purpose of a skipped proposal.
	Existing *Receipt
}

func (v *Verdict) Error() string { return v.Message }

// HasCode reports whether err holds a verdict with one of the codes.
func HasCode(err error, codes ...string) bool {
	verdict, ok := errors.AsType[*Verdict](err)
	return ok && slices.Contains(codes, verdict.Code)
}

// Refuse is the verdict on a proposal that is invalid or against the policy.
func Refuse(code, format string, args ...any) *Verdict {
	return &Verdict{Outcome: Refused, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Skip is the verdict on a proposal that is left out for a known, harmless reason.
func Skip(code, format string, args ...any) *Verdict {
	return &Verdict{Outcome: Skipped, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Fail is the verdict on a proposal that GitHub would not carry out.
func Fail(code, format string, args ...any) *Verdict {
	return &Verdict{Outcome: Failed, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Block is the verdict on a proposal that needs something that didn't happen.
func Block(code, format string, args ...any) *Verdict {
	return &Verdict{Outcome: Blocked, Code: code, Message: fmt.Sprintf(format, args...)}
}

var (
	// ErrOffline is what every read returns when there is no token.
	ErrOffline = errors.New("GitHub was not asked, since there is no token")
	// ErrNotFound means that the thing doesn't exist, or that the token can't see it.
	ErrNotFound = errors.New("not found")
)

// Unfinished reports whether a proposal has ended for a reason that is Temporary.
func (item *Item) Unfinished() bool { return Temporary(&Verdict{Code: item.Code}) }
