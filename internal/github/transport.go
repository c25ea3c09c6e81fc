package github

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/plan"
)

// maxReply has room for the largest blob, 100 MB, in base64.
const maxReply = 140 << 20

// transport turns every reply but a success, or a read's redirect, into an error of ours.
// So go-github never sees a rate limit, which it would track by the wall clock, and never follows a write's redirect.
type transport struct {
	hub *Hub
	// scope is nil where every repository may be read.
	scope    *Scope
	mayWrite bool
	// authorized is nil offline.
	authorized http.RoundTripper
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	var body []byte
	if request.Body != nil {
		var err error
		if body, err = io.ReadAll(request.Body); errors.Join(err, request.Body.Close()) != nil {
			return nil, err
		}
	}
	if t.authorized == nil {
		return nil, plan.ErrOffline
	}
	write := t.isWrite(request, body)
	if err := t.permit(request, body, write); err != nil {
		return nil, plan.Fail("out-of-scope", "A request was stopped before it was sent: %v.", err)
	}

	ctx, gate := request.Context(), t.hub.gate
	unclear, early := t.hub.NewRetry(), gate.newRetry(settlingRetries, lagging)
	for throttled := 0; ; {
		timeout, err := gate.admit(ctx, write)
		if err != nil {
			if unsent, asked := ctx.Value(unsentKey{}).(*bool); asked {
				*unsent = write
			}
			return nil, err
		}
		sent := gate.clock.Now()
		response, failure := t.send(request, body, write, timeout)
		switch {
		case failure == nil:
			return response, nil
		case failure.throttled():
			gate.closeUntil(failure.resumeAt(gate.clock.Now(), throttled))
			throttled++
		case t.hub.tooEarly(request, body, failure):
			if again, err := early.Wait(ctx); !again {
				return nil, cmp.Or[error](err, failure)
			}
		case !failure.Unclear():
			return nil, failure
		case write && !isRepeatable(ctx):
			gate.lose(sent)
			return nil, failure
		default:
			if again, err := unclear.Wait(ctx); !again {
				return nil, errors.Join(err, failure)
			}
		}
	}
}

func (t *transport) isGraphQL(request *http.Request) bool {
	return request.URL.String() == t.hub.graphQL.String()
}

// isWrite takes every GraphQL document for a write unless it is plainly one query.
func (t *transport) isWrite(request *http.Request, body []byte) bool {
	if !t.isGraphQL(request) {
		return request.Method != http.MethodGet
	}
	var document struct {
		Query string `json:"query"`
	}
	err := json.Unmarshal(body, &document)
	return err != nil || !strings.HasPrefix(document.Query, "query") || strings.Contains(document.Query, "mutation")
}

func (t *transport) permit(request *http.Request, body []byte, write bool) error {
	if write && !t.mayWrite {
		return errors.New("it would write, and planning and looking for earlier work only read")
	}
	for _, secret := range t.hub.config.Secrets() {
		if bytes.Contains(body, []byte(secret)) || strings.Contains(request.URL.Path+request.URL.RawQuery, secret) {
			return errors.New("it holds one of the job's secrets")
		}
	}
	if t.isGraphQL(request) {
		return nil
	}
	api := t.hub.api
	path, underAPI := strings.CutPrefix(request.URL.EscapedPath(), api.EscapedPath())
	if request.URL.Scheme != api.Scheme || request.URL.Host != api.Host || !underAPI {
		return fmt.Errorf("it is for %s, which is not GitHub's API", request.URL.Host)
	}
	if slices.ContainsFunc(strings.Split(path, "/"), func(segment string) bool { return segment == ".." || segment == "." }) {
		return errors.New("its path holds a . or .. segment")
	}
	if t.scope == nil || t.scope.allows(path, write) {
		return nil
	}
	if strings.HasPrefix(path, "repositories/") {
		return errors.New("the repository or item has moved since the plan was made. Put its new name in the policy")
	}
	return fmt.Errorf("%s is outside the policy", path)
}

func (s *Scope) allows(path string, write bool) bool {
	// The coding agent's tasks lie under a prefix of their own.
	segments := strings.Split(strings.TrimPrefix(path, "agents/"), "/")
	if len(segments) < 3 || segments[0] != "repos" {
		return false
	}
	repo := segments[1] + "/" + segments[2]
	return plan.MatchesAny(s.Write, repo) || !write && plan.MatchesAny(s.Read, repo)
}

// send makes one request and reads the whole reply, so that a connection lost halfway counts as a failure.
func (t *transport) send(request *http.Request, body []byte, write bool, timeout time.Duration) (*http.Response, *Error) {
	defer t.hub.gate.occupy()()
	ctx, cancel := context.WithTimeout(request.Context(), timeout)
	defer cancel()
	attempt := request.Clone(ctx)
	if body != nil {
		attempt.Body = io.NopCloser(bytes.NewReader(body))
	}
	if write {
		// Given the means, net/http repeats a request whose HTTP/2 stream the server resets, although it may have been carried out.
		attempt.GetBody = nil
	}
	response, err := t.authorized.RoundTrip(attempt)
	if err != nil {
		return nil, &Error{Message: err.Error(), untrusted: Untrusted(err)}
	}
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return nil, &Error{Message: err.Error()}
	}
	if failure := failureOf(response, reply, t.isGraphQL(request), write); failure != nil {
		return nil, failure
	}
	if response.StatusCode == http.StatusAccepted {
		response.StatusCode = http.StatusOK // go-github takes 202 for an error
	}
	response.Header.Del("X-Ratelimit-Remaining")
	response.Header.Del("X-Ratelimit-Reset")
	response.Body, response.Request = io.NopCloser(bytes.NewReader(reply)), request
	return response, nil
}
