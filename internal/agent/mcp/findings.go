package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safeoutputs/safe-outputs/internal/finding"
	"github.com/safeoutputs/safe-outputs/internal/ghaw"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/sanitize"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

const (
	findingType  = "create_pull_request_review_comment"
	findingsHelp = "List the findings of this workflow's earlier reviews that are still open. Call it before you review. " +
		"Report each one that still holds with " + findingType + " and its finding_id, so that it is kept and not posted twice."
	findingsSchema = `{"type": "object", "additionalProperties": false, "properties": {
		"pull_request_number": {"type": "integer", "minimum": 1, "description": "By default, the one under review."},
		"repo": {"type": "string", "description": "The repository, as owner/name, where the policy allows several."}}}`
)

// openFinding is an entry of the tool's reply.
type openFinding struct {
	ID   string `json:"finding_id"`
	Path string `json:"path"`
	// Line is missing if GitHub no longer shows the finding on one.
	Line        int    `json:"line,omitempty"`
	CodeChanged bool   `json:"code_changed,omitempty"`
	ThreadID    string `json:"thread_id,omitempty"`
	URL         string `json:"url"`
	Body        string `json:"body"`
}

// offerFindings adds the tool that tells a reviewer what it has said before.
func (s *server) offerFindings(read func() view.GitHub) {
	rule := s.store.Input.Policy.Rule(findingType)
	if rule == nil || read == nil {
		return
	}
	s.offer(&mcp.Tool{
		Name: "list_open_findings", Description: findingsHelp, InputSchema: json.RawMessage(findingsSchema),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
	}, func(ctx context.Context, arguments json.RawMessage) (string, error) {
		pull, err := reviewedPull(rule.Common, s.store.Input.Run, arguments)
		if err != nil {
			return "", err
		}
		open, err := openFindings(ctx, read(), pull, s.store.Input.Run.Workflow)
		if err != nil {
			return "", fmt.Errorf("the findings on %s could not be read: %w. Review without them", pull, err)
		}
		reply, err := json.Marshal(map[string][]openFinding{"findings": open})
		return string(reply), err
	})
}

// reviewedPull is the pull request that a call names, or else the policy or the event.
func reviewedPull(keys output.Common, run *plan.Run, arguments json.RawMessage) (plan.Ref, error) {
	var given struct {
		Number json.Number `json:"pull_request_number"`
		Repo   string      `json:"repo"`
	}
	if len(arguments) > 0 {
		if err := json.Unmarshal(arguments, &given); err != nil {
			return plan.Ref{}, fmt.Errorf("pull_request_number must be a number, and repo a string: %w", err)
		}
	}
	named, _ := strconv.Atoi(given.Number.String())
	fixed, _ := strconv.Atoi(string(keys.Target))
	number := cmp.Or(named, fixed, run.Trigger.Number)
	if number <= 0 {
		return plan.Ref{}, errors.New("no pull request is known to be under review. Give pull_request_number")
	}
	home := cmp.Or(keys.TargetRepo, run.DefaultRepo, string(run.Repo))
	repo, err := plan.ParseRepo(cmp.Or(given.Repo, home))
	if err == nil && !plan.MatchesAny(append([]string{home}, keys.AllowedRepos...), string(repo)) {
		err = fmt.Errorf("the policy allows no review in %s", repo)
	}
	return plan.Ref{Repo: repo, Number: number}, err
}

func openFindings(ctx context.Context, github view.GitHub, pull plan.Ref, workflow plan.Workflow) ([]openFinding, error) {
	reviews, err := github.Reviews(ctx, pull)
	if err != nil {
		return nil, err
	}
	login, err := github.Login(ctx)
	if err != nil {
		return nil, err
	}
	// The writer may have another token than this job. Any app counts, since only the repository's owners can install one.
	postedFor := ghaw.PostedFor(workflow)
	reviews = slices.DeleteFunc(slices.Clone(reviews), func(review view.Review) bool {
		return !postedFor(review.Body) || !strings.HasSuffix(review.Author, "[bot]") && !strings.EqualFold(review.Author, login)
	})
	earlier, err := finding.Recall(ctx, github, pull, reviews)

	const maxBody = 2000
	open := []openFinding{}
	for _, e := range earlier {
		if e.Open() && (e.Thread != nil || !e.Fixed) {
			receipt := e.Receipt()
			open = append(open, openFinding{
				ID: e.Handle(), Path: e.Path, Line: e.Lines.End, CodeChanged: e.Fixed,
				ThreadID: receipt.NodeID, URL: receipt.URL, Body: sanitize.Clip(e.Text, maxBody),
			})
		}
	}
	return open, err
}
