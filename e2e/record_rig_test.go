package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

const (
	readToken = "read-token-0123456789"
	// tokenURL is a remote's URL as claude-code-action leaves it.
	tokenURL = "https://x-access-token:" + readToken + "@github.com/acme/app.git"
)

// cloneFromGitHub leaves a checkout of main that has fetched the branch of pull request 12.
func (a *agent) cloneFromGitHub() {
	a.Helper()
	a.checkOut(map[string]string{"src/a.txt": "one\n"})
	a.must(a.write(".git/info/exclude", "/*\n!/src\n"))
	if _, err := os.Stat(a.path(".github")); err == nil {
		a.git("add", "--force", ".github")
		a.git("commit", "--quiet", "--amend", "--no-edit")
		a.git("update-ref", "refs/remotes/origin/main", "HEAD")
	}
	a.must(a.write("src/theirs.txt", "theirs\n"))
	a.git("add", "src")
	a.git("commit", "--quiet", "--message", "Theirs")
	a.git("update-ref", "refs/remotes/origin/faster-parser", "HEAD")
	a.git("reset", "--quiet", "--hard", "origin/main")
	a.git("remote", "add", "origin", "https://github.com/acme/app")
	tips := map[string]string{"main": a.git("rev-parse", "HEAD"), "faster-parser": a.git("rev-parse", "origin/faster-parser")}
	a.must(a.pushFrom(a.folder, tips))
}

// recorder is "safe-outputs record" without a command, and a client of it.
type recorder struct {
	*agent
	process   *exec.Cmd
	log       bytes.Buffer
	variables map[string]string
}

func (a *agent) record(flags ...string) *recorder {
	a.Helper()
	r := &recorder{agent: a, variables: map[string]string{}}
	r.process = a.command(append([]string{"record", "--policy", "policy.yml", "--output", agentOutput}, flags...)...)
	r.process.Env, r.process.Stderr = append(r.process.Env, "GH_TOKEN="+readToken), &r.log
	out, err := r.process.StdoutPipe()
	a.must(err)
	a.must(r.process.Start())
	a.Cleanup(func() {
		_ = r.process.Process.Signal(syscall.SIGTERM)
		_ = r.process.Wait()
	})
	for lines := bufio.NewScanner(out); lines.Scan() && lines.Text() != ""; {
		name, value, _ := strings.Cut(lines.Text(), "=")
		r.variables[name] = value
	}
	if r.variables["GITHUB_API_URL"] == "" {
		a.Fatalf("the recorder doesn't start: %v\n%s", r.process.Wait(), &r.log)
	}
	return r
}

// stop requires that no write has reached GitHub.
func (r *recorder) stop() {
	r.Helper()
	r.must(r.process.Process.Signal(syscall.SIGTERM))
	r.must(r.process.Wait())
	if writes := (outcome{requests: r.github.Requests()}).writes(); len(writes) > 0 || len(r.github.Complaints()) > 0 {
		r.Fatalf("GitHub got the writes %q, and complains of %q", writes, r.github.Complaints())
	}
}

type answer struct {
	StatusCode int
	Header     http.Header
}

// send takes a call as "METHOD PATH". A path without a leading slash is under acme/app.
func (r *recorder) send(call, body string) (answer, string) {
	r.Helper()
	method, path, _ := strings.Cut(call, " ")
	if !strings.HasPrefix(path, "/") {
		path = "/repos/acme/app/" + path
	}
	request, err := http.NewRequestWithContext(r.Context(), method, r.variables["GITHUB_API_URL"]+path, strings.NewReader(body))
	r.must(err)
	request.Header.Set("Authorization", "token "+readToken)
	response, err := http.DefaultClient.Do(request)
	r.must(err)
	defer func() { _ = response.Body.Close() }()
	reply, err := io.ReadAll(response.Body)
	r.must(err)
	return answer{response.StatusCode, response.Header}, string(reply)
}

// api requires a status, and a reply that fits the pattern. The body and the pattern are YAML.
func (r *recorder) api(call, body string, status int, pattern string) {
	r.Helper()
	if body != "" {
		tree, err := githubtest.ParseYAML(body)
		r.must(err)
		body = show(tree)
	}
	response, reply := r.send(call, body)
	if response.StatusCode != status {
		r.Fatalf("%s gives %d, want %d: %s", call, response.StatusCode, status, reply)
	}
	if pattern != "" {
		r.requireJSON(reply, pattern, call)
	}
}

func (r *recorder) graphQL(document, pattern string) {
	r.Helper()
	r.api("POST /graphql", show(map[string]any{"query": document}), http.StatusOK, pattern)
}

// refused requires that the agent is told why.
func (r *recorder) refused(call, body, reason string) {
	r.Helper()
	r.api(call, body, http.StatusUnprocessableEntity, show(map[string]any{"message": "~^Not accepted.*" + reason}))
}

// shell runs commands in the checkout with the recorder's variables, and requires that their output fits the pattern.
func (r *recorder) shell(commands, pattern string) {
	r.Helper()
	command := exec.Command("bash", "-ec", commands)
	command.Dir, command.Env = r.folder, r.command().Env
	for name, value := range r.variables {
		command.Env = append(command.Env, name+"="+value)
	}
	out, err := command.CombinedOutput()
	if err != nil {
		out = append(out, err.Error()...)
	}
	r.must(match(string(out), "~(?s)"+pattern, commands))
	r.must(match(string(out), "!~"+readToken, commands))
}

func (a *agent) requireJSON(encoded, pattern, name string) {
	a.Helper()
	var got any
	decoder := json.NewDecoder(strings.NewReader(encoded))
	decoder.UseNumber()
	a.must(decoder.Decode(&got))
	want, err := githubtest.ParseYAML(strings.ReplaceAll(pattern, "\n\t\t", " "))
	a.must(err)
	a.must(match(got, want, name))
}

// requireSaved matches the output file.
func (a *agent) requireSaved(pattern string) {
	a.Helper()
	a.requireJSON(a.read(agentOutput), pattern, agentOutput)
}
