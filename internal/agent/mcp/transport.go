package mcp

import (
	"context"
	"io"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// inTurn is a transport that reads on only once the last tool request is answered. The SDK alone would take calls
// in any order, though one may use another's temporary ID, and would drop those that wait when the input ends.
type inTurn struct {
	mcp.Connection
	in  io.Reader
	out io.Writer

	mutex    sync.Mutex
	awaited  jsonrpc.ID
	answered chan struct{}
}

// Connect implements mcp.Transport.
func (t *inTurn) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	t.Connection, err = (&mcp.IOTransport{Reader: io.NopCloser(t.in), Writer: keptOpen{t.out}}).Connect(ctx)
	return t, err
}

// Read implements mcp.Connection. The SDK calls it from one goroutine.
func (t *inTurn) Read(ctx context.Context) (jsonrpc.Message, error) {
	if t.answered != nil {
		select {
		case <-t.answered:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	message, err := t.Connection.Read(ctx)
	// Other requests, such as subscriptions, may stay open for good.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() &&
		(request.Method == "initialize" || strings.HasPrefix(request.Method, "tools/")) {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.awaited, t.answered = request.ID, make(chan struct{})
	}
	return message, err
}

// Write implements mcp.Connection.
func (t *inTurn) Write(ctx context.Context, message jsonrpc.Message) error {
	err := t.Connection.Write(ctx, message)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if response, ok := message.(*jsonrpc.Response); ok && t.awaited.IsValid() && response.ID == t.awaited {
		t.awaited = jsonrpc.ID{}
		close(t.answered)
	}
	return err
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }
