package githubtest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// Recorded is a request and its reply as tools/apicheck reads them, to hold them against GitHub's own API descriptions.
type Recorded struct {
	Method string          `json:"method"`
	URL    string          `json:"url"`
	Body   json.RawMessage `json:"body,omitempty"`
	Status int             `json:"status"`
	Reply  any             `json:"reply"`
}

var (
	recorded sync.Map
	// variable matches what differs between requests of one form.
	variable = regexp.MustCompile(`[0-9a-f]{16,}|\d+`)
)

// record keeps one of each form of request and reply in the folder that REQUEST_LOG names, if it is set.
func (q *request) record() {
	folder := os.Getenv("REQUEST_LOG")
	// An agent can have the recorder ask for any text as a path. That is no request of ours.
	if path := q.http.URL.Path; folder == "" || !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "/twirp/") {
		return
	}
	entry, err := json.Marshal(Recorded{
		Method: q.http.Method, URL: q.http.URL.RequestURI(), Body: q.body, Status: q.answer.status, Reply: q.answer.body,
	})
	name := fmt.Sprintf("%x.json", sha256.Sum256(variable.ReplaceAll(entry, nil)))
	if _, seen := recorded.LoadOrStore(name, true); seen {
		return
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name), entry, 0o600)
	}
	if err != nil {
		q.complain("the request can't be recorded: %v", err)
	}
}
