//go:build image

package e2e

import (
	"encoding/json"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"
)

// TestRealClients runs each agent in testdata/clients twice: with a write token against one fake, and with a read-only token
// through the recorder and then the writer against another. Both must end alike. testdata/README.md describes the files.
func TestRealClients(t *testing.T) {
	skipWithNetwork(t)
	cases, err := filepath.Glob("../testdata/clients/*.txtar")
	if err != nil || len(cases) == 0 {
		t.Fatalf("there are no cases: %v", err)
	}
	for _, path := range cases {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			direct, recorded := newClientJob(t, archive), newClientJob(t, archive)
			before := direct.ending()
			direct.runDirectly()
			recorded.runRecorded()
			if direct.ending() == before {
				t.Error("the agent changes nothing, so the comparison says nothing")
			}
			if changes := diff.Diff("direct", []byte(direct.ending()), "recorded", []byte(recorded.ending())); changes != nil {
				t.Errorf("GitHub ends differently:\n%s", changes)
			}
		})
	}
}

func skipWithNetwork(t *testing.T) {
	t.Helper()
	if interfaces, err := net.Interfaces(); err != nil || slices.ContainsFunc(interfaces, leavesTheMachine) {
		t.Skip("gh runs only where nothing but loopback is up: use .ci/checks/record")
	}
}

func leavesTheMachine(i net.Interface) bool {
	return i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0
}

// clientJob is a job whose agent is the script agent.sh, in a checkout.
type clientJob struct {
	*agent
	// origin is the bare repository that stands for GitHub's in the direct run.
	origin gitRepo
	mutex  sync.Mutex
	synced string
}

func newClientJob(t *testing.T, archive *txtar.Archive) *clientJob {
	t.Helper()
	folder := t.TempDir()
	if err := txtar.Write(archive, folder); err != nil {
		t.Fatal(err)
	}
	j := &clientJob{agent: agentIn(t, folder), origin: newGitRepo(t)}
	j.must(j.write("agent.sh", "set -euo pipefail\n"+shellHelpers+string(archive.Comment)))
	j.must(os.Symlink(os.Getenv("NODE_MODULES"), j.path("node_modules")))
	j.env["HOME"], j.env["GH_TELEMETRY"], j.env["GIT_CONFIG_NOSYSTEM"] = j.path("home"), "false", "1"
	j.env["GH_TOKEN"] = j.env["INPUT_GITHUB-TOKEN"]
	j.cloneFromGitHub()
	return j
}

// shellHelpers are for the agents. Only the recorded run can be refused.
const shellHelpers = `trap 'echo "failed: $BASH_COMMAND" >&2' ERR
prints() {
  local pattern=$1 out; shift
  out=$("$@" 2>&1) && grep -Eqz -- "$pattern" <<<"$out" || { echo "$*: no $pattern in: $out" >&2; exit 1; }
}
refused() {
  local pattern=$1 out; shift
  [[ -n ${RECORDED:-} ]] || return 0
  ! out=$("$@" 2>&1) && grep -Eqz -- "$pattern" <<<"$out" || { echo "$*: not refused with $pattern: $out" >&2; exit 1; }
}
`

// runDirectly gives gh a socket that leads straight to the fake, and git a repository whose branches the fake follows.
func (j *clientJob) runDirectly() {
	j.git("push", "--quiet", j.origin.folder, "refs/remotes/origin/*:refs/heads/*")
	j.synced = j.origin.git("", "for-each-ref")
	api, err := url.Parse(j.github.URL)
	j.must(err)
	folder, err := os.MkdirTemp("", "gh-") // the test's own is too long for a socket
	j.must(err)
	defer func() { _ = os.RemoveAll(folder) }()
	listener, err := net.Listen("unix", filepath.Join(folder, "socket"))
	j.must(err)
	server := &http.Server{Handler: &httputil.ReverseProxy{
		Rewrite: func(request *httputil.ProxyRequest) {
			j.followOrigin()
			request.SetURL(api)
		},
		// gh gives its token only to the host that it knows.
		ModifyResponse: func(response *http.Response) error {
			response.Header.Set("Link", strings.ReplaceAll(response.Header.Get("Link"), j.github.URL, "https://api.github.com"))
			return nil
		},
		ErrorLog: log.New(io.Discard, "", 0),
	}}
	go func() { _ = server.Serve(listener) }()
	defer func() { _ = server.Close() }()

	j.must(j.write("home/.config/gh/config.yml", "http_unix_socket: "+listener.Addr().String()))
	command := exec.Command("bash", "agent.sh")
	command.Dir, command.Env = j.folder, slices.Concat(j.command().Env, []string{"GIT_CONFIG_COUNT=2"})
	for i, address := range []string{"https://github.com/acme/app", tokenURL} {
		n := strconv.Itoa(i)
		command.Env = append(command.Env, "GIT_CONFIG_KEY_"+n+"=url."+j.origin.folder+".pushInsteadOf", "GIT_CONFIG_VALUE_"+n+"="+address)
	}
	if out, err := command.CombinedOutput(); err != nil {
		j.Fatalf("the agent fails without the recorder: %v\n%s\n%v", err, out, j.github.Complaints())
	}
	j.followOrigin()
}

// followOrigin copies the pushed branches into the fake.
func (j *clientJob) followOrigin() {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if refs := j.origin.git("", "for-each-ref"); refs != j.synced {
		j.synced = refs
		tips := map[string]string{}
		for line := range strings.Lines(refs) {
			fields := strings.Fields(line)
			tips[strings.TrimPrefix(fields[2], "refs/heads/")] = fields[0]
		}
		j.must(j.pushFrom(j.origin.folder, tips))
	}
}

func (j *clientJob) runRecorded() {
	job := j.env
	j.env = maps.Clone(job)
	j.env["GH_TOKEN"], j.env["INPUT_GITHUB-TOKEN"], j.env["RECORDED"] = readToken, "", "true"
	args := append([]string{"record", "--policy", "policy.yml", "--output", agentOutput}, strings.Fields(j.read("flags"))...)
	o := j.exec("", append(args, "--", "bash", "agent.sh")...)
	if o.code != 0 || len(o.writes()) > 0 {
		j.Fatalf("the recorded agent exits with %d, and GitHub gets the writes %q\n%s%s", o.code, o.writes(), o.stdout, o.stderr)
	}
	j.env = job
	o = j.exec("", "action")
	if o.code != 0 {
		j.Fatalf("the writer exits with %d\n%s\n%s", o.code, o.stdout, j.read(agentOutput))
	}
	if complaints := j.github.Complaints(); len(complaints) > 0 {
		j.Errorf("the fake GitHub complains: %s", strings.Join(complaints, "; "))
	}
	if pattern := j.read("proposals.yml"); pattern != "" {
		j.requireSaved(pattern)
	}
}

var (
	// incidental matches the members that say when, in which order or by which route something was written.
	incidental = regexp.MustCompile(`^(id|sha|tree|parents|pinned|commit|review|former_heads|aw_context|.*_at)$`)
	// writersOwn matches what the writer adds to a text, and what it spells in its own way.
	writersOwn = regexp.MustCompile(`(?s)\s*<!--.*?-->|\s+Safe-Outputs-[\w-]+: \S+|` +
		`https://github.com/acme/app/(issues|pull)/|refs/heads/|#|comment-\d+`)
)

// ending is what a person would see on GitHub.
func (j *clientJob) ending() string {
	state := j.github.Snapshot()
	repos, err := descend(state, "repos")
	j.must(err)
	projects, _ := descend(state, "projects") // most have none
	encoded, err := json.MarshalIndent(visible([]any{repos, projects}), "", " ")
	j.must(err)
	return string(encoded) + "\n"
}

func visible(tree any) any {
	switch tree := tree.(type) {
	case map[string]any:
		for name, member := range tree {
			tree[name] = visible(member)
			// The direct run's commits are imported, so they have another author, and the fake doesn't list their files anew.
			seeded := name == "author" && tree["message"] != nil || name == "files" && tree["head"] != nil
			if incidental.MatchString(name) || tree[name] == nil || seeded {
				delete(tree, name)
			}
		}
	case []any:
		if len(tree) == 0 {
			return nil
		}
		for i, member := range tree {
			tree[i] = visible(member)
		}
	case string:
		return strings.TrimSpace(writersOwn.ReplaceAllString(tree, ""))
	}
	return tree
}
