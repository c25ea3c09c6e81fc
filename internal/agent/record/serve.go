package record

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/agent/record/graphql"
	"github.com/safeoutputs/safe-outputs/internal/agent/record/upstream"
	"github.com/safeoutputs/safe-outputs/internal/agent/store"
	"github.com/safeoutputs/safe-outputs/internal/plan"
)

type object = graphql.Object

// call is one request from the agent.
type call struct {
	*ledger
	// fromGH is set on the socket, where the host of a call is the one that gh meant.
	fromGH  bool
	w       http.ResponseWriter
	request *http.Request
	github  upstream.Caller
	job     *plan.Run
	// path is escaped, and without the prefix of GitHub Enterprise Server.
	path string
	parameters
	// nodes has what the global IDs in a mutation's input stand for.
	nodes map[string]*node
	// changes are discarded when the write ends.
	changes []*store.Change
}

// maxBody has room for the largest review that a file of proposals could hold.
const maxBody = 32 << 20

// ServeHTTP implements http.Handler.
func (r *Recorder) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	c := &call{w: w, request: request, job: r.store.Input.Run, github: upstream.Caller{GitHub: r.github, Header: request.Header}}
	_, c.fromGH = request.Context().Value(http.LocalAddrContextKey).(*net.UnixAddr)
	c.path = request.URL.EscapedPath()
	if strings.HasPrefix(c.path+"/", "/api/v3/") {
		c.path = strings.TrimPrefix(c.path, "/api/v3")
	}
	if err := r.serve(request.Context(), c); err != nil {
		f := r.failureOf(err)
		c.reply(f.status, object{"message": f.message, "status": fmt.Sprint(f.status)})
	}
}

func (r *Recorder) serve(ctx context.Context, c *call) error {
	request := c.request
	reads := request.Method == http.MethodGet || request.Method == http.MethodHead
	if c.fromGH && !r.github.IsAPI(request) && !r.github.IsUpload(request) {
		if !reads {
			return refuse("Only reads are passed on to %s, which is not this job's GitHub.", request.Host)
		}
		// The job's user may reach hosts that the sandbox is kept from.
		if r.store.AgentUser != "" && !r.github.Owns(request.Host) {
			return refuse("Nothing is fetched for a sandbox from %s, which is not this job's GitHub.", request.Host)
		}
		return r.github.Fetch(c.w, request, "https://"+request.Host+"/"+strings.TrimPrefix(request.URL.RequestURI(), "/"))
	}
	switch {
	case strings.HasPrefix(c.path, upstream.DownloadPrefix) && reads:
		return r.github.Download(c.w, request)
	case strings.HasPrefix(c.path, gitPrefix):
		return r.serveGit(ctx, c)
	}
	if r.store.AgentUser != "" {
		// Such an agent has no token, or a dummy for a proxy that its calls no longer pass.
		request.Header.Set("Authorization", *r.authorization.Load())
	} else if authorization := request.Header.Get("Authorization"); authorization != "" {
		r.authorization.Store(&authorization)
	}
	if reads {
		return r.serveRead(ctx, c)
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.w, request.Body, maxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		body = nil // an upload has no type, which is the better reason
		if findRoute(c, writes) != nil {
			return failure{http.StatusRequestEntityTooLarge, fmt.Sprintf("The body is over the limit of %d MiB.", maxBody>>20)}
		}
	} else if err != nil {
		return err
	}
	switch request.Method + " " + c.path {
	case "POST /graphql", "POST /api/graphql":
		return r.serveGraphQL(ctx, c, body)
	case "POST /markdown":
		return c.relay(c.github.Render(ctx, body))
	}
	return r.serveWrite(ctx, c, body)
}

func (r *Recorder) serveWrite(ctx context.Context, c *call, body []byte) error {
	name := c.request.Method + " " + c.request.URL.Path
	var answer any
	row := findRoute(c, writes)
	err := r.write(ctx, c, name, func() (err error) {
		if row == nil {
			return noType("this write")
		}
		answer, err = row.handle(ctx, c, body)
		return err
	})
	if err == nil {
		c.reply(row.status, answer)
	}
	return err
}

// write lets propose change the ledger, and saves the changes. name says what the agent asked for.
func (r *Recorder) write(ctx context.Context, c *call, name string, propose func() error) error {
	r.writing.Lock()
	defer r.writing.Unlock()
	var err error
	if c.ledger, err = r.openLedger(); err == nil {
		err = propose()
	}
	if err == nil {
		err = asRefusal(c.save(ctx))
	}
	for _, change := range c.changes {
		change.Discard()
	}
	if missing, ok := errors.AsType[missingType](err); ok {
		r.noteMissing(ctx, name, missing)
	}
	if err != nil {
		r.log("Refused " + name + ". " + r.failureOf(err).message)
	}
	return err
}

// noteMissing lets the workflow's owner learn what the agent lacked.
func (r *Recorder) noteMissing(ctx context.Context, name string, missing missingType) {
	const reportType, longest = "report_missing_tool", 120
	if l, err := r.openLedger(); err == nil && l.allows(reportType) {
		tool := fmt.Sprintf("%.*s", longest, name)
		l.add(reportType, fields{Tool: tool, Reason: "The agent's call was refused. " + missing.reason()}).lenient = true
		_ = l.save(ctx) // the agent hears of the refusal either way, and the policy may limit these reports
	}
}

// base is the address of the API as the client knows it.
func (c *call) base() string {
	if !c.fromGH || "http://"+c.request.Host == c.github.Own {
		return c.github.Own
	}
	return "https://" + c.request.Host + strings.TrimSuffix(c.request.URL.EscapedPath(), c.path)
}

func (c *call) relay(response *upstream.Reply, err error) error {
	if err != nil {
		return err
	}
	return c.github.Relay(c.w, response, c.base())
}

func (c *call) reply(status int, body any) {
	if status == http.StatusNoContent {
		c.w.WriteHeader(status)
		return
	}
	c.w.Header().Set("Content-Type", "application/json; charset=utf-8")
	c.w.WriteHeader(status)
	_ = json.NewEncoder(c.w).Encode(body) // the agent may have gone
}

// failure is a failed call, as the agent is told of it.
type failure struct {
	status  int
	message string
}

func (f failure) Error() string { return f.message }

// refuse has a status on which no client tries again or asks for another token.
func refuse(format string, args ...any) error {
	return failure{http.StatusUnprocessableEntity, "Not accepted by safe-outputs. " + fmt.Sprintf(format, args...)}
}

// asRefusal words an error of the store, or is nil.
func asRefusal(err error) error {
	if refusal, ok := errors.AsType[*store.Refusal](err); ok && refusal.Code == store.CodeOverMax {
		return refuse("%v Edit or delete one that you made earlier instead.", err)
	} else if err != nil {
		return refuse("%v", err)
	}
	return nil
}

var errNotFound error = failure{http.StatusNotFound, "Not Found"}

// missingType is a write that no proposal can stand for.
type missingType struct{ what string }

func noType(format string, args ...any) error { return missingType{fmt.Sprintf(format, args...)} }

func (m missingType) reason() string { return "There is no output type for " + m.what + "." }

func (m missingType) Error() string {
	return refuse("%s Nothing was written. Go on without it, and say so in your answer.", m.reason()).Error()
}

func (r *Recorder) failureOf(err error) failure {
	f, _ := errors.AsType[failure](err)
	if theirs, ok := errors.AsType[*upstream.Error](err); ok {
		f.status = theirs.Status
	} else if _, ok := errors.AsType[missingType](err); ok {
		f.status = http.StatusUnprocessableEntity
	}
	f.status = cmp.Or(f.status, http.StatusBadGateway)
	f.message, _ = r.store.Input.GitHub.Secrets().Redact(err.Error())
	return f
}
