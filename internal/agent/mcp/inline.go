package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
)

const inlineSchema = `{"type": "object", "required": ["path", "body"], "additionalProperties": false, "properties": {
	"path": {"type": "string", "description": "The file, from the repository's root."},
	"body": {"type": "string", "description": "The comment, in Markdown. A suggestion block replaces all of the lines that it is on."},
	"line": {"type": "integer", "minimum": 0, "description": "The line, or the last of several."},
	"startLine": {"type": "integer", "minimum": 0, "description": "The first line, for a comment on several."},
	"side": {"type": "string", "enum": ["LEFT", "RIGHT"], "description": "RIGHT for lines of the new text, and LEFT for those of the old."},
	"commit_id": {"type": "string", "description": "Leave it out: the comment goes on the commit that this run is for."},
	"confirmed": {"type": "boolean", "description": "With false, the call is only a test, and nothing is saved."}}}`

// offerInline adds the tool of claude-code-action, with its name and its fields, for the prompts that name it.
func (s *server) offerInline() {
	if s.store.Input.Policy.Rule(findingType) != nil {
		s.offer(&mcp.Tool{
			Name: "create_inline_comment", InputSchema: json.RawMessage(inlineSchema),
			Description: "Comment on lines of the pull request under review. It counts as a " + findingType + ".",
		}, s.commentInline)
	}
}

func (s *server) commentInline(ctx context.Context, arguments json.RawMessage) (string, error) {
	var call struct {
		Path, Body, Side string
		Line, StartLine  int
		Confirmed        *bool
	}
	if err := json.Unmarshal(arguments, &call); err != nil {
		return "", fmt.Errorf("the arguments can't be used: %w", err)
	}
	if call.Line == 0 && call.StartLine == 0 {
		return "", errors.New("the comment has no line. Give line, and for several lines startLine too")
	}
	if call.Confirmed != nil && !*call.Confirmed {
		return "Nothing is saved, since confirmed is false. The tool works: call it with your real findings.", nil
	}
	finding := struct {
		Path      string `json:"path"`
		Body      string `json:"body"`
		Line      int    `json:"line"`
		StartLine int    `json:"start_line,omitempty"`
		Side      string `json:"side,omitempty"`
	}{Path: call.Path, Body: call.Body, Line: cmp.Or(call.Line, call.StartLine), Side: call.Side}
	if call.StartLine != finding.Line {
		finding.StartLine = call.StartLine
	}
	fields, _ := json.Marshal(finding) // strings and numbers always encode
	return s.propose(ctx, store.Edit{Type: findingType, Fields: fields})
}
