// Package record is a GitHub API on loopback for an agent that expects to write. It passes reads on to GitHub,
// and turns writes into proposals. It is a convenience and no guard: the read-only token and the writer are the guards.
//
// serve.go sorts the requests, and table.go maps each write to the function that proposes it.
package record

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/agent/record/upstream"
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
	// Token is for what must be looked up about a push, until the agent has shown its own. It may be empty.
	// If the agent runs as another user, every read is made with it.
	Token string
	// Writer is the login that the writer posts as, if it isn't that of a job's own token.
	Writer string
	// Log is told of each write.
	Log func(message string)
}

// Recorder serves until it is closed.
type Recorder struct {
	// Variables lead clients to the recorder. Each is NAME=value, on one line.
	Variables []string

	store  *store.Store
	github *upstream.GitHub
	writer account
	log    func(message string)
	// address is the recorder's own URL, and folder holds gh's configuration and socket.
	address, folder string
	server          *http.Server
	// authorization is the header of the agent's last call, since git sends none.
	authorization atomic.Pointer[string]
	// writing makes writes take turns.
	writing sync.Mutex

	// memory guards the fields below.
	memory      sync.Mutex
	decoded     []proposal
	lastStandIn number
	// places has the items whose global IDs have passed by in replies.
	places map[string]place
	// closing has the items that gh last asked about as it does before it closes one.
	closing map[place]bool
	// commented has the items that were commented on, since a proposal doesn't say what kind of item it is for.
	commented map[place]subject
}

// Start listens on a port of the loopback interface, and on a socket for gh.
func Start(ctx context.Context, config Config) (*Recorder, error) {
	switch {
	case config.Writer != "" && !plainLogin().MatchString(config.Writer):
		return nil, fmt.Errorf("writer-login is %q. Use a login such as octocat or my-app[bot]", config.Writer)
	case config.AgentUser != "" && config.Token == "":
		return nil, errors.New("with agent-user, the recorder reads with a token of its own. Set GH_TOKEN to one that can only read")
	}
	proposals, err := store.Open(config.Config)
	if err != nil {
		return nil, err
	}
	if config.Delivers() {
		if err := proposals.NoteUntracked(ctx); err != nil {
			return nil, err
		}
	}
	r := &Recorder{
		store: proposals, writer: account(config.Writer), log: config.Log,
		places: map[string]place{}, closing: map[place]bool{}, commented: map[place]subject{},
	}
	r.server = &http.Server{Handler: r, ReadHeaderTimeout: time.Minute}
	r.authorization.Store(new(""))
	if config.Token != "" {
		r.authorization.Store(new("Bearer " + config.Token))
	}
	if r.folder, err = os.MkdirTemp("", "safe-outputs-"); err != nil {
		return nil, err
	}
	if err := r.listen(config); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Recorder) listen(config Config) error {
	port, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("the recorder can't listen on the loopback interface: %w", err)
	}
	socket, err := net.Listen("unix", filepath.Join(r.folder, "socket"))
	if err != nil {
		return errors.Join(fmt.Errorf("the socket for gh can't be made: %w. A shorter TMPDIR may help", err), port.Close())
	}
	r.address = "http://" + port.Addr().String()
	run := config.Input.Run
	r.github, err = upstream.New(upstream.Addresses{API: run.APIURL, GraphQL: config.GraphQLURL, Server: run.ServerURL, Own: r.address})
	if err == nil {
		r.Variables, err = r.configureClients(config.Env, socket.Addr().String())
	}
	if err != nil {
		return errors.Join(err, port.Close(), socket.Close())
	}
	for _, listener := range []net.Listener{port, socket} {
		go func() { _ = r.server.Serve(listener) }() // it ends when the server is closed
	}
	return nil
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
