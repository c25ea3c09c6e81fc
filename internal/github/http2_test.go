package github

import (
	"crypto/tls"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/safeoutputs/safe-outputs/internal/clock"
)

// resetStreams speaks just enough HTTP/2 to take each request whole, and then reset its stream with PROTOCOL_ERROR.
func resetStreams(conn *tls.Conn, received *atomic.Int32) {
	const preface, data, reset, settings, endStream, protocolError = 24, 0, 3, 4, 1, 1
	_, _ = io.CopyN(io.Discard, conn, preface)
	_, _ = conn.Write([]byte{0, 0, 0, settings, 0, 0, 0, 0, 0})
	for header := make([]byte, 9); ; {
		if _, err := io.ReadFull(conn, header); err != nil {
			return
		}
		_, _ = io.CopyN(io.Discard, conn, int64(header[1])<<8|int64(header[2]))
		if header[3] == data && header[4]&endStream != 0 {
			if received.Add(1) > 1 {
				return
			}
			_, _ = conn.Write([]byte{0, 0, 4, reset, 0, 0, 0, 0, header[8], 0, 0, 0, protocolError})
		}
	}
}

func TestResetStreamDoesNotRepeatAWrite(t *testing.T) {
	var received atomic.Int32
	server := httptest.NewUnstartedServer(nil)
	server.EnableHTTP2 = true
	server.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){
		"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) { resetStreams(conn, &received) },
	}
	server.StartTLS()
	defer server.Close()
	defer server.CloseClientConnections()
	hub, err := NewHub(Config{
		APIURL: server.URL, GraphQLURL: server.URL + "/graphql", Clock: clock.System{}, Secrets: func() []string { return nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	hub.network.(*http.Transport).TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig

	writer := hub.Writer("token", Scope{Write: []string{"acme/app"}})
	err = writer.Do(t.Context(), http.MethodPost, "repos/acme/app/issues", map[string]string{"title": "x"}, nil)
	if failure := AsError(err); failure == nil || !failure.Unclear() || received.Load() != 1 {
		t.Errorf("it was sent %d times, and ended with %v", received.Load(), err)
	}
}
