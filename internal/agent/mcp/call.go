package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/policy"
	"github.com/safeoutputs/safe-outputs/internal/proposal"
	"github.com/safeoutputs/safe-outputs/pkg/validate"
)

// call judges one call after the saved ones, and saves it if it passes. An error tells the agent why it didn't.
func (s *server) call(ctx context.Context, rule *policy.Rule, arguments json.RawMessage) (string, error) {
	defer lockFolder(filepath.Dir(s.Output))()
	proposed, err := proposalOf(rule, arguments)
	if err != nil {
		return "", err
	}
	earlier, err := s.saved()
	if err != nil {
		return "", err
	}
	in := s.Input
	var change *change
	if rule.Delivers {
		namePatch(rule, proposed)
		if change, err = s.takeChange(ctx, proposed, earlier); err != nil {
			return "", err
		}
		defer change.discard()
		run := *in.Run
		in.Run, run.Files = &run, change
	}

	// The view remembers failures, so one call's end must not become the next one's.
	items := judge(context.WithoutCancel(ctx), in, append(slices.Clip(earlier), proposed))
	item := items[len(earlier)]
	if item.Code == "repeat" && (change == nil || change.owner < 0) {
		return "The same proposal is saved already.", nil
	} else if item.Code == "repeat" {
		// The new patch takes the place of the first call's, so that one is judged again.
		if item = items[change.owner]; accepted(item) {
			return "The same proposal is saved already. Its patch now holds the present changes.\n" + change.summary(), change.keep()
		}
	}
	if !accepted(item) {
		return "", errors.New(strings.Join(append([]string{item.Message}, item.Warnings...), "\n"))
	}
	reply := confirmation(item)
	if change != nil && change.owner >= 0 {
		return "", fmt.Errorf("proposal %d has that branch already. Choose another, or repeat that call exactly to update its patch", change.owner)
	} else if change != nil {
		if err := change.keep(); err != nil {
			return "", err
		}
		reply += "\n" + change.summary()
	}
	return reply, s.save(append(earlier, s.withoutSecrets(proposed)))
}

// proposalOf reads a call's arguments as an entry of the file would be read, within the same limits.
func proposalOf(rule *policy.Rule, arguments json.RawMessage) (proposal.Proposal, error) {
	if len(arguments) == 0 || string(arguments) == "null" {
		arguments = json.RawMessage("{}")
	}
	read, err := proposal.Read(bytes.NewReader(slices.Concat([]byte("["), arguments, []byte("]"))))
	if err != nil {
		return proposal.Proposal{}, fmt.Errorf("the arguments can't be used: %w", err)
	}
	if read[0].Type = rule.Name; read[0].Fault != "" {
		return proposal.Proposal{}, errors.New(read[0].Fault)
	}
	return read[0], nil
}

func accepted(item plan.Item) bool {
	return item.Outcome == plan.Previewed || item.Outcome == plan.Recorded
}

// judge plans offline. Many clients start a server without the job's variables, and so without its event.
// The triggering item is then taken to be the first that a proposal names, if any does.
func judge(ctx context.Context, in validate.Input, proposals []proposal.Proposal) []plan.Item {
	judged, _ := validate.Plan(ctx, in, proposals)
	if in.Run.Trigger.Number != 0 || in.Run.EventName != "" {
		return judged.Settle(nil)
	}
	run := *in.Run
	in.Run, run.Trigger = &run, plan.Trigger{Ref: plan.Ref{Repo: run.Repo, Number: 1}, Given: true}
	for _, item := range judged.Items {
		if rule := in.Policy.Rule(item.Type); rule != nil && rule.Common.Target == output.Triggering && item.Number != 0 {
			run.Trigger.Number = item.Number
			break
		}
	}
	assumed, _ := validate.Plan(ctx, in, proposals)
	items := assumed.Settle(nil)
	for i, item := range judged.Items {
		if item.Code == "target-missing" {
			items[i] = item // where the agent chooses the item, it mustn't count on a trigger that may not exist
		}
	}
	return items
}

func confirmation(item plan.Item) string {
	lines := []string{fmt.Sprintf("Accepted, and saved as proposal %d. Nothing is on GitHub yet.", item.Index)}
	lines = append(lines, item.Warnings...)
	for _, change := range item.TextChanges {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("The text of %s will be changed by the rule %s. %s", change.Field, change.Rule, change.Detail)))
	}
	return strings.Join(lines, "\n")
}
