package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safeoutputs/safe-outputs/internal/agent/store"
	"github.com/safeoutputs/safe-outputs/internal/schema"
)

// offerTypes adds one tool for each type that the policy declares.
func (s *server) offerTypes(ctx context.Context) {
	rules := s.store.Input.Policy
	for _, rule := range rules.Proposable() {
		fields := schema.Fields(rules, rule)
		if rule.Delivers {
			delete(fields.Properties, "base_commit") // the patch says
		} else if rule.Name == "add_comment" && s.store.Input.Run.StatusID == "" {
			delete(fields.Properties, "target") // the run has no status comment
		}
		tool := &mcp.Tool{Name: rule.Name, Description: schema.Describe(rule), InputSchema: fields.JSON()}
		if rule.Delivers {
			tool.Description += aboutCode
			if s.tree == nil {
				s.tree = s.store.OpenWorkTree(ctx)
			}
		}
		s.offer(tool, func(ctx context.Context, arguments json.RawMessage) (string, error) {
			edit := store.Edit{Type: rule.Name, Fields: arguments}
			if rule.Delivers {
				return s.deliver(ctx, edit)
			}
			return s.propose(ctx, edit)
		})
	}
}

func (s *server) propose(ctx context.Context, edit store.Edit) (string, error) {
	results, err := s.store.Apply(ctx, edit)
	if refusal, ok := errors.AsType[*store.Refusal](err); ok && refusal.Code == store.CodeOverMax {
		return "", s.adviseOnMax(refusal)
	} else if err != nil {
		return "", err
	}
	saved := results[0]
	s.follow(edit, saved)
	if saved.Repeat {
		return "The same proposal is saved already.", nil
	}
	first := fmt.Sprintf("Accepted, and saved as proposal %d with the ID %s. Nothing is on GitHub yet.", saved.Item.Index, saved.ID)
	lines := append([]string{first}, saved.Remarks()...)
	if edit.Code != nil {
		lines = append(lines, edit.Code.Summary())
	}
	return strings.Join(lines, "\n"), nil
}

func (s *server) adviseOnMax(refusal *store.Refusal) error {
	entries, err := s.store.Entries()
	if err != nil {
		return err
	}
	rivals := slices.DeleteFunc(slices.Clone(entries), func(entry store.Entry) bool { return entry.Type != refusal.Type })
	return fmt.Errorf("%w Change an earlier one with amend_proposal, or make room with withdraw_proposal. %s", refusal, store.List(rivals))
}
