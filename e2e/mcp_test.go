package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safeoutputs/safe-outputs/internal/cli"
	"github.com/safeoutputs/safe-outputs/internal/githubtest"
	"github.com/safeoutputs/safe-outputs/internal/output"
)

// agent is the official client, talking to the real binary.
type agent struct {
	*testing.T
	*rig
	session *mcp.ClientSession
}

const agentOutput = "out/agent_output.json"

func newAgent(t *testing.T, policy string) *agent {
	t.Helper()
	t.Parallel()
	a := agentIn(t, t.TempDir())
	a.must(a.write("policy.yml", policy))
	return a
}

func agentIn(t *testing.T, folder string) *agent {
	t.Helper()
	r, err := newRig(folder)
	t.Cleanup(r.github.Close)
	a := &agent{T: t, rig: r}
	a.must(err)
	r.env["INPUT_POLICY-FILE"], r.env["INPUT_AGENT-OUTPUT"], r.env["GH_TOKEN"] = r.path("policy.yml"), r.path(agentOutput),
		githubtest.JobToken
	return a
}

func (a *agent) must(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

// connect starts a server, in place of any earlier one.
func (a *agent) connect(args ...string) {
	a.Helper()
	if a.session != nil {
		a.must(a.session.Close())
	}
	command := a.command(append([]string{"mcp", "--policy", "policy.yml", "--output", agentOutput}, args...)...)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(a.Context(), &mcp.CommandTransport{Command: command}, nil)
	a.must(err)
	a.session = session
	a.Cleanup(func() { _ = session.Close() })
}

func (a *agent) call(tool, arguments string) string {
	result, err := a.session.CallTool(a.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return "protocol error: " + err.Error()
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != strings.HasPrefix(text, "Not accepted") {
		a.Errorf("IsError is %v for %q", result.IsError, text)
	}
	return text
}

func (a *agent) expect(tool, arguments, pattern string) {
	a.Helper()
	a.must(match(a.call(tool, arguments), "~(?s)"+pattern, tool))
}

// publish runs the writer on what was saved, and requires that each proposal ends as given.
func (a *agent) publish(want string) {
	a.Helper()
	if requests := a.github.Requests(); len(requests) > 0 {
		a.Fatalf("the server made requests: %v", requests)
	}
	o := a.exec("", "action")
	var got []string
	for _, item := range o.result.Items {
		got = append(got, string(item.Outcome))
	}
	if o.code != 0 || strings.Join(got, " ") != want {
		a.Fatalf("the writer exits with %d and %v, want %s\n%s", o.code, got, want, o.stdout)
	}
}

func TestMCPOffersThePolicy(t *testing.T) {
	a := newAgent(t, `
add-labels: {allowed: [bug, question], max-labels: 2, max: 3}
create-issue:
custom: {finding: {description: A defect., schema: {type: object, properties: {severity: {enum: [low, high]}}}}}`)
	a.connect()
	listed, err := a.session.ListTools(t.Context(), nil)
	a.must(err)
	tools := map[string]any{}
	for _, tool := range listed.Tools {
		tools[tool.Name] = map[string]any{"description": tool.Description, "schema": tool.InputSchema}
	}
	if names := slices.Sorted(maps.Keys(tools)); tools["add_comment"] != nil || tools["noop"] == nil {
		t.Errorf("the tools are %v", names)
	}
	want, err := githubtest.ParseYAML(`
add_labels:
  description: '~At most 3.*triggered.*allowed is \["bug","question"\]'
  schema: {required: [labels], properties: {labels: {maxItems: 2, items: {anyOf: [{enum: [bug, question]}, {properties: {name: {enum: [bug, question]}}}]}}}}
create_issue: {schema: '!~assignees|"?repo"?:'}
finding: {description: ~A defect, schema: {properties: {severity: {enum: [low, high]}}}}`)
	a.must(err)
	a.must(match(tools, want, "tools"))
	a.publish("")
}

func TestMCPLetsTheAgentCorrectItself(t *testing.T) {
	a := newAgent(t, "add-labels: {allowed: [bug]}\nadd-comment:\ncreate-issue: {max: 2}")
	a.connect()
	a.expect("close_issue", `{}`, "protocol error.*unknown tool")
	a.expect("add_labels", `{"labels": ["urgent"]}`, `Not accepted.*not in the allowed list \(bug\)`)
	a.expect("add_labels", `{"labels": ["bug", "urgent"]}`, "^Accepted.*proposal 0.*urgent")
	a.expect("add_labels", `{"labels": ["bug", "urgent"]}`, "saved already")
	a.expect("add_comment", `{}`, "Not accepted.*body")
	a.expect("add_comment", `{"body": "a", "body": "b"}`, "Not accepted.*body")
	a.expect("add_comment", `{"body": "Hi", "item_number": 8}`, "Not accepted.*allows only acme/app#7")
	a.expect("create_issue", `{"title": "A", "body": "B", "temporary_id": "aw_plan"}`, "^Accepted")
	a.expect("create_issue", `{"title": "C", "body": "D", "temporary_id": "aw_plan"}`, "Not accepted.*Give each its own")
	a.expect("add_comment", `{"type": "close_issue", "item_number": "aw_plan", "body": "The token is `+githubtest.JobToken+`"}`,
		"^Accepted")
	if saved := a.read(agentOutput); strings.Contains(saved, githubtest.JobToken) || !strings.Contains(saved, "The token is") {
		t.Errorf("before the server ends, the file holds:\n%s", saved)
	}

	a.connect()
	a.expect("add_comment", `{"body": "One more"}`, "Not accepted.*max is 1")
	a.expect("noop", `{"message": "Done"}`, "^Accepted.*proposal 3")
	a.publish("applied applied applied recorded")
}

func TestMCPCountsSimultaneousCalls(t *testing.T) {
	a := newAgent(t, "add-comment: {max: 5}")
	a.connect()
	var calls sync.WaitGroup
	replies := make([]string, 20)
	for i := range replies {
		calls.Go(func() { replies[i] = a.call("add_comment", fmt.Sprintf(`{"body": "Number %d"}`, i)) })
	}
	calls.Wait()
	if accepted := strings.Count(strings.Join(replies, "\n"), "Accepted"); accepted != 5 {
		t.Errorf("%d calls were accepted", accepted)
	}
	a.publish("applied applied applied applied applied")
}

// pipedCalls is the input of a client that sends its calls at once, and doesn't wait for replies.
func pipedCalls(calls ...string) string {
	lines := []string{
		`{"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, ` +
			`"clientInfo": {"name": "script", "version": "1"}}}`,
		`{"jsonrpc": "2.0", "method": "notifications/initialized"}`,
	}
	for i, call := range calls {
		lines = append(lines, fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": "tools/call", "params": %s}`, i+1, call))
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestMCPTakesPipedCallsInOrder(t *testing.T) {
	a := newAgent(t, "{create-issue: {max: 5}, add-comment: {max: 5}}")
	var calls []string
	for i := range 5 {
		calls = append(calls,
			fmt.Sprintf(`{"name": "create_issue", "arguments": {"title": "Part %d", "body": "Text", "temporary_id": "aw_part%[1]d"}}`, i),
			fmt.Sprintf(`{"name": "add_comment", "arguments": {"body": "More", "item_number": "aw_part%d"}}`, i))
	}
	if o := a.exec(pipedCalls(calls...), "mcp", "--policy", "policy.yml", "--output", "out/"); o.code != 0 ||
		strings.Count(o.stdout, "Accepted") != 10 {
		t.Fatalf("exit status %d\n%s%s", o.code, o.stdout, o.stderr)
	}
	a.publish(strings.TrimSpace(strings.Repeat("applied ", 10)))
	a.requireState("issues.105", "{title: Part 4, comments: [{body: ~^More}]}")
}

func TestMCPServersShareAFile(t *testing.T) {
	a := newAgent(t, "add-comment: {max: 30}")
	var servers sync.WaitGroup
	for server := range 3 {
		var calls []string
		for i := range 10 {
			calls = append(calls, fmt.Sprintf(`{"name": "add_comment", "arguments": {"body": "Number %d of %d"}}`, i, server))
		}
		command := a.command("mcp", "--policy", "policy.yml", "--output", agentOutput)
		command.Stdin = strings.NewReader(pipedCalls(calls...))
		servers.Go(func() { _ = command.Run() })
	}
	servers.Wait()
	if saved := strings.Count(a.read(agentOutput), "Number"); saved != 30 {
		t.Errorf("%d of 30 calls were saved", saved)
	}
}

func TestMCPWithoutTheJobsVariables(t *testing.T) {
	a := newAgent(t, `{add-comment: {max: 3}, add-labels: {target: "*"}}`)
	job := a.env
	a.env = nil
	a.connect()
	a.expect("add_comment", `{"body": "One"}`, "^Accepted")
	a.expect("add_comment", `{"body": "Two", "item_number": 7}`, "^Accepted")
	a.expect("add_comment", `{"body": "Three", "item_number": 8}`, "Not accepted.*allows only .*#7")
	a.expect("add_labels", `{"labels": ["bug"]}`, "Not accepted.*must give item_number")
	a.env = job
	a.publish("applied applied")
}

func TestMCPAcceptsEveryTypesExample(t *testing.T) {
	for _, definition := range output.All() {
		if definition.Internal || definition.Delivers {
			continue
		}
		t.Run(definition.Name, func(t *testing.T) {
			a := newAgent(t, definition.Key()+": "+definition.Example.Policy)
			// Types that read a file find it among their scenario's.
			archive, err := readScenario(definition.Name)
			a.must(err)
			for _, file := range archive.Files {
				if file.Name != cli.AgentOutputName {
					a.must(a.write("out/"+file.Name, string(file.Data)))
				}
			}
			a.connect("--target", "9")
			a.expect(definition.Name, definition.Example.Proposal, "^Accepted")
		})
	}
}
