//go:build linux

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/safeoutputs/safe-outputs/internal/githubtest"
)

const repeats = 400

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }

func cpuTime(ended *exec.Cmd) time.Duration {
	return ended.ProcessState.UserTime() + ended.ProcessState.SystemTime()
}

// agentCalls are each repeated. %d is the count, and TEXT a comment of ordinary length.
var agentCalls = []struct{ name, method, path, body string }{
	{"a read", "GET", "/repos/acme/app/issues/7", ""},
	{"a comment by REST", "POST", "/repos/acme/app/issues/7/comments", `{"body": "%d TEXT"}`},
	{"a comment by GraphQL, as gh sends it", "POST", "/graphql", `{"variables": {"input": {"subjectId": "I_1", "body": "%d TEXT"}},
		"query": "mutation Add($input: AddCommentInput!) { addComment(input: $input) { commentEdge { node { url } } } }"}`},
	{"an edit, which amends a proposal", "PATCH", "/repos/acme/app/issues/7", `{"title": "Title %d"}`},
}

var agentText = strings.Repeat("Some *prose* with `code` in it. ", 15)

func benchAgent(folder, binary string) error {
	policy := filepath.Join(folder, "policy.yml")
	if err := os.WriteFile(policy, []byte("{add-comment: {max: -1}, update-issue: {title: true}}"), 0o600); err != nil {
		return err
	}
	command := func(name, output string) *exec.Cmd {
		output = filepath.Join(folder, output)
		return exec.Command(binary, name, "--policy", policy, "--repo", githubtest.Home, "--target", "7", "--output", output)
	}
	fmt.Println("| Call | Direct ms | Recorded ms | Added ms | Recorder's CPU ms |\n|---|--:|--:|--:|--:|")
	for i, c := range agentCalls {
		recorder := command("record", fmt.Sprint(i, ".json"))
		direct, recorded, err := timeCalls(recorder, c.method, c.path, strings.Replace(c.body, "TEXT", agentText, 1))
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		fmt.Printf("| %s | %.2f | %.2f | %.2f | %.2f |\n",
			c.name, ms(direct), ms(recorded), ms(recorded-direct), ms(cpuTime(recorder))/repeats)
	}
	fmt.Println("\n| MCP calls | Wall ms | CPU ms |\n|---|--:|--:|")
	for _, calls := range []int{400, 4000} {
		if err := timeMCP(command("mcp", fmt.Sprint("mcp", calls, ".json")), calls); err != nil {
			return err
		}
	}
	return nil
}

// timeCalls gives the median times of a call. The two ways take turns, each with a fake of its own.
func timeCalls(recorder *exec.Cmd, method, path, body string) (direct, recorded time.Duration, err error) {
	alone, behind := githubtest.New(), githubtest.New()
	defer alone.Close()
	defer behind.Close()
	const seed = "issues: {7: {id: 1}}"
	recorder.Env = []string{"GITHUB_API_URL=" + behind.URL}
	out, err := recorder.StdoutPipe()
	if err = errors.Join(err, alone.Seed(seed), behind.Seed(seed), recorder.Start()); err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, recorder.Process.Signal(syscall.SIGTERM), recorder.Wait()) }()
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		return 0, 0, err
	}
	var times [2][]time.Duration
	for count := range repeats {
		for way, api := range []string{alone.URL, strings.TrimPrefix(strings.TrimSpace(line), "GITHUB_API_URL=")} {
			started := time.Now()
			if err := send(method, api+path, strings.Replace(body, "%d", fmt.Sprint(count), 1)); err != nil {
				return 0, 0, err
			}
			times[way] = append(times[way], time.Since(started))
		}
	}
	median := func(all []time.Duration) time.Duration { return slices.Sorted(slices.Values(all))[len(all)/2] }
	return median(times[0]), median(times[1]), nil
}

func send(method, address, body string) error {
	request, err := http.NewRequest(method, address, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+githubtest.JobToken)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	reply, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest || bytes.Contains(reply, []byte(`"errors"`)) {
		err = fmt.Errorf("the call failed: %s", reply)
	}
	return errors.Join(err, response.Body.Close())
}

func timeMCP(server *exec.Cmd, calls int) error {
	var session strings.Builder
	session.WriteString(`{"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {"protocolVersion": "2025-06-18", ` +
		`"capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}}` + "\n")
	for id := 1; id <= calls; id++ {
		fmt.Fprintf(&session, `{"jsonrpc": "2.0", "id": %d, "method": "tools/call", `+
			`"params": {"name": "add_comment", "arguments": {"body": "%[1]d %s"}}}`+"\n", id, agentText)
	}
	server.Stdin, server.Env = strings.NewReader(session.String()), []string{}
	started := time.Now()
	replies, err := server.Output()
	if accepted := bytes.Count(replies, []byte("Accepted")); err != nil || accepted != calls {
		return errors.Join(err, fmt.Errorf("%d of %d MCP calls were accepted", accepted, calls))
	}
	fmt.Printf("| %d | %d | %d |\n", calls, time.Since(started).Milliseconds(), cpuTime(server).Milliseconds())
	return nil
}
