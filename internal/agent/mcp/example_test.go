package mcp_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/agent/mcp"
	"github.com/safeoutputs/safe-outputs/internal/agent/store"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/pkg/github"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

const session = `{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "example", "version": "1"}}}
{"jsonrpc": "2.0", "method": "notifications/initialized"}
{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "add_comment", "arguments": {"body": "Look here.", "item_number": 470}}}
{"jsonrpc": "2.0", "id": 3, "method": "tools/call", "params": {"name": "add_comment", "arguments": {"body": "Thanks!"}}}
`

// Only the call that the policy allows is saved.
func ExampleServe() {
	rules, err := policy.Loader{}.Load(policy.Source{Name: "policy.yml", Content: strings.NewReader("add-comment:")})
	if err != nil {
		log.Fatal(err)
	}
	connection, err := github.Connect(github.Config{})
	if err != nil {
		log.Fatal(err)
	}
	in := validate.Input{
		Policy: rules, Staged: true,
		Run: &plan.Run{Repo: "acme/app", Trigger: plan.Trigger{Ref: plan.Ref{Repo: "acme/app", Number: 7}, Given: true}},
		// A reader without a token is offline.
		GitHub: connection,
	}
	folder, err := os.MkdirTemp("", "agent-")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	config := mcp.Config{Config: store.Config{Input: in, Output: folder}}
	if err := mcp.Serve(context.Background(), config, strings.NewReader(session), io.Discard); err != nil {
		fmt.Println(err)
	}
	saved, _ := os.ReadFile(filepath.Join(folder, "agent_output.json"))
	fmt.Print(string(saved))
	// Output:
	// {
	//   "items": [
	//     {
	//       "body": "Thanks!",
	//       "type": "add_comment"
	//     }
	//   ]
	// }
}
