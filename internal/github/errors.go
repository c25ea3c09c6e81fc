package github

import (
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// Error is a request that GitHub turned down, or that got no proper reply. It unwraps to a plan.Verdict.
type Error struct {
	// Status is 0 if no reply came. A GraphQL error has the status that REST gives for its type.
	Status  int
	Message string

	header http.Header
	// answered is GitHub's own status, where it gave a time-out that of a refusal.
	answered int
	// untrusted is the verdict on a server whose certificate failed its check, and which therefore got no request.
	untrusted error
	// partial is GraphQL's data, if all that it lacks is single entries of lists.
	partial json.RawMessage
}

// maxEcho bounds what we repeat of a reply, which may quote the agent.
const maxEcho = 500

// graphQLStatus maps the types of GraphQL errors. Those without a type are taken as 422.
var graphQLStatus = map[string]int{
	"NOT_FOUND": http.StatusNotFound, "FORBIDDEN": http.StatusForbidden, "INSUFFICIENT_SCOPES": http.StatusForbidden,
	"RATE_LIMITED": http.StatusTooManyRequests, "RATE_LIMIT": http.StatusTooManyRequests,
	"INTERNAL": http.StatusBadGateway, "SERVICE_UNAVAILABLE": http.StatusServiceUnavailable,
}

// errorDetail is an entry of a reply's errors, in REST's form or GraphQL's.
type errorDetail struct {
	Type, Field, Code, Message string
	// Path holds names, and the indexes of entries in lists.
	Path []json.RawMessage
}

// UnmarshalJSON also reads the plain strings that some replies give.
func (d *errorDetail) UnmarshalJSON(raw []byte) error {
	type object errorDetail
	if json.Unmarshal(raw, (*object)(d)) != nil {
		_ = json.Unmarshal(raw, &d.Message) // the status says enough without it
	}
	return nil
}

// EntryAlias with a number names the fields of a query that asks for many things alike. Each counts as an entry of a list.
const EntryAlias = "entry_"

// hidesEntry reports whether GraphQL left out one entry of a list, or a part of one, and gave the rest.
func (d errorDetail) hidesEntry() bool {
	isIndex := func(segment json.RawMessage) bool {
		return segment[0] != '"' || strings.HasPrefix(string(segment[1:]), EntryAlias)
	}
	return (d.Type == "FORBIDDEN" || d.Type == "NOT_FOUND") && slices.ContainsFunc(d.Path, isIndex)
}

// failureOf is nil for a success, and for a redirect that a read may follow.
func failureOf(response *http.Response, reply []byte, graphQL, write bool) *Error {
	status := response.StatusCode
	switch {
	case status < http.StatusMultipleChoices && (graphQL || len(reply) > 0) && !json.Valid(reply):
		return &Error{Message: "the reply was not JSON"} // such as a proxy's page
	case !graphQL && (status < http.StatusMultipleChoices || status < http.StatusBadRequest && !write):
		return nil
	}
	var parsed struct {
		Message string
		Errors  []errorDetail
		// Data is absent if GraphQL refused the document before running it, as it does for an unknown field.
		Data json.RawMessage
	}
	_ = json.Unmarshal(reply, &parsed) // the status says enough without it
	if status == http.StatusOK && len(parsed.Errors) == 0 {
		return nil
	}

	failure := &Error{Status: status, header: response.Header, partial: parsed.Data}
	messages := []string{parsed.Message}
	for _, detail := range parsed.Errors {
		messages = append(messages, cmp.Or(detail.Message, strings.TrimSpace(detail.Field+" "+detail.Code)))
		if failure.Status == http.StatusOK {
			failure.Status = cmp.Or(graphQLStatus[detail.Type], http.StatusUnprocessableEntity)
		}
		if write && parsed.Data != nil && len(detail.Path) > 1 {
			failure.Status = http.StatusBadGateway // the error lies within the mutation's result, so it has run
		}
		if !detail.hidesEntry() || string(parsed.Data) == "null" {
			failure.partial = nil
		}
	}
	message := strings.Join(slices.DeleteFunc(messages, func(text string) bool { return text == "" }), ": ")
	failure.Message = cmp.Or(strings.ToValidUTF8(message[:min(len(message), maxEcho)], ""), http.StatusText(failure.Status))
	if graphQL && crashed.in(failure.Message) {
		failure.Status = http.StatusBadGateway // the mutation may have run
	}
	if timedOut.in(failure.Message) {
		failure.Status, failure.answered = http.StatusGatewayTimeout, failure.Status
	}
	return failure
}

// throttled reports whether a rate limit turned the request down.
func (e *Error) throttled() bool {
	switch e.Status {
	case http.StatusForbidden:
		return rateLimit.in(e.Message) || e.header.Get("Retry-After") != "" || e.header.Get("X-Ratelimit-Remaining") == "0"
	case http.StatusUnprocessableEntity:
		return tooQuick.in(e.Message)
	}
	return e.Status == http.StatusTooManyRequests
}

// resumeAt follows GitHub's advice on how long to wait. earlier counts the times that this request was throttled before.
func (e *Error) resumeAt(now time.Time, earlier int) time.Time {
	if seconds, err := strconv.ParseInt(e.header.Get("Retry-After"), 10, 32); err == nil {
		return now.Add(time.Duration(max(seconds, 1)) * time.Second)
	}
	reset, err := strconv.ParseInt(e.header.Get("X-Ratelimit-Reset"), 10, 64)
	if err == nil && e.header.Get("X-Ratelimit-Remaining") == "0" {
		// The extra second covers the clocks' difference.
		return now.Add(max(time.Unix(reset, 0).Sub(now), 0) + time.Second)
	}
	return now.Add(time.Minute << earlier)
}

// Unclear reports whether the request may have taken effect.
func (e *Error) Unclear() bool {
	serverFault := e.Status >= http.StatusInternalServerError && e.Status != http.StatusNotImplemented
	return e.Status == 0 && e.untrusted == nil || e.Status == http.StatusRequestTimeout || serverFault
}

func (e *Error) Error() string {
	if e.Status == 0 {
		return "GitHub gave no reply: " + e.Message
	}
	return fmt.Sprintf("GitHub answered %d: %s", cmp.Or(e.answered, e.Status), strings.TrimSuffix(e.Message, "."))
}

// Is makes a 404 or 410 match plan.ErrNotFound.
func (e *Error) Is(target error) bool {
	return target == plan.ErrNotFound && (e.Status == http.StatusNotFound || e.Status == http.StatusGone)
}

// Unwrap gives the verdict on the work that needed the request.
func (e *Error) Unwrap() error {
	said := e.Error()
	switch {
	case e.untrusted != nil:
		return e.untrusted
	case e.Unclear():
		return plan.Fail(plan.CodeUnavailable, "%s. Re-run the job to finish the work.", said)
	case e.Status == http.StatusLocked, locked.in(e.Message):
		return plan.Skip(plan.CodeLocked, "The conversation is locked. %s.", said)
	case e.Status == http.StatusUnauthorized:
		return plan.Fail(plan.CodeBadToken, "%s. The token is wrong or has expired.", said)
	case e.Status == http.StatusForbidden && (NotAccessible.in(e.Message) || lacksScope.in(e.Message)):
		return plan.Fail(plan.CodePermission, "%s. %s", said, e.permissionAdvice())
	case e.Is(plan.ErrNotFound):
		return plan.Fail(plan.CodeNotFound, "%s. It doesn't exist, the token can't see it, or this server doesn't support it.", said)
	case e.Status < http.StatusBadRequest:
		return plan.Fail(plan.CodeMoved,
			"%s. The target has moved, and a write never follows a redirect. Put its new name in the policy.", said)
	}
	return plan.Fail("github-refused", "%s.", said)
}

func (e *Error) permissionAdvice() string {
	accepted := e.header.Get("X-Accepted-Github-Permissions")
	if accepted == "" {
		return "The token lacks a permission."
	}
	needs := strings.NewReplacer("=", ": ", "_", "-", ";", " or", ",", " and ").Replace(accepted)
	if strings.Contains(needs, "issues: ") && strings.Contains(needs, "pull-requests: ") {
		needs += ", whichever matches the item: one doesn't stand in for the other"
	}
	return "The token needs " + needs + "."
}

// Untrusted is the verdict on a server whose certificate failed its check, which no retry mends. It is nil for any other error.
func Untrusted(err error) error {
	failure, ok := errors.AsType[*tls.CertificateVerificationError](err)
	if !ok {
		return nil
	}
	return plan.Fail("untrusted-certificate", "The server's certificate is not trusted (%v). "+
		"If a private authority signed it, set NODE_EXTRA_CA_CERTS to a file with that authority's certificate.", failure.Err)
}

// AsError gives GitHub's own failure within err, or nil.
func AsError(err error) *Error {
	failure, _ := errors.AsType[*Error](err)
	return failure
}

// HasStatus reports whether GitHub answered with the status.
func HasStatus(err error, status int) bool {
	failure := AsError(err)
	return failure != nil && failure.Status == status
}

// NotFound is the error for a thing that a reply, successful in itself, shows not to exist.
func NotFound(what string) error {
	return &Error{Status: http.StatusNotFound, Message: what + " was not found"}
}
