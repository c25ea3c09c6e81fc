// Package mcp offers a policy's output types to an agent as MCP tools, and saves the calls that pass.
// It runs on the agent's side, so it is a help and no guard: the writer checks everything again.
package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

// Config says what is served, and where it is saved.
type Config struct {
	store.Config
	Version string
	// GitHub gives a view that has read nothing yet. It is nil without a token.
	GitHub func() view.GitHub
}

const instructions = `You can't write to GitHub yourself. Each of these tools proposes one write, which a later job checks and carries out.
A call that is not accepted says why: correct it and call again.
An accepted call will be carried out, unless you change it with amend_proposal or take it back with withdraw_proposal.
Before you propose to upload a file, put it in this folder: `

type server struct {
	store    *store.Store
	protocol *mcp.Server
	// tree is nil unless the policy has a type that delivers code.
	tree      *store.WorkTree
	delivered *delivery
}

// Serve answers an MCP client until it hangs up, or ctx ends.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	proposals, err := store.Open(config.Config)
	if err != nil {
		return err
	}
	about := &mcp.Implementation{Name: "safe-outputs", Version: config.Version}
	s := &server{store: proposals, protocol: mcp.NewServer(about, &mcp.ServerOptions{Instructions: instructions + proposals.Folder})}
	s.offerRevisions()
	s.offerInline()
	s.offerTypes(ctx)
	s.offerFindings(config.GitHub)
	err = s.protocol.Run(ctx, &inTurn{in: in, out: out})
	// Clients end a server with a signal as often as by hanging up.
	editsErr := s.addLaterEdits(context.WithoutCancel(ctx))
	if err != nil && !errors.Is(err, context.Canceled) {
		return errors.Join(fmt.Errorf("the session with the MCP client broke off: %w", err), editsErr)
	}
	return editsErr
}

// offer adds a tool. An error of call tells the agent why the call was not accepted.
func (s *server) offer(tool *mcp.Tool, call func(ctx context.Context, arguments json.RawMessage) (string, error)) {
	if tool.Annotations == nil {
		tool.Annotations = &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false), IdempotentHint: true}
	}
	s.protocol.AddTool(tool, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		reply, err := call(ctx, request.Params.Arguments)
		if err != nil {
			reply = "Not accepted. " + err.Error()
		}
		reply, _ = s.store.Input.GitHub.Secrets().Redact(reply)
		return &mcp.CallToolResult{IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: reply}}}, nil
	})
}
