// Package mcp offers a policy's output types to an agent as MCP tools, and saves the calls that pass.
// It runs on the agent's side, so it is a help and no guard: the writer checks everything again.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/schema"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

// Config says what is served, and where it is saved.
type Config struct {
	// Input is that of an offline plan.
	Input validate.Input
	// Output is the file of proposals, or a folder for agent_output.json. Patches are saved beside it.
	Output string
	// WorkTree is the agent's checkout, and Environ the variables that git runs with there.
	WorkTree string
	Environ  []string
	Version  string
}

const instructions = `You can't write to GitHub yourself. Each of these tools proposes one write, which a later job checks and carries out.
A call that is not accepted says why: correct it and call again. An accepted call can't be taken back.
Before you propose to upload a file, put it in this folder: `

type server struct {
	Config
	tree *workTree
}

// Serve answers an MCP client until it hangs up, or ctx ends.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	s := &server{Config: config}
	var err error
	if s.Output, err = outputFile(s.Output); err != nil {
		return err
	}
	// An agent that proposes nothing then leaves a valid file, and a bad path shows before the agent starts.
	if err := s.ensureOutput(); err != nil {
		return err
	}
	folder := filepath.Dir(s.Output)
	s.Input.Run.Files, s.Input.Run.Uploads = os.DirFS(folder), os.DirFS(folder)

	protocol := mcp.NewServer(&mcp.Implementation{Name: "safe-outputs", Version: s.Version}, &mcp.ServerOptions{Instructions: instructions + folder})
	for _, rule := range s.Input.Policy.Proposable() {
		if rule.Delivers && s.tree == nil {
			s.tree = openWorkTree(ctx, s.Config)
		}
		protocol.AddTool(s.tool(rule), func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			reply, err := s.call(ctx, rule, request.Params.Arguments)
			if err != nil {
				reply = "Not accepted. " + err.Error()
			}
			reply, _ = s.Input.Secrets.Redact(reply)
			return &mcp.CallToolResult{IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: reply}}}, nil
		})
	}
	if err := protocol.Run(ctx, &inTurn{in: in, out: out}); err != nil && !errors.Is(err, context.Canceled) {
		return fmt.Errorf("the session with the MCP client broke off: %w", err)
	}
	return nil
}

func (s *server) tool(rule *policy.Rule) *mcp.Tool {
	description := schema.Describe(rule)
	if rule.Delivers {
		description += " Edit the files first: all that has changed in the work tree, committed or not, is taken as the change. After further edits, repeat the same call." +
			" Before you start on a separate change, take this one out of the work tree."
	}
	return &mcp.Tool{
		Name: rule.Name, Description: description, InputSchema: schema.Fields(s.Input.Policy, rule).JSON(),
		Annotations: &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false), IdempotentHint: true},
	}
}
