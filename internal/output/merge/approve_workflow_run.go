// Package merge holds the output types that merge a pull request, or let its workflows run.
package merge

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/output/code"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/view"
)

type approveRunOptions struct {
	code.ProtectedKeys
	Workflows []string `json:"allowed-workflows" is:"required,no-wildcard" help:"The file names of the workflows whose runs may be approved. * stands for any text, and .yml equals .yaml."`
	Pulls     []int    `json:"allowed-pull-requests" min:"1" help:"The pull requests whose runs may be approved, beside the triggering one."`
	Forks     []string `json:"allowed-repos" is:"no-wildcard" help:"The forks whose pull requests' runs may be approved. Patterns such as acme/* work."`
	Comment   bool     `json:"comment" default:"true" help:"Say on each pull request that its run was approved."`
}

type approveRunFields struct {
	RunID int64 `json:"run_id" is:"required" min:"1" help:"The ID of the workflow run that awaits approval."`
}

const codeApprovalGate = "approval-gate"

func init() {
	output.Register(output.Spec[approveRunOptions, approveRunFields]{
		Type: output.Type{
			Name: "approve_workflow_run", Help: "Let a pull request's workflow run start. It needs a token other than the job's own.", Max: 1,
			Example: output.Example{Policy: `{allowed-workflows: [test.yml]}`, Proposal: `{"run_id": 123456789}`},
		},
		Configure: func(o *approveRunOptions, _ *output.Common) error {
			if len(o.Workflows) == 0 || slices.ContainsFunc(o.Workflows, func(name string) bool { return strings.Contains(name, "/") }) {
				return errors.New("allowed-workflows must list file names without folders, such as test.yml")
			}
			if policy := o.ProtectionOr(code.ProtectBlocked); policy != code.ProtectBlocked {
				return fmt.Errorf("protected-files is %s, and here it can only be blocked. To exempt a file, list it under exclude", policy)
			}
			return nil
		},
		Permissions: func(o approveRunOptions, _ output.Common) output.Permissions {
			if o.Comment {
				return output.Permissions{"actions": "write", "pull-requests": "write"}
			}
			return output.Permissions{"actions": "write", "pull-requests": "read"}
		},
		Reads: func(*output.Context, approveRunOptions, approveRunFields) []output.Read {
			return []output.Read{output.ReadLogin}
		},
		Plan: planApproveRun,
	})
}

func planApproveRun(ctx context.Context, c *output.Context, o approveRunOptions, f approveRunFields) error {
	if c.Run.EventName == "pull_request_target" {
		return plan.Refuse(codeApprovalGate, "No run is approved from a pull_request_target event, which a fork can cause unapproved. Use another trigger.")
	}
	operation := op.ApproveRun{Repo: c.Target.Repo, RunID: f.RunID}
	run, err := c.View.PullRun(ctx, operation.Repo, f.RunID)
	if c.Offline(err, "that the run is of an allowed workflow and pull request") {
		c.Do(operation)
		return nil
	} else if err != nil {
		return err
	}
	login, err := c.View.Login(ctx)
	switch {
	case err != nil:
		return err
	case login == "github-actions[bot]":
		return plan.Refuse("token-required", "Runs are not approved with the job's own token. Set github-token under approve-workflow-run: to a person's or an app's.")
	case !run.Waiting && (!c.Run.Repeat || !strings.EqualFold(run.StartedBy, login)):
		// One that an earlier attempt approved goes on, since it may still be owed the comment.
		return plan.Skip("not-waiting", "Run %d is not awaiting approval.", f.RunID)
	}
	if trigger := c.Run.Trigger; trigger.Repo.Is(operation.Repo) && trigger.Number != 0 {
		o.Pulls = append(slices.Clip(o.Pulls), trigger.Number)
	}
	operation.Gates = func(ctx context.Context, view view.GitHub) error { return o.gates(ctx, view, run) }
	if err := operation.Gates(ctx, c.View); err != nil {
		return err
	}
	operation.Workflow, operation.Commit = run.Workflow, run.HeadSHA
	c.Do(operation)
	for _, pull := range run.Pulls {
		if o.Comment {
			text := fmt.Sprintf("Approved [workflow run %d](%s) of commit %s.", run.ID, run.URL, run.HeadSHA)
			c.FollowUp(op.PostComment{On: pull, Body: c.Body(text, output.Layout{Part: strconv.Itoa(pull.Number)})})
		}
	}
	return nil
}

func withYML(name string) string {
	if base, cut := strings.CutSuffix(strings.ToLower(name), ".yaml"); cut {
		return base + ".yml"
	}
	return name
}

// gates refuses a run unless all that it would execute comes from allowed pull requests that leave protected files alone.
func (o approveRunOptions) gates(ctx context.Context, reader view.GitHub, run *view.PullRun) error {
	var closed reasons
	allowed := slices.ContainsFunc(o.Workflows, func(pattern string) bool { return output.Matches(withYML(pattern), withYML(path.Base(run.Workflow))) })
	closed.addIf(!allowed, "its workflow, %s, is not in allowed-workflows", run.Workflow)
	closed.addIf(run.Event != "pull_request" || len(run.Pulls) == 0, "it is not the run of an open pull request")
	for _, ref := range run.Pulls {
		if !ref.Repo.Is(run.Repo) || !slices.Contains(o.Pulls, ref.Number) {
			closed = append(closed, ref.String()+" is neither the triggering pull request nor in allowed-pull-requests")
			continue
		}
		output.ReadTogether(ctx, reader, output.ReadOf(ref, view.GitHub.Pull), output.ReadOf(ref, view.GitHub.PullFiles))
		pull, pullErr := reader.Pull(ctx, ref)
		files, filesErr := reader.PullFiles(ctx, ref)
		if err := errors.Join(pullErr, filesErr); err != nil {
			return err
		}
		// The files are those of the present head, so they say nothing of a run of another commit.
		closed.addIf(pull.HeadSHA != run.HeadSHA, "it is of commit %s, and %s is at %s", run.HeadSHA, ref, pull.HeadSHA)
		closed.addIf(pull.HeadRepo == "", "the fork of %s is gone", ref)
		closed.addIf(pull.HeadRepo != "" && !pull.HeadRepo.Is(ref.Repo) && !output.MatchesAny(o.Forks, string(pull.HeadRepo)),
			"%s comes from %s, which is not in allowed-repos", ref, pull.HeadRepo)
		for _, reason := range fileGates(o.ProtectedKeys, pull, files) {
			closed = append(closed, fmt.Sprintf("as for %s, %s", ref, reason))
		}
	}
	if len(closed) > 0 {
		return plan.Refuse(codeApprovalGate, "Run %d may not be approved: %s.", run.ID, strings.Join(closed, "; "))
	}
	return nil
}
