// Package record is a GitHub API on loopback for an agent that expects to write. It passes reads on to GitHub,
// and turns writes into proposals. It is a convenience and no guard: the read-only token and the writer are the guards.
package record

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
	"github.com/safeoutputs/safe-outputs/internal/runner"
)

// Config says where reads go, and where writes are saved.
type Config struct {
	store.Config
	// Env holds the variables that the agent would have had without the recorder.
	Env runner.Env
	// GraphQLURL is GitHub's. The run has the other addresses.
	GraphQLURL string
	// Log is told of each write.
	Log func(message string)
}

// Recorder serves until it is closed.
type Recorder struct {
	// Variables lead clients to the recorder. Each is NAME=value, on one line.
	Variables []string

	store    *store.Store
	upstream *upstream
	log      func(message string)
	// address is the recorder's own URL, and folder holds gh's configuration and socket.
	address, folder string
	server          *http.Server
}

// Start listens on a port of the loopback interface, and on a socket for gh.
func Start(config Config) (*Recorder, error) {
	proposals, err := store.Open(config.Config)
	if err != nil {
		return nil, err
	}
	r := &Recorder{store: proposals, log: config.Log}
	r.server = &http.Server{Handler: r, ReadHeaderTimeout: time.Minute}
	if r.upstream, err = newUpstream(config); err != nil {
		return nil, err
	}
	if r.folder, err = os.MkdirTemp("", "safe-outputs-"); err != nil {
		return nil, err
	}
	if err := r.listen(config.Env); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Recorder) listen(env runner.Env) error {
	socket := filepath.Join(r.folder, "socket")
	for network, address := range map[string]string{"tcp": "127.0.0.1:0", "unix": socket} {
		listener, err := net.Listen(network, address)
		if err != nil {
			return fmt.Errorf("the recorder can't listen: %w", err)
		}
		if network == "tcp" {
			r.address = "http://" + listener.Addr().String()
		}
		defer func() { go func() { _ = r.server.Serve(listener) }() }() // it ends with ErrServerClosed
	}
	var err error
	r.Variables, err = r.configureClients(env, socket)
	return err
}

// Close lets calls that are under way finish. The output is complete at any time.
func (r *Recorder) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if r.server.Shutdown(ctx) != nil {
		_ = r.server.Close() // a download that nobody waits for
	}
	return os.RemoveAll(r.folder)
}

// ServeHTTP implements http.Handler.
func (r *Recorder) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if request.Method != http.MethodGet && request.Method != http.MethodHead {
		http.Error(w, `{"message": "safe-outputs has no type for this write."}`, http.StatusUnprocessableEntity)
		return
	}
	r.upstream.pass(w, request)
}
