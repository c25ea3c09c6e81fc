package githubtest

import (
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"time"
)

// GitHub is many machines. What one has just made, the next may not know, and a request can outlive its reply.

// tooNew reports whether a thing made at that time is still unknown to other requests: see State.Lag.
func (q *request) tooNew(createdAt time.Time) bool {
	return q.Clock.Now().Sub(createdAt) < time.Duration(q.state.Lag)*time.Second
}

// unlisted reports whether a thing made at that time is still missing from lists: see State.ListLag.
func (q *request) unlisted(createdAt time.Time) bool {
	return q.Clock.Now().Sub(createdAt) < time.Duration(q.state.ListLag)*time.Second
}

func unresolved(id string) string {
	return "Could not resolve to a node with the global id of '" + id + "'."
}

// notYet is REST's answer for an item that is too new. Its writes find the number, and then miss the node.
func (q *request) notYet(issue *Issue) reply {
	if q.http.Method == http.MethodGet {
		return notFound()
	}
	return invalid("data", "unprocessable", unresolved(issue.nodeID()))
}

// lateBy is how long after its reply a Late request takes effect.
const lateBy = 10 * time.Second

// straggler is a Late request that has yet to take effect.
type straggler struct {
	request *request
	due     time.Time
}

// catchUp carries out the stragglers that are due by a time.
func (s *Server) catchUp(until time.Time) {
	s.stragglers = slices.DeleteFunc(s.stragglers, func(late straggler) bool {
		if late.due.After(until) {
			return false
		}
		late.request.header = http.Header{}
		late.request.carryOut(true)
		return true
	})
}

// host is a listener that counts its connections.
type host struct {
	*httptest.Server
	open atomic.Int64
}

func newHost(serve http.HandlerFunc) *host {
	h := &host{Server: httptest.NewUnstartedServer(serve)}
	h.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		h.open.Add(map[http.ConnState]int64{http.StateNew: 1, http.StateClosed: -1}[state])
	}
	h.Start()
	return h
}

// Drain returns once no request of a client that has stopped can still arrive. On GitHub, the time until a re-run does that.
func (s *Server) Drain() {
	for _, h := range []*host{s.api, s.blobs} {
		// Connections are accepted in order, so once this one is turned away, all earlier ones are counted.
		if probe, err := net.Dial("tcp", h.Listener.Addr().String()); err == nil {
			_, _ = probe.Write([]byte("not HTTP\r\n\r\n"))
			_, _ = probe.Read(make([]byte, 1))
			_ = probe.Close()
		}
		for h.CloseClientConnections(); h.open.Load() > 0; h.CloseClientConnections() {
			time.Sleep(time.Millisecond)
		}
	}
}
