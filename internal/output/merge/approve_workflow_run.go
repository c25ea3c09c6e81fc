// Package merge holds the output types that merge a pull request, or let its workflows run.
package merge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/safeoutputs/safe-outputs/internal/gate"
	"github.com/safeoutputs/safe-outputs/internal/op"
	"github.com/safeoutputs/safe-outputs/internal/output"
	"github.com/safeoutputs/safe-outputs/internal/plan"
	"github.com/safeoutputs/safe-outputs/internal/protect"
)

type approveRunOptions struct {
	protect.Keys
	Workflows []string `json:"allowed-workflows" is:"required,no-wildcard" help:"The file names of the workflows whose runs may be approved. * stands for any text, and .yml equals .yaml."`
	Pulls     []int    `json:"allowed-pull-requests" is:"empty-is-none" min:"1" help:"The pull requests whose runs may be approved, beside the triggering one."`
	Forks     []string `json:"allowed-repos" is:"empty-is-none,no-wildcard" help:"The forks whose pull requests' runs may be approved. Patterns such as acme/* work."`
	Comment   bool     `json:"comment" default:"true" help:"Say on each pull request that its run was approved."`
}

type approveRunFields struct {
	RunID int64 `json:"run_id" is:"required" min:"1" help:"The ID of the workflow run that awaits approval."`
}

func init() {
	output.Register(output.Spec[approveRunOptions, approveRunFields]{
		Type: output.Type{
			Name: "approve_workflow_run", Help: "Let a pull request's workflow run start. It needs a token other than the job's own.",
			Max:     1,
			Example: output.Example{Policy: `{allowed-workflows: [test.yml]}`, Proposal: `{"run_id": 123456789}`},
		},
		Configure: func(o *approveRunOptions, _ *output.Common) error {
			if len(o.Workflows) == 0 || slices.ContainsFunc(o.Workflows, func(name string) bool { return strings.Contains(name, "/") }) {
				return errors.New("allowed-workflows must list file names without folders, such as test.yml")
			}
			if policy := o.ProtectionOr(protect.Blocked); policy != protect.Blocked {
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
		Grant: func(o approveRunOptions) output.Grant { return output.Grant{Trigger: o.Comment, Numbers: o.Pulls} },
		Reads: func(output.Context, approveRunOptions, approveRunFields) []output.Read {
			return []output.Read{output.ReadLogin}
		},
		Plan: planApproveRun,
	})
}

func planApproveRun(ctx context.Context, c output.Context, o approveRunOptions, f approveRunFields) (output.Steps, error) {
	if c.Run.EventName == "pull_request_target" {
		return nil, plan.Refuse(gate.CodeApproval,
			"No run is approved from a pull_request_target event, which a fork can cause unapproved. Use another trigger.")
	}
	c.Intend("comment", strconv.FormatBool(o.Comment))
	operation := op.ApproveRun{Repo: c.Target.Repo, RunID: f.RunID}
	run, err := c.View.PullRun(ctx, operation.Repo, f.RunID)
	var steps output.Steps
	if c.Offline(err, "that the run is of an allowed workflow and pull request") {
		steps.Do(operation)
		return steps, nil
	} else if err != nil {
		return nil, err
	}
	login, err := c.View.Login(ctx)
	switch {
	case err != nil:
		return nil, err
	case login == "github-actions[bot]":
		return nil, plan.Refuse("token-required",
			"Runs are not approved with the job's own token. Set github-token under approve-workflow-run: to a person's or an app's.")
	case !run.Waiting && (!c.Run.Repeat || !strings.EqualFold(run.StartedBy, login)):
		// One that an earlier attempt approved goes on, since it may still be owed the comment.
		return nil, plan.Skip("not-waiting", "Run %d is not awaiting approval.", f.RunID)
	}
	if trigger := c.Run.Trigger; trigger.Repo.Is(operation.Repo) && trigger.Number != 0 {
		o.Pulls = append(slices.Clip(o.Pulls), trigger.Number)
	}
	operation.Gate = gate.Approval{Run: *run, Workflows: o.Workflows, Pulls: o.Pulls, Forks: o.Forks, Protected: o.ForRun(c.Run)}
	if err := operation.Gate.Check(ctx, c.View); err != nil {
		return nil, err
	}
	operation.Workflow, operation.Commit = run.Workflow, run.HeadSHA
	steps.Do(operation)
	for _, pull := range run.Pulls {
		if o.Comment {
			text := fmt.Sprintf("Approved [workflow run %d](%s) of commit %s.", run.ID, run.URL, run.HeadSHA)
			steps.Tidy(op.PostComment{On: pull, Body: c.Body(c.Markdown(text, "comment"), output.Layout{Part: strconv.Itoa(pull.Number)})})
		}
	}
	return steps, nil
}
