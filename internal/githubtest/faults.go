package githubtest

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// FaultKind is something that can go wrong with a request.
type FaultKind string

// With these, the request has no effect.
const (
	// Fail answers 500.
	Fail FaultKind = "fail"
	// Throttle answers 403 with Retry-After: 30, and TooMany 429 with it. GraphQL answers 200 to Throttle.
	Throttle FaultKind = "throttle"
	TooMany  FaultKind = "too-many"
	// Secondary is a secondary rate limit that gives no time.
	Secondary FaultKind = "secondary"
	// TooQuick is the limit on creating content, which comes as a validation error.
	TooQuick FaultKind = "too-quick"
	// Exhausted is the primary rate limit, which resets in an hour.
	Exhausted FaultKind = "exhausted"
	// Forbid answers as for a missing permission, Locked as for a locked conversation, and Reject with a 422 that echoes the request.
	Forbid FaultKind = "forbid"
	Locked FaultKind = "locked"
	Reject FaultKind = "reject"
	// Redirect answers 307, towards acme/other.
	Redirect FaultKind = "redirect"
	// Stale answers 404, as a machine does that has yet to learn of a write.
	Stale FaultKind = "stale"
	// Portal answers 200 with a page, as a proxy may.
	Portal FaultKind = "portal"
	// Stall drops the connection after 40 seconds of the fake's clock.
	Stall FaultKind = "stall"
	// WorkflowTimeout and TreeTimeout are the time-outs that come as a 403 and as a 422.
	WorkflowTimeout FaultKind = "workflow-timeout"
	TreeTimeout     FaultKind = "tree-timeout"
	// OldSchema is GraphQL's refusal of a document with a field that the server lacks.
	OldSchema FaultKind = "old-schema"
)

// With these, the request takes effect and its reply is lost.
const (
	LostJSON FaultKind = "lost-json"
	LostHTML FaultKind = "lost-html"
	Drop     FaultKind = "drop"
	// LostPart is GraphQL's error in a field of a mutation's result.
	LostPart FaultKind = "lost-part"
	// Late answers 504 at once, and takes effect ten seconds later.
	Late FaultKind = "late"
	// Hang answers nothing until the client goes away.
	Hang FaultKind = "hang"
)

// Fault strikes the requests whose Logged.Name matches.
type Fault struct {
	Kind  FaultKind
	Match *regexp.Regexp
	// Skip lets that many matching requests pass first. Times is how many are then struck, or -1 for all.
	Skip, Times int
	// Struck, if set, is called each time.
	Struck func()
}

// Inject adds faults. With none, it clears them all and any rate limit in force, and lets late requests take effect.
func (s *Server) Inject(faults ...Fault) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(faults) == 0 {
		s.faults, s.limits = nil, limits{}
		s.catchUp(s.Clock.Now().Add(lateBy))
	}
	for _, fault := range faults {
		s.faults = append(s.faults, &fault)
	}
}

func (s *Server) dueFault(name string) Fault {
	var due Fault
	for _, fault := range s.faults {
		switch {
		case fault.Times == 0 || !fault.Match.MatchString(name):
		case fault.Skip > 0:
			fault.Skip--
		case due.Kind == "":
			fault.Times--
			due = *fault
		}
	}
	if due.Struck != nil {
		due.Struck()
	}
	return due
}

// limits is the state of the rate limits.
type limits struct {
	closedUntil time.Time
	writes      []time.Time
}

const writesPerMinute = 80

// intercept answers a request that a fault or a rate limit keeps from taking effect.
func (q *request) intercept(fault Fault, write bool) (reply, bool) {
	now := q.Clock.Now()
	switch {
	case fault.Kind == Late && write:
		q.stragglers = append(q.stragglers, straggler{q, now.Add(lateBy)})
		return refusal(http.StatusGatewayTimeout, "We couldn't respond to your request in time."), true
	case fault.Kind == Stall:
		_ = q.Clock.SleepUntil(q.http.Context(), now.Add(40*time.Second))
		return reply{}, true
	case fault.Kind == Fail, fault.Kind == Late, fault.Kind == Portal:
		return refusal(http.StatusInternalServerError, "Server Error"), true
	}
	if strings.HasPrefix(q.http.URL.Path, "/twirp/") {
		// The artifact service has no part in the API's limits.
		return reply{http.StatusTooManyRequests, object{"msg": "too many requests"}}, fault.Kind == Throttle || fault.Kind == TooMany
	}
	recent := q.limits.writes[max(len(q.limits.writes)-writesPerMinute, 0):]
	if write && (now.Before(q.limits.closedUntil) || len(recent) == writesPerMinute && now.Sub(recent[0]) < time.Minute) {
		q.complain("%s %s was sent into a rate limit", q.http.Method, q.http.URL.Path)
	}
	if write {
		q.limits.writes = append(q.limits.writes, now)
	}

	switch fault.Kind {
	case Throttle, TooMany, Secondary, TooQuick, Exhausted:
		return q.rateLimited(fault.Kind, now), true
	case Forbid:
		return q.turnDown(http.StatusForbidden, "FORBIDDEN", "Resource not accessible by integration"), true
	case Locked:
		return q.turnDown(http.StatusForbidden, "UNPROCESSABLE", "Unable to create comment because issue is locked."), true
	case Reject:
		return q.turnDown(http.StatusUnprocessableEntity, "UNPROCESSABLE", "Validation Failed\n::error::"+string(q.body)), true
	case WorkflowTimeout:
		return refusal(http.StatusForbidden,
			"Unable to determine if workflow can be created or updated due to timeout; `workflows` scope may be required."), true
	case TreeTimeout:
		return refusal(http.StatusUnprocessableEntity,
			"Sorry, your request timed out.  It's likely that your input was too large to process."), true
	case OldSchema:
		return ok(object{"errors": []object{{
			"path": []string{"mutation", "item", "field"}, "extensions": object{"code": "undefinedField"},
			"message": "Field 'field' doesn't exist on type 'Item'",
		}}}), true
	case Stale:
		return q.turnDown(http.StatusNotFound, "NOT_FOUND", "Not Found"), true
	case Redirect:
		return q.moved(q.state.repo("acme/other"), "/issues/7/comments"), true
	default:
		return reply{}, false
	}
}

func (q *request) rateLimited(kind FaultKind, now time.Time) reply {
	message, wait := "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.", 30*time.Second
	switch kind {
	case Secondary, TooQuick:
		wait = time.Minute
	case Exhausted:
		message, wait = "API rate limit exceeded for installation.", time.Hour
		q.header.Set("X-RateLimit-Remaining", "0")
		q.header.Set("X-RateLimit-Reset", strconv.FormatInt(now.Add(wait).Unix(), 10))
	default:
		q.header.Set("Retry-After", "30")
	}
	if q.describe().Write {
		// A read may be throttled while a write is already on its way, which is nobody's fault.
		q.limits.closedUntil = now.Add(wait)
	}
	switch kind {
	case TooMany:
		return refusal(http.StatusTooManyRequests, message)
	case TooQuick:
		return q.turnDown(http.StatusUnprocessableEntity, "UNPROCESSABLE", "was submitted too quickly")
	default:
		return q.turnDown(http.StatusForbidden, "RATE_LIMITED", message)
	}
}

// turnDown refuses in the form of the API that was called.
func (q *request) turnDown(status int, graphQLType, message string) reply {
	if q.isGraphQL() {
		return ok(object{"errors": []object{{"type": graphQLType, "message": message}}})
	}
	return refusal(status, message)
}

// spoil loses the reply, and reports whether it did.
func (f Fault) spoil(w http.ResponseWriter, r *http.Request) bool {
	switch f.Kind {
	case LostJSON:
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusBadGateway)
		_, _ = io.WriteString(w, `{"message": "Server Error"}`)
	case LostHTML:
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(http.StatusBadGateway)
		_, _ = io.WriteString(w, "<html><body><h1>Bad gateway</h1></body></html>")
	case LostPart:
		_, _ = io.WriteString(w,
			`{"data": {}, "errors": [{"type": "FORBIDDEN", "path": ["mutation", "item", "labels"], "message": "Resource not accessible `+
				`by integration"}]}`)
	case Portal:
		_, _ = io.WriteString(w, "<html><body><h1>Sign in to continue</h1></body></html>")
	case Hang:
		<-r.Context().Done()
	case Drop, Stall:
		panic(http.ErrAbortHandler)
	default:
		return false
	}
	return true
}

// ParseFaultKind checks a kind's name.
func ParseFaultKind(name string) (FaultKind, error) {
	for _, kind := range []FaultKind{
		Fail, Throttle, TooMany, Secondary, TooQuick, Exhausted, Forbid, Locked, Reject, Redirect, Stale, Portal, Stall,
		WorkflowTimeout, TreeTimeout, OldSchema, LostJSON, LostHTML, LostPart, Drop, Late, Hang,
	} {
		if string(kind) == name {
			return kind, nil
		}
	}
	return "", fmt.Errorf("no such fault: %s", name)
}
