// Package githubtest is a stateful fake of GitHub's REST API, its GraphQL API and the runner's artifact service,
// on loopback. It models paging, permissions, size limits and rate limits as GitHub documents them, injects faults,
// and complains of any request that it doesn't know. It is for tests and the demo, and is never linked into the product.
package githubtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// Server is one fake GitHub.
type Server struct {
	// URL is the API's. Web links start with WebURL, which serves nothing.
	URL, WebURL string
	Clock       *Clock

	api, blobs *host
	mutex      sync.Mutex
	state      *State
	faults     []*Fault
	log        []Logged
	complaints []string
	limits     limits
	history    history
	stragglers []straggler
	// branched holds when a request made each branch.
	branched map[string]time.Time
}

// Logged is a request that the server got.
type Logged struct {
	// Name is "METHOD /path", followed for GraphQL by the operation's name.
	Name  string
	Write bool
	Token string
	Body  string
}

// New starts a server that holds the default state: see default.yml.
func New() *Server {
	s := &Server{WebURL: "https://github.com", Clock: &Clock{}, state: &State{}, branched: map[string]time.Time{}}
	s.api, s.blobs = newHost(s.serve), newHost(s.serveBlob)
	s.URL = s.api.URL
	if err := s.Seed(defaultState); err != nil {
		panic(err)
	}
	return s
}

// Close stops the server.
func (s *Server) Close() {
	s.api.CloseClientConnections()
	s.api.Close()
	s.blobs.Close()
}

// Requests lists what the server has got, and forgets it.
func (s *Server) Requests() []Logged {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	log := s.log
	s.log = nil
	return log
}

// Complaints lists what a client did that it never should, such as sending a request that GitHub doesn't have.
func (s *Server) Complaints() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.complaints)
}

func (s *Server) complain(format string, args ...any) {
	s.complaints = append(s.complaints, fmt.Sprintf(format, args...))
}

// Env gives the variables that a runner sets for a job of acme/app that uses this server, but for its files.
func (s *Server) Env() map[string]string {
	return map[string]string{
		"GITHUB_ACTIONS": "true", "GITHUB_API_URL": s.URL, "GITHUB_GRAPHQL_URL": s.URL + "/graphql", "GITHUB_SERVER_URL": s.WebURL,
		"GITHUB_REPOSITORY": Home, "GITHUB_REPOSITORY_ID": "1", "GITHUB_RUN_ID": RunID, "GITHUB_RUN_ATTEMPT": "1",
		"GITHUB_WORKFLOW": "Triage", "GITHUB_WORKFLOW_REF": Home + "/.github/workflows/triage.yml@refs/heads/main",
		"GITHUB_JOB": "safe_outputs", "GITHUB_ACTOR": "reporter", "GITHUB_REF": "refs/heads/main", "GITHUB_EVENT_NAME": "issues",
		"ACTIONS_RESULTS_URL": s.URL + "/", "ACTIONS_RUNTIME_TOKEN": runtimeToken, "INPUT_GITHUB-TOKEN": JobToken,
		// The artifact of the result has a random name, and would be one more write in every count.
		"INPUT_KEEP-RESULT": "false",
	}
}

var operationName = regexp.MustCompile(`(?:^|\s)(query|mutation)\s+(\w+)`)

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client has gone
	}
	// GitHub Enterprise Server has the same API under a prefix.
	for _, prefix := range []string{"/api/v3", "/api"} {
		r.URL.Path, r.URL.RawPath = strings.TrimPrefix(r.URL.Path, prefix), strings.TrimPrefix(r.URL.RawPath, prefix)
	}
	q := &request{Server: s, http: r, body: body, header: w.Header()}
	entry := q.describe()

	s.mutex.Lock()
	s.catchUp(s.Clock.Now())
	s.log = append(s.log, entry)
	fault := s.dueFault(entry.Name)
	answer, intercepted := q.intercept(fault, entry.Write)
	if !intercepted {
		answer = q.carryOut(entry.Write)
	}
	encoded, err := json.Marshal(answer.body)
	s.mutex.Unlock()
	if err != nil {
		panic(err)
	}

	if fault.spoil(w, r) {
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(answer.status)
	if answer.body != nil {
		_, _ = w.Write(encoded) // the client may have gone
	}
}

func (q *request) carryOut(write bool) reply {
	defer q.record()
	defer q.history.watch(q, write)()
	return q.dispatch()
}

func (q *request) describe() Logged {
	entry := Logged{
		Name: q.http.Method + " " + q.http.URL.Path, Write: q.http.Method != http.MethodGet,
		Token: q.bearer(), Body: string(q.body),
	}
	if q.isGraphQL() {
		var document struct{ Query string }
		_ = json.Unmarshal(q.body, &document) // the handler answers a bad one
		if match := operationName.FindStringSubmatch(document.Query); match != nil {
			entry.Name, entry.Write = entry.Name+" "+match[2], match[1] == "mutation"
		}
	}
	if strings.HasSuffix(entry.Name, "/ListArtifacts") || strings.HasSuffix(entry.Name, "/GetSignedArtifactURL") {
		entry.Write = false
	}
	return entry
}
